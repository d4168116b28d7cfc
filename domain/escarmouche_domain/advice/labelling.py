"""A label for each option: what it does, then what it is worth."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import atan2, degrees

from msgspec.structs import replace

from escarmouche_domain import commands as c
from escarmouche_domain.advice.moves import ExampleMove
from escarmouche_domain.advice.shapes import Odds, Option, Risk
from escarmouche_domain.decisions import Decision
from escarmouche_domain.text import labels
from escarmouche_domain.text.analysis.standing_lines import percent
from escarmouche_domain.text.narration.voice import Voice


def labelled(
    v: Voice, decision: Decision, options: Sequence[Option], moves: Mapping[c.Command, ExampleMove]
) -> list[Option]:
    going = {move: labels.going(v, example.purpose) for move, example in moves.items()}
    alike = Counter(going.values())
    for move, example in moves.items():
        if alike[going[move]] > 1 or example.purpose.goal == "bearing":
            start, end = example.forward.course.stations[0], example.forward.course.end
            going[move] += f" {labels.bearing(v, degrees(atan2(end.y - start.y, end.x - start.x)))}"
    deeds = [going.get(option.command) or labels.deed(v, decision, option.command) for option in options]
    return [
        replace(option, label=labels.label(v, deed, _facts(v, option)))
        for option, deed in zip(options, deeds, strict=True)
    ]


def _facts(v: Voice, option: Option) -> Iterator[str]:
    match option.command:
        case c.Move() if option.cost is not None:
            yield f"{v.number(option.cost)} cm"
        case c.Activate(fighter=id):
            fighter = v.scene.fighters[id]
            yield f"{fighter.health}/{fighter.max_health} {v.say('health', 'PV')}"
        case c.ChooseBriefing(briefing=str(id)):
            briefing = v.pack.briefings[id]
            yield v.points(briefing.points) + (f". {briefing.text.say(v.language)}" if briefing.text else "")
    if option.odds:
        yield from _chances(v, option.odds)
    if option.risk:
        yield from _dangers(v, option.risk)


def _chances(v: Voice, odds: Odds) -> Iterator[str]:
    yield v.count(odds.dice, "die/dice", "dé/dés")
    if odds.success is not None:
        yield f"{percent(v, odds.success)} {v.say('to work', 'de chances de réussir')}"
    if odds.suppress is not None:
        yield f"{percent(v, odds.suppress)} {v.say('to shake', 'de chances de faire flancher')}"
    if odds.kill:
        yield f"{percent(v, odds.kill)} {v.say('to kill', 'de chances de tuer')}"
    elif odds.expected_wounds:
        mean = v.number(max(0.1, odds.expected_wounds))
        yield v.say(f"takes {mean} health on average", f"ôte {mean} PV en moyenne")


def _dangers(v: Voice, risk: Risk) -> Iterator[str]:
    if risk.arrival < 1:
        yield f"{percent(v, risk.arrival)} {v.say('to arrive', 'de chances d’arriver')}"
    if risk.death:
        yield f"{percent(v, risk.death)} {v.say('to die on the way', 'de risques de mourir en route')}"
    elif most := len(risk.wounds) - 1:
        sure = risk.wounds[most] == 1
        english, french = ("costs", "coûte") if sure else ("may cost up to", "peut coûter jusqu’à")
        yield v.say(f"{english} {most} health", f"{french} {most} PV")
