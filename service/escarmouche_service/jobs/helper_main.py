"""Inside a helper process: it reads jobs from standard input, and answers each on standard output."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, BinaryIO

from escarmouche_domain.work.meter import watched
from escarmouche_service.jobs.transfer import HEADER_BYTES, RaisedError, Stopped, framed, length_of

_LOOK_EVERY = 20_000


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not be taken for an answer.
    jobs: SimpleQueue[tuple[bytes, threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, jobs), daemon=True).start()
    answer = b""
    while True:
        try:
            answers.writelines(framed(answer))
            answers.flush()
        except OSError:
            os._exit(0)
        answer = _perform(*jobs.get())


def _listen(source: BinaryIO, jobs: SimpleQueue[tuple[bytes, threading.Event]]) -> None:
    """An empty message drops the job in hand. The end of the input means that the service has gone."""
    dropped = threading.Event()
    while header := source.read(HEADER_BYTES):
        if job := source.read(length_of(header)):
            dropped = threading.Event()
            jobs.put((job, dropped))
        else:
            dropped.set()
    os._exit(0)


def _perform(job: bytes, dropped: threading.Event) -> bytes:
    try:
        work, args, allowance = pickle.loads(job)
        return pickle.dumps(_watched(partial(work, *args), allowance, dropped), pickle.HIGHEST_PROTOCOL)
    except Stopped:
        return pickle.dumps(RaisedError.of(Stopped(), ""))
    except Exception as error:
        return pickle.dumps(RaisedError.of(error, traceback.format_exc()))


def _watched(work: Callable[[], Any], allowance: int | None, dropped: threading.Event) -> Any:
    spent = 0

    def look() -> None:
        nonlocal spent
        spent += _LOOK_EVERY
        if dropped.is_set() or (allowance is not None and spent >= allowance):
            raise Stopped

    return watched(work, _LOOK_EVERY, look)
