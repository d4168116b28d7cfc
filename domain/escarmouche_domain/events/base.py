"""What every event has."""

from msgspec import Struct

from escarmouche_domain.values import EventNumber


class BaseEvent(Struct, frozen=True, kw_only=True, tag_field="type"):
    seq: EventNumber = 0

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)
