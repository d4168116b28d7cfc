"""One client's conversation on the socket: who it is, what it watches, and its commands, one at a time."""

import asyncio
import logging
import re
from collections.abc import Coroutine
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any, cast

import msgspec
from websockets.http11 import Request

from escarmouche_api.socket.outbox import Flusher, Outbox
from escarmouche_api.socket.wire import Wire
from escarmouche_api.telemetry import metrics
from escarmouche_api.telemetry.logs import REQUEST_ID, request_id
from escarmouche_api.validation.decoding import decode_query, decode_with, parse_json
from escarmouche_api.validation.group_queries import GroupLiveQuery
from escarmouche_api.validation.problems import MEDIA_TYPE, preferred_language, problem_of
from escarmouche_api.validation.queries import LiveQuery
from escarmouche_api.validation.request_errors import (
    AuthenticateFirst,
    AuthenticationLate,
    ForeignOrigin,
    Invalid,
    NoSuchRoute,
    ViewerFixed,
)
from escarmouche_api.worker import STATE_KEY, Worker
from escarmouche_domain.values import Language
from escarmouche_messages.frames import (
    Authenticate,
    ClientFrame,
    CommandFrame,
    ErrorFrame,
    RequestId,
    ResultFrame,
)
from escarmouche_messages.groups import GroupClientFrame
from escarmouche_messages.requests import Envelope
from escarmouche_service.auth.tokens import alias
from escarmouche_service.commands.handler import submission_of
from escarmouche_service.jobs.callers import CALLER, Requester
from escarmouche_service.live.broadcast import Watch
from escarmouche_service.live.notice_feed import NoticeWatch

AUTHENTICATION_SECONDS = 10
_BACKLOG = 16
_PATH = re.compile(r"/v1/(games|groups)/([^/]+)/live/?")
_FRAME: msgspec.json.Decoder[ClientFrame] = msgspec.json.Decoder(ClientFrame)
_GROUP_FRAME: msgspec.json.Decoder[ClientFrame] = msgspec.json.Decoder(GroupClientFrame)
_FLUSHER_KEY = "escarmouche.flusher"

_encode = msgspec.json.Encoder().encode
log = logging.getLogger("escarmouche.socket")


class Session(Wire):
    __slots__ = (
        "_busy",
        "_client",
        "_counted",
        "_deadline",
        "_flusher",
        "_id",
        "_inbox",
        "_language",
        "_left",
        "_next_message",
        "_of_group",
        "_outbox",
        "_plays",
        "_query",
        "_stopping",
        "_subject",
        "_token",
        "_watch",
        "_worker",
    )

    def __init__(self, config: object, server_state: Any, app_state: dict[str, Any]) -> None:
        super().__init__(server_state)
        self._worker: Worker = app_state[STATE_KEY]
        self._flusher: Flusher = app_state.setdefault(_FLUSHER_KEY, Flusher())
        self._subject = self._client = self._id = ""
        self._language: Language = "en"
        self._of_group = False
        self._query: LiveQuery | GroupLiveQuery = LiveQuery()
        self._token: str | None = None
        self._watch: Watch | NoticeWatch | None = None
        self._inbox: list[bytes] = []
        self._busy = self._counted = self._plays = self._stopping = False
        self._outbox: Outbox | None = None
        self._next_message: asyncio.Future[None] | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._left: asyncio.Future[None] = asyncio.Future()

    def requested(self, request: Request) -> None:
        """Even a doomed socket is accepted: a browser can read an error frame, but not a failed handshake."""

        def header(name: str) -> str:
            return ",".join(request.headers.get_all(name))

        path, _, query = request.path.partition("?")
        peer = self.transport.get_extra_info("peername") or ("",)
        self._client = self._worker.addresses.client(peer[0], header("x-forwarded-for"))
        self._language = preferred_language(header("accept-language")[:200])
        self._id = request_id(header("x-request-id"))
        if not (match := _PATH.fullmatch(path)):
            self.reject(
                404, MEDIA_TYPE, _encode(problem_of(NoSuchRoute(), self._language, self._id)).decode()
            )
            return
        self._of_group, self._subject = match[1] == "groups", match[2]
        self.accept(request, self._id)
        if self.open:
            self._start(self._begin(query, self._worker.origins.allow(header("origin"), header("host"))))

    def received(self, message: bytes) -> None:
        self._inbox.append(message)
        if self._next_message:
            self._busy = True
            self._rouse()
        elif not self._busy:
            self._start(self._answer_all())
        elif len(self._inbox) >= _BACKLOG:
            self.hold(True)

    def close(self, error: Exception) -> None:
        """Say why, then close with 4000 plus the HTTP status."""
        if self.open:
            frame = self._refuse(error, None)
            self._log("socket refused", status=frame.status, code=frame.code)
            self.hang_up(4000 + frame.status, frame.code)

    def hang_up(self, code: int, reason: str) -> None:
        if self._outbox:
            self._outbox.flush()
        super().hang_up(code, reason)

    def ended(self) -> None:
        self._left.set_result(None)
        self._inbox.clear()
        self._rouse()
        if self._deadline:
            self._deadline.cancel()
        if self._watch:
            self._watch.stop()
        if self._counted and self._worker.quotas:
            self._worker.quotas.sockets.release(self._client)
        self._log("socket closed")

    def shutdown(self) -> None:
        """A command under way is answered first."""
        self._stopping = True
        if not (self._busy and self._watch):
            super().shutdown()

    def _rouse(self) -> None:
        waiting, self._next_message = self._next_message, None
        if waiting and not waiting.done():
            waiting.set_result(None)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._busy = True
        context = copy_context()
        context.run(CALLER.set, Requester(self._client, left=self._left))
        task = asyncio.create_task(work, context=context)
        self.server_state.tasks.add(task)
        task.add_done_callback(self.server_state.tasks.discard)

    async def _begin(self, query: str, origin_allowed: bool) -> None:
        REQUEST_ID.set(self._id)
        self._log("socket opened")
        try:
            if not origin_allowed:
                raise ForeignOrigin
            if self._of_group:
                self._query = decode_query(query, GroupLiveQuery)
            else:
                self._query = decode_query(query, LiveQuery)
                self._language = self._query.narrate or self._language
            if (quotas := self._worker.quotas) and self.open:
                quotas.requests.spend(self._client)
                self._counted = True
                await quotas.sockets.admit(self._client)
            if not self._query.auth:
                await self._follow()
            elif self.open:
                late = AuthenticationLate(AUTHENTICATION_SECONDS)
                self._deadline = asyncio.get_running_loop().call_later(
                    AUTHENTICATION_SECONDS, self.close, late
                )
        except Exception as error:
            self.close(error)
        await self._answer_all()

    async def _follow(self) -> None:
        query, service = self._query, self._worker.service
        if isinstance(query, GroupLiveQuery):
            self._watch = await service.notice_feed.watch(self._subject, self._token, self, query.after)
        else:
            self._outbox = Outbox(self, self.close, self._flusher) if self._token else None
            self._watch = await service.feed.watch(
                self._subject,
                self._token,
                self._outbox or self,
                after=query.after,
                commit=query.commit,
                narrate=query.narrate,
                standings=bool(query.standings),
            )
        if not self.open:
            self._watch.stop()

    async def _answer_all(self) -> None:
        REQUEST_ID.set(self._id)
        loop = asyncio.get_running_loop()
        while True:
            while self._inbox and not self._stopping:
                message = self._inbox.pop(0)
                await (self._answer(message) if self._watch else self._authenticate(message))
                if self._inbox:
                    # A frame that is refused at once never waits, so a flood of them would keep the loop.
                    await asyncio.sleep(0)
            self._busy = False
            self.hold(False)
            if self._stopping:
                super().shutdown()
            if not (self._plays and self.open):
                return
            # A player keeps its task between commands. A spectator must cost none.
            self._next_message = loop.create_future()
            await self._next_message

    async def _authenticate(self, message: bytes) -> None:
        if self._deadline:
            self._deadline.cancel()
        try:
            frame = decode_with(_FRAME, message)
            if not isinstance(frame, Authenticate):
                raise AuthenticateFirst
            self._token = frame.token
            await self._follow()
        except Exception as error:
            self.close(error)

    async def _answer(self, message: bytes) -> None:
        assert self._watch
        try:
            if quotas := self._worker.quotas:
                quotas.requests.spend(self._client)
            frame = decode_with(_GROUP_FRAME if self._of_group else _FRAME, message)
            if isinstance(frame, CommandFrame):
                await self._play(frame)
            elif isinstance(frame, Authenticate):
                raise ViewerFixed
            else:
                self._watch.heartbeat()
        except Exception as error:
            self._refuse(error, _request_id_in(message))

    async def _play(self, frame: CommandFrame) -> None:
        envelope = Envelope(
            command=frame.command,
            decision=frame.decision,
            expected_seq=frame.expected_seq,
            idempotency_key=frame.idempotency_key,
            dice=frame.dice,
            cards=frame.cards,
            roll_rest=frame.roll_rest,
        )
        propose = partial(submission_of, self._subject, self._token, envelope)
        sent, commit, _ = await self._worker.service.handler.submit(self._subject, propose)
        self._reply(ResultFrame(frame.request_id, commit.seq, commit.id, sent.token))
        self._plays = True

    def _reply(self, frame: ResultFrame | ErrorFrame) -> None:
        (self._outbox or self).send((_encode(frame),))

    def _refuse(self, error: Exception, request: RequestId | None) -> ErrorFrame:
        problem = problem_of(error, self._language, self._id)
        frame = ErrorFrame(
            request_id=request,
            status=problem.status,
            code=problem.code,
            detail=problem.detail,
            rule=problem.rule,
            errors=problem.errors,
            retry_after=problem.retry_after,
            needed=problem.needed,
            events=problem.events,
            narration=problem.narration,
        )
        metrics.SOCKET_ERRORS.labels(problem.status).inc()
        self._reply(frame)
        return frame

    def _log(self, message: str, **facts: object) -> None:
        if log.isEnabledFor(logging.INFO):
            facts["group" if self._of_group else "game"] = alias(self._subject)
            log.info(message, extra={"request_id": self._id, "client": self._client, **facts})


def _request_id_in(message: bytes) -> RequestId | None:
    """Even a command that breaks the schema is answered under its own id, if it has a usable one."""
    with suppress(Invalid, msgspec.ValidationError):
        if isinstance(frame := parse_json(message), dict):
            return cast(RequestId, msgspec.convert(frame.get("request_id"), RequestId))
    return None
