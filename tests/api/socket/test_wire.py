import json
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from escarmouche_api.socket.wire import Wire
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


class FedWire(Wire):
    """An open socket that is fed by hand, so that a test says where each read ends."""

    def __init__(self):
        super().__init__(SimpleNamespace(connections=set()))
        self.messages = []
        self.connection_made(Mock(is_closing=lambda: False))
        self.data_received(ClientProtocol(parse_uri("ws://localhost")).connect().serialize())

    def requested(self, request):
        self.accept(request, "id")

    def received(self, message):
        self.messages.append(message)

    def ended(self):
        pass


def framed(data, opcode=Opcode.TEXT, fin=True, mask=True):
    return Frame(opcode, data, fin).serialize(mask=mask)


@pytest.mark.anyio
@pytest.mark.parametrize("size", [0, 1, 125, 126, 300])
async def test_messages_come_out_the_same_wherever_a_read_ends(size):
    text, wire = b"x" * size, FedWire()
    stream = framed(text) + framed(b"", Opcode.PING) + framed("é".encode())
    for cut in range(1, len(stream)):
        for data in (stream[:cut], stream[cut:], framed(text)):
            wire.data_received(data)
    wire.connection_lost(None)

    assert wire.messages == [text, "é".encode(), text] * (len(stream) - 1)


@pytest.mark.anyio
async def test_a_lone_short_text_bypasses_the_library_until_the_socket_closes():
    wire = FedWire()
    wire._protocol.receive_data = parse = Mock(wraps=wire._protocol.receive_data)
    wire.data_received(framed(b"short"))
    assert not parse.called
    for data in (framed(b"", Opcode.CLOSE), framed(b"too late")):
        wire.data_received(data)

    assert wire.messages == [b"short"]


@pytest.mark.anyio
async def test_the_end_of_a_frame_is_not_taken_for_a_frame_of_its_own():
    inner, wire = framed(b"inner"), FedWire()
    for data in (bytes([0x82, 0x80 + len(inner), 0, 0, 0, 0]), inner):
        wire.data_received(data)
    wire.connection_lost(None)

    assert wire.messages == [inner]


@pytest.mark.anyio
@pytest.mark.parametrize(
    "reads", [[framed(b"not masked", mask=False)], [framed(b"begun", fin=False), framed(b"another")]]
)
async def test_a_frame_that_breaks_the_protocol_closes_the_socket(reads):
    wire = FedWire()
    for data in reads:
        wire.data_received(data)

    assert (wire.open, wire.messages) == (False, [])
