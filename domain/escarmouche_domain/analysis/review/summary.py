"""Adding a game's findings up into its review."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from escarmouche_domain.analysis.review.findings import (
    ChanceChange,
    Findings,
    Judgement,
    Payment,
    analysis_id,
)
from escarmouche_domain.analysis.shapes import Misplay, Reason, Review, ReviewPoint, SideReview, TurningPoint
from escarmouche_domain.analysis.standings import briefing_progress, briefing_reason, earlier_reason
from escarmouche_domain.analysis.winning import win_chances
from escarmouche_domain.engine.table import Table
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.text.analysis.review_lines import side_line, swing_line
from escarmouche_domain.text.analysis.standing_lines import award_line, rounds_line
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.values import Language
from escarmouche_domain.views import View

_MOST_MISTAKES = 40
_MOST_TURNING_POINTS = 5
_SMALLEST_TURNING_POINT = 0.05

_Step = tuple[ChanceChange, ReviewPoint]


def summarise(findings: Sequence[Findings], view: View, pack: Pack, language: Language = "en") -> Review:
    """`view` is the game after the last of the findings."""
    voice = Voice(view, pack, view.players, language)
    changes = _closed([change for found in findings for change in found.changes], view, pack)
    steps = [(change, _point(previous, change)) for previous, change in pairwise([changes[0], *changes])]
    judgements = [judgement for found in findings for judgement in found.judgements]
    payments = [payment for found in findings for payment in found.payments]
    return Review(
        seq=view.seq,
        model=analysis_id(),
        points=tuple(point for _, point in steps),
        sides=tuple(_side(voice, side.seat, steps, judgements, payments) for side in view.sides),
        mistakes=_mistakes(judgements, language),
        turning_points=_turning_points(voice, steps),
        unjudged=sum(found.unjudged for found in findings),
    )


def _closed(changes: list[ChanceChange], view: View, pack: Pack) -> list[ChanceChange]:
    """Ending where the game stands, whatever has moved it since the last command that was examined."""
    now = win_chances(view, pack).shares
    if changes and all(abs(a - b) < 1e-9 for a, b in zip(now, changes[-1].chances, strict=True)):
        return changes
    none, at = (0.0,) * len(now), changes[-1].seq if changes else view.seq
    return [*changes, ChanceChange(at, view.seq, view.round, now, none, none, ("", ""))]


def _point(previous: ChanceChange, change: ChanceChange) -> ReviewPoint:
    """Play is all of a change that is not luck."""
    seats = range(len(change.chances))
    luck = tuple(change.dice[seat] + change.cards[seat] for seat in seats)
    play = tuple(change.chances[seat] - previous.chances[seat] - luck[seat] for seat in seats)
    return ReviewPoint(seq=change.seq, round=change.round, chances=change.chances, play=play, luck=luck)


def _swing(step: _Step, seat: int) -> float:
    return step[1].play[seat] + step[1].luck[seat]


def _moment(voice: Voice, step: _Step, seat: int) -> TurningPoint:
    change, point = step
    swing = swing_line(voice, seat, change.actor, point.play[seat], change.dice[seat], change.cards[seat])
    return TurningPoint(
        at=change.at,
        until=change.seq,
        round=change.first_round,
        seat=seat,
        swing=_swing(step, seat),
        play=point.play[seat],
        luck=point.luck[seat],
        sentence=f"{voice.say(*change.story)} {swing}",
    )


def _turning_points(voice: Voice, steps: Sequence[_Step]) -> tuple[TurningPoint, ...]:
    """Each is told for the side that gains most."""
    seats = range(len(voice.scene.sides))
    gains = [
        max((_moment(voice, step, seat) for seat in seats), key=lambda moment: moment.swing)
        for step in steps
        if step[0].story[0]
    ]
    largest = sorted(gains, key=lambda moment: -moment.swing)[:_MOST_TURNING_POINTS]
    return tuple(gain for gain in gains if gain in largest and gain.swing >= _SMALLEST_TURNING_POINT)


def _mistakes(judgements: Sequence[Judgement], language: Language) -> tuple[Misplay, ...]:
    worst = sorted(judgements, key=lambda judgement: -judgement.loss)[:_MOST_MISTAKES]
    return tuple(
        replace(judgement.mistake, sentence=judgement.french) if language == "fr" else judgement.mistake
        for judgement in worst
        if judgement.mistake
    )


def _side(
    voice: Voice,
    seat: int,
    steps: Sequence[_Step],
    judgements: Sequence[Judgement],
    payments: Sequence[Payment],
) -> SideReview:
    dice, cards = sum(c.dice[seat] for c, _ in steps), sum(c.cards[seat] for c, _ in steps)
    losses = [judgement.loss for judgement in judgements if judgement.seat == seat]
    told = sorted((step for step in steps if step[0].story[0]), key=lambda step: _swing(step, seat))
    briefing = briefing_progress(Table(voice.pack, voice.scene), voice, seat)
    sources = [*_awards(voice, [payment for payment in payments if payment.seat == seat])]
    if briefing and voice.scene.status == "finished":
        sources.append(briefing_reason(briefing, scored=True))
    score = voice.scene.sides[seat].score
    if rest := score - sum(source.points for source in sources):
        sources.insert(0, earlier_reason(voice, rest))
    return SideReview(
        seat=seat,
        start=steps[0][1].chances[seat],
        play=sum(point.play[seat] for _, point in steps),
        luck=dice + cards,
        result=steps[-1][1].chances[seat],
        dice_luck=dice,
        card_luck=cards,
        loss=sum(losses, 0.0),
        judged=len(losses),
        score=score,
        sources=tuple(sources),
        briefing=briefing,
        best=_moment(voice, told[-1], seat) if told and _swing(told[-1], seat) > 0 else None,
        worst=_moment(voice, told[0], seat) if told and _swing(told[0], seat) < 0 else None,
        sentence=side_line(voice, seat, dice + cards, losses),
    )


def _awards(voice: Voice, payments: Sequence[Payment]) -> Iterator[Reason]:
    """Two awards may count the same thing, at different prices."""
    alike: dict[tuple[str, float], list[Payment]] = {}
    for payment in payments:
        alike.setdefault((payment.per, payment.points / max(1, payment.count)), []).append(payment)
    for paid in alike.values():
        per, count, points = paid[0].per, sum(p.count for p in paid), sum(p.points for p in paid)
        once = award_line(voice, per, count, points, None)
        sentence = rounds_line(voice, per, count, points) if len(paid) > 1 else once
        yield Reason(source="award", points=points, scored=True, per=per, count=count, sentence=sentence)
