import jsonpatch
import pytest

from tests.support.api import RemoteGame, body_of, problem_in


@pytest.fixture
def skirmish(duel):
    duel.do(duel.seats[0], "activate", fighter="ada")
    duel.do(duel.seats[0], "fire", target="bo")
    duel.do(duel.seats[0], "move", to={"x": 20, "y": 40})
    return duel


def test_events_are_paged_without_gaps(skirmish):
    seqs, last = [0], skirmish.view()["seq"]
    while seqs[-1] < last:
        page = body_of(skirmish.get("/events", after=seqs[-1], limit=5))
        assert page["seq"] == last
        assert 1 <= len(page["events"]) <= 5
        seqs += [event["seq"] for event in page["events"]]
    assert seqs == list(range(last + 1))
    assert body_of(skirmish.get("/events", after=last + 9, limit=10**6))["events"] == []


def test_updates_add_up_to_the_view_at_each_of_their_seqs(skirmish):
    view = {}
    for update in body_of(skirmish.get("/updates"))["updates"]:
        view = jsonpatch.apply_patch(view, update["patch"])
        assert view == skirmish.view(at=update["seq"])
    assert view == skirmish.view()


def test_a_seq_that_never_was_is_refused(skirmish):
    problem_in(skirmish.get(at=9999), 409, "no_such_seq")


def test_narration_gives_a_line_for_each_event_in_either_language(http, skirmish):
    english, french = (body_of(skirmish.get("/events", narrate=language)) for language in ("en", "fr"))
    assert len(english["narration"]) == len(french["narration"]) == len(english["events"])
    assert english["narration"] != french["narration"]
    updates = body_of(skirmish.get("/updates", narrate="fr"))["updates"]
    assert [line for update in updates for line in update["narration"]] == french["narration"]
    played = body_of(skirmish.post("/commands?narrate=en", skirmish.seats[1], command={"type": "resign"}))
    assert len(played["narration"]) == len(played["events"])
    assert "narration" not in body_of(skirmish.get("/events"))


def test_a_fork_plays_on_from_a_point_of_the_timeline(http, skirmish):
    (activation,) = body_of(skirmish.get("/timeline"))["activations"]
    fork = RemoteGame(http, body_of(skirmish.post("/forks", at=activation["seq"]), 201))
    assert fork.view()["fighters"] == skirmish.view(at=activation["seq"])["fighters"]
    fork.do(fork.seats[0], "hold")
    assert skirmish.id not in fork.get("/log").text


def test_an_export_hides_an_unlisted_id_and_can_be_imported(http, skirmish):
    export = skirmish.get("/log")
    assert export.headers["content-type"].startswith("application/x-ndjson")
    assert skirmish.id not in export.text + str(export.headers)
    copy = RemoteGame(http, body_of(http.post("/v1/imports", content=export.content), 201)).view()
    assert copy["imported"]
    assert copy["fighters"] == skirmish.view()["fighters"]


def test_a_damaged_log_is_refused_with_its_line(http, skirmish):
    lines = skirmish.get("/log").content.splitlines()
    lines[2] = lines[2][:-9]
    problem = problem_in(http.post("/v1/imports", content=b"\n".join(lines)), 400, "invalid_log")
    assert problem["errors"][0]["line"] == 3
