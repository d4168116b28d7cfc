"""The lines of a log that are not events, and its limits."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from escarmouche_domain.commands import Command
from escarmouche_domain.documents.wording import said, worded
from escarmouche_domain.engine.commits import Create, Fork, InternalCommand, Sender
from escarmouche_domain.text.narration import printable
from escarmouche_domain.values import Language, Seq

MEDIA_TYPE = "application/x-ndjson"
FORMAT_NAME = "escarmouche"

MAX_LOG_BYTES = 1 << 30
"""Only so that an endless input is not read for ever. A service sets its own bounds on what it imports."""


class LogHeader(Struct, frozen=True, tag_field="type", tag="log"):
    """The first line. Every later version keeps these fields, so that it can be told for what it is."""

    format: str
    version: Annotated[int, Meta(ge=1, le=1_000_000)]


class CommitLine(Struct, frozen=True, kw_only=True, tag_field="type", tag="commit"):
    """One command. Its events follow, a line each, up to the one numbered `seq`."""

    seq: Seq
    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}$(?!\n)")]
    time: Annotated[datetime, Meta(tz=True)]
    sender: Sender
    command: Command | Create | Fork | InternalCommand
    rules: Annotated[int, Meta(ge=1, le=1_000_000)]


class End(Struct, frozen=True, tag_field="type", tag="end"):
    """The last line, without which a file cut between two lines would pass for a shorter game."""

    seq: Seq


class LogError(Exception):
    """Why a file is no usable log. Lines count from 1, blank ones included."""

    def __init__(self, line: int, cause: str, too_large: bool = False) -> None:
        super().__init__(line, cause, too_large)
        self.line, self.cause, self.too_large = line, cause, too_large

    def reason(self, language: Language = "en") -> str:
        return printable(said(self.cause, language))

    def detail(self, language: Language = "en") -> str:
        return said(worded("line {}: {}", self.line, self.reason(language)), language)

    def __str__(self) -> str:
        return self.detail()
