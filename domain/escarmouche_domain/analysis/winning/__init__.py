"""Each seat's chance of winning, as games between bots have shown it.

units.py      figures as a few numbers, and what each could do to each other
roster.py     the units of a game, kept from one position to the next
threats.py    the attacks that they could make from where they stand
perils.py     the signs that a figure will die: those attacks, and how the bands compare
fighting.py   who is likely to die, and when, by the learnt weights of those signs
counts.py     what the scenario and the briefings will count, with objectives.py
features.py   all that, as points for each seat
network.py    a correction to those points, from each fighter's traits.py
model.py      the learnt weights, and the curve from points to chances
"""

from escarmouche_domain.analysis.winning.model import Chances, model_id, win_chances

__all__ = ["Chances", "model_id", "win_chances"]
