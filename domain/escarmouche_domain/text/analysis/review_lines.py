"""Sentences about how a game turned."""

from collections.abc import Sequence

from escarmouche_domain.events import Event, flow, play
from escarmouche_domain.text.narration import is_bookkeeping, narrate
from escarmouche_domain.text.narration.voice import Voice, printable

_DEEDS = (play.OrderIssued, play.ReactionTaken, play.ReactionsDeclined, play.FighterActivated)
_NEWS = (flow.PlayerResigned, flow.RoundEnded, play.FigureSlain, play.ObjectiveTaken, play.MishapSuffered)
_LESSER_NEWS = (play.FigureWounded, play.SuppressionResolved, play.SpellCast, play.AttackMade)
_MOST_NEWS = 3


def what_happened(v: Voice, events: Sequence[Event], *, cards_mattered: bool) -> str:
    """A command in a few of its narrated lines: what was done, and what mattered most in what followed."""
    deeds = [] if _among(events, play.ObjectiveTaken) else _among(events, *_DEEDS)[:1]
    news = _among(events, *_NEWS)[:_MOST_NEWS]
    for kind in _LESSER_NEWS:
        news = news or _among(events, kind)[-1:]
    if cards_mattered:
        news += (_among(events, flow.EventCardPlayed) or _among(events, flow.CardDrawn))[:1]
    told = sorted([*deeds, *news], key=lambda event: event.seq)
    told = told or [event for event in events if not is_bookkeeping(event)][:1]
    return printable(" ".join(_line(v, event) for event in told))


def _line(v: Voice, event: Event) -> str:
    if isinstance(event, flow.EventCardPlayed):
        card = v.quoted(v.title(v.pack.events, event.event))
        return v.say(f"The event {card} comes up.", f"L’événement {card} survient.")
    return narrate(event, v.scene, v.pack, v.players, v.language)


def _among(events: Sequence[Event], *kinds: type) -> list[Event]:
    return [event for event in events if isinstance(event, kinds)]


def swing_line(v: Voice, seat: int, play: float, dice: float, cards: float) -> str:
    swing = play + dice + cards
    causes = (
        (play, v.say("by play", "par le jeu")),
        (dice, v.say("on the dice", "aux dés")),
        (cards, v.say("on the cards", "aux cartes")),
    )
    _, cause = max(causes, key=lambda part: part[0] * swing)
    who, points = v.player(seat), v.points(abs(round(100 * swing)))
    verb = v.say("gains", "gagne") if swing > 0 else v.say("loses", "perd")
    return printable(
        v.say(
            f"{who} {verb} {points} of win chance, mostly {cause}.",
            f"{who} {verb} {points} de chances de victoire, surtout {cause}.",
        )
    )


def side_line(v: Voice, seat: int, luck: float, loss: float) -> str:
    who, lucky, lost = v.player(seat), v.points(abs(round(100 * luck))), v.points(round(100 * loss))
    verb = v.say("lost", "a perdu") if luck < 0 else v.say("gained", "a gagné")
    return printable(
        v.say(
            f"{who} {verb} {lucky} of win chance by luck. Better plans were worth {lost} more in all.",
            f"{who} {verb} {lucky} de chances de victoire par le hasard. "
            f"De meilleurs plans valaient {lost} de plus en tout.",
        )
    )
