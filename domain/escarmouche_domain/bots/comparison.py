"""Two packs on the same seeds. Each game is set against its twin, which takes out some of the luck."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

from escarmouche_domain.bots.playout import Outcome
from escarmouche_domain.bots.results import Z_95

Twins = Sequence[tuple[Outcome, Outcome]]

ENOUGH_GAMES = 30
"""With fewer, the mean is too far from normal for its interval to be trusted."""


class Change(Struct, frozen=True):
    """A mean under each pack, and `pack` less `against` with its 95% interval if there are enough games."""

    games: int
    pack: float
    against: float
    by: float
    low: float | None
    high: float | None


class Comparison(Struct, frozen=True):
    """A band's figure is its share of the wins, draws being shared. A profile's are per fighter."""

    bands: dict[str, Change]
    survived: dict[str, Change]
    dealt: dict[str, Change]
    kills: dict[str, Change]


def compare(ours: Sequence[Outcome], theirs: Sequence[Outcome]) -> Comparison:
    """Only the seeds that ended under both packs count."""
    by_seed = {game.setup.seed: game for game in theirs}
    twins = [(game, by_seed[game.setup.seed]) for game in ours if game.setup.seed in by_seed]
    twins.sort(key=lambda pair: pair[0].setup.seed)
    per_profile = (_changes(twins, _per_fighter(field)) for field in ("survived", "dealt", "kills"))
    return Comparison(_changes(twins, _shares), *per_profile)


def _shares(game: Outcome) -> dict[str, float]:
    seats = defaultdict(list)
    for seat, entrant in enumerate(game.setup.entrants):
        seats[entrant.band].append(
            1 / len(game.scores) if game.winner is None else float(game.winner == seat)
        )
    return {band: fmean(shares) for band, shares in seats.items()}


def _per_fighter(field: str) -> Callable[[Outcome], dict[str, float]]:
    return lambda game: {id: getattr(totals, field) / totals.fielded for id, totals in game.profiles.items()}


def _changes(twins: Twins, measure: Callable[[Outcome], Mapping[str, float]]) -> dict[str, Change]:
    pairs = defaultdict(list)
    for ours, theirs in twins:
        others = measure(theirs)
        for label, value in measure(ours).items():
            if label in others:
                pairs[label].append((value, others[label]))
    return {label: _change(pairs[label]) for label in sorted(pairs)}


def _change(pairs: list[tuple[float, float]]) -> Change:
    ours, theirs = (fmean(values) for values in zip(*pairs, strict=True))
    by, low, high = ours - theirs, None, None
    if len(pairs) >= ENOUGH_GAMES:
        margin = Z_95 * stdev(one - other for one, other in pairs) / sqrt(len(pairs))
        low, high = round(by - margin, 4), round(by + margin, 4)
    return Change(len(pairs), round(ours, 4), round(theirs, 4), round(by, 4), low, high)
