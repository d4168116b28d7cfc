"""Writes the frozen logs of the current format and rules: `uv run python -m tests.frozen.write`.

Run it when either version rises, and until their release whenever games give other events.
"""

import gzip
import itertools
import json
import sys

import msgspec

from escarmouche_domain.engine.commits import FORMAT, RULES
from escarmouche_domain.views import view
from scripts.releases import RELEASES
from tests.support.compatibility import as_far_as
from tests.support.games import Game
from tests.support.logs import FROZEN, bots_play, frozen, log_of
from tests.support.positions import A, fighter, solid, start

PAUSES = (
    *("briefing", "objective", "sentinel", "deployment", "activate", "order", "move_sentinel", "flee"),
    *("return_fire", "opportunity_fire", "intercept", "parting_blow", "improvisation_vote", "undo_vote"),
)
OTHERS = ("lobby", "finished", "undone", "forked")


def folder_of(format, rules):
    return "format-1" if (format, rules) == (1, 1) else f"format-{format}-rules-{rules}"


RELEASED = {folder_of(release.format, release.rules) for release in RELEASES}
CURRENT = folder_of(FORMAT, RULES)


def expected_state(name, folder):
    return json.loads(gzip.decompress((FROZEN / folder / f"{name}.state.json.gz").read_bytes()))


def pauses(state):
    """The kinds of decision that a game is waiting for, with reactions and votes told apart."""
    for decision in state.pending:
        if decision.kind == "react":
            yield from (offer.reaction for offer in decision.offers)
        elif decision.kind == "vote":
            yield "improvisation_vote" if decision.improvisation else "undo_vote"
        else:
            yield decision.kind


def standing(state):
    """What a log must still be read as. A later release may add to it."""
    chance_state = state.match.chance_state
    return msgspec.json.decode(
        msgspec.json.encode(
            {
                "view": msgspec.structs.replace(view(state, 0), id=""),
                "steps": state.battle.steps,
                "chance": {
                    "entropy": chance_state.entropy,
                    "dice": chance_state.dice,
                    "cards": chance_state.cards,
                    "lots": chance_state.lots,
                },
                "points": [[point.seq, point.kind, point.line] for point in state.history.backwards()],
            }
        )
    )


def paused_games():
    """Random games, each caught at the first decision of every kind not yet seen."""
    # Random play takes over a hundred games to make a fighter flee, so that one is scripted.
    game = start(A, fighter("b", 40), solid(30, 31, 3.5), solid(35, 48, 2))
    game.play("suppress", target="b", rolls=[(8, 4), (7, 2)])
    assert "flee" in pauses(game.state)
    yield "flee", game
    wanted = set(PAUSES) - {"undo_vote", "flee"}
    for seed in itertools.count():
        game = Game.seated(secret=f"frozen {seed}")
        while (
            wanted and bots_play(game, seed, until=lambda game: wanted & {*pauses(game.state)}).state.pending
        ):
            for kind in sorted(wanted & {*pauses(game.state)}):
                wanted.remove(kind)
                yield kind, game
                if kind == "intercept":
                    yield "forked", game.fork(viewer=0)
        if not wanted:
            return


def eventful_games():
    """One timed, refereed game, with all that can happen beside play."""
    game = Game.open(seats=3, secret="frozen", name="Frozen", refereed=True, clock={"seconds": 60})
    game.join(name="North", entropy="heads")
    yield "lobby", game
    game.join(name="Sud", entropy="pile ou face")
    game.join(bot="random")
    game.time_out()
    game.do(None, "add_time", seat=1, seconds=30)
    game.do(None, "force_default", seat=1)
    game.do(None, "reissue_token", seat=0)
    game.do(None, "replace_spectator_token")
    game.do(1, "set_standing_order", decline_reactions=True)
    point = bots_play(game, 1, until=lambda game: game.battle.round == 1).state.seq
    bots_play(game, 2, until=lambda game: game.battle.round == 2)
    game.do(0, "undo", to_seq=point)
    game.do(0, "withdraw")
    game.do(0, "undo", to_seq=point)
    yield "undo_vote", game
    game.do(1, "vote", accept=True)
    for seed in (3, 4):
        bots_play(game, seed, until=lambda game: game.battle.round == 2)
        if seed == 3:  # It stands through the undo.
            game.do(2, "resign")
        game.do(1, "resign")
        if seed == 3:
            game.do(1, "undo", to_seq=point)
            game.do(0, "vote", accept=True)
    yield "undone", game
    yield "finished", bots_play(Game.seated(secret="frozen", visibility="public"))


def write(folder):
    """Logs that still hold are left alone, since binary files cannot be merged."""
    if folder in RELEASED:
        sys.exit(f"{folder} has been released: raise RULES or FORMAT in engine/commits.py first.")
    (FROZEN / folder).mkdir(exist_ok=True)
    for name, game in itertools.chain(paused_games(), eventful_games()):
        log, state = log_of(game, viewer=0), standing(game.state)
        if is_current(name, folder, log, state):
            continue
        for suffix, data in {"jsonl": log, "state.json": msgspec.json.encode(state)}.items():
            (FROZEN / folder / f"{name}.{suffix}.gz").write_bytes(gzip.compress(data, mtime=0))
        print(f"Wrote {folder}/{name}: {game.state.seq} events")


def is_current(name, folder, log, state):
    try:
        expected = expected_state(name, folder)
        return frozen(name, folder) == log and as_far_as(expected, state) == expected
    except FileNotFoundError:
        return False


if __name__ == "__main__":
    write(CURRENT)
