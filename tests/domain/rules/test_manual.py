"""The manual, the code and the tests name the same rules."""

import ast
import random
import re
from importlib.resources import files
from pathlib import Path

from escarmouche_domain.refusals import SENTENCES
from tests.support.games import Game

HERE = Path(__file__).parent
DOMAIN = Path(str(files("escarmouche_domain")))
MANUAL = (HERE.parents[2] / "docs" / "rules.md").read_text("utf-8")
ID = r"[a-z_]+(?:\.[a-z_]+)*"

SECTIONS = dict(re.findall(rf"^### `({ID})` (.*?)(?=^#)", MANUAL, flags=re.MULTILINE | re.DOTALL))
FINER = set(re.findall(rf"`({ID})`", MANUAL.partition("\n## Finer ids")[2]))
TESTS = {path.name: path for path in HERE.rglob("test_*.py") if path != Path(__file__)}
CITING = ("engine", "rules", "advice")
TAKES_A_RULE = {"Refusal", "Cause", "plus", "minus", "roll", "wound", "attack"}


def nodes_of(paths):
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def strings(nodes):
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def cited_by_the_code():
    """Every dotted id in the rules and their sentences, and every word passed where a rule is expected."""
    nodes = nodes_of(
        [*DOMAIN.glob("*.py"), *(path for part in CITING for path in (DOMAIN / part).rglob("*.py"))]
    )
    cited = {word for word in (*strings(nodes), *SENTENCES) if "." in word and re.fullmatch(ID, word)}
    for call in [node for node in nodes if isinstance(node, ast.Call)]:
        name = ast.unparse(call.func).rpartition(".")[2]
        if name in TAKES_A_RULE:
            cited |= strings(call.args[3:] if name == "wound" else call.args[:1])
            cited |= strings(keyword.value for keyword in call.keywords if keyword.arg == "rule")
    return cited


def test_the_manual_has_every_rule_that_the_code_cites():
    cited = cited_by_the_code()
    assert {"target", "cover", "effect", "cast.backlash", "move.blocked.end"} < cited
    assert cited - SECTIONS.keys() - FINER == set()


def test_the_manual_has_every_rule_that_the_events_of_a_game_name():
    game = Game.seated(2, secret="manual").play_at_random(random.Random(1))
    named = {event.rule for event in game.events if event.type in ("dice_rolled", "figure_wounded")}
    named |= {term.rule for event in game.events if event.type == "dice_rolled" for term in event.pool}
    named -= {f"ability.{id}" for id in game.pack.abilities}
    assert "setup.deployment" in named
    assert named - SECTIONS.keys() - FINER == set()


def test_a_finer_id_extends_a_rule_and_is_still_in_use():
    assert [id for id in FINER if not any(id.startswith(f"{rule}.") for rule in SECTIONS)] == []
    assert FINER - cited_by_the_code() == set()


def test_every_rule_has_a_file_of_tests_of_its_own():
    for rule in SECTIONS:
        path = TESTS.get(f"test_{rule.replace('.', '_')}.py")
        assert path and "\ndef test_" in path.read_text("utf-8"), rule


def test_every_finer_id_is_named_by_a_test():
    assert FINER - strings(nodes_of(TESTS.values())) == set()


def test_every_rule_has_its_french_term_and_says_where_it_comes_from():
    for rule, text in SECTIONS.items():
        assert re.match(r".+ \(\*.+\*\)\n", text), rule
        assert re.search(r"\[(core|family|house)\]", text), rule
