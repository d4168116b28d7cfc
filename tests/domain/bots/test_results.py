import pytest
from msgspec.structs import replace

from escarmouche_domain.bots import playout
from escarmouche_domain.bots.playout import Entrant, GameSetup, Outcome, Stalled, draw_setup, play_out
from escarmouche_domain.bots.results import Rate, batch_results, rate
from tests.support.bots import batch


def duel(seed, bands, winner, scenario="raid"):
    entrants = (Entrant("tactician", bands[0]), Entrant("random", bands[1]))
    return Outcome(
        setup=GameSetup(seed, scenario, "field", entrants),
        winner=winner,
        first=1,
        scores=(seed, 0),
        briefings=(("hide", winner == 0), ("seek", False)),
        slain=seed,
        events={"round_started": 5},
    )


def test_intervals_are_wilson_s():
    assert rate(81, 263) == Rate(81, 263, 0.308, 0.2553, 0.3662)
    assert rate(0, 20) == Rate(0, 20, 0.0, 0.0, 0.1611)
    assert rate(0, 0).rate is None


def test_wins_are_counted_out_of_decided_games():
    found = batch_results(
        [duel(1, "ab", 0), duel(2, "ba", 1), duel(3, "ab", None), duel(4, "bc", 0, "siege")]
    )
    assert (found.played, found.drawn, found.events) == (4, 1, {"round_started": 20})
    assert {id: (r.played, r.drawn, r.wins) for id, r in found.bands.items()} == {
        "a": (3, 1, rate(2, 2)),
        "b": (4, 1, rate(1, 3)),
        "c": (1, 0, rate(0, 1)),
    }
    assert [seat.wins for seat in found.seats["field"]] == [rate(2, 3), rate(1, 3)]
    assert (found.bots["tactician"].wins, found.bots["tactician"].par) == (rate(2, 3), 0.5)
    assert found.briefings == {"hide": rate(2, 4), "seek": rate(0, 4)}
    raid = found.scenarios["raid"]
    assert (raid.played, raid.score, raid.slain, raid.first.wins) == (3, 1, 2, rate(1, 2))
    assert raid.bands["b"].wins == rate(0, 2)


def test_fixtures_cover_the_programme_and_bots_change_seats():
    whole = batch("tactician", "random")
    fixtures = [draw_setup(whole, seed) for seed in range(400)]
    assert len({(each.scenario, each.territory) for each in fixtures}) == 5 * 6
    assert all(len({entrant.band for entrant in each.entrants}) == len(each.entrants) for each in fixtures)
    assert [each.entrants[0].bot for each in fixtures[:3]] == ["tactician", "random", "tactician"]


def test_a_lone_band_meets_itself():
    whole = batch("random")
    mirror = replace(whole, bands={"only": whole.bands["kettle_guild"]})
    assert {entrant.band for entrant in draw_setup(mirror, 1).entrants} == {"only"}


def test_a_round_that_goes_on_and_on_is_a_stall(monkeypatch):
    monkeypatch.setattr(playout, "_PATIENCE", 3)
    games = batch("random")
    with pytest.raises(Stalled):
        play_out(games, draw_setup(games, 1))
