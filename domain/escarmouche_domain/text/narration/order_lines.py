"""Lines about what figures set out to do."""

import math
from itertools import pairwise

from escarmouche_domain import commands
from escarmouche_domain.events import play as events
from escarmouche_domain.text.names import weapon_name
from escarmouche_domain.text.narration.voice import Lines, Voice, Words

LINES = Lines()

# In these tables {0} acts and {1} is acted on.
_ORDERS: dict[str, Words] = {
    "move": ("Forward! {0} sets off.", "En avant ! {0} se met en marche."),
    "charge": ("{0} charges {1}!", "{0} charge {1} !"),
    "fire": ("Fire! {0} aims at {1}.", "Feu ! {0} vise {1}."),
    "suppress": ("{0} means to pin {1} down.", "{0} veut clouer {1} au sol."),
    "strike": ("No quarter! {0} turns on {1}.", "Pas de quartier ! {0} s’en prend à {1}."),
    "cast": ("Hocus Pocus! {0} prepares {1}.", "Hocus Pocus ! {0} prépare {1}."),
    "first_aid": ("{0} stops for first aid.", "{0} s’accorde les premiers soins."),
    "hold": ("{0} holds.", "{0} reste en alerte."),
    "interact": ("{0} reaches for objective {1}.", "{0} s’occupe de l’objectif {1}."),
    "improvise": ("{0} improvises: {1}.", "{0} improvise : {1}."),
}
_ATTACKS: dict[events.Assault, Words] = {
    "fire": ("{0} fires at {1}", "{0} tire sur {1}"),
    "suppress": ("{0} lays suppressive fire on {1}", "{0} lance un tir de suppression sur {1}"),
    "strike": ("{0} strikes {1}", "{0} frappe {1}"),
    "charge": ("{0} drives the charge home against {1}", "Dans son élan, {0} frappe {1}"),
    "return_fire": ("{0} returns fire at {1}", "{0} riposte en tirant sur {1}"),
    "opportunity_fire": ("{0} takes a passing shot at {1}", "{0} tente un tir d’opportunité sur {1}"),
    "intercept": ("{0} falls upon {1}", "{0} fond sur {1}"),
    "parting_blow": ("{0} deals {1} a parting blow", "{0} frappe {1} qui se dégage"),
    "hunt": ("{0} attacks {1}", "{0} attaque {1}"),
    "watch": ("{0} catches {1} in the act, and attacks", "{0} prend {1} sur le fait et attaque"),
}
_REACTIONS: dict[commands.Reaction, Words] = {
    "return_fire": ("{0} answers {1} with return fire!", "{0} répond à {1} par un tir de riposte !"),
    "opportunity_fire": ("{0} spots {1} on the move!", "{0} repère {1} en mouvement !"),
    "intercept": ("{0} intercepts {1}!", "{0} intercepte {1} !"),
    "parting_blow": ("{0} will not let {1} go so easily!", "{0} ne laisse pas partir {1} si facilement !"),
}
_MOVES: dict[events.Manner, Words] = {
    "move": ("{0} moves {1} cm", "{0} avance de {1} cm"),
    "charge": ("{0} rushes {1} cm", "{0} s’élance sur {1} cm"),
    "intercept": ("{0} dashes {1} cm", "{0} se précipite sur {1} cm"),
    "flight": ("{0} flees {1} cm", "{0} s’enfuit sur {1} cm"),
    "push": ("{0} is driven back {1} cm", "{0} doit reculer de {1} cm"),
    "fall": ("{0} tumbles {1} cm", "{0} dégringole de {1} cm"),
    "hunt": ("{0} prowls {1} cm", "{0} rôde sur {1} cm"),
    "float": ("{0} glides {1} cm", "{0} glisse sur {1} cm"),
}
_ACTIONS: dict[str, Words] = {
    "seize": ("{0} seizes objective {1}.", "{0} s’empare de l’objectif {1}."),
    "pick_up": ("{0} picks up relic {1}.", "{0} ramasse la relique {1}."),
    "search": ("{0} searches objective {1}.", "{0} fouille l’objectif {1}."),
}


@LINES.tell(events.FighterActivated)
def _activated(event: events.FighterActivated, v: Voice) -> str:
    who = v.figure(event.fighter)
    if fighter := v.scene.fighters.get(event.fighter):
        return f"{v.player(fighter.seat)} {v.say('activates', 'active')} {who}."
    return v.say(f"{who} is activated.", f"{who} s’active.")


@LINES.tell(events.ActivationEnded)
def _activation_ended(event: events.ActivationEnded, v: Voice) -> str:
    return f"{v.figure(event.fighter)} {v.say('is done for this round', 'en a fini pour ce tour')}."


@LINES.tell(events.OrderIssued)
def _order_issued(event: events.OrderIssued, v: Voice) -> str:
    order = event.order
    match order:
        case commands.Charge() | commands.Fire() | commands.Suppress() | commands.Strike():
            aim = v.figure(order.target)
        case commands.Cast():
            aim = v.quoted(v.title(v.pack.spells, order.spell))
        case commands.Interact():
            aim = str(v.objective_number(order.objective))
        case commands.Improvise():
            aim = v.improvised(order.description)
        case _:
            aim = ""
    return v.say(*_ORDERS[order.type]).format(v.figure(event.fighter), aim)


@LINES.tell(events.FigureMoved)
def _moved(event: events.FigureMoved, v: Voice) -> str:
    rise = event.path[-1].z - event.path[0].z
    across = sum(math.dist((a.x, a.y), (b.x, b.y)) for a, b in pairwise(event.path))
    length = math.hypot(across, rise) if event.manner == "fall" else across
    line = v.say(*_MOVES[event.manner]).format(v.figure(event.figure), v.number(length))
    if abs(rise) >= v.pack.numbers.step and event.manner not in ("fall", "float"):
        way = v.say("higher", "plus haut") if rise > 0 else v.say("lower", "plus bas")
        line += f" {v.say('and ends', 'et finit')} {v.number(abs(rise))} cm {way}"
    return f"{line}."


@LINES.tell(events.AttackMade)
def _attack_made(event: events.AttackMade, v: Voice) -> str:
    line = v.say(*_ATTACKS[event.manner]).format(v.figure(event.attacker), v.figure(event.target))
    weapon = _weapon(event, v)
    return f"{line} ({weapon})." if weapon else f"{line}."


def _weapon(event: events.AttackMade, v: Voice) -> str | None:
    attacker = v.combatant(event.attacker)
    weapons = attacker.profile.weapons if attacker else ()
    weapon = next((weapon for weapon in weapons if weapon.id == event.weapon), None)
    if attacker is None or weapon is None:
        return None
    return weapon_name(v.pack, attacker, weapon).say(v.language)


@LINES.tell(events.ReactionTaken)
def _reaction_taken(event: events.ReactionTaken, v: Voice) -> str:
    return v.say(*_REACTIONS[event.reaction]).format(v.figure(event.fighter), v.figure(event.against))


@LINES.tell(events.ReactionsDeclined)
def _declined(event: events.ReactionsDeclined, v: Voice) -> str:
    who, against = v.player(event.seat), v.figure(event.against)
    return v.say(f"{who} does not react to {against}.", f"{who} ne réagit pas contre {against}.")


@LINES.tell(events.SpellCast)
def _spell_cast(event: events.SpellCast, v: Voice) -> str:
    who, spell = v.figure(event.caster), v.quoted(v.title(v.pack.spells, event.spell))
    if event.target != event.caster:
        spell += f" {v.say('on', 'sur')} {v.figure(event.target)}"
    if event.worked:
        return v.say(f"{who} casts {spell}!", f"{who} lance {spell} !")
    return v.say(f"{who} fails to cast {spell}.", f"{who} ne parvient pas à lancer {spell}.")


@LINES.tell(events.ObjectiveTaken)
def _objective_taken(event: events.ObjectiveTaken, v: Voice) -> str:
    return v.say(*_ACTIONS[event.action]).format(v.figure(event.fighter), v.objective_number(event.objective))


@LINES.tell(events.ImprovisationDropped)
def _improvisation_dropped(event: events.ImprovisationDropped, v: Voice) -> str:
    who = v.figure(event.fighter)
    if event.reason == "refused":
        return v.say(f"{who} must think of something else.", f"{who} doit trouver autre chose.")
    return v.say(f"{who} thinks better of it.", f"{who} se ravise.")


@LINES.tell(events.ImprovisationResolved)
def _improvisation_resolved(event: events.ImprovisationResolved, v: Voice) -> str:
    who = v.figure(event.fighter)
    if event.worked:
        return v.say(f"{who} pulls it off!", f"{who} réussit son coup !")
    return v.say(f"{who} does not pull it off.", f"{who} manque son coup.")
