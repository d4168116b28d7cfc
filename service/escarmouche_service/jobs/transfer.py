"""What passes between the service and a helper process: pickles, each after its length."""

import io
import pickle
from functools import lru_cache
from typing import Any, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state import State
from escarmouche_domain.state.history import History

HEADER_BYTES = 8


class Stopped(BaseException):
    """The work outgrew the place where it ran, or was dropped. Not an `Exception`, which work may catch."""


class RaisedError(NamedTuple):
    """An exception in parts. Pickle would call its constructor with `args`, which it may not take."""

    kind: type[BaseException]
    args: tuple[Any, ...]
    fields: dict[str, Any]
    traceback: str

    @classmethod
    def of(cls, error: BaseException, traceback: str) -> Self:
        return cls(type(error), error.args, vars(error), traceback)

    def rebuilt(self) -> BaseException:
        error = self.kind.__new__(self.kind)
        error.args = self.args
        vars(error).update(self.fields)
        error.__cause__ = RuntimeError(f"In a helper process:\n{self.traceback}")
        return error


def abridged(state: State, seq: int | None = None) -> State:
    """With only the latest checkpoint and the one at `seq`: the whole history would be slow to send."""
    latest = state.history.latest
    earlier = None if seq in (None, latest.seq) else state.history.at(seq or 0)
    return replace(state, history=History(tail=(earlier, latest) if earlier else (latest,)))


def framed(message: bytes) -> tuple[bytes, bytes]:
    return len(message).to_bytes(HEADER_BYTES), message


def length_of(header: bytes) -> int:
    return int.from_bytes(header)


def pickled(job: object) -> bytes:
    """Packs and tables come with job after job, so a helper decodes each once, and keeps what it compiled."""
    file = io.BytesIO()
    pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {
        Pack: lambda pack: (_pack, (msgspec.msgpack.encode(pack),)),
        Battlefield: lambda table: (_battlefield, (msgspec.msgpack.encode(table),)),
    }
    pickler.dump(job)
    return file.getvalue()


@lru_cache(maxsize=16)
def _pack(encoded: bytes) -> Pack:
    return msgspec.msgpack.decode(encoded, type=Pack)


@lru_cache(maxsize=256)
def _battlefield(encoded: bytes) -> Battlefield:
    return msgspec.msgpack.decode(encoded, type=Battlefield)
