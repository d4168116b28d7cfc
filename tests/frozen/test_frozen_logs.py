"""Every release opens the logs of those before it, and plays the unfinished ones on."""

import copy
from typing import get_args

import pytest

from escarmouche_domain.advice.options import options
from escarmouche_domain.commands import Reaction
from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.commits import RULES
from escarmouche_domain.log import read_log, write_log
from escarmouche_domain.log.verifying import verify_log
from tests.frozen.write import CURRENT, OTHERS, PAUSES, RELEASED, expected_state, pauses, standing, write
from tests.support.compatibility import as_far_as
from tests.support.logs import FROZEN, frozen, lines_of, log_of, resumed

LOGS = sorted(
    (path.name.removesuffix(".jsonl.gz"), path.parent.name) for path in FROZEN.glob("format-*/*.jsonl.gz")
)
FINISHED = [log for log in LOGS if log[0] in ("finished", "undone")]
WRITE = "Run: uv run python -m tests.frozen.write"


@pytest.mark.parametrize("wanted", sorted({*RELEASED, CURRENT}))
def test_each_format_and_rules_version_has_its_logs(wanted):
    assert {name for name, folder in LOGS if folder == wanted} == {*PAUSES, *OTHERS}, WRITE


def test_released_logs_are_never_written_again():
    with pytest.raises(SystemExit, match="has been released"):
        write("format-1")


def test_the_logs_pause_at_every_kind_of_decision():
    kinds = {kind.__struct_config__.tag for kind in get_args(Decision)} - {"react", "vote"}
    assert kinds | set(get_args(Reaction)) <= set(PAUSES)


@pytest.mark.parametrize(("name", "folder"), LOGS)
def test_a_frozen_log_opens_to_its_expected_state(name, folder):
    expected = expected_state(name, folder)
    assert as_far_as(expected, standing(read_log(frozen(name, folder)).state)) == expected


@pytest.mark.parametrize(("name", "folder"), [log for log in LOGS if log[0] in PAUSES])
def test_a_paused_log_takes_every_kind_of_answer_and_is_played_to_its_end(name, folder):
    paused = resumed(frozen(name, folder))
    assert name in pauses(paused.state)
    seat = paused.state.pending[-1].seat
    decision = paused.state.pending[-1].id
    offered = options(paused.view(seat), paused.pack, decision=decision, areas=False).options
    for command in {
        (o.command.type, getattr(o.command, "reaction", "")): o.command for o in offered
    }.values():
        game = copy.copy(paused)
        game.commits = []
        assert game.do(seat, command, decision)[0].type == "decision_answered"

    fork = paused.fork(viewer=0).play_defaults()
    assert read_log(log_of(fork)).state.battle.status == "finished"


@pytest.mark.parametrize(("name", "folder"), FINISHED)
def test_a_finished_log_still_verifies(name, folder):
    """If a command now gives other events: raise `RULES` if it is released, then run tests.frozen.write."""
    report = verify_log(frozen(name, folder))
    assert report.dice > 0
    if folder == CURRENT:
        assert any("Refereed again" in line for line in report.checked)
        assert not any("rules version" in line for line in report.unchecked)


def test_under_later_rules_a_log_has_its_dice_checked_and_says_what_was_not(monkeypatch):
    data = frozen("finished")
    now = verify_log(data)
    monkeypatch.setattr("escarmouche_domain.log.verifying.RULES", RULES + 1)

    later = verify_log(data)

    assert (later.dice, later.cards) == (now.dice, now.cards)
    assert any("of rules version 1" in line for line in later.unchecked)


@pytest.mark.parametrize(("name", "folder"), FINISHED)
def test_no_field_added_since_shows_when_a_log_is_written_again(name, folder):
    data = frozen(name, folder)
    written = b"".join(write_log(read_log(data).commits, 0, finished=True))
    assert lines_of(written)[1:] == lines_of(data)[1:]
