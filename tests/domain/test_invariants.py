"""What holds after every command of whole games played at random."""

from collections import Counter
from itertools import combinations, pairwise

import jsonpatch
import msgspec
import pytest

from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.engine.table import Table
from escarmouche_domain.evolve import Inconsistent, evolve, fold, state_at
from escarmouche_domain.geometry.bodies import overlap
from escarmouche_domain.views import alike_for_all, shown
from escarmouche_domain.views.patches import patch, patch_between
from tests.support.recorded import branch, stages, whole_game

pytestmark = pytest.mark.parametrize("seed", range(3))


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def test_no_base_overlaps_another_or_a_wall_or_leaves_the_table(seed):
    known = set()
    for stage in stages(whole_game(seed)):
        table = Table(stage.pack, stage.battle)
        bodies = {figure.body for figure in table.figures()}
        if not bodies <= known:
            assert all(
                table.relief.fits(f.body, table.gait(f)) for f in table.figures() if f.body not in known
            )
            assert not any(overlap(a.body, b.body) for a, b in combinations(table.figures(), 2))
        known = bodies


def test_an_unfinished_game_waits_for_a_player_in_play_who_has_a_legal_answer(seed):
    for stage in stages(whole_game(seed)):
        assert bool(stage.state.pending) == (stage.battle.status in ("setup", "playing"))
        for decision in stage.state.pending:
            assert Table(stage.pack, stage.battle).in_play(decision.seat)
            assert branch(stage).do(decision.seat, decision.default)


def test_the_cards_drawn_and_the_cards_left_are_always_the_whole_deck(seed):
    state, drawn = None, Counter()
    for event in whole_game(seed).events:
        state = evolve(state, event)
        if event.type == "round_started":
            drawn.clear()
        elif event.type == "card_drawn":
            drawn[event.card] += 1
            whole = Counter(f"seat:{fighter.seat}" for fighter in state.battle.fighters.values())
            assert min(state.battle.deck.values()) >= 0
            assert drawn + Counter(state.battle.deck) == whole + Counter(patrol=3, event=2)
    assert drawn


def test_the_log_survives_json_and_folds_to_the_live_state(seed):
    game = whole_game(seed)
    assert fold(msgspec.json.decode(msgspec.json.encode(game.commits), type=list[Commit])) == game.state
    assert [event.seq for event in game.events] == list(range(1, game.state.seq + 1))


def test_patches_lead_from_each_view_to_the_next(seed):
    views = [stage.view(seed or None) for stage in stages(whole_game(seed))]
    followed = plain(views[0])
    for number in range(1, len(views)):
        jsonpatch.apply_patch(followed, plain(patch(views[number - 1], views[number])), in_place=True)
        assert followed == plain(views[number])
    assert jsonpatch.apply_patch(followed, plain(patch(views[-1], views[1]))) == plain(views[1])


def test_a_state_can_be_had_in_the_middle_of_a_command_but_not_across_a_gap(seed):
    game = whole_game(seed)
    last = game.commits[-1]
    assert state_at(game.commits, last.seq - 2).battle.result is None
    assert state_at(game.commits, last.seq) == game.state
    with pytest.raises(LookupError):
        state_at(game.commits, last.seq + 1)
    with pytest.raises(Inconsistent):
        fold([*game.commits[:5], *game.commits[6:]])


def test_any_player_can_resign_at_any_decision_and_the_rest_play_on(seed):
    seen = set()
    for stage in stages(whole_game(seed, rounds=2)):
        situation = (tuple(stage.asks), stage.battle.active_seat)
        if stage.state.pending and situation not in seen:
            seen.add(situation)
            for side in stage.battle.sides:
                game = branch(stage)
                game.do(side.seat, "resign")
                game.play_defaults(until=lambda game, seat=side.seat: seat in dict(game.asks))
                assert side.seat not in game.battle.result.winners


def test_a_command_said_to_be_alike_for_all_gives_each_seat_what_it_gives_a_spectator(seed):
    def update(before, after, seat):
        events = [shown(event, seat) for event in after.commits[-1].events]
        return (
            events,
            patch(before.view(seat), after.view(seat)),
            patch_between(before.state, after.state, seat),
        )

    steps = list(pairwise(stages(whole_game(seed))))
    alike = [(before, after) for before, after in steps if alike_for_all(before.state, after.state)]
    assert len(steps) - 10 < len(alike) < len(steps)
    assert all(update(before, after, 1) == update(before, after, None) for before, after in alike)
