import pytest

from escarmouche_domain.log import LogError, read_log
from escarmouche_domain.log.format import CommitLine
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.refusals import Forbidden
from escarmouche_domain.state.match import Keys
from escarmouche_domain.work import bounds
from escarmouche_service import errors
from escarmouche_service.commands import capacity, lobby_service
from escarmouche_service.commands.capacity import Capacity
from tests.support.workers import duel, soon

pytestmark = pytest.mark.anyio


async def exported(game):
    return b"".join([chunk async for chunk in await game.worker.reader.export(game.id, None)])


async def fill(game, room=0):
    game.worker.handler.capacity = Capacity((await game.state()).seq + room)


async def test_a_game_is_full_at_exactly_max_events_and_can_still_be_resigned(worker):
    game = await duel(worker)
    await fill(game)
    with pytest.raises(errors.TooManyEvents, match="adjudicate"):
        await game.send(0, "activate", fighter="a")

    await fill(game, room=1)
    await game.send(0, "activate", fighter="a")
    await game.send(0, "resign")
    assert await game.finished()


async def test_a_player_has_a_full_game_scored_and_its_export_is_read_back(worker):
    game = await duel(worker)
    await fill(game, room=1)
    with pytest.raises(Forbidden):
        await game.send(1, "adjudicate")
    await game.send(0, "activate", fighter="a")

    await game.send(1, "adjudicate")

    state, log = await game.state(), await exported(game)
    assert state.battle.result.winners == (0, 1)
    assert state.seq > worker.handler.capacity.events
    imported = await worker.lobby.import_log(log)
    assert (await worker.reader.look(imported.id, None)).view.result == state.battle.result
    assert verify_log(log)

    worker.handler.capacity = Capacity(worker.handler.capacity.events - 1)
    with pytest.raises(errors.TooManyEvents):
        await worker.lobby.import_log(log)


@pytest.mark.parametrize("waits_for", [{"bots": ["random"]}, {"clock": {"seconds": 0.05, "timeouts": 1}}])
async def test_neither_a_bot_nor_a_player_on_the_clock_loses_a_game_because_it_is_full(worker, waits_for):
    await fill(await duel(worker))
    game = await duel(worker, **waits_for)

    await soon(game.finished, "the end")

    assert (await game.state()).battle.result.winners == (0, 1)
    assert read_log(await exported(game)).commits[-1].command.type == "adjudicate"


async def test_an_import_may_end_past_the_limit_but_not_play_on_or_hold_a_huge_command(worker):
    game = await duel(worker)
    await game.send(0, "activate", fighter="a")
    await game.send(0, "resign")
    _, activate, resign = await game.commits()

    def admit(commit, before, seq):
        fields = {name: getattr(commit, name) for name in ("id", "time", "sender", "command", "rules")}
        Capacity().admit(CommitLine(seq=seq, **fields), 1, before)

    admit(activate, 99_999, 100_300)
    admit(resign, 100_300, 100_317)
    for refused in ((activate, 100_000, 100_003), (resign, 200_000, 200_001), (activate, 10, 30_000)):
        with pytest.raises(LogError) as error:
            admit(*refused)
        assert error.value.too_large


async def test_a_game_is_full_by_its_size_before_its_export_outgrows_an_import(worker, other, monkeypatch):
    game = await duel(worker)
    await game.play(6)
    size = len(await exported(game))
    counted = (await worker.games.current(game.id)).size
    assert size <= counted == (await other.games.current(game.id)).size

    monkeypatch.setattr(capacity, "_USUAL_BYTES", size)
    with pytest.raises(errors.TooManyEvents):
        await game.step()


async def test_an_import_whose_pack_takes_too_long_to_check_is_refused(worker, monkeypatch):
    log = await exported(await duel(worker))
    monkeypatch.setattr(bounds, "PACK", -2 * len(log))
    with pytest.raises(LogError, match="too long"):
        lobby_service._pages(log, "id", Keys(), None, Capacity())


def test_an_import_s_lines_are_bounded():
    with pytest.raises(LogError, match="line 2: a line holds at most 8 MiB"):
        lobby_service._pages(b"{}\n" + b"x" * (9 << 20), "id", Keys(), None, Capacity())
