import pytest

from tests.support.api import TRIO, RemoteGame, body_of, problem_in
from tests.support.sheets import GRID, as_text, changed, ods, ods_rows, xlsx, xlsx_rows

SHORT = 'extends = "starter"\nname = "Short"\nnumbers.rounds = 2\n'


def test_the_starter_pack_is_listed_and_read_by_name_or_id(http, duel):
    starter = body_of(http.get("/v1/packs/starter"))
    assert body_of(http.get("/v1/packs"))["default"] == starter["id"]
    assert body_of(http.get(f"/v1/packs/{starter['id']}")) == body_of(duel.get("/pack")) == starter
    problem_in(http.get("/v1/packs/nothing"), 404, "pack_not_found")


def test_a_pack_is_named_by_its_content_and_can_be_played(http):
    as_json = {"extends": "starter", "name": "Short", "numbers": {"rounds": 2}}
    uploaded = body_of(http.post("/v1/packs", content=SHORT), 201)
    assert body_of(http.post("/v1/packs", json=as_json), 201) == uploaded
    assert RemoteGame.create(http, pack=uploaded["id"]).view()["rounds"] == 2


def test_a_faulty_pack_is_refused_with_every_mistake(http):
    faulty = SHORT + 'numbers.ruonds = 3\nnumbers.points = "many"\n'
    problem = problem_in(http.post("/v1/packs", content=faulty), 400, "invalid_pack")
    assert [mistake["line"] for mistake in problem["errors"]] == [4, 5]


def test_a_band_reads_the_same_from_every_kind_of_file_and_is_ready_to_join_with(http):
    files = [as_text(GRID), xlsx(band=xlsx_rows(GRID)), ods(ods_rows(GRID))]
    first, *others = (body_of(http.post("/v1/bands/check", content=file)) for file in files)
    assert others == [first, first]
    assert body_of(http.post("/v1/bands/check", json=first["band"])) == first
    assert first["problems"] == []
    game = RemoteGame.create(http)
    body_of(game.post("/players", game.invite, band=first["band"]), 201)


def test_a_band_that_breaks_a_rule_is_answered_with_its_problems(http):
    report = body_of(http.post("/v1/bands/check?own_numbers=false", json=TRIO))
    assert {problem["rule"] for problem in report["problems"]} == {"setup.band.own_numbers"}


def test_an_unreadable_band_names_the_row_and_column(http):
    rows = changed(2, "M", "swift")
    problem = problem_in(http.post("/v1/bands/check", content=as_text(rows)), 400, "invalid_band")
    assert "row 2, column D" in problem["detail"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_template_is_a_legal_band(http, language):
    template = http.get("/v1/bands/template", params={"language": language})
    assert template.headers["content-disposition"].startswith("attachment")
    assert body_of(http.post("/v1/bands/check", content=template.content))["problems"] == []


def test_every_listed_band_is_legal(http):
    bands = body_of(http.get("/v1/bands"))["bands"]
    assert len(bands) >= 4
    for ready in bands.values():
        assert body_of(http.post("/v1/bands/check", json=ready["band"]))["problems"] == []
