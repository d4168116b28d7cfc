"""Refereeing a recorded command again, and comparing what comes of it with what the log says."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from escarmouche_domain.decide import decide
from escarmouche_domain.engine.chance import Purpose, keyed_chance
from escarmouche_domain.engine.commits import (
    CommandContext,
    Commit,
    Create,
    Fork,
    Join,
    SuppliedChance,
    script_of,
)
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import (
    BriefingChosen,
    BriefingsRevealed,
    CardDrawn,
    EventCardPlayed,
    GameAdjudicated,
)
from escarmouche_domain.events.match import (
    DecisionAnswered,
    DefaultForced,
    GameCreated,
    PlayerJoined,
    SecretCommitted,
    SecretRevealed,
    TokenReissued,
)
from escarmouche_domain.events.play import DiceRolled
from escarmouche_domain.log.checks import InvalidLog, require
from escarmouche_domain.rules.opening import create
from escarmouche_domain.state import State
from escarmouche_domain.state.match import ChanceState, Keys

_LONGEST_QUOTE = 80


def reopen(command: Create, commit: Commit, first: GameCreated, secret: str) -> tuple[Event, ...]:
    pack_id = first.settings.pack
    return create(
        command.game, first.pack, id="", pack_id=pack_id, keys=Keys(), secret=secret, now=commit.time
    )[1]


def rereferee(state: State, commit: Commit, secrets: Mapping[str, str]) -> tuple[Event, ...]:
    """Raises the rules' `Refusal`. Under a sealed secret, the dice and cards are taken as logged."""
    assert not isinstance(commit.command, Create | Fork)
    chance_state, first = state.match.chance_state, commit.events[0]
    # An undo that reopens a game and upholds a resignation plays on at once, under the new secret.
    renewed = (event.commitment for event in commit.events if isinstance(event, SecretCommitted))
    secret = secrets.get(next(renewed, chance_state.commitment))
    if secret is None:
        chance_state = replace(chance_state, script=script_of(commit.events), dice=0, cards=0)
    match = replace(state.match, imported=False, chance_state=replace(chance_state, secret=secret or ""))
    decision = first.decision if isinstance(first, DecisionAnswered | DefaultForced) else None
    # How much a service stores is its operator's choice, so the log's word is taken for it.
    full = any(isinstance(event, GameAdjudicated) and event.full for event in commit.events)
    return decide(
        replace(state, match=match, battle=replace(state.battle, briefings=_briefings(state, commit))),
        commit.sender,
        commit.command,
        CommandContext(
            commit.time, decision, secret=secret or "sealed", full=full, supplied=_by_hand(state, commit)
        ),
        _any_lot if secret is None else keyed_chance,
    )


def compare(logged: Event, due: Event | None, *, drawn_blind: bool) -> None:
    """With `drawn_blind`, a briefing may have been drawn by a secret that is not known."""
    if due is None:
        raise InvalidLog("by the rules, its command ends before it")
    require(logged.type == due.type, f"the rules give {due.type} here")
    hidden = isinstance(logged, BriefingChosen) and (drawn_blind or logged.briefing is None)
    logged, due = _comparable(logged, hidden), _comparable(due, hidden)
    if logged != due:
        place, found, wanted = _difference(msgspec.to_builtins(logged), msgspec.to_builtins(due), "")
        raise InvalidLog(f"`{place}` is {_quote(found)}, but the rules give {_quote(wanted)}")


def _by_hand(state: State, commit: Commit) -> SuppliedChance | None:
    """What the log says that a person rolled and drew. The rest is held to the secret."""
    by_a_person = commit.sender.role in ("player", "host") and not isinstance(commit.command, Join)
    if state.match.settings.chance != "table" or not by_a_person:
        return None
    cards: list[str] = []
    dice: list[int] = []
    for event in commit.events:
        match event:
            case DiceRolled():
                dice += event.faces[: event.by_hand]
            case CardDrawn(by_hand=True):
                cards.append(event.card)
            case EventCardPlayed(by_hand=True):
                cards[-1:] = [f"event:{event.event}"]
    return SuppliedChance(tuple(dice), tuple(cards), roll_rest=True)


def _any_lot(chance_state: ChanceState, purpose: Purpose, counter: int, size: int) -> int:
    return 0


def _briefings(state: State, commit: Commit) -> tuple[str | None, ...]:
    """The log of a reopened game hides the briefings that its earlier ending revealed."""
    reveals = (event for event in commit.events if isinstance(event, BriefingsRevealed))
    told = {v.seat: v.briefing for event in reveals for v in event.verdicts}
    known = state.match.pack.briefings
    return tuple(
        briefing or (told[seat] if told.get(seat) in known else None)
        for seat, briefing in enumerate(state.battle.briefings)
    )


def _comparable(event: Event, hidden: bool) -> Event:
    """Without what a log leaves out, or what comes from outside the rules."""
    match event:
        case GameCreated():
            return replace(event, id="", imported=False, secret=None, keys=None)
        case PlayerJoined() | TokenReissued():
            return replace(event, key=None)
        case SecretCommitted():
            return replace(event, commitment="", secret=None)
        case SecretRevealed():
            return replace(event, secret="")
        case BriefingChosen() if hidden:
            return replace(event, briefing=None)
    return event


def _difference(found: Any, wanted: Any, place: str) -> tuple[str, Any, Any]:
    if isinstance(found, dict) and isinstance(wanted, dict):
        for key in found | wanted:
            if found.get(key) != wanted.get(key):
                return _difference(found.get(key), wanted.get(key), f"{place}.{key}".removeprefix("."))
    if isinstance(found, list | tuple) and isinstance(wanted, list | tuple) and len(found) == len(wanted):
        for index, (one, other) in enumerate(zip(found, wanted, strict=True)):
            if one != other:
                return _difference(one, other, f"{place}[{index}]")
    return place, found, wanted


def _quote(value: object) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
