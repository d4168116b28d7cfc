"""Logs as JSON lines. They hold no token, no body and no game id: a game appears as a digest of its id."""

import logging
import re
import secrets
import sys
from contextvars import ContextVar
from datetime import UTC, datetime

import msgspec

from escarmouche_service.auth.tokens import GAME_ID

REQUEST_ID: ContextVar[str | None] = ContextVar("request_id", default=None)

_GIVEN_ID = re.compile(r"[A-Za-z0-9_.-]{8,64}")
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message", "taskName"}
# A library's exception may quote a URL with a password, or a Redis key with a game's id.
_SECRET = re.compile(rf"(?<=://)[^/@\s]+(?=@)|esc_\w{{20,}}|(?<![a-z0-9]){GAME_ID.pattern}(?![a-z0-9])")


def request_id(given: str = "") -> str:
    """A proxy's or a client's own id is kept, so that one request can be followed through every log."""
    return given if _GIVEN_ID.fullmatch(given) and not _SECRET.search(given) else secrets.token_hex(8)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _SECRET.sub("[hidden]", record.getMessage()),
        }
        if current := REQUEST_ID.get():
            line["request_id"] = current
        line.update({name: value for name, value in vars(record).items() if name not in _STANDARD})
        if record.exc_info:
            line["exception"] = _SECRET.sub("[hidden]", self.formatException(record.exc_info))
        return msgspec.json.encode(line, enc_hook=repr).decode()


def log_as_json(level: str) -> None:
    """Send every logger of this process, uvicorn's and Python's warnings included, to standard error."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    # At `debug`, this one prints the frames themselves, tokens and all.
    logging.getLogger("websockets").setLevel(logging.WARNING)
