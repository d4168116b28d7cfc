import pytest

from escarmouche_api.limits.clients import Addresses
from escarmouche_service.errors import CannotStart

BEHIND_PROXIES = Addresses(["10.0.0.0/8", "::1"])


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7:4711, 10.0.0.2", "198.51.100.7"),
        ("10.0.0.1", "198.51.100.7, nonsense", "10.0.0.1"),
        ("::ffff:10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("::1", "[2001:db8:1:2:3:4:5:6]:80", "2001:db8:1:2::/64"),
    ],
)
def test_a_client_is_the_nearest_address_that_is_not_a_trusted_proxy(peer, forwarded_for, client):
    assert BEHIND_PROXIES.client(peer, forwarded_for) == client


def test_no_proxy_is_trusted_by_default():
    assert Addresses([]).client("127.0.0.1", "198.51.100.7") == "127.0.0.1"


def test_a_misspelt_proxy_stops_the_start():
    with pytest.raises(CannotStart, match=r"10\.0\.0/8"):
        Addresses(["10.0.0/8"])
