"""One seed's trial of each check. It gives a row of figures, or None if the seed does not lend itself."""

from contextlib import suppress
from time import process_time
from typing import Any

from benchmarks.reviews.blunders import POOLS, Blunder, drown_the_leader, leave_the_objective
from benchmarks.reviews.games import BotGame
from escarmouche_domain.analysis.hints import hints
from escarmouche_domain.analysis.review import review
from escarmouche_domain.analysis.review.episodes import episodes_of, turns_of
from escarmouche_domain.analysis.review.examining import REVIEW_WORK, changes_in
from escarmouche_domain.analysis.shapes import Misplay
from escarmouche_domain.analysis.standings import standings
from escarmouche_domain.analysis.winning import win_chances
from escarmouche_domain.commands import Activate, Answer, ChooseBriefing
from escarmouche_domain.decisions import ActivateDecision, OrderDecision
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.views import view
from escarmouche_domain.work.meter import Budget

Row = dict[str, Any]

TACTICIANS: tuple[BotName, ...] = ("tactician", "tactician")
UNEQUAL: tuple[BotName, ...] = ("tactician", "random")
_CLOSE = 0.7
"""In a close game, nobody's chance is above this."""
_HINTS_EVERY = 16


def luck_and_loss(pack: Pack, bots: tuple[BotName, ...], seed: int, *, followed: int, games: int) -> Row:
    """The `followed` worst mistakes are each played on from, `games` times with each plan."""
    game = BotGame.seated(pack, bots, seed).play_on()
    began = process_time()
    found = review(game.commits)
    seconds = process_time() - began
    return {
        "bots": game.bots,
        "luck": [side.luck for side in found.sides],
        "loss": [side.loss for side in found.sides],
        "unjudged": found.unjudged,
        "seconds": seconds,
        "followed": [follow(game, mistake, games) for mistake in found.mistakes[:followed]],
    }


def luck_alone(pack: Pack, seed: int) -> Row:
    """That of `random`. With no search for better plans, there is time for many more games."""
    game = BotGame.seated(pack, UNEQUAL, seed).play_on()
    seat, budget = game.bots.index("random"), Budget(REVIEW_WORK)
    episodes = episodes_of(*turns_of(game.commits), None)
    changes = [change for episode in episodes for change in changes_in(episode, budget)[0]]
    return {"luck": sum(change.dice[seat] + change.cards[seat] for change in changes)}


def follow(game: BotGame, mistake: Misplay, games: int) -> Row:
    """The mean result of forks that go on from each plan. The two forks of a pair share their secret."""
    better = played = 0.0
    for number in range(games):
        secret = f"{game.state.match.chance_state.commitment}:{mistake.at}:{number}"
        fork = game.fork(mistake.at, secret)
        fork.answer(mistake.better)
        better += _go_on(fork, mistake.seat, mistake.then).share(mistake.seat)
        fork = game.fork(mistake.at, secret)
        fork.answer(mistake.played[:1])
        played += _go_on(fork, mistake.seat, mistake.played[1:]).share(mistake.seat)
    other_fighter = isinstance(mistake.better[0], Activate) and mistake.better[0] != mistake.played[0]
    return {
        "other_fighter": other_fighter,
        "loss": mistake.loss,
        "better": better / games,
        "played": played / games,
    }


def _go_on(fork: BotGame, seat: int, orders: tuple[Answer, ...]) -> BotGame:
    """The bots take over where an order is no longer possible."""
    with suppress(Refusal):
        for order in orders:
            fork.play_on(until=lambda: isinstance(fork.state.pending[0], ActivateDecision | OrderDecision))
            if fork.state.pending and fork.state.pending[0].seat == seat:
                fork.answer([order])
    return fork.play_on()


def planted(pack: Pack, blunder: Blunder, seed: int) -> Row | None:
    """A leader can be drowned at almost any time, so that waits for a round that the seed draws."""
    drowns = blunder is drown_the_leader
    game = BotGame.seated(pack, TACTICIANS, seed, POOLS if drowns else ())
    scenario = pack.scenarios[game.state.battle.scenario or ""]
    if blunder is leave_the_objective and not scenario.objectives:
        return None
    if drowns:
        game.play_on(until=lambda: game.state.battle.round > seed % 3)
    return plant(game, blunder)


def plant(game: BotGame, blunder: Blunder) -> Row | None:
    """Where the blunder ranks among the mistakes of both sides, from 1, or None if it is not among them."""
    pack = game.state.match.pack
    while game.state.pending:
        state, proposal = game.state, game.proposal()
        instead = blunder(state, proposal) if state.battle.status == "playing" else ()
        if instead and max(win_chances(state.battle, pack).shares) <= _CLOSE:
            game.answer(instead)
            last = game.commits[-1].events[0].seq
            mistakes = review(game.play_on().commits).mistakes
            ranks = [rank for rank, mistake in enumerate(mistakes, 1) if mistake.at < last <= mistake.until]
            return {
                "rank": ranks[0] if ranks else None,
                "loss": mistakes[ranks[0] - 1].loss if ranks else 0.0,
                "round": state.battle.round,
            }
        game.answer([proposal])
    return None


def secrecy(pack: Pack, seed: int) -> Row:
    """Two games that differ in seat 1's briefing, as a spectator and seat 0 see them until they end."""
    games = [BotGame.seated(pack, TACTICIANS, seed) for _ in range(2)]
    briefings = sorted(pack.briefings)
    for number, game in enumerate(games):
        game.answer([ChooseBriefing(), ChooseBriefing(briefings[(seed + number) % len(briefings)])])
    compared = differing = told_apart = 0
    while games[0].state.pending:
        for viewer in (None, 0):
            one, other = (view(game.state, viewer) for game in games)
            same = standings(one, pack) == standings(other, pack)
            if len(games[0].commits) % _HINTS_EVERY == 0:
                same = same and hints(one, pack) == hints(other, pack)
            compared, differing = compared + 1, differing + (not same)
        told_apart += standings(view(games[0].state, 1), pack) != standings(view(games[1].state, 1), pack)
        command = games[0].proposal()
        for game in games:
            game.answer([command])
    return {"compared": compared, "differing": differing, "told_apart": told_apart}
