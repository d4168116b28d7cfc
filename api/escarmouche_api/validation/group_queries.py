"""The query strings of a group's routes and socket."""

from typing import Annotated, Literal

from msgspec import Meta

from escarmouche_api.validation.queries import Limit, ListingQuery
from escarmouche_domain.state.battle import Status
from escarmouche_domain.values import Name, Value

MAX_NOTICES_PER_PAGE = 1000

_Label = Annotated[Name | None, Meta(description="Only games with this label.")]
_Cursor = Annotated[
    int, Meta(ge=0, le=2**53, description="Only what follows the notice with this `cursor`. From 0, all.")
]


class GroupGamesQuery(ListingQuery, frozen=True):
    label: _Label = None


class GroupExportQuery(Value, frozen=True):
    status: Annotated[Status | None, Meta(description="Only games with this status.")] = None
    label: _Label = None


class NoticesQuery(Value, frozen=True):
    after: _Cursor = 0
    limit: Annotated[Limit, Meta(description=f"A page never holds more than {MAX_NOTICES_PER_PAGE}.")] = 1000


class GroupLiveQuery(Value, frozen=True):
    after: _Cursor = 0
    auth: Annotated[
        Literal[0, 1] | bool, Meta(description="Give 1, then send the group's token in `authenticate`.")
    ] = 0
