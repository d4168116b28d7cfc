import json
import socket

import httpx
import pytest
import websockets

from escarmouche_service.auth.tokens import alias
from tests.support.servers import PATIENCE
from tests.support.workers import Watcher

pytestmark = pytest.mark.anyio


async def test_a_spectator_who_stops_reading_delays_nobody_is_closed_and_can_resume(service):
    async with httpx.AsyncClient(base_url=service.url, timeout=PATIENCE, trust_env=False) as http:

        async def post(path, token, body):
            answer = await http.post(path, json=body, headers={"Authorization": f"Bearer {token}"})
            return answer.raise_for_status().json()

        game = (await http.post("/v1/games", json={"seats": 4, "undo": "free", "seed": 1})).json()
        path = f"/v1/games/{game['id']}"
        live = f"{service.ws_url}{path}/live"
        tokens = [(await post(f"{path}/players", game["invite"], {}))["token"] for _ in range(4)]
        empty_table = (await http.get(path)).json()["seq"]
        while (view := (await http.get(path)).json())["status"] == "setup":
            decision = view["pending"][0]
            await post(f"{path}/commands", tokens[decision["seat"]], {"command": decision["default"]})

        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", service.port))
        stuck = await websockets.connect(live, sock=narrow, proxy=None, ping_interval=None)
        late = Watcher()
        late.read(await stuck.recv())
        stuck.transport.pause_reading()

        async with websockets.connect(live, proxy=None, ping_interval=None) as attentive:
            await attentive.recv()
            # Going back and forth across the deployment makes the largest updates there are. The players take
            # turns, since one alone would soon need the others' consent.
            while not any(
                alias(game["id"]) in line and "too_slow" in line for line in service.output.splitlines()
            ):
                for token, point in zip(tokens, [empty_table, view["seq"]] * 2, strict=True):
                    undo = {"command": {"type": "undo", "to_seq": point}}
                    played = await post(f"{path}/commands", token, undo)
                    while (frame := json.loads(await attentive.recv()))["type"] == "heartbeat":
                        pass
                    assert (frame["type"], frame["seq"]) == ("update", played["seq"])

        stuck.transport.resume_reading()
        with pytest.raises(websockets.ConnectionClosedError):
            async for text in stuck:
                if json.loads(text)["type"] != "error":
                    late.read(text)
        cursor = late.frames[-1]
        assert cursor["seq"] < played["seq"]
        async with websockets.connect(
            f"{live}?after={cursor['seq']}&commit={cursor['commit']}", proxy=None
        ) as again:
            while late.frames[-1]["seq"] < played["seq"]:
                late.read(await again.recv())

        assert late.seqs == list(range(view["seq"] + 1, played["seq"] + 1))
        assert late.view == (await http.get(path)).json()
