"""The parts of `python -m scripts.win_chance`, on a few games and on made-up ones."""

import msgspec
import numpy as np
import pytest

from escarmouche_domain.analysis.winning.features import ASSETS, Doubts, outlook
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.model import Model, Weights, by_span
from escarmouche_domain.analysis.winning.network import SITUATION, Network, situations_in
from escarmouche_domain.analysis.winning.perils import SIGNS
from escarmouche_domain.analysis.winning.traits import TRAITS
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.engine.table import Table
from escarmouche_domain.pack_files.pack_reader import read_pack
from scripts.win_chance.__main__ import TESTS, TRAINING, WEIGHTS
from scripts.win_chance.deaths import Fates, fates, fit_perils
from scripts.win_chance.fitting import fit
from scripts.win_chance.games import GameSet, play, states, unseen_pack
from scripts.win_chance.network import _Learner, _Rows, fit_network
from scripts.win_chance.report import Trial, brier_table, calibration_table, trial
from scripts.win_chance.samples import STAGES, Sample, sample
from scripts.win_chance.spreads import fit_sharpness
from scripts.win_chance.varying import varied_pack
from tests.support.skirmishes import played


def test_no_game_is_both_learnt_from_and_measured_on():
    seeds = [games.seed + n for games in (*TRAINING, *TESTS.values()) for n in range(games.games)]
    assert len(seeds) == len(set(seeds))
    assert "unseen" not in {games.pack for games in TRAINING}


def test_the_unseen_pack_can_be_read():
    assert unseen_pack().scenarios


def test_each_seed_draws_its_own_pack_which_is_a_legal_one():
    packs = [varied_pack(seed) for seed in (1, 2, 1)]
    assert packs[0] == packs[2] != packs[1]
    assert all(read_pack(encode_stored(pack)) == pack for pack in packs[:2])


def test_the_fit_finds_what_kills_in_each_span_and_never_that_health_does():
    rng, count = np.random.default_rng(1), 4000
    signs, threat, health = np.zeros((count, len(SIGNS))), SIGNS.index("threat"), SIGNS.index("health")
    signs[:, [threat, health]] = rng.normal(size=(count, 2))
    at_once = rng.logistic(size=count) < 2 * signs[:, threat]
    next_round = rng.logistic(size=count) < signs[:, health]
    lasted = np.where(at_once, 0, np.where(next_round, 1, np.inf))
    perils = fit_perils([Fates(signs, np.full(count, 1), lasted)])
    assert perils["threat"] == pytest.approx([2, 0, 0], abs=0.2)
    assert perils["health"][1] == 0


def made_up(assets, traits, scores):
    """A game of 20 like positions, with one fighter a side, in which nothing is in doubt but the dice."""
    doubts, seats = np.zeros((20, len(Doubts._fields))), len(scores)
    doubts[:, 0] = 1
    return Sample(
        stages=np.full(20, 2),
        assets=np.tile(assets, (20, 1, 1)),
        doubts=doubts,
        situations=np.zeros((20, seats, len(SITUATION))),
        fighters=np.ones((20, seats), int),
        traits=np.tile(traits, (20, 1)).astype(np.float16),
        scores=scores,
        wins=1.0 * (scores == scores.max()) * ((scores == scores.max()).sum() == 1),
    )


def test_the_fit_finds_the_weight_and_the_spread_that_made_the_games():
    rng, health, games = np.random.default_rng(1), ASSETS.index("health"), []
    for _ in range(250):
        assets = np.zeros((2, len(ASSETS)))
        assets[:, health] = rng.uniform(0, 10, 2)
        lead = round(0.9 * (assets[0, health] - assets[1, health]) + rng.logistic(0, 2))
        games.append(made_up(assets, np.zeros((2, len(TRAITS))), np.array([lead, 0.0])))
    weights = fit(games, {})
    assert weights.assets["health"][2] == pytest.approx(0.9, abs=0.15)
    assert weights.doubts["always"][2] ** 0.5 == pytest.approx(2, abs=0.6)


def test_the_network_finds_what_no_sum_could_and_the_service_reads_it_alike():
    rng, move, games = np.random.default_rng(1), TRAITS.index("move"), []
    for _ in range(400):
        traits = np.zeros((2, len(TRAITS)))
        traits[:, move] = rng.uniform(0, 2, 2)
        games.append(made_up(np.zeros((2, len(ASSETS))), traits, 2 * abs(traits[:, move] - 1)))
    layers, leads = fit_network(games, [np.zeros((20, 2))] * 400, [np.full(20, 2.0)] * 400)
    wanted = [game.scores[0] - game.scores.mean() for game in games]
    assert np.corrcoef(wanted, [each[-1, 0] for each in leads])[0, 1] > 0.9

    inputs = dict(zip((*TRAITS, *SITUATION), layers.inputs.tolist(), strict=True))
    network = Network(inputs, layers.biases.tolist(), layers.outputs.tolist())
    for game, its in zip(games, leads, strict=True):
        traits = game.traits[:2, None].astype(float).tolist()
        corrections = network.corrections(traits, game.situations[0].tolist(), 2, 1)
        assert 2 * np.array(corrections) == pytest.approx(its[0], abs=1e-3)


def test_the_networks_gradient_is_the_slope_of_its_errors():
    rng = np.random.default_rng(1)
    games = [
        made_up(np.zeros((3, len(ASSETS))), rng.normal(size=(3, len(TRAITS))), np.zeros(3)) for _ in range(4)
    ]
    batch, _ = _Rows(games).batch(np.arange(0, 80, 20))
    learner, targets, weights = _Learner(rng, 1), rng.normal(size=12), np.repeat(rng.uniform(size=4), 3)

    def errors():
        return weights @ (learner.corrections(batch)[0] - targets) ** 2 / 2

    slopes, before = learner.gradients(batch, targets, weights)[0][0], errors()
    for unit, slope in enumerate(slopes):
        learner.layers().inputs[0, unit] += 1e-3
        assert (errors() - before) / 1e-3 == pytest.approx(slope, abs=0.02 * float(abs(slopes).max()))
        learner.layers().inputs[0, unit] -= 1e-3


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_service_forecasts_what_the_script_fitted(players):
    weights = msgspec.json.decode(WEIGHTS.read_bytes(), type=Weights)
    for state in [each for each in played(1, players, "random") if each.battle.status == "playing"][::80]:
        table = Table(state.match.pack, state.battle)
        seen = outlook(Fighting(table, by_span(weights.perils)))
        stage, inputs = min(seen.later, STAGES - 1), np.array(list(weights.inputs.values()))
        spread = (np.array(list(weights.doubts.values()))[:, stage] @ seen.doubts) ** 0.5
        sums = np.zeros(players)
        for seat, situation in enumerate(situations_in(seen)):
            for traits in seen.traits[seat]:
                sums[seat] += (
                    np.maximum((traits + situation) @ inputs + weights.biases[stage], 0)
                    @ weights.outputs[stage]
                )
        scores = np.array(seen.assets) @ np.array(list(weights.assets.values()))[:, stage]
        forecast = Model(weights).forecast(table)
        assert forecast.scores == pytest.approx(scores + spread * np.clip(sums - sums.mean(), -1, 1))
        assert forecast.spread == pytest.approx(spread / weights.sharpness[players - 2])


def test_the_fit_finds_that_a_lead_is_surer_among_three():
    rng, games, leads = np.random.default_rng(1), [], []
    for _ in range(400):
        lead = rng.normal(0, 1, 3)
        games.append(
            made_up(np.zeros((3, len(ASSETS))), np.zeros((3, len(TRAITS))), 1.5 * lead + rng.gumbel(size=3))
        )
        leads.append(np.tile(lead, (20, 1)))
    spreads = np.zeros((STAGES, len(Doubts._fields) + 1))
    spreads[:, 0] = 1
    assert fit_sharpness(games, leads, spreads) == pytest.approx([1, 1.5, 1], abs=0.2)


def test_kept_games_give_weights_and_a_report(tmp_path):
    games = GameSet("few", 1, 2, bots=("novice", "random"), pack="varied")
    paths = games.paths(tmp_path)
    for path in paths:
        play(games, path)
    assert [*states(paths[0])][-1].battle.status == "finished"
    perils = fit_perils([fates(path) for path in paths])
    weights = fit([sample(by_span(perils), path) for path in paths], perils)
    trials = [trial(weights, None, path) for path in paths]
    *_, total = brier_table(trials)
    assert total.startswith("| 2 and on | 0.")
    assert "Worst tenth" in "\n".join(calibration_table(trials))


def test_the_baseline_is_never_judged_on_a_game_that_it_was_fitted_on():
    def game(feature):
        """Only a feature that no other game has tells who wins it."""
        plain, wins = np.zeros((2, 2, 5)), np.tile([1.0, 0.0], (2, 1))
        plain[:, 0, feature] = 10
        return Trial(np.array([2, 2]), np.array([True, False]), plain, np.tile([0.9, 0.1], (2, 1)), wins, 0)

    *_, total = brier_table([game(n) for n in range(5)])
    assert total == "| 2 and on | 0.010 | 0.250 | 96% ± 0 | 0.010 | 0.250 | 96% ± 0 |"
