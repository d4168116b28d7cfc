"""Lines about corrections made by hand."""

from collections.abc import Iterator

from escarmouche_domain.commands import Correct
from escarmouche_domain.events import match as events
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.text.narration.voice import Lines, Voice, de

LINES = Lines()


@LINES.tell(events.CorrectionRequested)
def _requested(event: events.CorrectionRequested, v: Voice) -> str:
    asks = v.say("asks for a correction:", "demande une correction :")
    return f"{v.player(event.seat)} {asks} {_described(event.correction, event.correction.at, v)}"


@LINES.tell(events.Corrected)
def _corrected(event: events.Corrected, v: Voice) -> str:
    corrects = v.say("corrects the game:", "corrige la partie :")
    return f"{v.player(event.seat)} {corrects} {_described(event.correction, event.at, v)}"


@LINES.tell(events.CorrectionDropped)
def _dropped(event: events.CorrectionDropped, v: Voice) -> str:
    fate = {
        "refused": ("is refused", "est refusée"),
        "withdrawn": ("is withdrawn", "est retirée"),
        "lapsed": ("lapses as play moves on", "devient caduque, car le jeu a repris"),
    }[event.reason]
    who = v.player(event.seat)
    return v.say(f"{who}’s correction {fate[0]}.", f"La correction {de(who)} {fate[1]}.")


def _described(correction: Correct, at: Point | Position | None, v: Voice) -> str:
    parts = []
    if id := correction.figure:
        parts.append(f"{v.thing(id)} {v.series(_changes(correction, at, v))}")
    if correction.seat is not None and correction.score is not None:
        parts.append(f"{v.player(correction.seat)} {v.say('has', 'a')} {v.points(correction.score)}")
    return f"{v.say('; ', ' ; ').join(parts)}. {v.say('Reason:', 'Motif :')} {v.quoted(correction.reason)}."


def _changes(correction: Correct, at: Point | Position | None, v: Voice) -> Iterator[str]:
    if at:
        yield f"{v.say('stands at', 'se trouve en')} {v.place(at)}"
    if correction.health:
        yield v.say(f"has {correction.health} health", f"a {correction.health} PV")
    elif correction.slain_by is not None:
        who = v.player(correction.slain_by)
        yield v.say(f"is slain by {who}", f"succombe sous les coups {de(who)}")
    elif correction.health == 0:
        yield v.say("is slain", "succombe")
    if correction.reaction:
        yield v.say("has a reaction marker", "a un marqueur de réaction")
    elif correction.reaction is not None:
        yield v.say("has no reaction marker", "n’a pas de marqueur de réaction")
    if correction.activated:
        yield v.say("has been activated", "a déjà agi ce tour")
    elif correction.activated is not None:
        yield v.say("is still to be activated", "n’a pas encore agi ce tour")
    if correction.gauge is not None:
        yield v.say(f"has a gauge of {correction.gauge}", f"a une jauge de {correction.gauge}")
