import pytest

from tests.support.positions import seated


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_deck_has_three_patrols_two_events_and_a_card_per_fighter(seats):
    game = seated(seats).play_defaults(until=lambda game: game.battle.round)
    assert game.told("round_started")[0].deck == {"patrol": 3, "event": 2} | {
        f"seat:{n}": 3 for n in range(seats)
    }
