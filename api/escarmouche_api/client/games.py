"""The routes, as methods. A request may be given as the domain's type or as plain JSON."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, Literal, Self, TypeVar
from urllib.parse import quote

import msgspec

from escarmouche_api.client.channel import Channel, extras
from escarmouche_api.client.feed import AnyCommand, Feed, by_hand, envelope
from escarmouche_api.client.groups import Group
from escarmouche_api.client.link import Link, Query
from escarmouche_api.client.tolerance import understand
from escarmouche_domain.advice.layouts import LayoutReport
from escarmouche_domain.advice.shapes import Options, Preview, Supposition, Timeline
from escarmouche_domain.analysis.shapes import Hints, Review, Standings
from escarmouche_domain.events import Event
from escarmouche_domain.lobby import Layout, NewFork, NewGame, NewPlayer
from escarmouche_domain.packs.schema import Pack, ReadyBand
from escarmouche_domain.profiles import Band
from escarmouche_domain.state.battle import Status
from escarmouche_domain.text.rulebook import Rulebook
from escarmouche_domain.values import Language
from escarmouche_domain.views import View
from escarmouche_messages.answers import (
    Created,
    EventPage,
    Health,
    Imported,
    Joined,
    Listing,
    Played,
    UpdatePage,
)
from escarmouche_messages.content import BandList, BandReport, NamedPack, PackEntry, PackList
from escarmouche_messages.frames import UpdateFrame
from escarmouche_messages.groups import CreatedGroup, NewGroup

T = TypeVar("T")
Json = Mapping[str, Any]

_POLL_SECONDS = 0.5


def _read(answer: bytes, kind: type[T]) -> T:
    return understand(msgspec.json.decode(answer), kind)


class Client:
    """One service. A passing failure is retried for `patience` seconds; refusals are in `language`."""

    def __init__(
        self, url: str, *, patience: float = 30, language: Language = "en", operator_key: str | None = None
    ) -> None:
        self._link = Link(url, patience, language, operator_key)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._link.close()

    def game(self, id: str, token: str | None = None) -> "Game":
        return Game(self._link, id, token)

    async def create(self, game: NewGame | Json | None = None) -> Created:
        return _read(await self._link.request("/v1/games", None, game or {}), Created)

    def group(self, id: str, token: str) -> Group:
        return Group(self._link, id, token)

    async def create_group(self, group: NewGroup | Json | None = None) -> CreatedGroup:
        return _read(await self._link.request("/v1/groups", None, group or {}), CreatedGroup)

    async def check_layout(self, layout: Layout | Json, *, pack: str | None = None) -> LayoutReport:
        return _read(
            await self._link.request("/v1/layouts/check", None, layout, {"pack": pack}), LayoutReport
        )

    async def import_log(self, log: bytes) -> Imported:
        return _read(await self._link.request("/v1/imports", None, log), Imported)

    async def games(self, *, status: Status | None = None, cursor: str | None = None) -> Listing:
        query = {"status": status, "cursor": cursor}
        return _read(await self._link.request("/v1/games", None, query=query), Listing)

    async def join(self, id: str, invite: str, player: NewPlayer | Json | None = None) -> "Game":
        """The game as the new player sees it. `invite` may be the host's token, which can seat a bot."""
        answer = await self._link.request(f"{_path(id)}/players", invite, player or {})
        return self.game(id, _read(answer, Joined).token or invite)

    async def packs(self) -> PackList:
        return _read(await self._link.request("/v1/packs", None), PackList)

    async def pack(self, id: str = "starter") -> Pack:
        return _read(await self._link.request(f"/v1/packs/{quote(id, safe='')}", None), NamedPack).pack

    async def upload_pack(self, pack: bytes | Pack | Json) -> PackEntry:
        """Bytes are a TOML or JSON file."""
        return _read(await self._link.request("/v1/packs", None, pack), PackEntry)

    async def pack_schema(self) -> dict[str, Any]:
        return _read(await self._link.request("/v1/schemas/pack.json", None), dict[str, Any])

    async def rules(self, *, pack: str | None = None, narrate: Language | None = None) -> Rulebook:
        query = {"pack": pack, "narrate": narrate}
        return _read(await self._link.request("/v1/rules", None, query=query), Rulebook)

    async def bands(self, *, pack: str | None = None) -> dict[str, ReadyBand]:
        return _read(await self._link.request("/v1/bands", None, query={"pack": pack}), BandList).bands

    async def check_band(
        self, band: bytes | Band | Json, *, pack: str | None = None, own_numbers: bool = True
    ) -> BandReport:
        """Bytes are a spreadsheet, CSV or JSON file."""
        query: Query = {"pack": pack, "own_numbers": own_numbers}
        return _read(await self._link.request("/v1/bands/check", None, band, query), BandReport)

    async def band_template(self, *, pack: str | None = None) -> bytes:
        """A CSV file to fill in."""
        return await self._link.request("/v1/bands/template", None, query={"pack": pack})

    async def health(self, probe: Literal["ready", "live"] = "ready") -> Health:
        """Like any request, it waits for a service that is not ready, for as long as `patience` allows."""
        return _read(await self._link.request(f"/health/{probe}", None), Health)

    async def metrics(self) -> str:
        return (await self._link.request("/metrics", None)).decode()

    async def contract(self, name: Literal["openapi", "asyncapi"] = "openapi") -> dict[str, Any]:
        return _read(await self._link.request(f"/{name}.json", None), dict[str, Any])


def _path(id: str) -> str:
    return f"/v1/games/{quote(id, safe='')}"


class Game:
    """One game, as the holder of `token` may see and play it. Get one from a `Client`."""

    def __init__(self, link: Link, id: str, token: str | None) -> None:
        self._link, self.id, self.token = link, id, token

    async def view(self, *, at: int | None = None) -> View:
        return _read(await self._request("", query={"at": at}), View)

    async def pack(self) -> Pack:
        return _read(await self._request("/pack"), NamedPack).pack

    async def timeline(self) -> Timeline:
        return _read(await self._request("/timeline"), Timeline)

    async def events(self, *, after: int = 0) -> list[Event]:
        events: list[Event] = []
        while True:
            page = _read(await self._request("/events", query={"after": after}), EventPage)
            events += page.events
            if not page.events or (after := page.events[-1].seq) >= page.seq:
                return events

    async def updates(
        self, *, after: int = 0, narrate: Language | None = None, standings: bool = False
    ) -> list[UpdateFrame]:
        """What a feed would have sent, patches included, for a program that polls."""
        updates: list[UpdateFrame] = []
        while True:
            page = _read(
                await self._request("/updates", query={"after": after} | extras(narrate, standings)),
                UpdatePage,
            )
            updates += page.updates
            if not page.updates or (after := page.updates[-1].seq) >= page.seq:
                return updates

    async def options(
        self,
        *,
        decision: int | None = None,
        areas: bool = True,
        at: int | None = None,
        narrate: Language | None = None,
        suppose: str | None = None,
    ) -> Options:
        """Without `areas`, the polygons to draw are left out, which is much quicker.

        `narrate` adds labels and what is unavailable. `suppose` is any fighter, taken to be newly activated.
        """
        query: Query = {
            "decision": decision,
            "areas": areas,
            "at": at,
            "narrate": narrate,
            "suppose": suppose,
        }
        return _read(await self._request("/options", query=query), Options)

    async def preview(
        self, command: AnyCommand, *, suppose: Supposition | Json | None = None, at: int | None = None
    ) -> Preview:
        """With `suppose`, an order is judged as that fighter's, and needs no seat."""
        body = {"command": command} if suppose is None else {"command": command, "suppose": suppose}
        return _read(await self._request("/previews", body, {"at": at}), Preview)

    async def standings(self, *, at: int | None = None, narrate: Language | None = None) -> Standings:
        return _read(await self._request("/standings", query={"at": at, "narrate": narrate}), Standings)

    async def hints(self, *, at: int | None = None, narrate: Language | None = None) -> Hints:
        return _read(await self._request("/hints", query={"at": at, "narrate": narrate}), Hints)

    async def review(
        self, *, narrate: Language | None = None, on_progress: Callable[[float], object] | None = None
    ) -> Review:
        """Waits until the service has worked it out. `on_progress` hears how far it is, from 0 to 1."""
        while True:
            answer = msgspec.json.decode(await self._request("/review", query={"narrate": narrate}))
            if "points" in answer:
                return understand(answer, Review)
            if on_progress:
                on_progress(answer["progress"])
            await asyncio.sleep(_POLL_SECONDS)

    async def send(
        self,
        command: AnyCommand,
        *,
        decision: int | None = None,
        expected_seq: int | None = None,
        dice: Sequence[int] = (),
        cards: Sequence[str] = (),
        roll_rest: bool = False,
    ) -> Played:
        """Applied at most once, however often it has to be sent. `dice` and `cards` are a real table's."""
        body = envelope(command, decision, expected_seq) | by_hand(dice, cards, roll_rest)
        return _read(await self._request("/commands", body), Played)

    async def fork(self, fork: NewFork | Json | None = None) -> Created:
        return _read(await self._request("/forks", fork or {}), Created)

    async def delete(self) -> None:
        """For the host of a lobby, a sandbox, a fork, an import, or a game with no second person in it."""
        await self._link.request(_path(self.id), self.token, method="DELETE")

    async def svg(self, *, at: int | None = None, text: bool = True) -> str:
        """The table as a picture, in the client's language."""
        return (await self._request("/table.svg", query={"at": at, "text": text})).decode()

    async def png(self, *, at: int | None = None, width: int | None = None, text: bool = True) -> bytes:
        return await self._request("/table.png", query={"at": at, "width": width, "text": text})

    async def log(self) -> bytes:
        return await self._request("/log")

    @asynccontextmanager
    async def feed(
        self,
        *,
        after: int | None = None,
        narrate: Language | None = None,
        standings: bool = False,
        patience: float | None = None,
        on_connection: Callable[[bool], None] | None = None,
    ) -> AsyncIterator[Feed]:
        """From a snapshot, or from the event `after`. `on_connection` hears of each loss and recovery."""
        patience = self._link.patience if patience is None else patience
        document = msgspec.json.decode(await self._request("", query={"at": after})) if after else {}
        path = f"{_path(self.id)}/live"
        channel = Channel(self._link, path, self.token, after, narrate, patience, on_connection, standings)
        try:
            yield Feed(channel, document, patience, narrated=narrate is not None)
        finally:
            await channel.close()

    async def _request(self, route: str, body: object = None, query: Query | None = None) -> bytes:
        return await self._link.request(_path(self.id) + route, self.token, body, query)
