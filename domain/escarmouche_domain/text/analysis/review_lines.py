"""Sentences about how a game turned."""

from collections.abc import Sequence

from escarmouche_domain.events import Event, flow, play
from escarmouche_domain.text.narration import is_bookkeeping, narrate
from escarmouche_domain.text.narration.voice import Voice, printable

_DEEDS = (play.OrderIssued, play.ReactionTaken, play.ReactionsDeclined, play.FighterActivated)
_NEWS = (flow.PlayerResigned, flow.RoundEnded, play.FigureSlain, play.ObjectiveTaken, play.MishapSuffered)
_LESSER_NEWS = (play.FigureWounded, play.SuppressionResolved, play.SpellCast, play.AttackMade)
_MOST_NEWS = 3


def what_happened(v: Voice, events: Sequence[Event]) -> str:
    """A command in a few of its narrated lines: what was done, and what mattered most in what followed."""
    deeds = _among(events, *_DEEDS)[:1]
    news = _among(events, *_NEWS)[:_MOST_NEWS]
    for kind in (*_LESSER_NEWS, flow.CardDrawn):
        news = news or _among(events, kind)[-1:]
    told = sorted([*deeds, *news], key=lambda event: event.seq)
    told = told or [event for event in events if not is_bookkeeping(event)][:1]
    lines = [narrate(event, v.scene, v.pack, v.players, v.language) for event in told]
    for event in events:
        if isinstance(event, flow.EventCardPlayed):
            card = v.quoted(v.title(v.pack.events, event.event))
            lines.append(v.say(f"The event {card} comes up.", f"L’événement {card} survient."))
            break
    return printable(" ".join(lines))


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
    if luck < 0:
        fortune = v.say(f"Luck cost {who} {lucky}", f"Le hasard a coûté {lucky} à {who}")
    else:
        fortune = v.say(f"Luck gave {who} {lucky}", f"Le hasard a donné {lucky} à {who}")
    return printable(
        v.say(
            f"{fortune} of win chance; the best plans found were worth {lost} more.",
            f"{fortune} ; les meilleurs plans trouvés valaient {lost} de plus.",
        )
    )
