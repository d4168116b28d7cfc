"""What the tests of hosts, seats and clocks share."""

from escarmouche_domain.log import read_log
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.text.narration import narrate
from tests.support.logs import log_of


def told(game, events, language="en"):
    players = game.state.match.players
    return " ".join(narrate(event, game.battle, game.pack, players, language) for event in events)


def assert_sound(game):
    """Ends the game if need be. Its log must then import and verify, and read in both languages."""
    if game.battle.status == "lobby":
        for side in game.battle.sides:
            if not side.resigned and game.battle.status != "finished":
                game.do(None, "forfeit", seat=side.seat)
    elif game.battle.status != "finished":
        game.do(None, "adjudicate")
    log = log_of(game)
    assert read_log(log).state.battle == game.battle
    assert f"{len(game.commits)} commands gave the same events" in verify_log(log).checked[-1]
    assert told(game, game.events) != told(game, game.events, "fr")
