"""Prometheus metrics. With several workers, each writes its own files and any one of them adds them up."""

import os
from functools import cache
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

from escarmouche_domain.engine.commits import Commit

MEDIA_TYPE = "text/plain; version=0.0.4"

_REGISTRY = CollectorRegistry()
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(f"escarmouche_{name}", meaning, labels, registry=_REGISTRY)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(f"escarmouche_{name}", meaning, multiprocess_mode="livesum", registry=_REGISTRY)


REQUESTS = _counter("http_requests", "HTTP requests answered.", "method", "route", "status")
DURATIONS = Histogram(
    "escarmouche_http_request_seconds",
    "Time to answer an HTTP request.",
    ("method", "route"),
    buckets=_SECONDS,
    registry=_REGISTRY,
)
COMMANDS = _counter("commands", "Commands appended, by who sent them.", "role")
EVENTS = _counter("events", "Events appended.")
SOCKET_ERRORS = _counter("socket_errors", "Error frames sent, by their HTTP status.", "status")
SOCKETS = _gauge("sockets", "Open WebSockets.")
CACHED_GAMES = _gauge("cached_games", "Games whose state a worker holds in memory.")


_commands_of = cache(COMMANDS.labels)


def count_commit(commit: Commit) -> None:
    _commands_of(commit.sender.role).inc()
    EVENTS.inc(len(commit.events))


def exposition() -> bytes:
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if not folder:
        return generate_latest(_REGISTRY)
    _forget_dead_workers(Path(folder))
    everyone = CollectorRegistry()
    multiprocess.MultiProcessCollector(everyone, folder)  # type: ignore[no-untyped-call]
    return generate_latest(everyone)


def _forget_dead_workers(folder: Path) -> None:
    """Their counters stay, since totals never fall; their gauges must go."""
    for file in folder.glob("gauge_livesum_*.db"):
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except ProcessLookupError:
            file.unlink(missing_ok=True)
