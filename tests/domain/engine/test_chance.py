import hmac
from collections import Counter

import pytest

from escarmouche_domain.engine.chance import digest, keyed_chance
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.state.match import ChanceState
from tests.support.games import Game

LUCK = ChanceState(commitment=digest("secret"), secret="secret")


def test_every_face_is_as_likely():
    counts = Counter(keyed_chance(LUCK, "die", counter, 6) for counter in range(12_000))
    chi_squared = sum((counts[face] - 2000) ** 2 / 2000 for face in range(6))
    assert chi_squared < 20.5  # Five degrees of freedom, at one in a thousand.


def test_a_size_that_would_bias_the_modulo_does_not():
    size = 3 << 62
    low = sum(keyed_chance(LUCK, "lot", counter, size) < 1 << 62 for counter in range(3000))
    assert 900 < low < 1100  # A bare modulo would give 1,500.


def rolls(*entropy, **request):
    game = Game.open(**request)
    for contribution in entropy:
        game.join(entropy=contribution)
    game.play_defaults(until=lambda game: game.battle.round == 2)
    return [event.faces for event in game.events if event.type == "dice_rolled"]


def test_the_secret_and_each_players_entropy_change_the_dice():
    assert rolls("a", "b") == rolls("a", "b")
    assert rolls("a", "b") not in (rolls("x", "b"), rolls("a", "x"), rolls("a", "b", secret="other"))


def test_a_seed_makes_a_game_repeatable_and_marks_it():
    assert rolls("", "", seed=7, secret="one") == rolls("", "", seed=7, secret="other")
    assert (Game.open(seed=7).view().sandbox, Game.open().view().sandbox) == (True, False)


def test_the_commitment_is_shown_from_the_start_and_the_secret_at_the_end():
    assert Game.open().view().commitment == digest("secret")
    game = Game.seated()
    assert game.view(0).secret is None
    assert game.play_defaults().view().secret == "secret"


@pytest.mark.parametrize("card", ["seat:2", "event:nope"])
def test_a_script_cannot_name_a_card_that_the_game_lacks(card):
    with pytest.raises(Conflict, match=card):
        Game.open(script={"cards": ["patrol", card]})


@pytest.mark.parametrize("secret", ["", "é" * 32, "s" * 65])
def test_a_draw_is_the_standard_hmac_whatever_the_secret_s_length(secret):
    state = ChanceState(commitment="", secret=secret, entropy="e")
    standard = hmac.digest(secret.encode(), b"e:die:7:0", "sha256")
    assert keyed_chance(state, "die", 7, 1 << 64) == int.from_bytes(standard[:8])
