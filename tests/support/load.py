"""Many games played and watched through the public API while something goes wrong, then audited.

Players send a request again, with the same key, until it is answered. Spectators reconnect with their cursor.
"""

import asyncio
import itertools
import json
import secrets
from collections import Counter

import httpx
import websockets

from tests.support.servers import PATIENCE
from tests.support.workers import DUEL, Watcher, soon


def next_command(view):
    """Seat and command. The archers shoot until a hostile comes between them; all else takes the default."""
    decision = view["pending"][0]
    alone = not view["hostiles"] and all(fighter["health"] for fighter in view["fighters"].values())
    if decision["kind"] == "order" and view["activation"]["may_act"] and alone:
        return decision["seat"], {"type": "fire", "target": "b" if decision["fighter"] == "a" else "a"}
    return decision["seat"], decision["default"]


class Game:
    def __init__(self, created):
        self.path = f"/v1/games/{created['id']}"
        self.tokens = created["seat_tokens"]
        self.acknowledged = []
        self.spectator = Watcher()


class Load:
    def __init__(self, *urls, games=3):
        self._urls, self._games_at_once = itertools.cycle(urls), games
        self._http = httpx.AsyncClient(timeout=PATIENCE, trust_env=False)
        self._players, self._spectators = [], []
        self._stopping = False
        self._answers = [0] * games
        self.games = []
        self.setbacks = Counter()

    async def __aenter__(self):
        self._players = [asyncio.create_task(self._play(table)) for table in range(self._games_at_once)]
        await self.progress()
        return self

    async def __aexit__(self, failure, *_):
        try:
            if failure is None:
                await self.progress()
                self._stopping = True
                await asyncio.gather(*self._players)
                for game in self.games:
                    await self._audit(game)
        finally:
            for task in self._players + self._spectators:
                task.cancel()
            await asyncio.gather(*self._players, *self._spectators, return_exceptions=True)
            await self._http.aclose()

    async def progress(self, commands=3):
        """Returns once every table has had that many more commands acknowledged."""
        goals = [count + commands for count in self._answers]
        await self.until(lambda: all(n >= goal for n, goal in zip(self._answers, goals, strict=True)))

    async def until(self, condition):
        def holds():
            for task in self._players + self._spectators:
                if task.done():
                    task.result()
            return condition()

        await soon(holds, "the load")

    async def once(self, path):
        return await self._http.get(next(self._urls) + path)

    async def request(self, method, path, **options):
        while True:
            try:
                response = await self._http.request(method, next(self._urls) + path, **options)
            except httpx.TransportError:
                self.setbacks["connection"] += 1
            else:
                if response.status_code != 503:
                    assert response.is_success, response.text
                    return response.json()
                assert response.headers["retry-after"]
                self.setbacks[response.json()["code"]] += 1
            await asyncio.sleep(0.1)

    async def _play(self, table):
        while not self._stopping:
            key = {"Idempotency-Key": secrets.token_hex(16)}
            game = Game(await self.request("POST", "/v1/games", json=DUEL | {"seed": table}, headers=key))
            self.games.append(game)
            self._spectators.append(asyncio.create_task(self._watch(game)))
            while not self._stopping and (view := await self.request("GET", game.path))["pending"]:
                # The standing order is always legal, so nothing but its key keeps it from landing twice.
                aside = 0, {"type": "set_standing_order", "decline_reactions": False}
                for seat, command in (aside, next_command(view)):
                    answer = await self.request(
                        "POST",
                        f"{game.path}/commands",
                        json={"command": command, "idempotency_key": secrets.token_hex(8)},
                        headers={"Authorization": f"Bearer {game.tokens[seat]}"},
                    )
                    game.acknowledged += answer["events"]
                    self._answers[table] += 1

    async def _watch(self, game):
        cursor = "after=0"
        while True:
            url = f"{next(self._urls).replace('http', 'ws')}{game.path}/live?{cursor}"
            try:
                async with websockets.connect(url, proxy=None, open_timeout=PATIENCE) as socket:
                    async for text in socket:
                        frame = json.loads(text)
                        if frame["type"] == "error":
                            assert frame["status"] == 503, frame
                        else:
                            game.spectator.read(text)
                            cursor = f"after={frame['seq']}&commit={frame['commit']}"
            except (OSError, websockets.WebSocketException):
                pass
            self.setbacks["socket"] += 1
            await asyncio.sleep(0.1)

    async def _audit(self, game):
        """The log is exactly what was acknowledged, and the spectator saw exactly the log."""
        view = await self.request("GET", game.path)
        log = (await self.request("GET", f"{game.path}/events"))["events"]
        await self.until(lambda: game.spectator.frames and game.spectator.frames[-1]["seq"] >= view["seq"])
        opening = game.spectator.frames[0]["events"]

        assert log == opening + game.acknowledged
        assert [event["seq"] for event in log] == list(range(1, view["seq"] + 1))
        assert [event for frame in game.spectator.frames for event in frame["events"]] == log
        assert game.spectator.view == view
