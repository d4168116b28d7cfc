from unittest.mock import AsyncMock

import pytest

from benchmarks.fairness.costly import COSTLY
from escarmouche_domain.analysis.review import review
from escarmouche_domain.analysis.shapes import Review, ReviewProgress
from escarmouche_service.errors import Busy
from escarmouche_service.live import standings as recent
from escarmouche_service.queries import reviewer
from escarmouche_service.store import keys
from tests.support.workers import duel, soon

pytestmark = pytest.mark.anyio


@pytest.fixture
def examined(monkeypatch):
    """The episodes that any worker examines. They are examined here, since starting helpers is slow."""
    seen = []

    async def examine(self, game, episode, spent):
        seen.append(episode.id)
        return reviewer.examine(episode, spent)

    monkeypatch.setattr(reviewer.Reviewer, "_examine", examine)
    return seen


async def reviewed(worker, game, token=None):
    async def ready():
        answer = await worker.reviewer.review(game.id, token, "en")
        return isinstance(answer, Review) and answer

    return await soon(ready, "the review")


async def short_game(worker):
    game = await duel(worker)
    await game.play(8)
    await game.send(1, "resign")
    return game


async def test_a_review_is_worked_out_once_for_all_workers_viewers_and_languages(worker, other, examined):
    game = await short_game(worker)

    first = [await one.reviewer.review(game.id, None, "en") for one in (worker, other, worker)]
    found = await reviewed(other, game)

    assert isinstance(first[0], ReviewProgress)
    assert found == await reviewed(worker, game, game.tokens[1]) == review(await game.commits())
    assert await other.reviewer.review(game.id, None, "fr") == review(await game.commits(), "fr")
    assert len(examined) == len(set(examined)) > 1


async def test_a_kept_review_serves_a_new_worker_but_not_a_new_model(
    worker, start_worker, examined, monkeypatch
):
    game = await short_game(worker)
    found = await reviewed(worker, game)
    await soon(lambda: not worker.reviewer._jobs)
    later = await start_worker()

    assert await later.reviewer.review(game.id, None, "en") == found

    monkeypatch.setattr(reviewer, "analysis_id", lambda: "another")
    assert isinstance(await later.reviewer.review(game.id, None, "en"), ReviewProgress)


async def test_another_workers_progress_is_shown_and_its_job_taken_up_if_it_dies(worker, store, examined):
    game = await short_game(worker)
    lease = keys.lease(game.id, f"review:{reviewer.analysis_id()}:all")
    store.set(lease, 0.4)

    assert (await worker.reviewer.review(game.id, None, "en")).progress == 0.4
    await soon(lambda: not worker.reviewer._jobs)
    assert not examined

    store.delete(lease)
    assert await reviewed(worker, game)


async def test_a_job_that_fails_is_reported_and_then_tried_again(worker, examined, monkeypatch):
    game = await short_game(worker)
    with monkeypatch.context() as patched:
        patched.setattr(worker.reader, "episodes", AsyncMock(side_effect=Busy))
        with pytest.raises(Busy):
            await reviewed(worker, game)

    assert await reviewed(worker, game)


async def test_a_game_that_moves_on_has_only_its_new_episodes_examined(worker, examined):
    game = await duel(worker)
    await game.play(8)
    before = await reviewed(worker, game)
    await game.play(2)

    after = await reviewed(worker, game)

    assert after.seq > before.seq
    assert after == review(await game.commits())
    assert len(examined) == len(set(examined))


async def test_standings_are_worked_out_once_for_all_spectators_and_only_if_asked_for(worker, monkeypatch):
    worked_out, real = [], recent.standings
    monkeypatch.setattr(recent, "standings", lambda *a, **k: worked_out.append(a[0].seq) or real(*a, **k))
    game = await duel(worker)
    plain = await game.watch()
    await game.send(0, "activate", fighter="a")
    assert not worked_out

    crowd = [await game.watch(standings=True) for _ in range(3)]
    played = await game.send(0, "hold")
    await crowd[-1].reaches(played.seq)
    await worker.advisor.standings(game.id, None, None, "en")

    assert worked_out == [frame["standings"]["seq"] for frame in crowd[0].frames]
    assert len(worked_out) == 2
    assert not any("standings" in frame for frame in plain.frames)


async def test_standings_that_would_hold_the_loop_are_left_out_of_frames_and_tried_once(worker, monkeypatch):
    tried, real = [], recent.standings
    monkeypatch.setattr(recent, "standings", lambda *a, **k: tried.append(a[0].seat) or real(*a, **k))
    position = COSTLY["largest"]().game["position"] | {"terrain": [], "hostiles": []}
    position["objectives"] = [{"id": f"o{n}", "at": {"x": 10 + 10 * n, "y": 20}} for n in range(24)]
    game = await duel(worker, position=position, width=300, depth=300, scenario="boundary_stones")

    watchers = [await game.watch(token, standings=True) for token in (None, *game.tokens)]
    asked = await worker.advisor.standings(game.id, game.tokens[0], None, "en")

    assert [watcher.frames[0].get("standings") for watcher in watchers] == [None] * 3
    assert tried == [None]
    assert asked == real(*(await worker.reader.look(game.id, game.tokens[0]))[:2])
