"""The shape of a game so far, for scrubbers and undo menus."""

from collections.abc import Iterator

from escarmouche_domain.advice.shapes import Chapter, Moment, Timeline
from escarmouche_domain.state import State
from escarmouche_domain.state.history import Checkpoint

_POINTS_AT_ONCE = 500


def timeline(state: State) -> Timeline:
    return next(filter(None, timeline_in_steps(state)))


def timeline_in_steps(state: State) -> Iterator[Timeline | None]:
    """Yields None now and then, so that a service can attend to others, and the timeline last."""
    points = [*state.history.backwards()][::-1]
    standing = {point.seq for point in state.history.lineage()}
    battles = {point.seq: point.battle for point in points}
    may_undo = state.match.settings.undo != "off" and not state.match.imported
    ruled = max((point.seq for point in points if point.ruling), default=0)
    rounds, activations, moments = [], [], []

    def chapter(point: Checkpoint, fighter: str | None) -> Chapter:
        return Chapter(
            seq=point.seq, round=point.battle.round, fighter=fighter, undone=point.seq not in standing
        )

    for count, point in enumerate(points, 1):
        if not count % _POINTS_AT_ONCE:
            yield None
        battle, before = point.battle, battles.get(point.previous)
        moments.append(
            Moment(
                seq=point.seq,
                time=point.time,
                kind=point.kind,
                seat=point.seat,
                round=battle.round,
                returnable=may_undo
                and point.seq >= ruled
                and battle.status != "lobby"
                and point.line != state.history.latest.line,
                undone=point.line not in standing,
            )
        )
        if point.kind != "play":
            continue
        if battle.round != (before.round if before else 0):
            rounds.append(chapter(point, None))
        if battle.activation and not (before and before.activation):
            activations.append(chapter(point, battle.activation.fighter))
    yield Timeline(state.seq, tuple(rounds), tuple(activations), tuple(moments))
