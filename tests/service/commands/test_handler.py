import asyncio
import itertools

import pytest

from escarmouche_domain.evolve import fold
from escarmouche_domain.refusals import Refusal
from escarmouche_service import errors
from escarmouche_service.auth.tokens import hashed
from escarmouche_service.store import keys
from tests.support.workers import duel, full_game, plain

pytestmark = pytest.mark.anyio


def landed(outcomes):
    refused = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    assert all(isinstance(outcome, Refusal | errors.RequestConflict) for outcome in refused), refused
    return [outcome for outcome in outcomes if outcome not in refused]


async def race(*commands):
    return await asyncio.gather(*commands, return_exceptions=True)


async def test_the_fold_of_the_stream_equals_the_live_state_after_every_command(worker):
    game = await full_game(worker)
    live = {}
    while played := await game.step():
        live[played.seq] = await game.state()

    folded = None
    for commit in await game.commits():
        folded = fold([commit], folded)
        expected = live.pop(commit.seq, folded)
        assert (folded.match, folded.battle) == (expected.match, expected.battle)
        assert folded.history.latest == expected.history.latest
    assert not live
    assert folded == await game.state()
    assert folded.battle.status == "finished"


@pytest.mark.parametrize("workers", [1, 2])
async def test_of_two_conflicting_commands_exactly_one_lands(worker, other, workers):
    for _ in range(10):
        game = await duel(worker)
        twin = game.on(other if workers == 2 else worker)
        before = (await game.send(0, "activate", fighter="a")).seq
        await twin.state()

        (winner,) = landed(await race(game.send(0, "fire", target="b"), twin.send(0, "end_activation")))

        assert [c.id for c in await game.commits() if c.seq > before] == [winner.commit]
        assert await game.view() == await twin.view()


async def test_a_command_that_loses_a_race_is_judged_again_on_the_new_state(worker, other):
    game = await duel(worker)
    await game.on(other).state()
    first = await game.send(0, "activate", fighter="a")

    second = await game.on(other).send(1, "set_standing_order", decline_reactions=True)

    assert second.events[0].seq == first.seq + 1


async def test_a_stale_cache_refuses_nothing_that_is_legal(worker, other):
    game = await duel(worker)
    await game.on(other).state()
    first = await game.send(0, "activate", fighter="a")

    assert (await game.on(other).send(0, "hold", expected_seq=first.seq)).seq > first.seq


async def test_a_stale_expected_seq_is_refused_even_by_a_worker_that_still_believes_it(worker, other):
    game = await duel(worker)
    seen = (await game.on(other).state()).seq
    now = (await game.send(1, "set_standing_order", decline_reactions=True)).seq

    with pytest.raises(errors.StaleSeq, check=lambda error: error.args == (seen, now)):
        await game.on(other).send(0, "activate", fighter="a", expected_seq=seen)
    assert (await game.state()).seq == now


async def test_a_repeated_key_returns_the_first_answer_and_rolls_nothing(worker, other):
    game = await duel(worker)
    await game.send(1, "set_standing_order", decline_reactions=True)
    seq = (await game.send(0, "activate", fighter="a")).seq
    first = await game.send(0, "fire", target="b", key="shot", expected_seq=seq)
    after = await game.state()

    for through in (game, game.on(other)):
        assert await through.send(0, "fire", target="b", key="shot", expected_seq=seq) == first
    assert "dice_rolled" in [event.type for event in first.events]
    assert await game.state() == after


async def test_a_repeated_key_is_not_applied_again_though_the_command_is_still_legal(worker, other):
    game = await duel(worker)
    order = {"type": "set_standing_order", "decline_reactions": True, "key": "k"}

    answers = await asyncio.gather(*(game.on(through).send(0, **order) for through in (worker, other) * 3))

    assert len({answer.commit for answer in answers}) == 1
    assert len(await game.commits()) == 2


@pytest.mark.parametrize("second", [{"type": "hold"}, {"type": "activate", "fighter": "b"}])
async def test_the_same_key_with_another_command_is_refused_whether_that_is_legal_or_not(worker, second):
    game = await duel(worker)
    first = await game.send(0, "activate", fighter="a", key="k")

    with pytest.raises(errors.KeyReused):
        await game.send(0, **second, key="k")
    assert (await game.state()).seq == first.seq


async def test_a_key_belongs_to_its_sender(worker):
    game = await duel(worker)

    first = await game.send(0, "set_standing_order", decline_reactions=True, key="1")
    second = await game.send(1, "set_standing_order", decline_reactions=True, key="1")

    assert (first.events[0].seat, second.events[0].seat) == (0, 1)


async def test_a_refused_command_does_not_spend_its_key(worker):
    game = await duel(worker)
    with pytest.raises(Refusal):
        await game.send(0, "hold", key="k")

    assert await game.send(0, "activate", fighter="a", key="k")


async def test_only_seats_and_the_host_send_commands(worker):
    game = await duel(worker)

    for token in (game.created.spectator_token, game.created.invite):
        with pytest.raises(errors.NotAPlayer):
            await game.send(token, "resign")
    with pytest.raises(errors.UnknownToken):
        await game.send((await duel(worker)).tokens[0], "resign")


async def test_a_reissued_token_replaces_the_old_one_on_every_worker(worker, other, store):
    game = await duel(worker, refereed=True)
    await game.on(other).state()

    new = (await game.send("host", "reissue_token", seat=0, key="1")).token

    with pytest.raises(errors.UnknownToken):
        await game.on(other).send(0, "activate", fighter="a")
    assert await game.on(other).send(new, "activate", fighter="a")
    assert (await game.on(other).send("host", "reissue_token", seat=0, key="1")).token == new
    assert new not in str(store.xrange(keys.stream(game.id)))


@pytest.mark.parametrize(
    ("command", "fields"), [("reissue_token", {"seat": 0}), ("replace_spectator_token", {})]
)
async def test_a_reissued_token_depends_on_the_hosts_token(worker, other, store, command, fields):
    """Two games alike in all else: the id and the key, which others may know, must not be enough."""
    game = await duel(worker, refereed=True)
    stream, entries = keys.stream(game.id), store.xrange(keys.stream(game.id))
    first = (await game.send("host", command, key="1", **fields)).token

    old, new = hashed(game.created.host_token), hashed("another host")
    store.delete(*keys.of_game(game.id)[:2])
    for id, entry in entries:
        store.xadd(
            stream, {name: value.replace(old.encode(), new.encode()) for name, value in entry.items()}, id
        )
    second = (await game.on(other).send("another host", command, key="1", **fields)).token

    assert first
    assert second not in (None, first)


async def test_a_reopened_game_rolls_under_a_new_secret(worker):
    game = await duel(worker, undo="free")
    point = (await game.send(0, "activate", fighter="a")).seq
    await game.send(0, "resign")
    revealed = (await game.state()).match.chance_state.secret

    await game.send(0, "undo", to_seq=point)
    if (await game.state()).match.votes:
        await game.send(1, "vote", accept=True)

    state = await game.state()
    assert state.battle.status == "playing"
    assert len(state.match.chance_state.secret) == 64
    assert state.match.chance_state.secret != revealed


async def test_accepting_withdrawing_and_playing_on_end_as_some_serial_order_would(start_worker):
    workers = [await start_worker() for _ in range(3)]
    moves = [
        lambda game: game.send(1, "vote", accept=True),
        lambda game: game.send(0, "withdraw"),
        lambda game: game.send(0, "end_activation"),
    ]

    async def asking_for_an_undo():
        game = await duel(workers[0])
        point = (await game.send(0, "activate", fighter="a")).seq
        await game.send(0, "fire", target="b")
        await game.send(1, "decline")
        await game.send(0, "undo", to_seq=point)
        assert (await game.state()).match.votes
        return game

    async def outcome(game, answers):
        accepted = sorted(index for index, answer in answers.items() if landed([answer]))
        return accepted, plain([commit.events for commit in (await game.commits())[1:]])

    serial = []
    for order in itertools.permutations(range(3)):
        game = await asking_for_an_undo()
        serial.append(await outcome(game, {index: (await race(moves[index](game)))[0] for index in order}))

    raced = []
    for order in [*itertools.permutations(range(3))] * 3:
        game = await asking_for_an_undo()
        await asyncio.gather(*(game.on(worker).state() for worker in workers))
        answers = await race(*(moves[index](game.on(workers[index])) for index in order))
        raced.append(await outcome(game, dict(zip(order, answers, strict=True))))

    assert len({str(ending) for ending in serial}) >= 3
    assert all(ending in serial for ending in raced)


async def test_a_command_takes_one_script_and_no_read(worker, store):
    game = await duel(worker)
    calls = []
    call = worker.link.call
    worker.link.call = lambda key, *command: calls.append((key, command[0])) or call(key, *command)

    await game.send(0, "activate", fighter="a", key="k")

    assert [name for key, name in calls if game.id in key] == ["EVALSHA"]
