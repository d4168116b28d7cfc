"""A group's tokens. Its id and its spectators' token follow from its own, so its games can rebuild it."""

from escarmouche_service.auth.tokens import GAME_ID, TokenDeriver, group_id, hashed
from escarmouche_service.errors import GroupHostOnly, GroupNotFound, GroupTokenNeeded, UnknownGroupToken
from escarmouche_service.store.groups.listing import GroupRole
from escarmouche_service.store.groups.records import GroupRecord, GroupRecords


def spectator_token_of(token: str) -> str:
    return TokenDeriver(token, "group").token("spectator")


class GroupAccess:
    def __init__(self, records: GroupRecords) -> None:
        self._records = records

    async def admit(self, group: str, token: str | None) -> tuple[GroupRecord, GroupRole]:
        record = await self._records.get(group) if GAME_ID.fullmatch(group) else None
        if record is None:
            raise GroupNotFound
        if token is None:
            raise GroupTokenNeeded
        if hashed(token) not in (record.key, record.spectator_key):
            raise UnknownGroupToken
        return record, "host" if hashed(token) == record.key else "spectator"

    async def check_host(self, group: str, token: str | None) -> None:
        if (await self.admit(group, token))[1] != "host":
            raise GroupHostOnly

    async def hosted_by(self, token: str) -> GroupRecord:
        record = await self._records.get(group_id(hashed(token)))
        if record is None or record.key != hashed(token):
            raise UnknownGroupToken
        return record
