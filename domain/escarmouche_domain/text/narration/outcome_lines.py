"""Lines about dice, and what befalls figures."""

from escarmouche_domain.events import play as events
from escarmouche_domain.figures import Modifier
from escarmouche_domain.pools import Term
from escarmouche_domain.text.narration.vocabulary import CHARACTERISTICS, ROLLS, TERMS, WOUNDS, closest
from escarmouche_domain.text.narration.voice import Lines, Voice, de

LINES = Lines()


@LINES.tell(events.DiceRolled)
def _rolled(event: events.DiceRolled, v: Voice) -> str:
    who = v.player(event.seat or 0) if event.figure is None else v.figure(event.figure)
    faces = " ".join(map(str, event.faces))
    if event.rule.endswith(".mishap"):
        return v.say(f"{who} rolls {faces} on the mishap table.", f"{who} obtient {faces} au dé d’incident.")
    purpose = closest(ROLLS, event.rule)
    why = f" {v.say(*purpose)}" if purpose else ""
    if len(event.pool) > 1 or not event.faces:
        why += f" ({_breakdown(event.pool, v)})" if event.pool else ""
    if not event.faces:
        return v.say(f"{who} has no dice to roll{why}.", f"{who} n’a aucun dé à lancer{why}.")
    dice = v.count(len(event.faces), "die/dice", "dé/dés")
    score = v.say("no success", "aucune réussite")
    if event.successes:
        score = v.count(event.successes, "success/successes", "réussite/réussites")
    return v.say(
        f"{who} rolls {dice}{why}: {faces} → {score}.", f"{who} lance {dice}{why} : {faces} → {score}."
    )


def _breakdown(pool: tuple[Term, ...], v: Voice) -> str:
    parts = []
    for term in pool:
        if term.ability:
            label = v.title(v.pack.abilities, term.ability)
        else:
            label = v.say(*closest(TERMS, term.rule) or (term.rule, term.rule))
        parts.append(f"{'−' if term.dice < 0 else '+'} {label} {abs(term.dice)}")
    return " ".join(parts).removeprefix("+ ")


@LINES.tell(events.FigureWounded)
def _wounded(event: events.FigureWounded, v: Voice) -> str:
    cause = closest(WOUNDS, event.rule)
    line = v.say(f"loses {event.amount} health", f"perd {event.amount} PV")
    if cause:
        line += f" {v.say(*cause)}"
    if event.health:
        line += v.say(f" ({event.health} left)", f" (il lui en reste {event.health})")
    return f"{v.figure(event.figure)} {line}."


@LINES.tell(events.FigureSlain)
def _slain(event: events.FigureSlain, v: Voice) -> str:
    return f"{v.figure(event.figure)} {v.say('is slain!', 'succombe !')}"


@LINES.tell(events.FigureHealed)
def _healed(event: events.FigureHealed, v: Voice) -> str:
    who = v.figure(event.figure)
    return v.say(
        f"{who} regains {event.amount} health (now {event.health}).",
        f"{who} regagne {event.amount} PV et remonte à {event.health}.",
    )


@LINES.tell(events.MarkerTaken)
def _marker_taken(event: events.MarkerTaken, v: Voice) -> str:
    return f"{v.figure(event.fighter)} {v.say('takes a reaction marker', 'prend un marqueur de réaction')}."


@LINES.tell(events.MarkerLost)
def _marker_lost(event: events.MarkerLost, v: Voice) -> str:
    verb = {"spent": ("spends", "dépense"), "activated": ("gives up", "rend")}.get(event.reason)
    marker = v.say("its reaction marker", "son marqueur de réaction")
    return f"{v.figure(event.fighter)} {v.say(*verb or ('loses', 'perd'))} {marker}."


def _change(modifier: Modifier, v: Voice) -> str:
    amount = f"{'−' if modifier.by < 0 else '+'}{abs(modifier.by)}"
    return f"{amount} {v.say('', 'en ')}{v.say(*CHARACTERISTICS[modifier.characteristic])}"


@LINES.tell(events.ModifierAdded)
def _modifier_added(event: events.ModifierAdded, v: Voice) -> str:
    who, change, until = v.figure(event.figure), _change(event.modifier, v), event.modifier.until
    return v.say(
        f"{who} has {change} until the end of round {until}.",
        f"{who} a {change} jusqu’à la fin du tour {until}.",
    )


@LINES.tell(events.ModifiersRemoved)
def _modifiers_removed(event: events.ModifiersRemoved, v: Voice) -> str:
    changes = v.series(_change(modifier, v) for modifier in event.modifiers)
    return f"{v.figure(event.figure)} {v.say('no longer has', 'n’a plus')} {changes}."


@LINES.tell(events.GaugeChanged)
def _gauge_changed(event: events.GaugeChanged, v: Voice) -> str:
    who, verb = v.figure(event.fighter), ("rises", "monte") if event.by > 0 else ("falls", "descend")
    return v.say(
        f"{who}’s gauge {verb[0]} to {event.gauge}.", f"La jauge {de(who)} {verb[1]} à {event.gauge}."
    )


@LINES.tell(events.SuppressionResolved)
def _suppression_resolved(event: events.SuppressionResolved, v: Voice) -> str:
    outcome = {
        "steady": ("stands firm.", "tient bon."),
        "shaken": ("is shaken.", "flanche."),
        "routed": ("panics!", "cède à la panique !"),
    }[event.outcome]
    return f"{v.figure(event.fighter)} {v.say(*outcome)}"


@LINES.tell(events.JumpTested)
def _jump_tested(event: events.JumpTested, v: Voice) -> str:
    outcome = {
        ("gap", True): ("clears the gap.", "franchit le vide."),
        ("gap", False): ("misses the far side!", "manque son saut !"),
        ("drop", True): ("keeps control of the drop.", "maîtrise son saut."),
        ("drop", False): ("botches the landing!", "rate sa réception !"),
    }[event.test, event.passed]
    return f"{v.figure(event.fighter)} {v.say(*outcome)}"


@LINES.tell(events.FighterFell)
def _fell(event: events.FighterFell, v: Voice) -> str:
    return f"{v.figure(event.fighter)} {v.say('falls', 'fait une chute de')} {event.height} cm."


@LINES.tell(events.MishapSuffered)
def _mishap_suffered(event: events.MishapSuffered, v: Voice) -> str:
    who = v.figure(event.caster)
    mishap = v.described(v.pack.mishaps[event.face - 1])
    return v.say(f"{who} suffers a mishap: {mishap}", f"{who} subit un incident : {mishap}")


@LINES.tell(events.AbilityUsed)
def _ability_used(event: events.AbilityUsed, v: Voice) -> str:
    who, ability = v.figure(event.figure), v.quoted(v.title(v.pack.abilities, event.ability))
    return v.say(f"{who} uses {ability}.", f"{who} fait jouer {ability}.")


@LINES.tell(events.RelicDropped)
def _relic_dropped(event: events.RelicDropped, v: Voice) -> str:
    number = v.objective_number(event.objective)
    return f"{v.figure(event.fighter)} {v.say('drops relic', 'lâche la relique')} {number}."


@LINES.tell(events.HostileArrived)
def _hostile_arrived(event: events.HostileArrived, v: Voice) -> str:
    who, at = v.name(event.hostile), v.place(event.hostile.at)
    return v.say(f"A hostile appears at {at}: {who}.", f"Un élément hostile surgit en {at} : {who}.")
