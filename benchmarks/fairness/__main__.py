"""One client plays against a bot while another does its worst, each time on a fresh service."""

import asyncio
import multiprocessing
import os
import random
import socket
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import ceil
from multiprocessing.synchronize import Event
from time import perf_counter, sleep

import click
import httpx

from benchmarks import builds
from benchmarks.contenders.escarmouche import durable_redis
from benchmarks.fairness.hogs import HOGS, answer, bearer, send
from benchmarks.processes import HOST
from escarmouche_service.embedded.tether import Tethered

Samples = dict[str, list[float]]

_PLAYER, _HOG = "192.0.2.1", "192.0.2.2"
"""Only ever named in X-Forwarded-For, which is how the service tells two clients on one machine apart."""
_POLL_SECONDS = 0.02


def _client(url: str, address: str) -> httpx.AsyncClient:
    headers = {"X-Forwarded-For": address}
    return httpx.AsyncClient(base_url=f"{url}/v1", headers=headers, timeout=300, trust_env=False)


@contextmanager
def _service(build: builds.Build) -> Iterator[str]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://{HOST}:{port}"
    flags = ["--port", str(port), "--no-rate-limit", "--trusted-proxy", HOST, "--log-level", "warning"]
    with durable_redis() as redis:
        command = [*build.python, "-m", "escarmouche_api", "serve", "--redis-url", redis, *flags]
        server = Tethered(command, stdout=subprocess.DEVNULL, env=os.environ | build.variables)
        try:
            while server.alive:
                with suppress(httpx.TransportError):
                    httpx.get(f"{url}/health/ready", trust_env=False)
                    break
                sleep(0.1)
            yield url
        finally:
            server.stop()


def _hog(name: str, url: str, address: str, connections: int, ready: Event) -> None:
    async def run() -> None:
        async with _client(url, address) as http:
            request = await HOGS[name](http)
            ready.set()

            async def repeat() -> None:
                while True:
                    await request()

            await asyncio.gather(*(repeat() for _ in range(connections)))

    asyncio.run(run())


async def _play(url: str, seconds: float) -> Samples:
    """Ordinary games against the tactician: ask for the options with their areas, and send one at random."""
    samples: Samples = defaultdict(list)
    rng, end = random.Random(1), perf_counter() + seconds
    async with _client(url, _PLAYER) as http:
        while perf_counter() < end:
            game = await answer(http.post("/games", json={"seed": rng.randrange(1 << 30)}))
            path, host = f"/games/{game['id']}", bearer(game["host_token"])
            token = (await answer(http.post(f"{path}/players", json={}, headers=host)))["token"]
            await answer(http.post(f"{path}/players", json={"bot": "tactician"}, headers=host))
            seq, since = 0, perf_counter()
            while perf_counter() < end and (view := await answer(http.get(path)))["pending"]:
                if seq and view["seq"] != seq:
                    samples["bot"].append(perf_counter() - since)
                    since = perf_counter()
                seq = view["seq"]
                if any(decision["seat"] == 1 for decision in view["pending"]):
                    await asyncio.sleep(_POLL_SECONDS)
                    continue
                began = perf_counter()
                options = await answer(http.get(f"{path}/options", headers=bearer(token)))
                listed = perf_counter()
                seq = (await send(http, game["id"], token, rng.choice(options["options"])["command"]))["seq"]
                since = perf_counter()
                samples["options"].append(listed - began)
                samples["command"].append(since - listed)
    return samples


def _measure(name: str, build: builds.Build, seconds: float, connections: int, address: str) -> Samples:
    context = multiprocessing.get_context("fork")
    with _service(build) as url:
        ready = context.Event()
        hog = context.Process(target=_hog, args=(name, url, address, connections, ready), daemon=True)
        hog.start()
        try:
            while hog.is_alive() and not ready.wait(0.1):
                pass
            sleep(3)  # The service starts its first helper a second after it starts itself.
            samples = asyncio.run(_play(url, seconds))
            if not hog.is_alive():
                raise click.ClickException(f"The hog {name} gave up, so these figures would mean nothing.")
        finally:
            hog.kill()
    return samples


def _ms(samples: list[float], share: float) -> str:
    return f"{1000 * sorted(samples)[ceil(share * len(samples)) - 1]:,.0f}" if samples else "none"


@click.command()
@click.option("--hog", "hogs", multiple=True, type=click.Choice(list(HOGS)), help="Repeatable.")
@click.option("--seconds", type=click.FloatRange(1), default=20, show_default=True, help="Of play, per hog.")
@click.option("--connections", type=click.IntRange(1, 64), default=8, show_default=True, help="The hog's.")
@click.option("--same-address", is_flag=True, help="The service cannot tell the two clients apart.")
@click.option("--compiled", is_flag=True, help="Measure the compiled build.")
def main(hogs: tuple[str, ...], seconds: float, connections: int, same_address: bool, compiled: bool) -> None:
    """Print, as Markdown, how long the player waited, in milliseconds."""
    build = builds.compiled() if compiled else builds.plain()
    click.echo("| the other client | turns | command, p50 | p99 | options, p50 | p99 | bot, p50 | worst |")
    click.echo("|---" * 8 + "|")
    for name in hogs or HOGS:
        samples = _measure(name, build, seconds, connections, _PLAYER if same_address else _HOG)
        cells = [_ms(samples[kind], share) for kind in ("command", "options") for share in (0.5, 0.99)]
        cells += [_ms(samples["bot"], share) for share in (0.5, 1)]
        click.echo(f"| `{name}` | {len(samples['command'])} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
