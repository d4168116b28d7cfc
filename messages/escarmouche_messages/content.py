"""What callers get back about packs and bands."""

from msgspec import Struct

from escarmouche_domain.packs.schema import Pack, ReadyBand, Text
from escarmouche_domain.profiles import Band


class PackEntry(Struct, frozen=True):
    """A pack's id, which is a digest of its content, and its name."""

    id: str
    name: Text


class PackList(Struct, frozen=True):
    """The packs that this service was started with. Games use `default` unless they name another."""

    default: str
    packs: tuple[PackEntry, ...]


class NamedPack(Struct, frozen=True):
    """A fully resolved pack, and its id."""

    id: str
    pack: Pack


class BandList(Struct, frozen=True):
    """A pack's ready bands, by the id to join with."""

    bands: dict[str, ReadyBand]


class BandProblem(Struct, frozen=True):
    """A recruitment rule that a band breaks."""

    rule: str | None
    code: str
    detail: str


class BandReport(Struct, frozen=True):
    """`band` is ready to join with, unless there are `problems`."""

    band: Band
    cost: int
    problems: tuple[BandProblem, ...]
