"""Plans in words. A plan is the subject of its sentence: a gerund in English, an infinitive in French."""

from collections.abc import Sequence
from typing import NamedTuple

from escarmouche_domain import commands as c
from escarmouche_domain.decisions import Decision, FleeDecision, OrderDecision, ReactDecision
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.text.analysis.places import place_of
from escarmouche_domain.text.analysis.standing_lines import percent
from escarmouche_domain.text.narration.voice import Voice, Words, printable

# {0} is what the command is aimed at.
_DEEDS: dict[str, Words] = {
    "charge": ("charging {0}", "charger {0}"),
    "fire": ("firing at {0}", "tirer sur {0}"),
    "suppress": ("pinning {0} down", "clouer {0} au sol"),
    "strike": ("striking {0}", "frapper {0}"),
    "cast": ("casting {0}", "lancer {0}"),
    "first_aid": ("stopping for first aid", "s’accorder les premiers soins"),
    "hold": ("holding", "rester en alerte"),
    "improvise": ("improvising {0}", "improviser {0}"),
    "decline": ("not reacting", "ne pas réagir"),
    "move_sentinel": ("moving sentinel {0}", "déplacer la sentinelle {0}"),
    "choose_briefing": ("choosing {0}", "choisir {0}"),
    "seize": ("seizing objective {0}", "s’emparer de l’objectif {0}"),
    "pick_up": ("picking up relic {0}", "ramasser la relique {0}"),
    "search": ("searching objective {0}", "fouiller l’objectif {0}"),
    "return_fire": ("returning fire at {0}", "riposter contre {0}"),
    "opportunity_fire": ("taking a passing shot at {0}", "tenter un tir d’opportunité sur {0}"),
    "intercept": ("intercepting {0}", "intercepter {0}"),
    "parting_blow": ("dealing {0} a parting blow", "frapper {0} qui se dégage"),
    "hidden": ("fleeing only out of sight", "fuir jusqu’au premier abri"),
    "full": ("fleeing all the way", "fuir aussi loin que possible"),
}
_AT_A_DISTANCE = (c.Fire, c.Suppress, c.Cast)


class _Phrase(NamedTuple):
    deed: str
    fighter: str | None
    sequel: str = ""

    def named(self, v: Voice) -> str:
        who = f" {v.say('with', 'avec')} {v.figure(self.fighter)}" if self.fighter else ""
        return f"{self.deed}{who}{self.sequel}"


def plan_labels(v: Voice, decision: Decision, plans: Sequence[Sequence[c.Answer]]) -> list[str]:
    """A plan that would read like an earlier one, as two spots by one wall do, has its coordinates."""
    phrases: list[_Phrase] = []
    for plan in plans:
        phrase = _phrase(v, decision, plan)
        phrases.append(_phrase(v, decision, plan, exact=True) if phrase in phrases else phrase)
    return [_sentence(phrase.named(v)).removesuffix(".") for phrase in phrases]


def hint_line(v: Voice, seat: int, what: str, chance: float) -> str:
    who, odds = v.player(seat), percent(v, chance)
    return _sentence(
        v.say(
            f"{what} gives {who} a win chance of {odds}", f"{what} donne {odds} de chances de gagner à {who}"
        )
    )


def mistake_line(
    v: Voice, decision: Decision, better: Sequence[c.Answer], played: Sequence[c.Answer], loss: float
) -> str:
    good, bad = _phrase(v, decision, better), _phrase(v, decision, played)
    if good == bad:
        good, bad = _phrase(v, decision, better, exact=True), _phrase(v, decision, played, exact=True)
    instead = bad.deed + bad.sequel if bad.fighter == good.fighter else bad.named(v)
    points = v.points(max(1, round(100 * loss)))
    than = "que d’" if instead[0] in "aeiou" else "que de "
    return _sentence(
        v.say(
            f"{good.named(v)} was worth at least {points} more than {instead}",
            f"{good.named(v)} valait au moins {points} de plus {than}{instead}",
        )
    )


def _sentence(text: str) -> str:
    return printable(f"{text[0].upper()}{text[1:]}.")


def _phrase(v: Voice, decision: Decision, plan: Sequence[c.Answer], *, exact: bool = False) -> _Phrase:
    """With `exact`, a move is told by its coordinates."""
    id = decision.fighter if isinstance(decision, OrderDecision | FleeDecision) else None
    if isinstance(plan[0], c.Activate | c.React):
        id = plan[0].fighter
    fighter = v.scene.fighters.get(id or "")
    deeds = [command for command in plan if not isinstance(command, c.Activate | c.EndActivation)]
    if not deeds:
        return _Phrase(_idling(v, decision, plan), id)
    first, last = deeds[0], deeds[-1]
    if fighter and not exact and isinstance(first, c.Move):
        origin = place_of(v, fighter, _end(first)).origin
        if origin and isinstance(last, _AT_A_DISTANCE):
            return _Phrase(f"{_deed(v, decision, last)} {origin}", id)
        if isinstance(last, c.Interact):
            return _Phrase(_deed(v, decision, last), id)
    parts = [
        _move(v, None if exact else fighter, deed) if isinstance(deed, c.Move) else _deed(v, decision, deed)
        for deed in deeds
    ]
    return _Phrase(parts[0], id, "".join(f" {v.say('and then', 'puis')} {part}" for part in parts[1:]))


def _idling(v: Voice, decision: Decision, plan: Sequence[c.Answer]) -> str:
    if not isinstance(plan[-1], c.EndActivation):
        return v.say("playing next", "jouer")
    now = v.scene.activation
    if isinstance(decision, OrderDecision) and now and not (now.may_advance and now.may_act):
        return v.say("stopping there", "en rester là")
    return v.say("doing nothing", "ne rien faire")


def _end(move: c.Move) -> Point:
    end = move.path[-1] if move.path else move.to
    assert end, "a legal move goes somewhere"
    return Point(end.x, end.y)


def _move(v: Voice, fighter: Fighter | None, move: c.Move) -> str:
    if fighter:
        return place_of(v, fighter, _end(move)).going
    return f"{v.say('moving to', 'aller en')} {v.place(_end(move))}"


def _deed(v: Voice, decision: Decision, command: c.Answer) -> str:
    key, aim = command.type, ""
    match command:
        case c.Charge() | c.Fire() | c.Suppress() | c.Strike():
            aim = v.figure(command.target)
        case c.Cast():
            aim = v.quoted(v.title(v.pack.spells, command.spell))
            aim += f" {v.say('on', 'sur')} {v.figure(command.target)}" if command.target else ""
        case c.Interact():
            key, aim = v.objective_action(), str(v.objective_number(command.objective))
        case c.Improvise():
            aim = v.improvised(command.description)
        case c.React() if isinstance(decision, ReactDecision):
            key, aim = command.reaction, v.figure(decision.against)
        case c.Flee():
            key = command.stop
        case c.MoveSentinel():
            aim = str(v.sentinel_number(command.sentinel))
        case c.ChooseBriefing():
            drawn = v.say("by lot", "au hasard")
            aim = v.quoted(v.title(v.pack.briefings, command.briefing)) if command.briefing else drawn
    return v.say(*_DEEDS[key]).format(aim)
