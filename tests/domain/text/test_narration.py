import re
from typing import get_args

import pytest
from msgspec.structs import replace

from escarmouche_domain.commands import Order, Reaction
from escarmouche_domain.events import Event, flow, match, play
from escarmouche_domain.evolve import apply
from escarmouche_domain.figures import Modifier
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.log import read_log
from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.text import narration
from escarmouche_domain.text.narration import is_bookkeeping, narrate, order_lines, vocabulary
from escarmouche_domain.views import shown, view
from tests.support.games import Game
from tests.support.logs import duel, frozen

CLIMB = (Position(0, 0, 0), Position(3, 4, 0), Position(3, 4, 6.5))
SLOWED = Modifier("mud", "move", -5, 2)

# What the frozen games may happen not to contain, and the turns of phrase that depend on a number or a name.
SENTENCES = [
    (play.JumpTested("a", "gap", True), "Archer clears the gap.", "Archer franchit le vide."),
    (play.FighterFell("a", 12), "Archer falls 12 cm.", "Archer fait une chute de 12 cm."),
    (play.RelicDropped("o1", "b", CLIMB[0]), "Ogre drops relic 1.", "Ogre lâche la relique 1."),
    (play.ObjectiveTaken("o1", "b", "seize"), "Ogre seizes objective 1.", "Ogre s’empare de l’objectif 1."),
    (play.FigureSlain("b", 0), "Ogre is slain!", "Ogre succombe !"),
    (play.GaugeChanged("b", 2, 3), "Ogre’s gauge rises to 3.", "La jauge d’Ogre monte à 3."),
    (play.FigureHealed("a", 2, 5), "Archer regains 2 health (now 5).", "Archer regagne 2 PV et remonte à 5."),
    (
        play.FigureMoved("a", CLIMB, "move"),
        "Archer moves 5 cm and ends 6.5 cm higher.",
        "Archer avance de 5 cm et finit 6,5 cm plus haut.",
    ),
    (
        play.FigureWounded("a", 1, 5, "terrain.dangerous"),
        "Archer loses 1 health to dangerous ground (5 left).",
        "Archer perd 1 PV en terrain dangereux (il lui en reste 5).",
    ),
    (
        play.ModifierAdded("a", SLOWED),
        "Archer has −5 Move until the end of round 2.",
        "Archer a −5 en Mouvement jusqu’à la fin du tour 2.",
    ),
    (
        play.ModifiersRemoved("a", (SLOWED,), "expired"),
        "Archer no longer has −5 Move.",
        "Archer n’a plus −5 en Mouvement.",
    ),
    (
        play.DiceRolled(rule="cast.backlash.mishap", figure="a", pool=(), faces=(3,), successes=0),
        "Archer rolls 3 on the mishap table.",
        "Archer obtient 3 au dé d’incident.",
    ),
    (
        flow.PointsScored(0, 0, "leaders_slain", 0),
        "Player 1 scores 0 points for 0 leaders slain.",
        "Joueur 1 marque 0 point pour 0 chef abattu.",
    ),
    (
        match.UndoDropped(1, "refused"),
        "Player 2’s request to go back is refused.",
        "La demande de retour de Joueur 2 est refusée.",
    ),
]


def told(game, event, language="en"):
    return narrate(event, game.battle, game.pack, game.state.match.players, language)


def whole_story(name):
    state = None
    for commit in read_log(frozen(name)).commits:
        state = apply(state, commit.events, commit.sender, commit.time)
        for event in commit.events:
            yield shown(event, None), state


def test_every_event_type_and_every_variant_has_a_sentence():
    assert set(narration._LINES) == set(get_args(Event))
    assert set(order_lines._ORDERS) == {order.__struct_config__.tag for order in get_args(Order)}
    assert set(order_lines._ATTACKS) == set(get_args(play.Assault))
    assert set(order_lines._MOVES) == set(get_args(play.Manner))
    assert set(order_lines._REACTIONS) == set(get_args(Reaction))
    assert set(vocabulary.TALLIES) == set(get_args(Tally))


@pytest.mark.parametrize("name", ["finished", "undone", "flee", "parting_blow", "forked"])
def test_whole_games_read_as_sentences_in_both_languages_from_a_view_as_from_the_battle(name):
    for event, state in whole_story(name):
        match, seen = state.match, view(state, None)
        english, french = (narrate(event, seen, match.pack, match.players, each) for each in ("en", "fr"))
        assert english != french or "charge" in english
        assert english == narrate(event, state.battle, match.pack, match.players)
        for line in (english, french):
            assert line[0].isupper(), line
            assert line[-1] in ".!", line
            assert not re.search(r"[{}_]|None|  |[a-z]\.[a-z]", line), f"a raw id or a gap shows in {line!r}"


@pytest.mark.parametrize(("event", "english", "french"), SENTENCES)
def test_an_event_is_told_in_these_words(event, english, french):
    game = duel()
    assert (told(game, event), told(game, event, "fr")) == (english, french)


def test_a_shot_is_told_with_its_faces_and_its_pool_rule_by_rule():
    game = duel(script={"dice": [6, 1, 4, 2, 3, 3, 1]})
    events = [event for event in game.do(0, "fire", target="b") if not is_bookkeeping(event)]
    assert [told(game, event) for event in events] == [
        "Archer fires at Ogre (bow).",
        "Archer rolls 7 dice (Combat 5 + Power 4 + Burst 2 − Endurance 4): 6 1 4 2 3 3 1 → 2 successes.",
        "Ogre loses 2 health (4 left).",
    ]
    assert told(game, events[1], "fr") == (
        "Archer lance 7 dés (Combativité 5 + Puissance 4 + Rafale 2 − Endurance 4) : "
        "6 1 4 2 3 3 1 → 2 réussites."
    )


def test_the_packs_words_follow_the_language_and_a_players_own_do_not():
    pack = Game.open().pack
    id, entry = next(iter(pack.profiles.items()))
    fighters = [
        {"id": "a", "seat": 0, "at": {"x": 10, "y": 10}, "profile": id},
        {"id": "b", "seat": 1, "at": {"x": 80, "y": 80}, "profile": id, "name": "Old Tom"},
    ]
    game = Game.open(position={"fighters": fighters})
    line = told(game, play.SpellCast("a", "fire_bolt", "b", worked=True), "fr")
    assert line == f"{entry.name.fr} lance «\xa0{pack.spells['fire_bolt'].name.fr}\xa0» sur Old Tom !"
    assert pack.mishaps[3].name.fr in told(game, play.MishapSuffered("a", 4), "fr")


def test_a_bot_named_after_a_faction_follows_the_language_and_a_person_does_not():
    game = duel()
    faction = game.pack.factions["bramble_hunt"].name
    person, bot = (replace(player, name=faction.fr) for player in game.state.match.players)
    players = (person, replace(bot, bot="random"))
    lines = [
        narrate(match.DecisionAnswered(1, seat), game.state.battle, game.pack, players) for seat in (0, 1)
    ]
    assert lines == [f"{faction.fr} has decided.", f"{faction.en} has decided."]


def test_namesakes_are_told_apart():
    game = duel(names=("Archer", "Archer"))
    assert (
        told(game, play.ReactionTaken("b", "intercept", "a"))
        == "Archer (Player 2) intercepts Archer (Player 1)!"
    )


def test_a_briefing_is_named_only_to_its_owner():
    game = Game.seated()
    id, briefing = next(iter(game.pack.briefings.items()))
    (chosen,) = [
        event for event in game.do(0, "choose_briefing", briefing=id) if event.type == "briefing_chosen"
    ]
    assert briefing.name.en in told(game, shown(chosen, 0))
    assert (
        told(game, shown(chosen, 1)) == told(game, shown(chosen, None)) == "Player 1 takes a secret briefing."
    )


def test_a_name_cannot_steer_a_terminal_break_the_line_or_be_formatted():
    game = duel(names=("\x1b[2J{0}\n\u202e", "{1.__class__}"))
    assert (
        told(game, play.AttackMade("a", "b", "strike")) == "\ufffd[2J{0}\ufffd\ufffd strikes {1.__class__}."
    )


def test_a_figure_that_an_undo_took_away_is_not_called_by_its_id():
    game = duel()
    empty = replace(game.battle, fighters={})
    assert narrate(play.FighterActivated("a"), empty, game.pack, ()) == "Someone is activated."
