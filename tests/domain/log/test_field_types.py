"""A log's fields are checked by their types, so their names are free and their types must say enough."""

from typing import Annotated, get_args, get_origin

import pytest
from msgspec import Struct, defstruct
from msgspec.structs import fields

from escarmouche_domain import values as v
from escarmouche_domain.commands import Command
from escarmouche_domain.events import Event
from escarmouche_domain.events.base import BaseEvent
from escarmouche_domain.log.checks import InvalidLog
from escarmouche_domain.log.checks.event_checks import check_event
from escarmouche_domain.log.checks.field_checks import SELF_CONTAINED
from tests.support.positions import BYSTANDER, A, hostile, objective, sentinel, start

FIGURES = "FighterId, CombatantId (a fighter or a hostile) or FigureId (a sentinel too)"
SUGGESTIONS = {
    word: types
    for words, types in {
        "seat holder winner": "SeatNumber (Seat in a command)",
        "figure fighter target attacker caster shooter carrier actor victim against toward": FIGURES,
        "hostile": "CombatantId or HostileProfileId",
        "sentinel": "SentinelId",
        "objective": "ObjectiveId",
        "decision": "DecisionId",
        "seq": "EventNumber (Seq in a command)",
        "card": "CardId or EventCardId",
        "spell": "SpellId",
        "briefing": "BriefingId",
        "scenario": "ScenarioId",
        "territory": "TerritoryId",
        "band": "BandId",
        "profile": "ProfileId or HostileProfileId",
        "weapon": "AnyId",
    }.items()
    for word in words.split()
}


def leaves(hint, marks=()):
    """Each plain type within a type, with its `Meaning` or `Between` if it has one."""
    parts = get_args(hint)
    if get_origin(hint) is Annotated:
        own = tuple(mark for mark in parts[1:] if isinstance(mark, v.Meaning | v.Between))
        yield from leaves(parts[0], marks + own)
    elif parts:
        for part in parts:
            yield from leaves(part, marks)
    else:
        yield hint, marks


def structs_within(hint, found):
    for leaf, _ in leaves(hint):
        if isinstance(leaf, type) and issubclass(leaf, Struct) and leaf not in (*found, *SELF_CONTAINED):
            found.append(leaf)
            for field in fields(leaf):
                structs_within(field.type, found)
    return found


def unmarked_ids(hint):
    complaints = []
    for kind in structs_within(hint, []):
        for field in fields(kind):
            word = field.name.removesuffix("s").removesuffix("_id").rpartition("_")[2]
            found = list(leaves(field.type))
            if get_origin(field.type) is dict:
                # In `fighters: dict[str, Fighter]` and the like, the keys only repeat what the values hold.
                found = list(leaves(get_args(field.type)[1]))
            if word in SUGGESTIONS and any(leaf in (int, str) and not marks for leaf, marks in found):
                complaints.append(
                    f"{kind.__name__}.{field.name} is named like an id, but its type does not say so, and an "
                    f"imported log could put anything there. Use {SUGGESTIONS[word]} from values.py; a "
                    "command wraps a str id, as in WellFormed[FighterId]. If it is no id, give a number "
                    "its bounds with Between, or rename the field."
                )
    return complaints


def test_a_field_that_is_named_like_an_id_has_the_type_of_one():
    if complaints := unmarked_ids(Event | Command):
        pytest.fail("\n".join(complaints), pytrace=False)


def event_with(name, hint):
    return defstruct("Shouted", [(name, hint)], bases=(BaseEvent,), frozen=True, tag="shouted")


@pytest.mark.parametrize(
    ("name", "hint", "suggestion"),
    [
        ("seat", int, "SeatNumber"),
        ("next_seat", int | None, "SeatNumber"),
        ("targets", tuple[str, ...], "CombatantId"),
        ("target", v.Id, "WellFormed"),
        ("spell_ids", dict[str, tuple[str, ...]], "SpellId"),
        ("detail", defstruct("Detail", [("figure", str)]) | None, "Detail.figure"),
    ],
)
def test_a_bare_id_is_told_which_type_to_use(name, hint, suggestion):
    [complaint] = unmarked_ids(event_with(name, hint))
    assert suggestion in complaint


@pytest.fixture(scope="module")
def check():
    state = start(A, BYSTANDER, hostile("h", 40), sentinel("s", 60), objective("o", 70)).state
    return lambda name, hint, value: check_event(state, event_with(name, hint)(value))


@pytest.mark.parametrize(
    ("name", "hint", "value"),
    [
        ("by", str, "the crowd"),
        ("seat", str, "by the window"),
        ("target", int, 12),
        ("health", str | None, "poor"),
        ("by", v.FighterId | None, None),
        ("by", Annotated[int | None, v.Between(-5, 5)], None),
        ("by", v.Coordinate, -3.0),
        ("by", v.AsGiven[v.FighterId], "nobody"),
    ],
)
def test_a_fields_name_means_nothing(check, name, hint, value):
    check(name, hint, value)


@pytest.mark.parametrize(
    ("hint", "good", "bad", "cause"),
    [
        (v.SeatNumber, 1, 2, "not between 0 and 1"),
        (v.Seat, 1, 2, "not between 0 and 1"),
        (v.EventNumber, 7, -1, "not between 0 and 100000"),
        (v.DecisionId, 7, -1, "not between 0 and 100000"),
        (v.FighterId, "a", "h", "no such fighter"),
        (v.CombatantId, "h", "s", "no such fighter or hostile"),
        (v.FigureId, "s", "o", "no such figure"),
        (v.SentinelId, "s", "a", "no such sentinel"),
        (v.ObjectiveId, "o", "a", "no such objective"),
        (v.CardId, "seat:1", "seat:2", "no such card"),
        (v.WellFormed[v.SpellId], "mend", "trio", "no such spell"),
        (v.BriefingId, "survive", "mend", "no such briefing"),
        (v.ScenarioId, "brawl", "mend", "no such scenario"),
        (v.TerritoryId, "two", "mend", "no such territory"),
        (v.EventCardId, "lull", "mend", "no such event card"),
        (v.BandId, "trio", "mend", "no such band"),
        (v.ProfileId, "trooper", "beast", "no such profile"),
        (v.HostileProfileId, "beast", "trooper", "no such hostile"),
        (v.AnyId, "new", "a b", "not an id"),
        (v.Digest, "0" * 64, "0", "not a SHA-256 digest"),
        (v.Face, 6, 7, "not between 1 and 6"),
        (int, 0, -1, "not between 0 and 100000"),
        (str, "x" * 400, "x" * 401, "longer than 400"),
        (v.FighterId | None, None, "z", "no such fighter"),
        (v.FighterId | v.SeatNumber, "a", 2, "not between 0 and 1"),
        (tuple[v.FighterId | None, ...], ("a", None), ("a", "z"), "no such fighter"),
        (tuple[v.SeatNumber, v.FighterId], (1, "a"), (1, "z"), "no such fighter"),
        (tuple[int, ...], (0,) * 10_000, (0,) * 10_001, "more than 10,000 items"),
        (dict[v.FighterId, int], {"a": 1}, {"z": 1}, "no such fighter"),
        (dict[str, tuple[v.SeatNumber, ...]] | None, {"k": (1,)}, {"k": (2,)}, "not between 0 and 1"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_field_is_checked_by_its_type_however_deep(check, hint, good, bad, cause):
    check("anything", hint, good)
    with pytest.raises(InvalidLog, match=f"`anything` .*{cause}"):
        check("anything", hint, bad)


@pytest.mark.parametrize("meaning", v.Meaning)
def test_every_meaning_has_a_check(check, meaning):
    check("anything", Annotated[str, meaning] | None, None)
