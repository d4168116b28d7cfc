"""Who a client is, for the limits: its address, as far as trusted proxies vouch for it."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from escarmouche_service.errors import CannotStart


class Addresses:
    def __init__(self, trusted_proxies: Iterable[str]) -> None:
        try:
            self._proxies = [ip_network(proxy, strict=False) for proxy in trusted_proxies]
        except ValueError as error:
            raise CannotStart(f"A trusted proxy must be an address or a network: {error}.") from None

    def client(self, peer: str, forwarded_for: str) -> str:
        """Each proxy appends its own peer, so read from the right: what lies further left may be forged."""
        address = _parsed(peer)
        hops = forwarded_for.split(",") if self._proxies and forwarded_for else []
        while address and hops and any(address in network for network in self._proxies):
            if (earlier := _parsed(hops.pop().strip()[:64])) is None:
                break
            address = earlier
        return _named(address) if address else peer


@lru_cache(maxsize=4096)
def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@lru_cache(maxsize=4096)
def _named(address: IPv4Address | IPv6Address) -> str:
    # One subscriber is given a whole /64.
    return str(address) if isinstance(address, IPv4Address) else f"{IPv6Address(int(address) >> 64 << 64)}/64"
