"""Games that are legal, small to ask for, and as costly as we could make them. The tests use them too."""

from cmath import rect
from collections.abc import Callable
from math import tau
from typing import Any, NamedTuple

Json = dict[str, Any]


class CostlyGame(NamedTuple):
    """It is opened, then sent `commands` by whoever is to play. A `position`-less game is joined first."""

    game: Json
    commands: tuple[Json, ...] = ()
    pack: Json | None = None
    band: Json | None = None


def _profile(**changes: object) -> Json:
    numbers = {"rank": 1, "move": 300, "combat": 4, "endurance": 3, "will": 4, "health": 60, "base": 1}
    weapons = [{"id": "gun", "power": 1, "range": 300}]
    return {"name": "Scout", "kind": "infantry", "weapons": weapons, **numbers, **changes}


def _at(x: float, y: float) -> Json:
    return {"x": round(x, 2), "y": round(y, 2)}


def _stars(count: int, across: int, first: float, pitch: float, radius: float, **kind: object) -> list[Json]:
    """A grid of overlapping pieces, each of 16 thin spikes."""
    pieces = []
    for n in range(count):
        centre = complex(first + pitch * (n % across), first + pitch * (n // across))
        tips = [centre + rect(radius if k % 2 else radius / 15, n + tau * k / 32) for k in range(32)]
        pieces.append({"id": f"t{n}", "polygon": [_at(tip.real, tip.imag) for tip in tips], **kind})
    return pieces


def _bog() -> list[Json]:
    return _stars(10, 4, 36, 7, 30, kind="area", ground="difficult")


def _marsh() -> list[Json]:
    return _stars(64, 8, 65, 24, 60, kind="area", ground="difficult", height=2)


def _armies(count: int, side: float, **profile: object) -> list[Json]:
    """Even numbers are seat 0's, along the near edge. Everyone holds a reaction marker."""
    pitch = (side - 6) / (count // 2)
    return [
        {
            "id": f"f{n}",
            "seat": n % 2,
            "at": _at(3 + pitch * (n // 2), side - 2 if n % 2 else 2),
            "profile": _profile(**profile),
            "reaction": True,
        }
        for n in range(count)
    ]


def _horde(side: float, move: float = 300) -> list[Json]:
    profile = _profile(weapons=[], move=move)
    return [
        {"id": f"h{n}", "at": _at(3 + n * (side - 6) / 40, side / 2), "profile": profile} for n in range(40)
    ]


def _sandbox(side: float, cards: list[str], **position: object) -> Json:
    return {"width": side, "depth": side, "position": position, "script": {"cards": cards}, "seed": 1}


def _activate(fighter: str) -> Json:
    return {"type": "activate", "fighter": fighter}


def _patrol() -> CostlyGame:
    return CostlyGame(
        _sandbox(90, ["patrol", "seat:0"], terrain=_bog(), fighters=_armies(24, 90), hostiles=_horde(90))
    )


def _patrols() -> CostlyGame:
    """They come after a default, which cannot be refused."""
    cards = ["seat:0", *["patrol"] * 60]
    game = _sandbox(90, cards, terrain=_bog(), fighters=_armies(24, 90), hostiles=_horde(90, move=2))
    return CostlyGame(game, (_activate("f0"), {"type": "end_activation"}))


def _charges() -> CostlyGame:
    return CostlyGame(_sandbox(90, ["seat:0"], terrain=_bog(), fighters=_armies(64, 90)), (_activate("f32"),))


def _largest() -> CostlyGame:
    game = _sandbox(300, ["seat:0"], terrain=_marsh(), fighters=_armies(160, 300), hostiles=_horde(300))
    return CostlyGame(game, (_activate("f80"),))


def _gauntlet() -> CostlyGame:
    """A long move, which 80 fighters might intercept if only they could find a way."""
    walls = _stars(64, 8, 65, 24, 58, kind="solid", height=20)
    game = _sandbox(300, ["seat:0"], terrain=walls, fighters=_armies(160, 300))
    path = [_at(3, 4.5), _at(290, 4.5)]
    return CostlyGame(game, (_activate("f0"), {"type": "move", "path": path}))


def _pits() -> CostlyGame:
    pits = [pit | {"depth": 0.5 + n / 8} for n, pit in enumerate(_stars(64, 8, 100, 14, 60, kind="pit"))]
    game = _sandbox(
        300, ["seat:0", "patrol"], terrain=pits, fighters=_armies(40, 300), hostiles=_horde(300)[:4]
    )
    return CostlyGame(game, (_activate("f20"),))


def _storm() -> CostlyGame:
    """Twenty rounds of event cards that touch everyone, within one command."""
    everyone = [
        {"type": "push", "on": "fighters", "distance": 1},
        {"type": "modify", "on": "fighters", "characteristic": "will", "by": 1, "rounds": 20},
        {"type": "blast", "on": "hostiles", "dice": 30, "only": "unengaged"},
        {"type": "summon", "hostile": "rat", "count": 6},
    ]
    pack = {
        "extends": "starter",
        "name": "Storm",
        "numbers": {"rounds": 20, "event_cards": 6, "patrol_cards": 1, "max_hostiles": 40},
        "hostiles": {"rat": {"name": "Rat", "profile": _profile(health=1, weapons=[])}},
        "events": {"storm": {"name": "Storm", "effects": everyone}},
    }
    game = _sandbox(300, ["seat:0", *(["event:storm"] * 6 + ["patrol"]) * 20], fighters=_armies(160, 300))
    return CostlyGame(game, (_activate("f0"), {"type": "end_activation"}), pack)


def _crowded_zones() -> CostlyGame:
    """Bands of 40 look for room among deadly spikes."""
    pack: Json = {"extends": "starter", "name": "Hordes", "numbers": {"band_points": 200, "small_pieces": 0}}
    pack["bands"] = {"few": {"name": "Few", "band": {"fighters": [{"profile": _profile(), "leader": True}]}}}
    terrain = _stars(64, 8, 6, 11, 7.6, kind="area", ground="deadly")
    recruit = {"profile": _profile(move=10, health=1, weapons=[], base=1)}
    band = {"fighters": [recruit | {"leader": n == 0} for n in range(40)]}
    return CostlyGame({"terrain": terrain, "seed": 1, "width": 90, "depth": 90}, (), pack, band)


def _generated() -> CostlyGame:
    numbers = {"large_pieces": 10, "small_pieces": 30, "large_across": 20}
    numbers |= {"table_width": 300, "table_depth": 300}
    return CostlyGame(
        {"width": 70, "depth": 70, "seed": 1},
        (),
        {"extends": "starter", "name": "Full", "numbers": numbers},
    )


COSTLY: dict[str, Callable[[], CostlyGame]] = {
    "patrol": _patrol,
    "patrols": _patrols,
    "charges": _charges,
    "largest": _largest,
    "gauntlet": _gauntlet,
    "pits": _pits,
    "storm": _storm,
    "crowded-zones": _crowded_zones,
    "generated": _generated,
}
