"""Bringing a group in line with its games, after a restore or any damage."""

from escarmouche_messages.groups import Notice
from escarmouche_service.auth.tokens import group_id
from escarmouche_service.cache.stored_game import StoredGame, progress_of
from escarmouche_service.store.entries import PAGE
from escarmouche_service.store.groups.notices import Notices, Progress
from escarmouche_service.store.groups.records import GroupRecord, GroupRecords
from escarmouche_service.store.redis_link import RedisLink


class GroupRepair:
    def __init__(self, link: RedisLink) -> None:
        self._records, self._notices = GroupRecords(link), Notices(link)
        self._cursors: dict[str, int] = {}
        self._latest: dict[str, Notice] = {}

    async def untold(self, game: StoredGame) -> Progress | None:
        """The notice that a game's group lacks, if its last one is not of this state.

        The notices are read after the game, so that of its last command is among them if it was written.
        """
        state, keys = game.state, game.state.match.keys
        if not keys.group:
            return None
        group = group_id(keys.group)
        if group not in self._cursors and await self._records.get(group) is None:
            await self._records.add(group, GroupRecord(keys.group, keys.group_spectator))
        while page := await self._notices.read(group, self._cursors.setdefault(group, 0), PAGE):
            self._latest |= {notice.game: notice for notice in page}
            self._cursors[group] = page[-1].cursor
        last, progress = self._latest.get(state.match.id), progress_of(state)
        told = last and Progress(last.status, last.waiting_for, paused=last.paused, result=last.result)
        return None if last and (last.seq, told) == (state.seq, progress) else progress
