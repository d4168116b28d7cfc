"""What a band costs, and whether it may play."""

from collections import Counter
from collections.abc import Iterable, Iterator

from escarmouche_domain.documents.suggestions import closest
from escarmouche_domain.packs.numbers import Numbers
from escarmouche_domain.packs.schema import Pack, Text
from escarmouche_domain.profiles import Band, Profile, Recruit, Weapon
from escarmouche_domain.refusals import Refusal


def recruit_profile(pack: Pack, recruit: Recruit) -> Profile | None:
    """None if it names a profile that the pack lacks."""
    if isinstance(recruit.profile, Profile):
        return recruit.profile
    entry = pack.profiles.get(recruit.profile)
    return entry.profile if entry else None


def recruit_cost(pack: Pack, recruit: Recruit) -> int:
    """The pack's price for its profile, or else the usual one; more as a leader. An unknown one counts 0."""
    profile = recruit_profile(pack, recruit)
    if profile is None:
        return 0
    priced = pack.profiles[recruit.profile].cost if isinstance(recruit.profile, str) else None
    return (
        _usual_cost(pack, profile) if priced is None else priced
    ) + pack.numbers.leader_cost * recruit.leader


def _usual_cost(pack: Pack, profile: Profile) -> int:
    """Its rank, and more for sorcery, special weapons and abilities. No drawback makes a fighter free."""
    numbers = pack.numbers
    cost = (
        profile.rank
        + numbers.sorcery_cost * bool(profile.spells)
        + numbers.special_weapon_cost * sum(_is_special(numbers, weapon) for weapon in profile.weapons)
        + sum(pack.abilities[id].cost for id in profile.every_ability if id in pack.abilities)
    )
    return max(1, cost)


def _is_special(numbers: Numbers, weapon: Weapon) -> bool:
    if weapon.range is None:
        return weapon.power > numbers.ordinary_melee_power
    return (
        weapon.power > numbers.ordinary_ranged_power
        or weapon.range > numbers.ordinary_range
        or weapon.burst > numbers.ordinary_burst
    )


def band_cost(pack: Pack, band: Band) -> int:
    return sum(recruit_cost(pack, recruit) for recruit in band.fighters)


def band_problems(pack: Pack, band: Band, *, own_numbers: bool) -> list[Refusal]:
    """Every rule of recruitment that the band breaks. Fighters that are alike are blamed once."""
    problems = [
        problem
        for profile in dict.fromkeys(recruit.profile for recruit in band.fighters)
        for problem in _profile_problems(pack, profile, own_numbers)
    ]
    if (cost := band_cost(pack, band)) > pack.numbers.band_points:
        problems.append(Refusal("setup.band.points", cost=cost, limit=pack.numbers.band_points))
    if (leaders := sum(recruit.leader for recruit in band.fighters)) != 1:
        problems.append(Refusal("setup.band.leader", count=leaders))
    return problems


def _profile_problems(pack: Pack, profile: str | Profile, own_numbers: bool) -> Iterator[Refusal]:
    if isinstance(profile, str):
        if profile not in pack.profiles:
            yield Refusal("setup.band.profile", id=profile, advice=_advice(profile, pack.profiles))
        return
    if not own_numbers:
        yield Refusal("setup.band.own_numbers", fighter=profile.name)
    for spell in dict.fromkeys(profile.spells):
        if spell not in pack.spells:
            yield Refusal(
                "setup.band.spell", fighter=profile.name, id=spell, advice=_advice(spell, pack.spells)
            )
    for ability in profile.every_ability:
        if ability not in pack.abilities:
            advice = _advice(ability, pack.abilities)
            yield Refusal("setup.band.ability", fighter=profile.name, id=ability, advice=advice)
    for weapon, times in Counter(weapon.id for weapon in profile.weapons).items():
        if times > 1:
            yield Refusal("setup.band.weapon", fighter=profile.name, id=weapon)


def _advice(id: str, known: Iterable[str]) -> Text | str:
    likely = closest(id, known)
    return Text(f' Did you mean "{likely}"?', f" Vouliez-vous dire « {likely} » ?") if likely else ""
