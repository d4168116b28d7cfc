"""How groups come to be."""

from escarmouche_messages.groups import CreatedGroup, NewGroup
from escarmouche_service.auth.groups import spectator_token_of
from escarmouche_service.auth.tokens import TokenDeriver, group_id, hashed
from escarmouche_service.errors import KeyReused
from escarmouche_service.store.groups.records import GroupRecord, GroupRecords


class GroupOpener:
    def __init__(self, records: GroupRecords) -> None:
        self._records = records

    async def create(self, group: NewGroup, *, key: str | None = None) -> CreatedGroup:
        token = TokenDeriver(key, "create group").token("host")
        created = CreatedGroup(group_id(hashed(token)), token, spectator_token_of(token))
        record = GroupRecord(hashed(token), hashed(created.spectator_token), group.name)
        earlier = await self._records.get(created.id)
        if earlier is None:
            await self._records.add(created.id, record)
        elif earlier != record:
            raise KeyReused
        return created
