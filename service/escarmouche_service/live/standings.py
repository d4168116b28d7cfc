"""Standings as this worker has lately worked them out, so that a crowd of spectators costs as much as one."""

from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from escarmouche_domain.analysis.shapes import Standings
from escarmouche_domain.analysis.standings import standings
from escarmouche_domain.events import Event
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.values import Language
from escarmouche_domain.views import View
from escarmouche_domain.work.meter import watched
from escarmouche_service.jobs.transfer import Stopped

_REMEMBERED = 1024
_FOR_ONE_AUDIENCE, _FOR_ALL = 70_000, 300_000
"""The most work on one moment of a game. A frame cannot wait for a helper, so it is done on the loop."""
_LOOK_EVERY = 5000


class _Moment:
    def __init__(self) -> None:
        self.found: dict[tuple[int | None, Language], Standings] = {}
        self.left = _FOR_ALL

    def spend(self, floor: int) -> None:
        self.left -= _LOOK_EVERY
        if self.left <= floor:
            self.left = 0  # The next audience would fare no better.
            raise Stopped


_recent: OrderedDict[tuple[str, str, int], _Moment] = OrderedDict()


def standings_at(
    commit: str, view: View, pack: Pack, language: Language | None, so_far: Sequence[Event] = ()
) -> Standings | None:
    """None if they would hold up the event loop.

    The commit's id tells this history from any other that reaches the view's seq.
    """
    key, language = (view.id, commit, view.seq), language or "en"
    moment = _recent.setdefault(key, _Moment())
    _recent.move_to_end(key)
    if len(_recent) > _REMEMBERED:
        _recent.popitem(last=False)
    if (view.seat, language) not in moment.found and moment.left:
        work = partial(standings, view, pack, language, so_far=so_far)
        spend = partial(moment.spend, max(0, moment.left - _FOR_ONE_AUDIENCE))
        with suppress(Stopped):
            moment.found[view.seat, language] = watched(work, _LOOK_EVERY, spend)
    return moment.found.get((view.seat, language))
