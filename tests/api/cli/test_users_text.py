"""Names in the command line's output, whatever the terminal."""

import json

from click.testing import CliRunner

from escarmouche_api.cli import main
from tests.support.logs import duel, log_of
from tests.support.sheets import as_text, changed

UNSEEN = "\x9b\x7f\u202e\u2066\u2028\U000e0001"


def test_a_letter_that_the_output_lacks_is_spelled_out(tmp_path):
    file = tmp_path / "band.csv"
    file.write_text(as_text(changed(2, "name", "Michał")[:2]), "utf-8")

    done = CliRunner(charset="cp1252").invoke(main, ["band", "check", str(file)], catch_exceptions=False)

    assert (done.exit_code, "Micha\\u0142 (leader)" in done.stdout) == (0, True)


def test_json_has_no_raw_control_and_means_the_same(tmp_path):
    name, file = f"Zoé{UNSEEN}2J", tmp_path / "game.jsonl"
    file.write_bytes(log_of(duel(names=(name, "Ogre"))))

    done = CliRunner().invoke(main, ["replay", str(file), "--json"], catch_exceptions=False)

    assert done.exit_code == 0, done.output
    assert not set(UNSEEN) & set(done.stdout)
    assert "Zoé" in done.stdout
    assert name in json.dumps(json.loads(done.stdout), ensure_ascii=False)
