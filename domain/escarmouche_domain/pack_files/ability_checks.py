"""Abilities that are well formed, but could never do what they say."""

from collections.abc import Iterator

from escarmouche_domain.documents.mistakes import Finding, KeyPath
from escarmouche_domain.packs.abilities import WEAPON_POOLS, DiceChange, PoolName
from escarmouche_domain.packs.schema import Ability, Pack
from escarmouche_domain.profiles import Profile, Weapon

_MOST_EFFECTS = 100
"""Each may leave a lasting change on a figure, and act on every figure in every round."""

_OWN_ONLY: tuple[PoolName, ...] = ("will", "jump", "fall", "improvise", "deployment")
_SOLITARY: tuple[PoolName, ...] = ("jump", "fall", "deployment")
_RELATIVE = ("short_range", "higher", "in_cover")


def idle_abilities(pack: Pack) -> Iterator[Finding]:
    for id, ability in pack.abilities.items():
        for n, change in enumerate(ability.dice):
            yield from _dice(change, ("abilities", id, "dice", n))
    effects = sum(len(ability.on_wounding) + len(ability.each_round) for ability in pack.abilities.values())
    if effects > _MOST_EFFECTS:
        yield ("abilities",), f"they have {effects} effects between them; the most is {_MOST_EFFECTS}"
    for section, entries in (("profiles", pack.profiles), ("hostiles", pack.hostiles)):
        for id, entry in entries.items():
            yield from _weapons(pack, entry.profile, (section, id, "profile", "weapons"))


def _dice(change: DiceChange, path: KeyPath) -> Iterator[Finding]:
    pool = change.pool
    if not change.by:
        yield (*path, "by"), "changes nothing; give the dice to add, or a negative number to take some"
    if change.whose == "attacker" and pool in _OWN_ONLY:
        yield (*path, "whose"), f'no attacker rolls "{pool}"; leave "whose" out'
    if change.whose == "own" and pool == "watch":
        yield path, 'only a sentinel rolls "watch"; add whose = "attacker"'
    if change.near and change.within is None:
        yield path, '"near" needs "within": how many centimetres away the friend may be'
    if change.within is not None and not change.near:
        yield (*path, "within"), 'needs "near": the ability that the friend must have'
    if change.near and pool == "deployment":
        yield (*path, "near"), "never holds: nobody is on the table yet"
    if change.against and pool in (*_SOLITARY, "watch"):
        yield (*path, "against"), f'never holds: a "{pool}" roll is against no fighter or hostile'
    for n, circumstance in enumerate(change.when):
        if reason := _never(pool, circumstance):
            yield (*path, "when", n), f'"{circumstance}" never holds: {reason}'


def _never(pool: PoolName, circumstance: str) -> str | None:
    if pool == "deployment":
        return "nobody is on the table yet"
    if circumstance == "charging" and pool != "strike":
        return 'the attack of a charge is a "strike"'
    if circumstance == "reacting" and pool not in ("fire", "strike"):
        return 'a reaction rolls "fire" or "strike"'
    if circumstance in _RELATIVE and pool in _SOLITARY:
        return f'a "{pool}" roll has no other figure to measure from'
    return None


def _weapons(pack: Pack, profile: Profile, path: KeyPath) -> Iterator[Finding]:
    for n, weapon in enumerate(profile.weapons):
        for m, id in enumerate(weapon.abilities):
            if id in pack.abilities and _needs_other_weapon(pack.abilities[id], weapon):
                wanted, cure = ("strikes", "one with no") if weapon.range else ("shoots", "one with a")
                cause = f'"{id}" is for a weapon that {wanted}; give it to {cure} range, or to the profile'
                yield (*path, n, "abilities", m), cause


def _needs_other_weapon(ability: Ability, weapon: Weapon) -> bool:
    """Whether all that it says of its weapon's attacks is about shots, on a melee weapon, or the reverse."""
    shoots = [c.pool != "strike" for c in ability.dice if c.whose == "own" and c.pool in WEAPON_POOLS]
    shoots += [True] * ("fire_engaged" in ability.may)
    return bool(shoots) and (weapon.range is not None) not in shoots and not ability.on_wounding
