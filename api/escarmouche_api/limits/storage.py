"""The bytes that each client may add to the store, as a leaky bucket that empties in a day."""

from escarmouche_api.limits.ledger import Ledger
from escarmouche_api.limits.rates import Debts
from escarmouche_api.validation.request_errors import StorageLimited
from escarmouche_service.jobs.callers import CALLER, Rank
from escarmouche_service.store.redis_link import Write

_DAY = 24 * 3600.0

# Commands are taken until the client has stored this many allowances, so games under way can be finished.
_FOR_COMMANDS = 2


class StorageLimit:
    def __init__(self, megabytes_per_day: int, ledger: Ledger) -> None:
        self._megabytes = megabytes_per_day
        self._debts = Debts("stored", _DAY, ledger)

    def spend(self, write: Write) -> None:
        """Raises `StorageLimited`. Bots and clocks are never refused, but count for whoever began it."""
        caller = CALLER.get()
        if not caller.client:
            return
        share = _DAY * write.size / (self._megabytes * 1e6)
        if caller.rank is not Rank.PERSON:
            self._debts.add(caller.client, share)
        elif wait := self._debts.add(caller.client, share, _DAY if write.opens else _FOR_COMMANDS * _DAY):
            raise StorageLimited(self._megabytes, wait)

    def forget_the_idle(self) -> None:
        self._debts.forget_the_idle()
