"""Whatever is done to a log, it is refused in clear words, or is a game that can be shown and played on."""

import copy
import random
from contextlib import suppress
from functools import cache

import msgspec
import pytest

from escarmouche_domain.advice.timeline import timeline
from escarmouche_domain.bots import choose
from escarmouche_domain.evolve import apply
from escarmouche_domain.log import LogError, as_import, read_log
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state.match import Keys
from escarmouche_domain.text.narration import narrate
from escarmouche_domain.views import shown, view
from escarmouche_domain.views.patches import patch
from tests.frozen.write import PAUSES
from tests.support.games import Game
from tests.support.logs import bots_play, duel, file_of, frozen, lines_of, log_of, resumed

ODDITIES = (None, True, 0, 1, -1, 2, 3, 5, 61, 10**9, 10**30, 0.5, -1e300, "", "nobody", "\x1b[2J", [], {})
SOURCES = (*(kind for kind in PAUSES if kind != "undo_vote"), "duel")


@cache
def source(name):
    """A short log about one kind of decision: a fork from just there, and a few commands more."""
    if name == "duel":
        game = duel(refereed=True, clock={"seconds": 5})
        game.do(0, "fire", target="b")
        game.do(0, "undo")
        game.do(1, "vote", accept=True)
        game.do(None, "add_time", seat=0, seconds=5)
        game.do(None, "reissue_token", seat=0)
        game.time_out()
        game.do(0, "resign")
        game.do(0, "undo")
        game.do(1, "vote", accept=True)
    elif name == "briefing":
        game = resumed(frozen(name))
    else:
        game = resumed(frozen(name)).fork(viewer=0)
        bots_play(game, until=lambda game: len(game.commits) > 3)
    return lines_of(log_of(game, viewer=0))


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@cache
def fields(name):
    """Where each field occurs. Choosing a field first keeps the pack and the terrain from having it all."""
    found = {}
    for index, line in enumerate(source(name)):
        for number, (holder, key) in enumerate(places(line)):
            found.setdefault(key if isinstance(holder, dict) else "[]", []).append(
                (index, number, holder[key])
            )
    pack_only = {key for key, spots in found.items() if all(spot[0] == 2 for spot in spots)}
    rare = random.Random(name).sample(sorted(pack_only), 12)
    return {key: spots for key, spots in found.items() if key not in pack_only or key in rare}


def mutated(name, rng):
    lines = list(source(name))
    if rng.random() < 0.2:
        one, other = rng.randrange(2, len(lines) - 1), rng.randrange(2, len(lines) - 1)
        lines[one] = lines[other] | {"seq": lines[one]["seq"]}
        return lines
    spots = fields(name)[rng.choice(sorted(fields(name)))]
    index, number, _ = rng.choice([spot for spot in spots if spot[0] != 2] or spots)
    lines[index] = copy.deepcopy(lines[index])
    holder, key = list(places(lines[index]))[number]
    value, how = holder[key], rng.random()
    if how < 0.1:
        del holder[key]
    elif how < 0.45:
        holder[key] = rng.choice(spots)[2]
    elif how < 0.7 and isinstance(value, list):
        holder[key] = rng.choice([value[1:], value[:-1], value[::-1], value * 2])
    elif how < 0.7 and isinstance(value, int | float):
        holder[key] = not value if isinstance(value, bool) else value + rng.choice([-20, -1, 1, 20])
    else:
        holder[key] = rng.choice(ODDITIES)
    return lines


def use(log, altered_line, rng):
    commits = as_import(log, id="imported", keys=Keys())
    state = None
    for commit in commits:
        before, state = state, apply(state, commit.events, commit.sender, commit.time)
        msgspec.json.encode(patch(view(before, None), view(state, None)) if before else view(state, None))
        for event in commit.events:
            for language in ("en", "fr"):
                assert narrate(
                    shown(event, None), state.battle, state.match.pack, state.match.players, language
                )
    timeline(state)
    imported = Game((state, commits[0].events), commits[0].command)
    imported.commits = list(commits)
    assert read_log(log_of(imported)).state.seq == state.seq

    altered_seq = altered_line.get("seq") if isinstance(altered_line.get("seq"), int) else 0
    point = next((commit.seq for commit in commits if commit.seq >= altered_seq), state.seq)
    if state.history.at(point).battle.status == "lobby":
        return
    fork = imported.fork(at=point)
    for _ in range(5):
        if not fork.state.pending:
            assert fork.battle.status == "finished", "the game has stalled"
            return
        seat = fork.state.pending[0].seat
        assert fork.options(seat).options
        with suppress(Refusal):
            fork.do(seat, choose("random", fork.view(seat), fork.pack, rng))


def outcome(name, seed):
    rng = random.Random(f"{name} {seed}")
    lines = mutated(name, rng)
    data = file_of(lines)
    with suppress(LogError):
        verify_log(data)
    try:
        log = read_log(data)
    except LogError as error:
        assert 1 <= error.line <= len(lines)
        assert error.cause.isprintable()
        assert len(error.cause) < 400
        return "refused"
    use(log, next((new for new, old in zip(lines, source(name), strict=True) if new is not old)), rng)
    return "opened"


@pytest.mark.parametrize("name", SOURCES)
def test_an_altered_log_is_refused_or_safe_to_use(name):
    assert {outcome(name, seed) for seed in range(20)} == {"refused", "opened"}
