"""Playing a batch of games on several processes."""

import gc
import multiprocessing
import signal
import traceback
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice, starmap
from pathlib import Path
from typing import Any

from msgspec import Struct

from escarmouche_domain.bots.playout import BatchSpec, Outcome, draw_setup, play_out
from escarmouche_domain.refusals import Refusal


class Failure(Struct, frozen=True):
    seed: int
    error: str


def attempt(batch: BatchSpec, seed: int) -> Outcome | Failure:
    """One game that fails must not cost the batch its other results."""
    try:
        return play_out(batch, draw_setup(batch, seed))
    except Refusal as refusal:
        return Failure(seed, str(refusal))
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return Failure(seed, f"{type(error).__name__}: {error} ({Path(frame.filename).name}:{frame.lineno})")


def results(
    batches: Sequence[BatchSpec], seeds: range, jobs: int
) -> Generator[tuple[int, Outcome | Failure], None, None]:
    """Each game with the index of its batch, as they end. Closing it waits only for the games in hand."""
    waiting = ((index, batch, seed) for seed in seeds for index, batch in enumerate(batches))
    jobs = min(jobs, len(seeds) * len(batches))
    if jobs == 1:
        yield from starmap(_numbered, waiting)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        # The workers start here and stay deaf to Ctrl-C, which a terminal sends to them all.
        with handling(signal.SIGINT, signal.SIG_IGN):
            running = {pool.submit(_numbered, *game) for game in islice(waiting, jobs)}
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running |= {pool.submit(_numbered, *game) for game in islice(waiting, len(done))}
            yield from (game.result() for game in done)
    finally:
        with handling(signal.SIGINT, signal.SIG_IGN):
            pool.shutdown(cancel_futures=True)


def _numbered(index: int, batch: BatchSpec, seed: int) -> tuple[int, Outcome | Failure]:
    # States hold no cycles, so frequent collections would only walk them again and again.
    gc.set_threshold(20_000, 20, 100)
    return index, attempt(batch, seed)


@contextmanager
def handling(number: signal.Signals, handler: Any) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)
