"""Every release opens the logs of those before it, and plays the unfinished ones on."""

import copy
import gzip
import json
from typing import get_args

import pytest

from escarmouche_domain.advice.options import options
from escarmouche_domain.commands import Reaction
from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.commits import FORMAT
from escarmouche_domain.log import read_log
from escarmouche_domain.log.verifying import verify_log
from tests.frozen.write import OTHERS, PAUSES, pauses, standing
from tests.support.logs import FROZEN, frozen, log_of, resumed

LOGS = sorted((path.name.removesuffix(".jsonl.gz"), path.parent.name) for path in FROZEN.glob("*/*.jsonl.gz"))


def as_far_as(expected, actual):
    """The actual state, less the fields that were added after the log was frozen."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        keyed_by_id = all(isinstance(item, dict) and "id" in item for item in actual.values())
        keys = actual if keyed_by_id else expected
        return {key: as_far_as(expected.get(key), actual.get(key)) for key in keys}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return list(map(as_far_as, expected, actual))
    return actual


def test_this_format_is_frozen_at_every_kind_of_decision():
    assert {name for name, folder in LOGS if folder == f"format-{FORMAT}"} == {*PAUSES, *OTHERS}
    kinds = {kind.__struct_config__.tag for kind in get_args(Decision)} - {"react", "vote"}
    assert kinds | set(get_args(Reaction)) <= set(PAUSES)


@pytest.mark.parametrize(("name", "folder"), LOGS)
def test_a_frozen_log_opens_to_its_expected_state(name, folder):
    expected = json.loads(gzip.decompress((FROZEN / folder / f"{name}.state.json.gz").read_bytes()))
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


@pytest.mark.parametrize(("name", "folder"), [log for log in LOGS if log[0] in ("finished", "undone")])
def test_a_finished_log_still_verifies(name, folder):
    """If this fails, a command now gives other events than it did: raise `commits.RULES`."""
    assert verify_log(frozen(name, folder)).dice > 0
