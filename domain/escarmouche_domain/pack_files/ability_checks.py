"""Abilities that are well formed, but could never do what they say."""

from collections.abc import Iterator

from escarmouche_domain.documents.mistakes import Finding, KeyPath
from escarmouche_domain.documents.wording import worded
from escarmouche_domain.packs.abilities import WEAPON_POOLS, DiceChange, PoolName
from escarmouche_domain.packs.schema import Ability, Pack
from escarmouche_domain.profiles import Profile, Weapon

_MOST_EFFECTS = 100
"""Each may leave a lasting change on a figure, and act on every figure in every round."""

_OWN_ONLY: tuple[PoolName, ...] = ("will", "jump", "fall", "improvise", "deployment")
_SOLITARY: tuple[PoolName, ...] = ("jump", "fall", "deployment")
_RELATIVE = ("short_range", "higher", "in_cover")
_FOR_MELEE = '"{}" is for a weapon that strikes; give it to one with no range, or to the profile'
_FOR_SHOOTING = '"{}" is for a weapon that shoots; give it to one with a range, or to the profile'


def idle_abilities(pack: Pack) -> Iterator[Finding]:
    for id, ability in pack.abilities.items():
        for n, change in enumerate(ability.dice):
            yield from _dice(change, ("abilities", id, "dice", n))
    effects = sum(len(ability.on_wounding) + len(ability.each_round) for ability in pack.abilities.values())
    if effects > _MOST_EFFECTS:
        yield (
            ("abilities",),
            worded("they have {} effects between them; the most is {}", effects, _MOST_EFFECTS),
        )
    for section, entries in (("profiles", pack.profiles), ("hostiles", pack.hostiles)):
        for id, entry in entries.items():
            yield from _weapons(pack, entry.profile, (section, id, "profile", "weapons"))


def _dice(change: DiceChange, path: KeyPath) -> Iterator[Finding]:
    pool = change.pool
    if not change.by:
        yield (*path, "by"), "changes nothing; give the dice to add, or a negative number to take some"
    if change.whose == "attacker" and pool in _OWN_ONLY:
        yield (*path, "whose"), worded('no attacker rolls "{}"; leave "whose" out', pool)
    if change.whose == "own" and pool == "watch":
        yield path, 'only a sentinel rolls "watch"; add whose = "attacker"'
    if change.near and change.within is None:
        yield path, '"near" needs "within": how many centimetres away the friend may be'
    if change.within is not None and not change.near:
        yield (*path, "within"), 'needs "near": the ability that the friend must have'
    if change.near and pool == "deployment":
        yield (*path, "near"), "never holds: nobody is on the table yet"
    if change.against and pool in (*_SOLITARY, "watch"):
        yield (*path, "against"), worded('never holds: a "{}" roll is against no fighter or hostile', pool)
    for n, circumstance in enumerate(change.when):
        if reason := _never(pool, circumstance):
            yield (*path, "when", n), worded('"{}" never holds: {}', circumstance, reason)


def _never(pool: PoolName, circumstance: str) -> str | None:
    if pool == "deployment":
        return worded("nobody is on the table yet")
    if circumstance == "charging" and pool != "strike":
        return worded('the attack of a charge is a "strike"')
    if circumstance == "reacting" and pool not in ("fire", "strike"):
        return worded('a reaction rolls "fire" or "strike"')
    if circumstance in _RELATIVE and pool in _SOLITARY:
        return worded('a "{}" roll has no other figure to measure from', pool)
    return None


def _weapons(pack: Pack, profile: Profile, path: KeyPath) -> Iterator[Finding]:
    for n, weapon in enumerate(profile.weapons):
        for m, id in enumerate(weapon.abilities):
            if id in pack.abilities and _needs_other_weapon(pack.abilities[id], weapon):
                yield (*path, n, "abilities", m), worded(_FOR_MELEE if weapon.range else _FOR_SHOOTING, id)


def _needs_other_weapon(ability: Ability, weapon: Weapon) -> bool:
    """Whether all that it says of its weapon's attacks is about shots, on a melee weapon, or the reverse."""
    shoots = [c.pool != "strike" for c in ability.dice if c.whose == "own" and c.pool in WEAPON_POOLS]
    shoots += [True] * ("fire_engaged" in ability.may)
    return bool(shoots) and (weapon.range is not None) not in shoots and not ability.on_wounding
