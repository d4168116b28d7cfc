"""What every event has."""

from msgspec import Struct


class BaseEvent(Struct, frozen=True, kw_only=True, tag_field="type"):
    seq: int = 0

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)
