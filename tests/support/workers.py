"""Workers inside the test's own event loop, on a real Redis, and the words to play games on them."""

import asyncio
import json
import random

import jsonpatch
import msgspec

from escarmouche_domain import bots
from escarmouche_domain.lobby import NewGame, NewPlayer
from escarmouche_domain.views import view
from escarmouche_messages.requests import Envelope
from escarmouche_service.store.streams import Streams
from tests.support.servers import PATIENCE

ARCHER = {
    "name": "Archer", "kind": "infantry", "rank": 1, "move": 20, "combat": 5, "endurance": 4, "defence": 3,
    "will": 5, "health": 20, "weapons": [{"id": "bow", "range": 40, "burst": 2, "power": 4}],
}  # fmt: skip

DUEL = {
    "position": {
        "fighters": [
            {"id": "a", "seat": 0, "at": {"x": 10, "y": 45}, "profile": ARCHER},
            {"id": "b", "seat": 1, "at": {"x": 40, "y": 45}, "profile": ARCHER, "reaction": True},
        ]
    },
    "script": {"cards": ["seat:0", "seat:1"]},
}
"""Seat 0 activates first. If `a` fires at `b`, seat 1 is asked whether to return fire."""


def plain(value):
    return json.loads(msgspec.json.encode(value))


async def soon(condition, what="the condition"):
    """The first true value that `condition`, plain or async, returns."""
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while True:
        value = condition()
        if value := await value if asyncio.iscoroutine(value) else value:
            return value
        assert asyncio.get_running_loop().time() < deadline, f"Gave up waiting for {what}."
        await asyncio.sleep(0.02)


class Sitting:
    """A game and its tokens, reached through one worker. `on(other)` reaches it through another."""

    def __init__(self, worker, created, tokens):
        self.worker, self.created, self.tokens, self.id = worker, created, tokens, created.id

    def on(self, worker):
        return Sitting(worker, self.created, self.tokens)

    async def send(self, who, type, *, key=None, decision=None, expected_seq=None, **fields):
        """`who` is a seat, "host" or a token."""
        token = (
            self.created.host_token if who == "host" else who if isinstance(who, str) else self.tokens[who]
        )
        guards = {"idempotency_key": key, "decision": decision, "expected_seq": expected_seq}
        envelope = msgspec.convert({"command": {"type": type, **fields}, **guards}, Envelope)
        return await self.worker.handler.play(self.id, token, envelope)

    async def state(self):
        return (await self.worker.games.current(self.id)).state

    async def view(self, token=None, at=None):
        return plain((await self.worker.reader.look(self.id, token, at)).view)

    async def commits(self):
        return [commit async for commit in Streams(self.worker.link).commits(self.id)]

    async def finished(self):
        return (await self.state()).battle.status == "finished"

    async def step(self):
        """One command, as the random bot would choose it. None if the game is over."""
        state = await self.state()
        if not state.pending:
            return None
        seat = state.pending[0].seat
        command = bots.choose("random", view(state, seat), state.match.pack, random.Random(state.seq))
        return await self.worker.handler.play(self.id, self.tokens[seat], Envelope(command=command))

    async def play(self, commands=100_000):
        for _ in range(commands):
            if not await self.step():
                break

    async def watch(self, token=None, watcher=None, **cursor):
        watcher = watcher or Watcher()
        watcher.watch = await self.worker.feed.watch(self.id, token, watcher, **cursor)
        return watcher


async def open_game(worker, key=None, **request):
    created = await worker.lobby.create(msgspec.convert(request, NewGame), key=key)
    return Sitting(worker, created, list(created.seat_tokens or ()))


async def duel(worker, **request):
    return await open_game(worker, **DUEL | {"seed": 1} | request)


async def full_game(worker, players=(None, None), **request):
    """From the lobby on. A player is None, for the test to play, or a bot's name."""
    game = await open_game(worker, seats=len(players), **{"seed": 1} | request)
    for bot in players:
        joined = await worker.lobby.join(game.id, game.created.host_token, NewPlayer(bot=bot))
        game.tokens.append(joined.token)
    return game


class Watcher:
    """The far end of a feed: it keeps the frames, and the view that they add up to."""

    def __init__(self, view=None):
        self.frames, self.view, self.error = [], view, None

    def send(self, frames):
        for frame in frames:
            self.read(frame)
        return 0

    def read(self, frame):
        frame = json.loads(frame)
        if frame["type"] != "heartbeat":
            self.frames.append(frame)
        if frame["type"] == "snapshot":
            self.view = plain(frame["view"])
        elif frame["type"] == "update":
            self.view = jsonpatch.apply_patch(self.view or {}, plain(frame["patch"]), in_place=True)

    async def drain(self):
        pass

    def close(self, error):
        self.error = error

    @property
    def types(self):
        return [frame["type"] for frame in self.frames]

    @property
    def seqs(self):
        return [event["seq"] for frame in self.frames for event in frame.get("events", ())]

    async def reaches(self, seq):
        await soon(lambda: self.frames and self.frames[-1]["seq"] == seq, f"event {seq} on the feed")
