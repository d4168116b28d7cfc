"""Each seat's chance of winning, as games between bots have shown it.

units.py      figures as a few numbers, and what each could do to each other
roster.py     the units of a game, kept from one position to the next
fighting.py   who is likely to die, and when
counts.py     what the scenario and the briefings will count
features.py   all that, as points for each seat
model.py      the learnt weights, and the curve from points to chances
"""

from escarmouche_domain.analysis.winning.features import outlook
from escarmouche_domain.analysis.winning.model import Chances, learnt_model, model_id
from escarmouche_domain.engine.table import Table
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state.battle import Scene

__all__ = ["Chances", "model_id", "win_chances"]


def win_chances(scene: Scene, pack: Pack) -> Chances:
    """From what the scene shows, which for a view is what its viewer may know. Exact at the end."""
    seats = range(len(scene.sides))
    if scene.result:
        winners = scene.result.winners
        shares = tuple([1 / len(winners) if seat in winners else 0.0 for seat in seats])
        return (
            Chances(shares, 0.0, shares) if len(winners) == 1 else Chances((0.0,) * len(seats), 1.0, shares)
        )
    playing = [not side.resigned for side in scene.sides]
    if scene.status == "lobby" or not any(playing):
        even = (1 / len(seats),) * len(seats)
        return Chances(even, 0.0, even)
    return learnt_model().chances(outlook(Table(pack, scene)), playing)
