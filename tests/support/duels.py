"""Small sandbox games for tests that are about the match and not about one rule."""

from tests.support.games import Game

ARCHER = {
    "name": "Archer",
    "kind": "infantry",
    "rank": 1,
    "move": 20,
    "combat": 4,
    "endurance": 4,
    "will": 5,
    "health": 30,
    "weapons": [{"id": "bow", "range": 60, "power": 4}],
}


def duel(seats=2, briefings=(), ready=False, **request):
    """Archers a, b, c and d stand 30 cm apart. Seat 0 has just activated a, and has a spare fighter."""
    places = [(10, 10), (40, 10), (40, 40), (10, 40)]
    fighters = [
        {"id": "abcd"[seat], "seat": seat, "at": {"x": x, "y": y}, "profile": ARCHER, "reaction": ready}
        for seat, (x, y) in enumerate(places[:seats])
    ]
    spare = {"id": "z", "seat": 0, "at": {"x": 85, "y": 85}, "profile": ARCHER}
    position = {"seats": seats, "fighters": [*fighters, spare], "briefings": list(briefings)}
    game = Game.open(
        position=position, script={"cards": [f"seat:{seat}" for seat in range(seats)]}, **request
    )
    game.do(0, "activate", fighter="a")
    return game


def step(game, y=15):
    """Seat 0 moves a: a command with no die and no card."""
    return game.do(0, "move", to={"x": 10, "y": y})
