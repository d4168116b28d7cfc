"""Examples for the contract. A test holds them to their schemas, and sends the requests."""

from typing import Any

_GAME = "mfrggzdfmztwq2lknnwg23tp"
_COMMIT = "5f3a9c0e71d2b846"


def _token(holder: str) -> str:
    return "esc_" + holder.ljust(40, "x")


def _fighter(id: str, seat: int, x: float) -> dict[str, Any]:
    profile = {"name": "Slinger", "kind": "infantry", "rank": 1, "move": 18, "combat": 4, "endurance": 3}
    weapons = [{"id": "sling", "power": 3, "range": 30}]
    return {
        "id": id,
        "seat": seat,
        "at": {"x": x, "y": 30},
        "profile": profile | {"will": 4, "weapons": weapons},
    }


_ACTIVATE = {"command": {"type": "activate", "fighter": "ada"}}
_FIRE = {"command": {"type": "fire", "target": "bo"}}
_CREATED = {"id": _GAME, "host_token": _token("host"), "invite": _token("invite")}
_CREATED["spectator_token"] = _token("spectator")
_HELD = [
    {"type": "decision_answered", "seq": 42, "decision": 41, "seat": 0},
    {"type": "marker_taken", "seq": 43, "fighter": "ada"},
]
_POOL = [
    {"rule": "fire.combat", "dice": 2},
    {"rule": "fire.power", "dice": 3},
    {"rule": "fire.endurance", "dice": -3},
]
_ODDS = dict.fromkeys(("opposed", "suppress", "flight", "success", "backlash", "mishap"))
_ODDS |= {"dice": 2, "pool": _POOL, "wounds": [0.25, 0.5, 0.25], "expected_wounds": 1.0, "kill": 0.0}
_AIM = {"target": "bo", "distance": 22.0, "sight": True, "covers": [], "weapon": "sling"}
_NOTICE = {"type": "notice", "cursor": 1893456000123456, "game": _GAME, "seq": 43, "status": "playing"}
_NOTICE |= {"waiting_for": [1], "result": None, "paused": False, "changed": True}
_CIRCLE = {"x": 45, "y": 45, "radius": 4}
_BAND = {"fighters": [{"profile": _fighter("ada", 0, 0)["profile"], "name": "Ada", "leader": True}]}

REQUESTS: dict[str, dict[str, Any]] = {
    "createGame": {
        "plain": {},
        "timed": {"name": "Friday night", "seats": 3, "visibility": "public", "clock": {"seconds": 90}},
        "sandbox": {
            "position": {"fighters": [_fighter("ada", 0, 20), _fighter("bo", 1, 45)]},
            "script": {"cards": ["seat:0", "seat:1"], "dice": [6, 5, 2, 1]},
        },
    },
    "joinGame": {
        "player": {"invite": _token("invite"), "name": "Ada", "entropy": "any words of your own"},
        "bot": {"bot": "tactician"},
    },
    "sendCommand": {
        "activate": _ACTIVATE,
        "fire": _FIRE | {"decision": 41, "idempotency_key": "turn-41"},
        "move": {"command": {"type": "move", "to": {"x": 28, "y": 36}}},
        "undo": {"command": {"type": "undo"}},
        "real_table": _FIRE | {"dice": [6, 5, 2, 1], "roll_rest": True},
        "correct": {"command": {"type": "correct", "reason": "It was in cover", "figure": "bo", "health": 4}},
    },
    "previewCommand": {
        "fire": _FIRE,
        "what_if": _FIRE | {"suppose": {"fighter": "ada", "at": {"x": 30, "y": 34}}},
        "climb": {
            "command": {"type": "move", "path": [{"x": 24, "y": 30}, {"x": 28, "y": 30, "via": "climb"}]}
        },
    },
    "createGroup": {"plain": {}, "named": {"name": "Friday club"}},
    "forkGame": {"latest": {}, "against_a_bot": {"at": 41, "bots": [None, "tactician"]}},
    "uploadPack": {"shorter": {"extends": "starter", "name": "Three rounds", "numbers": {"rounds": 3}}},
    "checkLayout": {
        "one_piece": {"terrain": [{"kind": "solid", "id": "well", "height": 3, "circle": _CIRCLE}]},
    },
    "checkBand": {"own_numbers": _BAND},
}

ANSWERS: dict[str, Any] = {
    "createGame": _CREATED,
    "forkGame": _CREATED | {"seat_tokens": [_token("first"), _token("second")]},
    "joinGame": {"seat": 0, "token": _token("seat")},
    "sendCommand": {"seq": 43, "commit": _COMMIT, "events": _HELD},
    "previewCommand": {"legal": True, "rule": None, "detail": None, "route": None, "aim": _AIM}
    | {"odds": _ODDS, "reactions": [], "abilities": [], "risk": None, "risk_if_opposed": None},
    "listEvents": {"seq": 43, "events": _HELD},
    "createGroup": {"id": _GAME, "token": _token("group"), "spectator_token": _token("spectator")},
    "listNotices": {"notices": [_NOTICE]},
    "importLog": {"id": _GAME, "host_token": _token("host")},
    "checkLive": {"status": "ok"},
    "checkReady": {"status": "ok"},
}

FRAMES: dict[str, Any] = {
    "authenticate": {"type": "authenticate", "token": _token("seat")},
    "command": {"type": "command", "request_id": 7, "decision": 41, "command": {"type": "hold"}},
    "notice": _NOTICE,
    "ping": {"type": "ping"},
    "update": {
        "type": "update",
        "seq": 43,
        "commit": _COMMIT,
        "time": "2026-05-02T18:04:11Z",
        "events": _HELD,
    }
    | {"patch": [{"op": "replace", "path": "/fighters/ada/reaction", "value": True}]},
    "heartbeat": {"type": "heartbeat", "seq": 43, "commit": _COMMIT},
    "result": {"type": "result", "request_id": 7, "seq": 43, "commit": _COMMIT},
    "error": {"type": "error", "request_id": 7, "status": 409, "code": "stale_seq"}
    | {"detail": "The game is no longer as you last saw it. Look at it again before you decide."},
}
