"""What a route takes and gives. The same spec is enforced on each request and printed in the contract."""

from typing import Any, Literal

from msgspec import Struct

from escarmouche_api.validation.queries import NoQuery
from escarmouche_api.validation.sizes import MAX_BODY_BYTES

ANY_FILE = "application/octet-stream"
"""Any file may be sent as this, and one that is not text may be asked for as this."""


class RouteSpec(Struct, frozen=True, kw_only=True):
    answer: Any = None
    """The type of a JSON answer."""
    progress: Any = None
    """The type of the 202 that it answers with until its work is done."""
    download: str | None = None
    """The media type of any other answer."""
    query: type[Struct] = NoQuery
    body: Any = None
    """The type of a JSON body."""
    uploads: tuple[str, ...] = ()
    """The media types of a body that is a file."""
    max_bytes: int = MAX_BODY_BYTES
    token: Literal["optional", "required"] | None = None
    idempotent: bool = False
    """It takes an `Idempotency-Key`."""
    creates: bool = False
    """It stores something new, so it has the lower rate limit and may need the operator's key."""
    etag: bool = False
    conflicts: str | None = None
    """When it answers 409, if it can."""
    unlimited: bool = False
    """It neither counts toward the rate limit nor minds its query string."""
