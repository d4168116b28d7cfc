"""What the expected scores are fitted to.

A game's result is one noisy number, shared by all its positions. So the targets are TD(λ) returns, which
blend the final scores with what the model makes of the next positions.
"""

import numpy as np

from scripts.win_chance.samples import Floats, Sample


def returns(game: Sample, leads: Floats, decay: float) -> Floats:
    """For each position, the mean of the leads that follow it, each `decay` times as weighty as the last."""
    count = len(leads)
    ahead = np.arange(count)[None, :] - np.arange(count)[:, None]
    blend = np.where(ahead > 0, (1 - decay) * decay ** np.maximum(ahead - 1, 0), 0.0)
    final = game.scores - game.scores.mean()
    return np.array(blend @ leads + (1 - blend.sum(axis=1, keepdims=True)) * final)


def importance(leads: Floats, spread: Floats) -> Floats:
    """Positions count for more where a point matters more, and the game is close."""
    gap = leads.max(axis=1) - np.sort(leads, axis=1)[:, -2]
    return np.array(4 / leads.shape[1] / (spread**2 + 1 + gap**2 / 8))
