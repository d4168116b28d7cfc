"""Options in a few words, as a button or a line of a menu has them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from escarmouche_domain import commands as c
from escarmouche_domain import decisions as d
from escarmouche_domain.text.names import weapon_name
from escarmouche_domain.text.narration.voice import Voice, Words, de, printable

Goal = Literal[
    "objective", "near_objective", "enemy", "shot", "away", "break_away", "behind", "inside", "onto",
    "into", "down", "up", "across", "centre", "bearing",
]  # fmt: skip


class Purpose(NamedTuple):
    """What an example move is for. `of` is the id of the objective, figure or piece in question."""

    goal: Goal
    of: str = ""


# {0} is what the order is aimed at.
_ORDERS: dict[str, Words] = {
    "charge": ("Charge {0}", "Charger {0}"),
    "fire": ("Fire at {0}", "Tirer sur {0}"),
    "suppress": ("Pin down {0}", "Clouer au sol {0}"),
    "strike": ("Strike {0}", "Frapper {0}"),
    "cast": ("Cast {0}", "Lancer {0}"),
    "improvise": ("Improvise {0}", "Improviser {0}"),
    "seize": ("Seize objective {0}", "S’emparer de l’objectif {0}"),
    "pick_up": ("Pick up relic {0}", "Ramasser la relique {0}"),
    "search": ("Search objective {0}", "Fouiller l’objectif {0}"),
}
_PLAIN: dict[str, Words] = {
    "move": ("Move", "Se déplacer"),
    "charge": ("Charge", "Charger"),
    "fire": ("Fire", "Tirer"),
    "suppress": ("Suppressive fire", "Tir de suppression"),
    "strike": ("Strike", "Frapper"),
    "cast": ("Cast a spell", "Lancer un sort"),
    "interact": ("Act on an objective", "Agir sur un objectif"),
    "improvise": ("Improvise", "Improviser"),
    "first_aid": ("Take first aid", "Se soigner"),
    "hold": ("Hold, ready to react", "Guetter, pour pouvoir réagir"),
    "end_activation": ("End the activation", "Terminer l’activation"),
    "decline": ("Do not react", "Ne pas réagir"),
    "choose_briefing": ("Have a briefing drawn by lot", "Tirer un briefing au sort"),
    "place_objective": ("Place the objective at the suggested spot", "Poser l’objectif à l’endroit proposé"),
    "place_sentinel": ("Place the sentinel at the suggested spot", "Poser la sentinelle à l’endroit proposé"),
    "deploy": ("Deploy in the suggested formation", "Se déployer dans la formation proposée"),
}
# {0} is whom it answers, and {1} reacts.
_REACTIONS: dict[c.Reaction, Words] = {
    "return_fire": ("Return fire at {0} with {1}", "Riposter contre {0} avec {1}"),
    "opportunity_fire": ("Take a passing shot at {0} with {1}", "Tirer au passage sur {0} avec {1}"),
    "intercept": ("Intercept {0} with {1}", "Intercepter {0} avec {1}"),
    "parting_blow": ("Deal {0} a parting blow with {1}", "Porter un coup d’adieu à {0} avec {1}"),
}
_FLIGHTS: dict[str, Words] = {
    "hidden": ("Flee only out of sight", "Fuir jusqu’au premier abri"),
    "full": ("Flee all the way", "Fuir aussi loin que possible"),
}
# {1} is {0} after the French "de".
_GOALS: dict[Goal, Words] = {
    "objective": ("Move to {0}", "Rejoindre {0}"),
    "near_objective": ("Move toward {0}", "Avancer vers {0}"),
    "enemy": ("Move toward {0}", "Avancer vers {0}"),
    "shot": ("Move to get a shot at {0}", "Se placer pour tirer sur {0}"),
    "away": ("Move away from {0}", "S’éloigner {1}"),
    "break_away": ("Break away from {0}", "Se désengager {1}"),
    "behind": ("Move behind {0}", "Se poster derrière {0}"),
    "inside": ("Take cover in {0}", "Se mettre à couvert dans {0}"),
    "onto": ("Get onto {0}", "Prendre pied sur {0}"),
    "into": ("Go down into {0}", "Descendre dans {0}"),
    "down": ("Go down to the ground", "Descendre au sol"),
    "up": ("Get back up to the ground", "Remonter au niveau du sol"),
    "across": ("Get to the other side", "Passer de l’autre côté"),
    "centre": ("Move toward the middle of the table", "Avancer vers le centre de la table"),
    "bearing": ("Move", "Se déplacer"),
}
_BEARINGS: tuple[Words, ...] = (
    ("to the east", "vers l’est"),
    ("to the north-east", "vers le nord-est"),
    ("to the north", "vers le nord"),
    ("to the north-west", "vers le nord-ouest"),
    ("to the west", "vers l’ouest"),
    ("to the south-west", "vers le sud-ouest"),
    ("to the south", "vers le sud"),
    ("to the south-east", "vers le sud-est"),
)


def label(v: Voice, deed: str, facts: Iterable[str]) -> str:
    told = ", ".join(facts)
    return printable(f"{deed}{v.say(':', ' :')} {told}" if told else deed)


def order_name(v: Voice, type: str) -> str:
    return v.say(*_PLAIN[type])


def going(v: Voice, purpose: Purpose) -> str:
    on_terrain = purpose.goal in ("behind", "inside", "onto", "into")
    name = v.piece(purpose.of) if on_terrain else v.thing(purpose.of)
    return v.say(*_GOALS[purpose.goal]).format(name, de(name))


def bearing(v: Voice, degrees: float) -> str:
    """North is the top of a picture of the table."""
    return v.say(*_BEARINGS[round(degrees / 45) % 8])


def deed(v: Voice, decision: d.Decision, command: c.Command) -> str:
    """What a command does. A move is told by its purpose instead."""
    match decision, command:
        case d.OrderDecision(fighter=id), _:
            return _order(v, id, command)
        case d.ReactDecision(against=id), c.React(fighter=reactor, reaction=reaction):
            return v.say(*_REACTIONS[reaction]).format(v.figure(id), v.figure(reactor))
        case d.PatrolDecision(choices=choices), c.MoveSentinel(sentinel=id):
            toward = v.figure(next(choice.toward for choice in choices if choice.sentinel == id))
            return v.say(f"Send {v.thing(id)} toward {toward}", f"Envoyer {v.thing(id)} vers {toward}")
        case d.VoteDecision() as vote, c.Vote(accept=accept):
            verb = v.say("Accept", "Accepter") if accept else v.say("Refuse", "Refuser")
            return f"{verb} {_motion(v, vote)}"
        case _, c.Activate(fighter=id):
            return f"{v.say('Activate', 'Activer')} {v.figure(id)}"
        case _, c.Flee(stop=stop):
            return v.say(*_FLIGHTS[stop])
        case _, c.ChooseBriefing(briefing=str(id)):
            return f"{v.say('Choose', 'Choisir')} {v.quoted(v.title(v.pack.briefings, id))}"
    return order_name(v, command.type)


def _order(v: Voice, fighter: str, order: c.Command) -> str:
    match order:
        case c.Fire() | c.Suppress() | c.Strike():
            key, aim = order.type, v.figure(order.target) + _weapon(v, fighter, order.weapon)
        case c.Charge():
            means = v.say(" with a climb or a jump", " en escaladant ou en sautant")
            means = means if "climb" in order.allow else v.say(" with a jump", " en sautant")
            key, aim = order.type, v.figure(order.target) + (means if order.allow else "")
        case c.Cast():
            target = f" {v.say('on', 'sur')} {v.figure(order.target)}" if order.target else ""
            key, aim = order.type, v.quoted(v.title(v.pack.spells, order.spell)) + target
        case c.Interact():
            key, aim = v.objective_action(), str(v.objective_number(order.objective))
        case c.Improvise():
            key, aim = order.type, v.improvised(order.description)
        case _:
            return order_name(v, order.type)
    return v.say(*_ORDERS[key]).format(aim)


def _weapon(v: Voice, id: str, named: str | None) -> str:
    bearer = v.scene.fighters[id]
    weapon = next((weapon for weapon in bearer.profile.weapons if weapon.id == named), None)
    return f" ({weapon_name(v.pack, bearer, weapon).say(v.language)})" if weapon else ""


def _motion(v: Voice, vote: d.VoteDecision) -> str:
    who = v.player(vote.by)
    if vote.improvisation:
        idea = v.improvised(vote.improvisation.description)
        return v.say(f"{who}’s idea, {idea}", f"l’idée {de(who)}, {idea}")
    if vote.correction:
        return v.say(f"{who}’s correction", f"la correction {de(who)}")
    return v.say(f"{who}’s undo", f"le retour en arrière {de(who)}")
