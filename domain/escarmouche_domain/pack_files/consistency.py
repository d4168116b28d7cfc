"""Mistakes that no schema sees: parts that are each well formed, but cannot be played together."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from escarmouche_domain.documents.mistakes import Finding, KeyPath
from escarmouche_domain.documents.wording import paired, worded
from escarmouche_domain.pack_files.ability_checks import idle_abilities
from escarmouche_domain.pack_files.zoning import cramped_zones, misdrawn_zones
from escarmouche_domain.packs.effects import Effects, Summon
from escarmouche_domain.packs.numbers import Numbers
from escarmouche_domain.packs.schema import Briefing, Pack, Scenario
from escarmouche_domain.rules.setup.recruitment import band_problems, recruit_profile

_MOST_CRAMPED = 6
"""Failing to fit a band in a zone is slow, so only the first few are named."""
_ACTIONS = {"objectives_seized": "seize", "objectives_searched": "search", "relics_carried": "pick_up"}


def nonsense_in(pack: Pack, *, numbers_known: bool) -> Iterator[Finding]:
    """`pack` may lack the entries, and the numbers, that were malformed."""
    for section, profiles in (("profiles", pack.profiles), ("hostiles", pack.hostiles)):
        for id, entry in profiles.items():
            for weapon, times in Counter(weapon.id for weapon in entry.profile.weapons).items():
                if times > 1:
                    yield (
                        (section, id, "profile", "weapons"),
                        worded('{} weapons have the id "{}"', times, weapon),
                    )
    yield from idle_abilities(pack)
    for id, event in pack.events.items():
        yield from _unaimed(event.effects, ("events", id, "effects"))
    for id, scenario in pack.scenarios.items():
        yield from _scenario(scenario, ("scenarios", id))
    for id, briefing in pack.briefings.items():
        yield from _briefing(briefing, ("briefings", id))
    well_drawn = {}
    for id, territory in pack.territories.items():
        misdrawn = list(misdrawn_zones(territory, ("territories", id, "zones")))
        yield from misdrawn
        if not misdrawn:
            well_drawn[id] = territory
    if numbers_known:
        yield from islice(cramped_zones(well_drawn, pack), _MOST_CRAMPED)
        yield from _terrain(pack.numbers)
        yield from _ready_bands(pack)


def _unaimed(effects: Effects, path: KeyPath) -> Iterator[Finding]:
    """Nobody casts an event card or a scenario's effects, so they have no target and no side."""
    for n, effect in enumerate(effects):
        if isinstance(effect, Summon):
            if effect.near == "target":
                yield (*path, n, "near"), "there is no target here to summon near"
        elif effect.on not in ("fighters", "hostiles"):
            yield (*path, n, "on"), 'there is no caster and no target here; use "fighters" or "hostiles"'


def _scenario(scenario: Scenario, path: KeyPath) -> Iterator[Finding]:
    yield from _unaimed(scenario.opening, (*path, "opening"))
    yield from _unaimed(scenario.each_round, (*path, "each_round"))
    objectives = scenario.objectives
    if objectives and not objectives.fixed and not objectives.per_player:
        yield (*path, "objectives"), 'there are none; give "fixed" or "per_player"'
    for n, point in enumerate(objectives.fixed if objectives else ()):
        if not (0 < point.x < 100 and 0 < point.y < 100):
            yield (*path, "objectives", "fixed", n), "is off the table; x and y are percentages of it"
    for n, award in enumerate(scenario.awards):
        action = _ACTIONS.get(award.per)
        if action and (objectives is None or objectives.action != action):
            yield (
                (*path, "awards", n, "per"),
                worded('can never score without objectives.action = "{}"', action),
            )
        elif award.per == "objectives_controlled" and objectives is None:
            yield (*path, "awards", n, "per"), "can never score without objectives"


def _briefing(briefing: Briefing, path: KeyPath) -> Iterator[Finding]:
    for n, condition in enumerate(briefing.conditions):
        if condition.at_most is None and not condition.at_least:
            yield (*path, "conditions", n), 'is always met; give "at_least" or "at_most"'
        elif condition.at_most is not None and condition.at_most < condition.at_least:
            yield (*path, "conditions", n), 'is never met: "at_most" is below "at_least"'


def _terrain(numbers: Numbers) -> Iterator[Finding]:
    width, depth, across = numbers.table_width, numbers.table_depth, numbers.large_across
    table = worded("a table of {:g} × {:g} cm", width, depth)
    if numbers.large_pieces and across > min(width, depth) / 2:
        yield ("numbers", "large_across"), worded("{:g} cm is more than half the width of {}", across, table)
    # Each piece is reckoned as a square, and a small one as half as wide as a large one.
    elif (numbers.large_pieces + numbers.small_pieces / 4) * across**2 > width * depth:
        pieces = worded(
            "{} large pieces of {:g} cm and {} small ones", numbers.large_pieces, across, numbers.small_pieces
        )
        yield ("numbers",), worded("{} do not fit on {}", pieces, table)


def _ready_bands(pack: Pack) -> Iterator[Finding]:
    for id, ready in pack.bands.items():
        # What a band names, and the pack lacks, has been reported where it is named.
        profiles = [recruit_profile(pack, recruit) for recruit in ready.band.fighters]
        if all(profiles):
            for problem in band_problems(pack, ready.band, own_numbers=True):
                if problem.rule not in ("setup.band.spell", "setup.band.ability"):
                    cause = paired(problem.detail("en"), problem.detail("fr"))
                    yield ("bands", id), worded("{} Change this band, or list it in remove.bands.", cause)
