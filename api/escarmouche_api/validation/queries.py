"""The query strings of the routes and the socket. The contract describes them from these types."""

from typing import Annotated, Literal

from msgspec import Meta

from escarmouche_api.validation.sizes import MAX_EVENTS_PER_PAGE, MAX_GAMES_PER_PAGE, MAX_UPDATES_PER_PAGE
from escarmouche_domain.state.battle import Status
from escarmouche_domain.values import Id, Language, Seq, Value

Limit = Annotated[int, Meta(ge=1, le=1_000_000_000)]
After = Annotated[Seq, Meta(description="Only what follows the event with this seq.")]
PackName = Annotated[
    Annotated[str, Meta(min_length=1, max_length=80)] | None,
    Meta(description="A pack's id, or `starter`. By default, the service's default pack."),
]
Wording = Annotated[
    Language | None, Meta(description="The language of its words. By default, `Accept-Language`.")
]
WithStandings = Annotated[Literal[0, 1] | bool, Meta(description="With 1, add `standings` to each frame.")]


class NoQuery(Value, frozen=True):
    pass


class ListingQuery(Value, frozen=True):
    status: Annotated[Status | None, Meta(description="Only games with this status.")] = None
    cursor: Annotated[
        Annotated[str, Meta(max_length=200)] | None, Meta(description="The `next` of the previous page.")
    ] = None
    limit: Annotated[Limit, Meta(description=f"A page never holds more than {MAX_GAMES_PER_PAGE}.")] = 20


class SeekQuery(Value, frozen=True):
    at: Annotated[Seq | None, Meta(description="The view as it was just after the event with this seq.")] = (
        None
    )


class PictureQuery(Value, frozen=True):
    at: Annotated[Seq | None, Meta(description="The table just after the event with this seq.")] = None
    narrate: Wording = None
    text: Annotated[bool, Meta(description="With false, the table alone: no heading, caption or key.")] = True


class PngQuery(PictureQuery, frozen=True):
    width: Annotated[int, Meta(ge=300, le=2400, description="In pixels.")] = 1200


class NarratedQuery(Value, frozen=True):
    narrate: Annotated[
        Language | None, Meta(description="Add `narration`: one line in this language for each event.")
    ] = None


class EventsQuery(NarratedQuery, frozen=True):
    after: After = 0
    limit: Annotated[Limit, Meta(description=f"A page never holds more than {MAX_EVENTS_PER_PAGE}.")] = 1000


class UpdatesQuery(NarratedQuery, frozen=True):
    after: After = 0
    limit: Annotated[Limit, Meta(description=f"A page never holds more than {MAX_UPDATES_PER_PAGE}.")] = 500
    standings: WithStandings = 0


class WordedQuery(Value, frozen=True):
    narrate: Wording = None


class AnalysisQuery(WordedQuery, frozen=True):
    at: Annotated[Seq | None, Meta(description="As it was just after the event with this seq.")] = None


class OptionsQuery(Value, frozen=True):
    decision: Annotated[
        Seq | None,
        Meta(description="One of your pending entries or, with `at`, anyone's. By default, your first."),
    ] = None
    areas: Annotated[
        bool, Meta(description="With `false`, leave out the polygons to draw, which is much quicker.")
    ] = True
    at: Annotated[Seq | None, Meta(description="As they were just after the event with this seq.")] = None
    narrate: Annotated[
        Language | None, Meta(description="Add each option's `label`, and `unavailable`, in this language.")
    ] = None
    suppose: Annotated[
        Id | None, Meta(description="A fighter of any side: list its orders as if it were newly activated.")
    ] = None


class PreviewQuery(Value, frozen=True):
    at: Annotated[Seq | None, Meta(description="On the table just after the event with this seq.")] = None
    narrate: Wording = None


class PackQuery(Value, frozen=True):
    pack: PackName = None


class WordedPackQuery(PackQuery, frozen=True):
    narrate: Wording = None


class BandQuery(WordedPackQuery, frozen=True):
    own_numbers: Annotated[bool, Meta(description="Whether fighters may bring their own numbers.")] = True


class TemplateQuery(PackQuery, frozen=True):
    language: Annotated[
        Language | None, Meta(description="The language of the headers. By default, `Accept-Language`.")
    ] = None


class LiveQuery(NarratedQuery, frozen=True):
    after: Annotated[
        Annotated[int, Meta(ge=0)] | None,
        Meta(description="Resume after the event with this seq, in place of a snapshot."),
    ] = None
    commit: Annotated[
        Annotated[str, Meta(max_length=200)] | None,
        Meta(description="The `commit` that came with that seq. One of another history gets a snapshot."),
    ] = None
    auth: Annotated[
        Literal[0, 1] | bool, Meta(description="With 1, nothing is sent until your `authenticate` frame.")
    ] = 0
    standings: WithStandings = 0
