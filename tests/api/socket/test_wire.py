import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.servers import PATIENCE


@pytest.mark.parametrize("message", [b'{"type":"\xff"}', [b'{"type":"\xc3', b'"}'], b"\xed\xa0\x80"])
def test_a_text_frame_that_is_not_utf_8_closes_the_socket(duel, message):
    with duel.feed() as feed:
        feed.read()
        with pytest.raises(ConnectionClosed) as closed:
            feed.socket.send(message, text=True)
            feed.socket.recv(PATIENCE)

    assert closed.value.rcvd.code == 1007


@pytest.mark.parametrize(("message", "text"), [([b'{"type":"\xc3', b'\xa9"}'], True), (b"\xff", False)])
def test_a_letter_split_between_fragments_or_a_binary_frame_does_not(duel, message, text):
    with duel.feed() as feed:
        feed.read()
        feed.socket.send(message, text=text)
        assert json.loads(feed.socket.recv(PATIENCE))["status"] == 400


@pytest.mark.parametrize(
    "headers",
    [{"Cookie": "a=" + "b" * 9000}, {"Cookie": "a=" + "b" * 30_000}, {f"X-{n}": "y" for n in range(200)}],
    ids=["9 KB", "30 KB", "200 headers"],
)
def test_a_socket_opens_with_any_headers_that_a_request_may_have(duel, headers):
    with duel.feed(headers=headers) as feed:
        assert feed.read()["type"] == "snapshot"


def test_past_that_it_is_refused_as_a_request_is(duel):
    with pytest.raises(InvalidStatus, match="431"), duel.feed(headers={"Cookie": "a=" + "b" * 40_000}):
        pass
