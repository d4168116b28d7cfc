"""Whatever a player reads names things as players do: no id, no event number."""

import random
import re
from itertools import islice

import pytest
from msgspec.structs import replace

from escarmouche_domain.analysis.standings import standings
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.text.narration import narrate
from tests.support.logs import duel, frozen, resumed
from tests.support.recorded import branch, stages, whole_game

LANGUAGES = ("en", "fr")
# A figure's id, a piece's, a pack's or a rule's, and a number out of the log.
INTERNAL = re.compile(
    r"\b(?:[a-d]\d\d|[ohs]\d+)\b|[a-z]-\d|[a-z]_[a-z]|[a-z]\.[a-z]|seat:\d"
    r"|(?i:event|événement|d[eé]cision) \d"
)


def leaks(sentences):
    return sorted({sentence for sentence in sentences if INTERNAL.search(sentence)})


def story(stage, language):
    state = stage.state
    pack, players = state.match.pack, state.match.players
    return [
        narrate(e, state.battle, pack, players, language, state.history) for e in stage.commits[-1].events
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_story_of_a_game_shows_no_id(language):
    games = (whole_game(0), resumed(frozen("undone")))
    lines = [line for game in games for stage in stages(game) for line in story(stage, language)]
    assert len(lines) > 2000
    assert leaks(lines) == []
    assert language == "en" or not any("Player" in line for line in lines)


def blunders(stage, rng):
    """Commands of every kind, aimed at things that the game has, with no care for what they are."""
    battle, pack = stage.battle, stage.pack
    groups = (battle.fighters, battle.hostiles, battle.sentinels, battle.objectives)
    for thing in (rng.choice([*group.values()]) for group in groups if group):
        id, at = thing.id, {"x": thing.at.x, "y": thing.at.y}
        for type in ("fire", "strike"):
            yield {"type": type, "target": id, "weapon": rng.choice([None, *pack.weapons])}
        yield from ({"type": type, "target": id} for type in ("charge", "suppress"))
        yield {"type": "cast", "spell": rng.choice([*pack.spells]), "target": id}
        yield {
            "type": "improvise",
            "description": "Shout",
            "characteristic": "will",
            "successes": 1,
            "target": id,
        }
        yield from ({"type": "move", "to": at}, {"type": "move", "path": [at]})
        yield from ({"type": "activate", "fighter": id}, {"type": "interact", "objective": id})
        yield {"type": "react", "fighter": id, "reaction": "parting_blow"}
        yield {"type": "move_sentinel", "sentinel": id}
        yield {"type": "deploy", "placements": [{"fighter": id, "at": at}]}
        yield {"type": "correct", "reason": "Oops", "figure": id, "gauge": 1}
        yield {"type": "correct", "reason": "Oops", "figure": id, "at": {"x": 500, "y": 0}}
    yield {"type": "choose_briefing", "briefing": "nothing"}
    yield from ({"type": "undo", "to_seq": seq} for seq in (stage.state.seq, stage.state.seq + 9))


def test_refusals_labels_and_standings_show_no_id():
    rng, refusals, sentences = random.Random(1), [], []
    every = [stage for stage in stages(whole_game(0)) if stage.state.pending]
    one_of_each_kind = {stage.asks[0][1]: stage for stage in every}.values()
    for stage in (*one_of_each_kind, *islice(every, 0, None, 25)):
        seat = stage.asks[0][0]
        match = replace(stage.state.match, sandbox=True)  # So that corrections are judged.
        stage.state = replace(stage.state, match=match)
        attempts = [(seat, command) for command in blunders(stage, rng)] + [(1 - seat, {"type": "hold"})]
        for sender, command in attempts:
            try:
                branch(stage).do(sender, command)
            except Refusal as refusal:
                refusals.append(refusal)
        for language in LANGUAGES:
            offer, scores = (
                stage.options(seat, narrate=language),
                standings(stage.view(), stage.pack, language),
            )
            sentences += [option.label for option in offer.options]
            sentences += [f"{entry.label} {entry.detail}" for entry in offer.unavailable]
            sentences += [scores.sentence, *(r.sentence for side in scores.sides for r in side.reasons)]
    assert len({refusal.key for refusal in refusals}) > 25
    assert len(sentences) > 500
    assert leaks([*sentences, *(r.detail(language) for r in refusals for language in LANGUAGES)]) == []


def test_an_undo_says_where_it_leads():
    game = duel()
    game.do(0, "fire", target="b")
    game.do(0, "undo")
    assert story(game, "en")[0] == "Player 1 asks to go back to Archer’s activation in round 1."
    game.do(1, "vote", accept=True)
    assert "Joueur 1 ramène la partie à l’activation d’Archer, au tour 1." in story(game, "fr")
