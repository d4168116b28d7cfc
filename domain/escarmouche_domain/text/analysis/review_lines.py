"""Sentences about how a game turned."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from escarmouche_domain.commands import Move
from escarmouche_domain.events import Event, flow, play
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.text.analysis.places import place_of
from escarmouche_domain.text.narration import is_bookkeeping, narrate
from escarmouche_domain.text.narration.voice import Voice, de, printable

_DEEDS = (play.OrderIssued, play.ReactionTaken, play.ReactionsDeclined, play.FighterActivated)
_NEWS = (flow.PlayerResigned, flow.RoundEnded, play.FigureSlain, play.ObjectiveTaken, play.MishapSuffered)
_LESSER_NEWS = (play.FigureWounded, play.SuppressionResolved, play.SpellCast, play.AttackMade)
_MOST_NEWS = 3
_NOTABLE_SHARE = 0.5
"""A second cause of a swing is named if it is this large beside the first."""


def what_happened(v: Voice, before: Scene, events: Sequence[Event], *, cards_mattered: bool) -> str:
    """A command in a few of its narrated lines: what was done, and what mattered most in what followed."""
    deeds = [] if _among(events, play.ObjectiveTaken) else _among(events, *_DEEDS)[:1]
    news = _among(events, *_NEWS)[:_MOST_NEWS]
    for kind in _LESSER_NEWS:
        news = news or _among(events, kind)[-1:]
    news += _blow_behind(news, events)
    if cards_mattered:
        news += (_among(events, flow.EventCardPlayed) or _among(events, flow.CardDrawn))[:1]
    told = sorted([*deeds, *news], key=lambda event: event.seq)
    told = told or [event for event in events if not is_bookkeeping(event)][:1]
    return printable(" ".join(_going(v, before, event, events) or _line(v, event) for event in told))


def _blow_behind(news: Sequence[Event], events: Sequence[Event]) -> list[Event]:
    """The attack that did the first harm, unless it is the command's own, which is told already."""
    harm = next((event for event in news if isinstance(event, play.FigureSlain | play.FigureWounded)), None)
    doers = {event.fighter for event in events if isinstance(event, play.OrderIssued | play.ReactionTaken)}
    blows = [
        e
        for e in events
        if isinstance(e, play.AttackMade) and harm and e.target == harm.figure and e.seq < harm.seq
    ]
    return [blow for blow in blows[-1:] if blow.attacker not in doers]


def _going(v: Voice, before: Scene, event: Event, events: Sequence[Event]) -> str | None:
    """A move is told by where it led, which a reaction or a fall may have left short of its order."""
    if not (isinstance(event, play.OrderIssued) and isinstance(event.order, Move)):
        return None
    mover = before.fighters[event.fighter]
    its_own = takewhile(lambda later: not isinstance(later, play.ActivationEnded), events)
    ends = [e.path[-1] for e in its_own if isinstance(e, play.FigureMoved) and e.figure == mover.id]
    if not ends:
        return None
    return f"{v.name(mover)} {place_of(replace(v, scene=before), mover, Point(ends[-1].x, ends[-1].y)).goes}."


def _line(v: Voice, event: Event) -> str:
    if isinstance(event, flow.EventCardPlayed):
        card = v.quoted(v.title(v.pack.events, event.event))
        return v.say(f"The event {card} comes up.", f"L’événement {card} survient.")
    return narrate(event, v.scene, v.pack, v.players, v.language)


def _among(events: Sequence[Event], *kinds: type) -> list[Event]:
    return [event for event in events if isinstance(event, kinds)]


def swing_line(v: Voice, seat: int, actor: int | None, play: float, dice: float, cards: float) -> str:
    """`actor` is whose deed it was. Without one, what is not luck is nobody's play, and goes unnamed."""
    swing = play + dice + cards
    parts = [
        (play, _by_play(v, seat, actor)),
        (dice, v.say("on the dice", "aux dés")),
        (cards, v.say("on the cards", "aux cartes")),
    ]
    (most, first), (less, second), _ = sorted(parts, key=lambda part: -part[0] * swing)
    shared = less * swing > 0 and abs(less) >= _NOTABLE_SHARE * abs(most)
    if first and second and shared:
        cause = f", {first} {v.say('and', 'et')} {second}"
    elif shared:
        cause = f", {v.say('partly', 'en partie')} {first or second}"
    else:
        cause = first and f", {v.say('mostly', 'surtout')} {first}"
    who, points = v.player(seat), v.points(abs(round(100 * swing)))
    verb = v.say("gains", "gagne") if swing > 0 else v.say("loses", "perd")
    return printable(f"{who} {verb} {points} {v.say('of win chance', 'de chances de victoire')}{cause}.")


def _by_play(v: Voice, seat: int, actor: int | None) -> str:
    if actor is None:
        return ""
    if actor == seat:
        return v.say("by play", "par le jeu")
    return v.say(f"by {v.player(actor)}’s play", f"par le jeu {de(v.player(actor))}")


def side_line(v: Voice, seat: int, luck: float, losses: Sequence[float]) -> str:
    """The losses of a whole game are no share of a win, so they are told by the choice."""
    who, lucky = v.player(seat), v.points(abs(round(100 * luck)))
    verb = v.say("lost", "a perdu") if luck < 0 else v.say("gained", "a gagné")
    line = v.say(
        f"{who} {verb} {lucky} of win chance by luck.",
        f"{who} {verb} {lucky} de chances de victoire par le hasard.",
    )
    if losses:
        choices, mean = v.count(len(losses), "choice/choices", "choix"), v.number(100 * fmean(losses))
        line += v.say(
            f" Over {choices}, the best plan was worth at least {mean} more on average.",
            f" Sur {choices}, le meilleur plan en valait au moins {mean} de plus en moyenne.",
        )
    return printable(line)
