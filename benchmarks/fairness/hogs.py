"""The client that takes all it can. Each hog prepares its games, and gives the request to send in a loop."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import httpx

from benchmarks.fairness.costly import COSTLY, CostlyGame, Json

Request = Callable[[], Awaitable[object]]
Hog = Callable[[httpx.AsyncClient], Awaitable[Request]]

BOT_GAMES = 200
_LONG_LOG_EVENTS = 30_000
_OPENINGS = ("patrol", "patrols", "gauntlet", "storm", "crowded-zones", "generated")


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def answer(sending: Awaitable[httpx.Response]) -> Any:
    return (await sending).raise_for_status().json()


async def send(http: httpx.AsyncClient, game: str, token: str, command: Json) -> Any:
    return await answer(
        http.post(f"/games/{game}/commands", json={"command": command}, headers=bearer(token))
    )


async def _body(http: httpx.AsyncClient, costly: CostlyGame) -> Json:
    pack = {"pack": (await answer(http.post("/packs", json=costly.pack)))["id"]} if costly.pack else {}
    return costly.game | pack


async def _play(http: httpx.AsyncClient, body: Json, costly: CostlyGame) -> Any:
    response = await http.post("/games", json=body)
    created = response.json()
    if created.get("code") != "too_costly":
        response.raise_for_status()
        for command in costly.commands:
            await send(http, created["id"], created["seat_tokens"][0], command)
    return created


async def _opening(name: str, http: httpx.AsyncClient) -> Request:
    costly = COSTLY[name]()
    return partial(_play, http, await _body(http, costly), costly)


async def _options(name: str, query: str, patience: float | None, http: httpx.AsyncClient) -> Request:
    """Each request is for the next of several games, since one game's would wait for each other."""
    costly = COSTLY[name]()
    games = [await _play(http, await _body(http, costly), costly) for _ in range(4)]

    async def ask() -> None:
        games.append(game := games.pop(0))
        headers = bearer(game["seat_tokens"][0])
        with suppress(httpx.TimeoutException):
            await answer(http.get(f"/games/{game['id']}/options{query}", headers=headers, timeout=patience))

    return ask


async def _bots_on_largest(http: httpx.AsyncClient) -> Request:
    for _ in range(8):
        await answer(
            http.post(
                "/games",
                json=COSTLY["largest"]().game
                | {"bots": [None, "tactician"], "script": None, "clock": {"seconds": 0.05, "timeouts": 1000}},
            )
        )
    return partial(asyncio.sleep, 1)


async def _clocks(http: httpx.AsyncClient) -> Request:
    """Games that play themselves, by running out of time twenty times a second."""
    position = {"fighters": COSTLY["charges"]().game["position"]["fighters"]}
    body = {"position": position, "clock": {"seconds": 0.05, "timeouts": 1000}}
    return lambda: answer(http.post("/games", json=body))


async def _bot_games(http: httpx.AsyncClient) -> Request:
    async def start() -> None:
        game = await answer(http.post("/games", json={}))
        for _ in range(2):
            joining = {"bot": "tactician"}
            await answer(
                http.post(f"/games/{game['id']}/players", json=joining, headers=bearer(game["host_token"]))
            )

    for _ in range(BOT_GAMES):
        await start()
    return partial(asyncio.sleep, 1)


async def _long_game(http: httpx.AsyncClient) -> str:
    """One player takes back and plays again, against a bot that has no say."""
    fighters = COSTLY["charges"]().game["position"]["fighters"][:8]
    body = {"position": {"fighters": fighters}, "script": {"cards": ["seat:0"]}, "bots": [None, "random"]}
    game = await answer(http.post("/games", json=body))
    play, seq = partial(send, http, game["id"], game["seat_tokens"][0]), 0
    while seq < _LONG_LOG_EVENTS:
        await play({"type": "activate", "fighter": "f0"})
        seq = (await play({"type": "undo"}))["seq"]
    return str(game["id"])


async def _long_log(http: httpx.AsyncClient) -> Request:
    game = f"/games/{await _long_game(http)}"
    log = (await http.get(f"{game}/log")).content
    reads = [
        "/log",
        "/timeline",
        "/events?limit=5000",
        "/updates?limit=1000&narrate=fr",
        f"?at={_LONG_LOG_EVENTS - 1000}",
    ]
    requests = [partial(http.get, game + read) for read in reads] + [
        partial(http.post, "/imports", content=log)
    ]

    async def ask() -> None:
        requests.append(request := requests.pop(0))
        (await request()).raise_for_status()

    return ask


async def _large_pack(http: httpx.AsyncClient) -> Request:
    text = {"en": "e" * 400, "fr": "f" * 400}
    profile = COSTLY["charges"]().game["position"]["fighters"][0]["profile"]
    entry = {"name": "Filler", "text": text}
    pack = {"extends": "starter", "name": "Large", "weapons": {f"w{n}": entry for n in range(350)}}
    pack["profiles"] = {f"p{n}": entry | {"profile": profile} for n in range(350)}
    document = json.dumps(pack).encode()

    async def ask() -> None:
        id = (await answer(http.post("/packs", content=document)))["id"]
        game = await answer(
            http.post("/games", json={"pack": id, "position": COSTLY["charges"]().game["position"]})
        )
        for _ in range(10):
            await answer(http.post(f"/games/{game['id']}/forks"))

    return ask


async def _nothing(http: httpx.AsyncClient) -> Request:
    return partial(asyncio.sleep, 1)


HOGS: dict[str, Hog] = {
    "nothing": _nothing,
    **{name: partial(_opening, name) for name in _OPENINGS},
    "charges": partial(_options, "charges", "?areas=false", None),
    "largest": partial(_options, "largest", "", None),
    "largest-and-leave": partial(_options, "largest", "", 0.3),
    "pits": partial(_options, "pits", "", None),
    "long-log": _long_log,
    "large-pack": _large_pack,
    "bots-on-largest": _bots_on_largest,
    "clocks": _clocks,
    "bot-games": _bot_games,
}
