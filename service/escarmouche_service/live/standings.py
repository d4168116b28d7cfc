"""Standings as this worker has lately worked them out, so that a crowd of spectators costs as much as one."""

from collections import OrderedDict
from collections.abc import Sequence

from escarmouche_domain.analysis.shapes import Standings
from escarmouche_domain.analysis.standings import standings
from escarmouche_domain.events import Event
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.values import Language
from escarmouche_domain.views import View

_MOST = 2048
_recent: OrderedDict[tuple[str, str, int, int | None, Language], Standings] = OrderedDict()


def standings_at(
    commit: str, view: View, pack: Pack, language: Language | None, so_far: Sequence[Event] = ()
) -> Standings:
    """The commit's id tells this history from any other that reaches the view's seq."""
    key = view.id, commit, view.seq, view.seat, language or "en"
    if key not in _recent:
        _recent[key] = standings(view, pack, language or "en", so_far=so_far)
        if len(_recent) > _MOST:
            _recent.popitem(last=False)
    _recent.move_to_end(key)
    return _recent[key]
