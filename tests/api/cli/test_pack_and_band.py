import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from escarmouche_api.cli import main
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.starter import starter_pack
from tests.support.sheets import GRID, as_text, changed, xlsx, xlsx_rows


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, stdin=None, status=0):
    result = CliRunner().invoke(main, line.split(), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def test_the_example_passes_its_check_as_toml_and_as_json():
    run("pack init")
    run("pack init pack.json")
    assert "no mistakes" in run("pack check pack.toml")
    assert run("pack check pack.json") == run("pack check pack.toml")


def test_the_full_example_is_the_starter_pack():
    report = run("pack check --json -", stdin=run("pack init --full -"))
    assert json.loads(report)["id"] == pack_id(starter_pack())


@pytest.mark.parametrize("line", ["pack init mine", "band template mine"])
def test_an_existing_file_is_never_overwritten(line):
    Path("mine").write_text("precious")
    assert "already exists" in run(line, status=1)
    assert Path("mine").read_text() == "precious"


def test_a_packs_mistakes_are_listed():
    Path("p.toml").write_text('extends = "starter"\n[numbers]\nrouds = 3\ngap = -1')
    assert run("pack check p.toml", status=1).splitlines() == [
        "Error: p.toml has 2 mistakes",
        '  line 3: numbers.rouds: no such field; did you mean "rounds"?',
        "  line 4: numbers.gap: must be from 0 to 300, not -1",
    ]


def test_the_schema_is_printed():
    assert "extends" in json.loads(run("pack schema"))["properties"]


def test_a_workbook_is_shown_as_it_was_understood():
    Path("band.xlsx").write_bytes(xlsx(Band=xlsx_rows(GRID)))
    lines = [" ".join(line.split()) for line in run("band check band.xlsx").splitlines()]
    assert "2× Courier cavalry 2 27.5 4 7 5 8 6 2 Mace P5" in lines
    assert lines[-1] == "8 fighters, 13 of 25 points: ready to play."


def test_problems_fail_the_check_and_are_given_as_json():
    report = json.loads(run("band check --json -", stdin=as_text(changed(3, "count", 20)), status=1))
    assert (len(report["band"]["fighters"]), report["cost"]) == (24, 29)
    assert [problem["rule"] for problem in report["problems"]] == ["setup.band.points"]


def test_a_band_is_judged_by_the_given_pack_and_the_hosts_choice():
    Path("p.toml").write_text('extends = "starter"\nnumbers.band_points = 40')
    run("band template --language fr")
    assert "of 40 points: ready" in run("band check band.csv --pack p.toml")
    assert "setup.band.own_numbers" in run("band check band.csv --no-own-numbers", status=1)


def test_an_unreadable_band_names_row_column_and_cause():
    output = run("band check -", stdin=as_text(changed(2, "M", "vite")), status=1)
    assert 'row 2, column D (M): "vite" is not a number' in output
