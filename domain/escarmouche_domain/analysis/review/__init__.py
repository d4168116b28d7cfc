"""A game's review: each change of win chance split into play and luck, and what each choice lost.

    episodes.py  ──▶  examining.py      ──▶  summary.py
    cuts the log      luck.py, loss.py       adds the findings up

Episodes are examined apart, so a service can do one at a time and keep what it has found.
"""

from collections.abc import Callable, Sequence

from escarmouche_domain.analysis.review.episodes import episodes_of, turns_of
from escarmouche_domain.analysis.review.examining import examine
from escarmouche_domain.analysis.review.summary import summarise
from escarmouche_domain.analysis.shapes import Review
from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.values import Language
from escarmouche_domain.views import view

__all__ = ["review"]


def review(
    commits: Sequence[Commit],
    language: Language = "en",
    *,
    viewer: int | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Review:
    """Until the game is over, it uses no briefing but the viewer's."""
    turns, state = turns_of(commits)
    episodes, findings, spent = [*episodes_of(turns, state, viewer)], [], 0
    for episode in episodes:
        findings.append(examine(episode, spent))
        spent += findings[-1].work
        if on_progress:
            on_progress(len(findings) / len(episodes))
    return summarise(findings, view(state, viewer), state.match.pack, language)
