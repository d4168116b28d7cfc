"""What players call the things of a game, in both languages. No name is an id."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import count

from escarmouche_domain.commands import Reaction
from escarmouche_domain.figures import Combatant, Fighter, Hostile
from escarmouche_domain.geometry.terrain import Area, Battlefield, Pit
from escarmouche_domain.packs.schema import Pack, Text
from escarmouche_domain.profiles import Weapon
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.state.match import Player

BRACE = Text("Brace for the blow", "Se préparer au choc")
"""The improvised action that options give as an example."""

_NAMESAKE = re.compile(r"(.+)( \(\d\))")
_NUMBERED = re.compile(r"(.*?)( \d+)?", re.DOTALL)
_SERIAL = re.compile(r"[os]([1-9]\d{0,5})")
_PIECE_NUMBER = re.compile(r"-\d+$")
_UNNAMED = {
    "Player": "Joueur",
    "Random": "Hasard",
    "Novice": "Novice",
    "Tactician": "Tacticien",
    "Strategist": "Stratège",
}
_REACTIONS: dict[Reaction, tuple[str, str]] = {
    "return_fire": ("return fire", "tir de riposte"),
    "opportunity_fire": ("opportunity fire", "tir d’opportunité"),
    "intercept": ("interception", "interception"),
    "parting_blow": ("parting blow", "coup d’adieu"),
}
_PIECES = {
    "barn": Text("the barn", "la grange"),
    "bog": Text("the bog", "la fondrière"),
    "brambles": Text("the brambles", "le roncier"),
    "copse": Text("the copse", "le bosquet"),
    "hill": Text("the hill", "la colline"),
    "hilltop": Text("the hilltop", "le sommet"),
    "house": Text("the house", "la maison"),
    "hut": Text("the hut", "la cabane"),
    "low-wall": Text("the low wall", "le muret"),
    "marsh": Text("the marsh", "le marais"),
    "meadow": Text("the meadow", "le pré"),
    "pillar": Text("the pillar", "le pilier"),
    "pit": Text("the pit", "la fosse"),
    "pool": Text("the pool", "la mare"),
    "ravine": Text("the ravine", "le ravin"),
    "rock": Text("the rock", "le rocher"),
    "ruin": Text("the ruin", "la ruine"),
    "terrace": Text("the terrace", "la terrasse"),
    "tower": Text("the tower", "la tour"),
    "wall": Text("the wall", "le mur"),
    "wood": Text("the wood", "le bois"),
}
"""The pieces of generated tables."""
_GROUNDS = {
    "clear": Text("the patch of ground", "la zone"),
    "difficult": Text("the difficult ground", "le terrain difficile"),
    "dangerous": Text("the dangerous ground", "le terrain dangereux"),
    "deadly": Text("the deadly ground", "le terrain mortel"),
}


def listed(names: Iterable[Text]) -> Text:
    names = list(names)
    return Text(", ".join(name.en for name in names) or "—", ", ".join(name.say("fr") for name in names))


def quoted(text: str) -> Text:
    return Text(f"“{text}”", f"«\N{NO-BREAK SPACE}{text}\N{NO-BREAK SPACE}»")


def side_name(pack: Pack, name: str, seat: int, *, bot: bool) -> Text:
    """A default name follows the language, and so does a bot named after one of the pack's factions."""
    if bot and (namesake := _NAMESAKE.fullmatch(name)):
        first = side_name(pack, namesake[1], seat, bot=bot)
        return Text(first.en + namesake[2], first.say("fr") + namesake[2])
    stem, _, number = name.rpartition(" ")
    if stem in _UNNAMED and number == str(seat + 1):
        return Text(name, f"{_UNNAMED[stem]} {number}")
    for faction in pack.factions.values() if bot else ():
        if name in (faction.name.en, faction.name.fr):
            return faction.name
    return Text(name)


def player_name(pack: Pack, players: Sequence[Player], seat: int) -> Text:
    for player in players:
        if player.seat == seat:
            name = side_name(pack, player.name, seat, bot=bool(player.bot))
            taken = any(other.name == name.fr for other in players if other.seat != seat)
            return Text(name.en) if taken else name
    return side_name(pack, f"Player {seat + 1}", seat, bot=False)


def bare_name(pack: Pack, figure: Combatant) -> Text:
    """A name that a player gave stays as it is; one that comes from the pack follows the language."""
    entry = (pack.hostiles if isinstance(figure, Hostile) else pack.profiles).get(figure.profile_id or "")
    parts = _NUMBERED.fullmatch(figure.name) if entry else None
    if entry and parts and parts[1] in (entry.name.en, entry.profile.name):
        return Text(entry.name.en + (parts[2] or ""), entry.name.say("fr") + (parts[2] or ""))
    return Text(figure.name)


def combatant_name(scene: Scene, pack: Pack, figure: Combatant) -> Text:
    """Namesakes on one side are numbered, as a band's are when it joins."""
    name = bare_name(pack, figure)
    side: Collection[Combatant] = scene.hostiles.values()
    if isinstance(figure, Fighter):
        side = [other for other in scene.fighters.values() if other.seat == figure.seat]
    namesakes = [other.id for other in side if other.name == figure.name]
    if len(namesakes) < 2 or figure.id not in namesakes:
        return name
    taken = {other.name for other in side}
    free = (number for number in count(1) if f"{figure.name} {number}" not in taken)
    number = dict(zip(_in_order(namesakes), free, strict=False))[figure.id]
    return Text(f"{name.en} {number}", f"{name.say('fr')} {number}")


def number_of(id: str, ids: Collection[str]) -> int:
    """An objective's or a sentinel's. That of `o2` is 2, unless a host has chosen ids of another shape."""
    every = _in_order({id, *ids})
    serials = {each: int(match[1]) for each in every if (match := _SERIAL.fullmatch(each))}
    return serials[id] if len({*serials.values()}) == len(every) else every.index(id) + 1


def objective_name(scene: Scene, id: str) -> Text:
    number = number_of(id, scene.objectives)
    return Text(f"objective {number}", f"l’objectif {number}")


def sentinel_name(scene: Scene, id: str) -> Text:
    number = number_of(id, scene.sentinels)
    return Text(f"sentinel {number}", f"la sentinelle {number}")


def reaction_name(reaction: Reaction, reactor: Text) -> Text:
    english, french = _REACTIONS[reaction]
    return Text(f"{english} ({reactor.en})", f"{french} ({reactor.say('fr')})")


def find_combatant(scene: Scene, id: str) -> Combatant | None:
    """Dead or alive, deployed or not."""
    waiting = (fighter for side in scene.sides for fighter in side.reserve if fighter.id == id)
    return scene.fighters.get(id) or scene.hostiles.get(id) or next(waiting, None)


def figure_name(scene: Scene, pack: Pack, id: str) -> Text | None:
    """Of whatever has this id, if anything has."""
    if figure := find_combatant(scene, id):
        return combatant_name(scene, pack, figure)
    if id in scene.sentinels:
        return sentinel_name(scene, id)
    return objective_name(scene, id) if id in scene.objectives else None


def piece_name(battlefield: Battlefield, id: str | None) -> Text:
    """The name that the host gave it, or else what it is."""
    piece = next((piece for piece in battlefield.terrain if piece.id == id), None)
    if piece and piece.name:
        return quoted(piece.name)
    if piece and (usual := _PIECES.get(_PIECE_NUMBER.sub("", piece.id))):
        return usual
    if isinstance(piece, Area):
        return Text("the thicket", "le fourré") if piece.height else _GROUNDS[piece.ground]
    return _PIECES["pit"] if isinstance(piece, Pit) else Text("the obstacle", "l’obstacle")


def weapon_name(pack: Pack, bearer: Combatant, weapon: Weapon) -> Text:
    if weapon.id in pack.weapons and (bearer.profile_id or not weapon.name):
        return pack.weapons[weapon.id].name
    return Text(weapon.name or weapon.id.replace("_", " "))


def named_weapon(pack: Pack, bearer: Combatant, id: str) -> Text:
    """One that a command names, which its bearer may not have."""
    if weapon := next((weapon for weapon in bearer.profile.weapons if weapon.id == id), None):
        return weapon_name(pack, bearer, weapon)
    return pack.weapons[id].name if id in pack.weapons else Text(id)


def _in_order(ids: Iterable[str]) -> list[str]:
    """`h2` before `h10`."""
    return sorted(ids, key=lambda id: (len(id), id))
