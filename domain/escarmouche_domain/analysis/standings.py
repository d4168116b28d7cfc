"""Who leads: each side's points, exactly, and its estimated chance of winning."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche_domain.analysis.shapes import (
    BriefingProgress,
    ConditionProgress,
    Reason,
    SideStanding,
    Standings,
)
from escarmouche_domain.analysis.winning import Chances, win_chances
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import BriefingsRevealed, PointsScored, RoundStarted
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.rules.round.projection import awards_on_table, condition_counts, projection
from escarmouche_domain.rules.round.scoring import holds, verdict
from escarmouche_domain.text.analysis import standing_lines as lines
from escarmouche_domain.text.narration.voice import Voice, printable
from escarmouche_domain.values import Language
from escarmouche_domain.views import View


def standings(
    view: View,
    pack: Pack,
    language: Language = "en",
    *,
    so_far: Sequence[Event] = (),
) -> Standings:
    """For a view from the middle of a command, `so_far` has that command's events up to it."""
    table = Table(pack, _before_scoring(view, so_far))
    voice = Voice(table.scene, pack, view.players, language)
    chances = win_chances(table.scene, pack)
    sides = tuple(_standing(table, voice, side.seat, side.score, chances) for side in view.sides)
    sentence = lines.standings_line(voice, [side.projected for side in sides], chances.wins)
    return Standings(seq=view.seq, sides=sides, draw_chance=chances.draw, sentence=printable(sentence))


def briefing_progress(table: Table, voice: Voice, seat: int) -> BriefingProgress | None:
    id = table.scene.briefings[seat]
    if id is None:
        return None
    briefing, achieved = (
        table.pack.briefings[id],
        verdict(table, seat, id).achieved and not _void(table, seat),
    )
    conditions = tuple(
        ConditionProgress(
            per=condition.count,
            count=count,
            at_least=condition.at_least,
            at_most=condition.at_most,
            met=holds(condition, count),
            sentence=lines.condition_line(voice, condition, count),
        )
        for condition, count in zip(briefing.conditions, condition_counts(table, seat, briefing), strict=True)
    )
    sentence = lines.briefing_line(voice, id, achieved=achieved, scored=table.scene.status == "finished")
    return BriefingProgress(
        id=id, points=briefing.points, achieved=achieved, conditions=conditions, sentence=printable(sentence)
    )


def briefing_reason(briefing: BriefingProgress, *, scored: bool) -> Reason:
    points = briefing.points if briefing.achieved else 0
    return Reason(source="briefing", points=points, scored=scored, when="game", sentence=briefing.sentence)


def earlier_reason(voice: Voice, points: int) -> Reason:
    return Reason(source="earlier", points=points, scored=True, sentence=lines.earlier_line(voice, points))


def _before_scoring(view: View, so_far: Sequence[Event]) -> View:
    """While a round or the game is being scored, what has just been paid is still on the table."""
    if view.status == "finished" or not so_far:
        return view
    paid, briefings = [0] * len(view.sides), list(view.briefings)
    for event in so_far:
        match event:
            case RoundStarted():
                paid = [0] * len(view.sides)
            case PointsScored():
                paid[event.seat] += event.points
            case BriefingsRevealed():
                for shown in event.verdicts:
                    paid[shown.seat] += shown.points
                    briefings[shown.seat] = shown.briefing
    sides = tuple(replace(side, score=side.score - paid[side.seat]) for side in view.sides)
    return replace(view, sides=sides, briefings=tuple(briefings))


def _void(table: Table, seat: int) -> bool:
    """A game that is stopped before its first round may end without any scoring."""
    scene = table.scene
    return scene.status == "finished" and scene.round == 0 and scene.sides[seat].score == 0


def _standing(table: Table, voice: Voice, seat: int, score: int, chances: Chances) -> SideStanding:
    total, over = projection(table, seat).total, table.scene.status == "finished"
    briefing = briefing_progress(table, voice, seat)
    reasons = [*_awards(table, voice, seat), *([briefing_reason(briefing, scored=over)] if briefing else ())]
    if rest := total - sum(reason.points for reason in reasons):
        reasons.insert(0, _past_rounds(table, voice, rest))
    return SideStanding(
        seat=seat,
        name=printable(voice.player(seat)),
        score=score,
        projected=total,
        reasons=tuple(reasons),
        briefing=briefing,
        win_chance=chances.wins[seat],
    )


def _awards(table: Table, voice: Voice, seat: int) -> Iterator[Reason]:
    """Those yet to be scored, or once the game is over, those that its end scored."""
    status = table.scene.status
    for due in () if _void(table, seat) else awards_on_table(table, seat):
        if due.when == "game" or status == "playing":
            scored = status == "finished"
            when = None if scored else due.when
            if when and not due.counted:
                sentence = lines.unearned_line(voice, due.per, due.each, when)
            else:
                sentence = lines.award_line(voice, due.per, due.counted, due.points, when)
            yield Reason(
                source="award",
                points=due.points,
                scored=scored,
                per=due.per,
                count=due.counted,
                when=due.when,
                sentence=sentence,
            )


def _past_rounds(table: Table, voice: Voice, points: int) -> Reason:
    """The table no longer shows what earned them, so they can be named only if one award can have."""
    awards = table.scenario.awards if table.scenario else ()
    paying = [prize for prize in awards if prize.when == "round" and prize.points]
    if len(paying) != 1 or points % paying[0].points or points * paying[0].points < 0:
        return earlier_reason(voice, points)
    per, count = paying[0].per, points // paying[0].points
    sentence = lines.rounds_line(voice, per, count, points)
    return Reason(
        source="award", points=points, scored=True, per=per, count=count, when="round", sentence=sentence
    )
