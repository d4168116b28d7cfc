"""Fitting the weights in turn: each seat's expected score, how sure a lead is, and the network."""

from collections.abc import Sequence

from escarmouche_domain.analysis.winning.features import ASSETS, Doubts
from escarmouche_domain.analysis.winning.model import Weights
from escarmouche_domain.analysis.winning.network import SITUATION
from escarmouche_domain.analysis.winning.traits import TRAITS
from scripts.win_chance.assets import FIRST_ASSETS, fit_assets
from scripts.win_chance.network import fit_network
from scripts.win_chance.samples import Sample
from scripts.win_chance.spreads import FIRST_SPREADS, fit_sharpness, fit_spreads

_PASSES = 8


def fit(games: Sequence[Sample], perils: dict[str, list[float]]) -> Weights:
    """`perils` are those that the samples were taken with."""
    assets, spreads = FIRST_ASSETS, FIRST_SPREADS
    for done in range(1, _PASSES + 1):
        assets = fit_assets(games, assets, spreads)
        if done % 4 == 0:
            spreads = fit_spreads(games, [game.leads(assets) for game in games])
    leads = [game.leads(assets) for game in games]
    layers, leads = fit_network(games, leads, [game.spread(spreads) for game in games])
    return Weights(
        perils=perils,
        assets=dict(zip(ASSETS, assets.T.round(4).tolist(), strict=True)),
        doubts=dict(zip(Doubts._fields, spreads.T[:-1].round(4).tolist(), strict=True)),
        tie=spreads[:, -1].round(4).tolist(),
        inputs=dict(zip((*TRAITS, *SITUATION), layers.inputs.round(4).tolist(), strict=True)),
        biases=layers.biases.round(4).tolist(),
        outputs=layers.outputs.round(4).tolist(),
        sharpness=fit_sharpness(games, leads, spreads),
    )
