"""Verifying a log: its secrets, its dice and cards, and its refereeing."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from escarmouche_domain.engine.chance import digest
from escarmouche_domain.engine.commits import RULES, Commit, Create, Fork
from escarmouche_domain.events import Event
from escarmouche_domain.events.match import Corrected, GameCreated, SecretCommitted, SecretRevealed
from escarmouche_domain.log.checks import InvalidLog
from escarmouche_domain.log.checks.command_checks import check_command
from escarmouche_domain.log.checks.event_checks import check_event
from escarmouche_domain.log.fairness import Fairness
from escarmouche_domain.log.format import LogError
from escarmouche_domain.log.log_lines import LoggedCommit, as_saved_or_composed, entries
from escarmouche_domain.log.reading import follow
from escarmouche_domain.log.rerefereeing import compare, reopen, rereferee
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state import State
from escarmouche_domain.text.narration import printable


class Report(NamedTuple):
    """How many `dice` and `cards` follow from a revealed secret; what was and was not checked, in words."""

    dice: int
    cards: int
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]


def verify_log(data: bytes) -> Report:
    """Raises a `LogError` that names the first event that does not hold."""
    return as_saved_or_composed(data, _verify)


def _verify(data: bytes) -> Report:
    log = list(entries(data))
    audit = _Audit([entry.commit for entry in log])
    state = None
    for entry in log:
        state = audit.follow(state, entry)
    assert state
    return audit.report(state)


class _Audit:
    def __init__(self, commits: list[Commit]) -> None:
        events = [event for commit in commits for event in commit.events]
        revealed = [event.secret for event in events if isinstance(event, SecretRevealed)]
        self._secrets = {digest(secret): secret for secret in revealed}
        self._commitments = [e.commitment for e in events if isinstance(e, GameCreated | SecretCommitted)]
        self._corrections = sum(isinstance(event, Corrected) for event in events)
        self._opening = commits[0]
        self._fairness = Fairness(self._secrets)
        self._rerefereed = 0
        self._opening_rerefereed = False
        self._other_rules = Counter[int]()

    def follow(self, before: State | None, entry: LoggedCommit) -> State:
        commit = entry.commit
        try:
            due = self._due(before, commit)
        except InvalidLog:
            return follow(before, entry)  # It meets the same fault, and knows its line.
        except Refusal as refusal:
            cause = f"the rules refuse the command of event {commit.events[0].seq}: {refusal.detail('en')}"
            raise LogError(entry.line, printable(cause)) from None

        def extra_check(state: State | None, event: Event) -> None:
            if state:
                self._fairness.check(state, commit, event)
            if due is not None:
                index = event.seq - commit.events[0].seq
                blind = state is not None and state.match.chance_state.commitment not in self._secrets
                compare(event, due[index] if index < len(due) else None, drawn_blind=blind)

        after = follow(before, entry, extra_check)
        if due is not None and len(due) > len(commit.events):
            cause = (
                f"the rules give {due[len(commit.events)].type} after event {commit.seq}, and it is missing"
            )
            raise LogError(entry.event_lines[-1], cause)
        self._rerefereed += due is not None
        return after

    def _due(self, state: State | None, commit: Commit) -> tuple[Event, ...] | None:
        """The events that the command should have given, if that can be known."""
        if commit.rules != RULES:
            self._other_rules[commit.rules] += 1
            return None
        check_command(state, commit)
        if state:
            return rereferee(state, commit, self._secrets)
        first = commit.events[0]
        check_event(None, first)
        assert isinstance(first, GameCreated)
        # Until the game is over, the log of a sandbox leaves out the seed and the briefings asked for.
        whole = not first.sandbox or self._commitments[-1] in self._secrets
        if isinstance(commit.command, Create) and first.commitment in self._secrets and whole:
            self._opening_rerefereed = True
            return reopen(commit.command, commit, first, self._secrets[first.commitment])
        return None

    def report(self, state: State) -> Report:
        dice, cards = self._fairness.dice["fair"], self._fairness.cards["fair"]
        checked = [f"The log is whole and consistent: {state.seq:,} events."]
        if opened := sum(commitment in self._secrets for commitment in self._commitments):
            checked.append(
                "The secret matches the commitment published before play."
                if opened == 1
                else f"Each of the {opened} secrets matches the commitment published before its dice."
            )
            checked.append(f"The secret gives the same {self._chances('fair')}.")
        if self._rerefereed:
            checked.append(
                f"Refereed again, {_count(self._rerefereed, 'command', 'commands')} gave the same events."
            )
        return Report(dice, cards, tuple(checked), tuple(self._gaps(state)))

    def _gaps(self, state: State) -> Iterator[str]:
        command, fairness = self._opening.command, self._fairness
        if not state.match.chance_state.revealed:
            yield f"The secret is sealed until the game ends. Rolled under it: {self._chances('sealed')}."
        if state.match.settings.chance == "table":
            yield f"On a real table, {self._chances('by_hand')} were the players' own."
        if self._corrections:
            yield f"The players made {_count(self._corrections, 'correction', 'corrections')} by hand."
        if fairness.dice["scripted"] or fairness.cards["scripted"]:
            yield f"The host's script, not chance, fixed {self._chances('scripted')}."
        if isinstance(command, Create) and command.game.seed is not None:
            yield "The host chose the secret's seed, and so could foresee every die."
        if isinstance(command, Fork):
            yield "This is a fork: how its starting point came about is in another game's log."
        elif not self._opening_rerefereed and self._opening.rules == RULES:
            yield "The command that laid the table can be refereed again only once the game is over."
        for version, count in sorted(self._other_rules.items()):
            commands = _count(count, "command", "commands")
            yield f"{commands} of rules version {version}, which this release ({RULES}) cannot referee."

    def _chances(self, origin: str) -> str:
        dice, cards = self._fairness.dice[origin], self._fairness.cards[origin]
        return f"{_count(dice, 'die', 'dice')} and {_count(cards, 'card', 'cards')}"


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
