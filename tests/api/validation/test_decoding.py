import pytest

from escarmouche_api.validation.decoding import decode_json, decode_query
from escarmouche_api.validation.problems import preferred_language
from escarmouche_api.validation.queries import EventsQuery, ListingQuery, LiveQuery
from escarmouche_api.validation.request_errors import Invalid
from escarmouche_domain.lobby import NewGame
from escarmouche_messages.requests import Envelope


def refusal(decode, data, shape):
    with pytest.raises(Invalid) as caught:
        decode(data, shape)
    assert caught.value.detail("fr") != caught.value.detail("en")
    return caught.value.detail()


@pytest.mark.parametrize(
    "data", [b'{"seats": 3}', b'{"seats": 3.0}', b'{"seats": 3e0}', b'\xef\xbb\xbf{"seats": 3}']
)
def test_what_json_schema_accepts_is_accepted(data):
    assert decode_json(data, NewGame) == NewGame(seats=3)


@pytest.mark.parametrize(
    ("data", "detail"),
    [
        (b'{"seats": "3"}', "seats: expected an integer, not a string."),
        (b'{"seats": 2.5}', "seats: expected an integer, not a number."),
        (b'{"seats": true}', "seats: expected an integer, not true or false."),
        (b'{"seats": 5}', "seats: must be at most 4."),
        (b'{"seats": ' + b"9" * 4000 + b"}", "seats: must be at most 4."),
        (b'{"pace": "nan"}', "pace: expected a number, not a string."),
        (b'{"pace": 1e999}', "the number is out of range."),
        (b'{"pace": NaN}', "body: not JSON: invalid character (byte 9)."),
        (b'{"seets": 3}', "body: unknown field `seets`."),
        (b'{"position": {}}', "position: the field `fighters` is missing."),
        (b'{"name": ""}', "name: its length must be at least 1."),
        (b'{"undo": "maybe"}', "undo: 'maybe' is not among the choices."),
        (b'{"scenario": "a\\n"}', "scenario: must match ^[A-Za-z0-9][A-Za-z0-9_.:-]*$."),
        (b'{"name": "\\ud800"}', "body: not JSON"),
        (b'{"name": "\xff"}', "UTF-8"),
        (b"[]", "body: expected an object, not a list."),
        (b'{"name":' + b"[" * 40 + b"]" * 40 + b"}", "body: nested more than 32 deep."),
        (b'{"name":' + b"[" * 100_000, "body: nested more than 32 deep."),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_with_its_place(data, detail):
    assert detail in refusal(decode_json, data, NewGame)


def test_the_place_goes_down_to_the_very_field():
    data = b'{"command": {"type": "move", "path": [{"x": 1, "y": 2}, {"x": 1, "y": null}]}}'
    assert refusal(decode_json, data, Envelope) == "command.path[1].y: expected a number, not null."


def test_a_clients_own_text_comes_back_short_and_printable():
    detail = refusal(decode_json, b'{"\\u001b[2J' + b"x" * 5000 + b'": 1}', NewGame)
    assert detail.isprintable()
    assert len(detail) < 100


def test_a_query_is_read_by_the_types_of_its_fields():
    assert decode_query("after=7&commit=123&auth=1", LiveQuery) == LiveQuery(after=7, commit="123", auth=1)
    assert decode_query("cursor=true", ListingQuery).cursor == "true"


@pytest.mark.parametrize(
    ("query", "detail"),
    [
        ("after=-1", "query.after: must be at least 0."),
        ("after=seven", "query.after: expected an integer, not a string."),
        ("afer=1", "query: unknown field `afer`."),
        ("after=1&after=2", "query: `after` is given twice."),
        ("token=esc_secret", "query: a token never goes in a URL."),
    ],
)
def test_a_faulty_query_is_refused(query, detail):
    assert refusal(decode_query, query, EventsQuery) == detail


@pytest.mark.parametrize(
    ("header", "language"),
    [("", "en"), ("FR-ca", "fr"), ("de, fr;q=0.5, en;q=0.4", "fr"), ("fr;q=0.3, en", "en"), ("fr;q=0", "en"),
     ("en, fr", "en"), ("frr, *;q=x", "en")],
)  # fmt: skip
def test_the_language_is_the_better_ranked_of_ours(header, language):
    assert preferred_language(header) == language
