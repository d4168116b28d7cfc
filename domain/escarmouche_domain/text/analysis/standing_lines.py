"""Sentences about points, briefings and chances."""

from collections.abc import Sequence

from escarmouche_domain.packs.schema import Condition, Tally
from escarmouche_domain.text.narration.vocabulary import TALLIES
from escarmouche_domain.text.narration.voice import Voice


def percent(v: Voice, chance: float) -> str:
    """Only what is certain is called 0% or 100%."""
    whole = round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))
    return v.say(f"{whole}%", f"{whole}\N{NO-BREAK SPACE}%")


def award_line(v: Voice, per: Tally, count: int, points: int, when: str | None) -> str:
    """`when` is that of an award yet to be scored."""
    return _due(v, f"{v.points(points)} {v.say('for', 'pour')} {v.count(count, *TALLIES[per])}", when)


def unearned_line(v: Voice, per: Tally, each: int, when: str) -> str:
    """With nothing counted yet, what a player needs to know is what the award would pay."""
    one, price = v.say(*TALLIES[per]).partition("/")[0], v.points(each)
    return _due(
        v, v.say(f"Nothing for now: {price} per {one}", f"Rien pour l’instant : {price} par {one}"), when
    )


def _due(v: Voice, line: str, when: str | None) -> str:
    if when == "round":
        return v.say(f"{line}, when the round ends.", f"{line}, à la fin du tour.")
    if when == "game":
        return v.say(f"{line}, when the game ends.", f"{line}, en fin de partie.")
    return f"{line}."


def rounds_line(v: Voice, per: Tally, count: int, points: int) -> str:
    line = award_line(v, per, count, points, None).removesuffix(".")
    return v.say(f"{line}, over the rounds played.", f"{line}, au fil des tours joués.")


def earlier_line(v: Voice, points: int) -> str:
    return v.say(f"{v.points(points)} scored earlier.", f"{v.points(points)} déjà au compteur.")


def briefing_line(v: Voice, id: str, *, achieved: bool, scored: bool) -> str:
    name, points = v.quoted(v.title(v.pack.briefings, id)), v.points(v.pack.briefings[id].points)
    if achieved and scored:
        return v.say(f"{points} for the briefing {name}.", f"{points} pour le briefing {name}.")
    if achieved:
        return v.say(
            f"{points} for the briefing {name}, if it still holds at the end.",
            f"{points} pour le briefing {name}, s’il tient jusqu’à la fin.",
        )
    if scored:
        return v.say(f"The briefing {name} was not achieved.", f"Le briefing {name} n’a pas été accompli.")
    return v.say(
        f"The briefing {name}, worth {points}, is not achieved as things stand.",
        f"Le briefing {name}, qui vaut {points}, n’est pas accompli pour l’instant.",
    )


def condition_line(v: Voice, condition: Condition, count: int) -> str:
    low, high = condition.at_least, condition.at_most
    if high is None:
        needed = v.say(f"needs at least {low}", f"il en faut au moins {low}")
    elif high == 0:
        needed = v.say("there must be none", "il n’en faut pas")
    elif low == 0:
        needed = v.say(f"needs at most {high}", f"il en faut au plus {high}")
    elif low == high:
        needed = v.say(f"needs exactly {low}", f"il en faut exactement {low}")
    else:
        needed = v.say(f"needs {low} to {high}", f"il en faut de {low} à {high}")
    return f"{v.count(count, *TALLIES[condition.count])}{v.say(';', ' ;')} {needed}."


def standings_line(v: Voice, projected: Sequence[int], chances: Sequence[float]) -> str:
    scene = v.scene
    if scene.status in ("lobby", "setup"):
        return v.say("The battle has not begun.", "La bataille n’a pas commencé.")
    scores = v.by_player(projected)
    if scene.status == "finished":
        return f"{v.say('Final score:', 'Score final :')} {scores}."
    odds = v.by_player(percent(v, chance) for chance in chances)
    hidden = any(side.briefed and not scene.briefings[side.seat] for side in scene.sides)
    aside = v.say(", secret briefings aside", ", briefings secrets à part") if hidden else ""
    return v.say(
        f"If the game ended now{aside}: {scores}. Win chances, estimated between bots: {odds}.",
        f"Si la partie s’arrêtait là{aside} : {scores}. Chances de victoire, estimées entre robots : {odds}.",
    )
