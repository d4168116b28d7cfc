"""What a batch of games shows: rates, each with how far it can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import NormalDist, fmean

from msgspec import Struct
from msgspec.structs import astuple

from escarmouche_domain.bots.playout import GameSetup, Outcome

Z_95 = NormalDist().inv_cdf(0.975)


class Rate(Struct, frozen=True):
    """`count` out of `of`, with its 95% Wilson interval. The `rate` of nothing is null."""

    count: int
    of: int
    rate: float | None
    low: float
    high: float


class Record(Struct, frozen=True):
    """`wins` is out of the games that were not drawn, and `par` the rate that chance alone would give."""

    played: int
    drawn: int
    wins: Rate
    par: float


class ScenarioRecord(Struct, frozen=True):
    """`score` is a player's mean, and `slain` the fighters lost in a mean game; `first` deployed first."""

    played: int
    drawn: int
    score: float
    slain: float
    first: Record
    bands: dict[str, Record]


class ProfileRecord(Struct, frozen=True):
    """`survived` is out of the fighters fielded. The others are means for one fighter in one game."""

    survived: Rate
    dealt: float
    kills: float
    objectives: float


class BatchResults(Struct, frozen=True, kw_only=True):
    """`seats` is by territory, then in seat order."""

    played: int
    drawn: int
    bots: dict[str, Record]
    bands: dict[str, Record]
    seats: dict[str, list[Record]]
    scenarios: dict[str, ScenarioRecord]
    briefings: dict[str, Rate]
    profiles: dict[str, ProfileRecord]
    events: dict[str, int]


def rate(count: int, of: int) -> Rate:
    if not of:
        return Rate(0, 0, None, 0.0, 1.0)
    middle = (count + Z_95**2 / 2) / (of + Z_95**2)
    margin = Z_95 * sqrt(count * (of - count) / of + Z_95**2 / 4) / (of + Z_95**2)
    return Rate(count, of, round(count / of, 4), abs(round(middle - margin, 4)), round(middle + margin, 4))


def batch_results(outcomes: Sequence[Outcome]) -> BatchResults:
    outcomes = sorted(outcomes, key=lambda outcome: outcome.setup.seed)
    briefings = Counter(briefing for outcome in outcomes for briefing in outcome.briefings)
    events = sum((Counter(outcome.events) for outcome in outcomes), Counter[str]())
    return BatchResults(
        played=len(outcomes),
        drawn=_drawn(outcomes),
        bots=_records(outcomes, "bot"),
        bands=_records(outcomes, "band"),
        seats={
            id: [_record([(game, seat) for game in games]) for seat in range(len(games[0].scores))]
            for id, games in _grouped(outcomes, lambda setup: setup.territory).items()
        },
        scenarios={id: _scenario(games) for id, games in _grouped(outcomes, lambda f: f.scenario).items()},
        briefings={
            id: rate(briefings[id, True], briefings[id, True] + briefings[id, False])
            for id, _ in sorted(briefings)
        },
        profiles={id: _profile(outcomes, id) for id in sorted({id for o in outcomes for id in o.profiles})},
        events=dict(sorted(events.items())),
    )


def _drawn(outcomes: Sequence[Outcome]) -> int:
    return sum(outcome.winner is None for outcome in outcomes)


def _grouped(outcomes: Sequence[Outcome], key: Callable[[GameSetup], str]) -> dict[str, list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome.setup)].append(outcome)
    return dict(sorted(groups.items()))


def _record(seatings: Sequence[tuple[Outcome, int]]) -> Record:
    drawn = _drawn([outcome for outcome, _ in seatings])
    wins = sum(outcome.winner == seat for outcome, seat in seatings)
    par = fmean(1 / len(outcome.scores) for outcome, _ in seatings)
    return Record(len(seatings), drawn, rate(wins, len(seatings) - drawn), round(par, 4))


def _records(outcomes: Sequence[Outcome], trait: str) -> dict[str, Record]:
    """One that fills two seats of a game has played twice."""
    seatings = defaultdict(list)
    for outcome in outcomes:
        for seat, entrant in enumerate(outcome.setup.entrants):
            seatings[getattr(entrant, trait)].append((outcome, seat))
    return {label: _record(seatings[label]) for label in sorted(seatings)}


def _profile(outcomes: Sequence[Outcome], id: str) -> ProfileRecord:
    games = (astuple(outcome.profiles[id]) for outcome in outcomes if id in outcome.profiles)
    fielded, survived, *deeds = map(sum, zip(*games, strict=True))
    return ProfileRecord(rate(survived, fielded), *(round(total / fielded, 2) for total in deeds))


def _scenario(games: Sequence[Outcome]) -> ScenarioRecord:
    return ScenarioRecord(
        played=len(games),
        drawn=_drawn(games),
        score=round(fmean(score for game in games for score in game.scores), 2),
        slain=round(fmean(game.slain for game in games), 2),
        first=_record([(game, game.first) for game in games]),
        bands=_records(games, "band"),
    )
