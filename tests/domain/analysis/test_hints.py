import pytest

from escarmouche_domain.analysis.hints import hints, split_plan, track_of
from escarmouche_domain.text.analysis.plan_lines import mistake_line
from escarmouche_domain.text.narration.voice import Voice
from tests.support.analysis import brawl
from tests.support.games import Game, as_command
from tests.support.positions import archer, entry, fighter, lay_out, pack_with, solid, sorcerer


def plan(*commands):
    return [as_command({"type": type} | fields) for type, fields in commands]


def move(x, y=45):
    return "move", {"to": {"x": x, "y": y}}


A, A2 = ("activate", {"fighter": "a"}), ("activate", {"fighter": "a2"})
FIRE, HOLD, END = ("fire", {"target": "b"}), ("hold", {}), ("end_activation", {})


def test_hints_are_ranked_can_be_sent_and_go_for_the_kill():
    def position():
        return brawl(fighter("a", 25), fighter("b", 60, health=1), fighter("b2", 85, 85), round=5)

    found = hints(position().view(0), position().pack)

    assert found.decision.kind == "activate"
    assert [hint.win_chance for hint in found.hints] == sorted(
        (h.win_chance for h in found.hints), reverse=True
    )
    assert len({hint.commands + hint.then for hint in found.hints}) == 3
    assert len({hint.label for hint in found.hints}) == 3
    assert {"fire", "charge"} & {command.type for command in found.hints[0].commands}
    assert "gives Player 1 a win chance of" in found.hints[0].sentence
    for hint in found.hints:
        game = position()
        for command in hint.commands:
            game.do(0, command)


def test_a_reaction_has_hints_too():
    game = brawl(fighter("a", 25, health=2), fighter("a2", 5, 5), archer("b", 60), round=5)
    game.activate("a").play("fire", target="b", rolls=[(6, 0)])

    best = hints(game.view(1), game.pack, "fr").hints[0]

    assert [command.type for command in best.commands] == ["react"]
    assert best.sentence.startswith("Riposter contre A avec B donne ")
    assert best.sentence.endswith("% de chances de gagner à Joueur 2.")
    assert best.label == "Riposter contre A avec B"


def test_there_are_none_for_a_placement_or_when_nothing_is_asked():
    assert hints(Game.open().view(), Game.open().pack).decision is None
    game = Game.seated().play_defaults(until=lambda game: game.asks[0][1] == "deployment")
    found = hints(game.view(), game.pack)
    assert (found.decision.kind, found.hints) == ("deployment", ())


@pytest.mark.parametrize(
    ("enemy", "orders", "sure"),
    [
        (fighter("b", 40), [move(30), FIRE], 3),
        (fighter("b", 40), [FIRE, move(10)], 3),
        (fighter("b", 40), [("charge", {"target": "b"}), ("strike", {"target": "b"})], 2),
        (archer("b", 40), [move(30), FIRE], 2),
        (fighter("b", 40), [("suppress", {"target": "b"}), ("charge", {"target": "b"})], 2),
    ],
    ids=["nothing intervenes", "a kill changes nothing", "a kill would", "a reaction may", "a flight may"],
)
def test_a_plan_is_cut_where_dice_or_an_opponent_may_forestall_it(enemy, orders, sure):
    game = brawl(fighter("a", 25), enemy, fighter("b2", 85, 85))
    commands = plan(A, *orders)

    assert split_plan(game.view(0), game.pack, commands) == (tuple(commands[:sure]), tuple(commands[sure:]))


@pytest.mark.parametrize("face", [None, *range(1, 7)])
def test_a_move_after_a_spell_is_not_sure_if_any_mishap_would_slow_the_caster(face):
    slowed = entry(effects=[{"type": "modify", "characteristic": "move", "by": -10}])
    pack = pack_with(mishaps=[slowed if each == face else entry() for each in range(1, 7)])
    game = lay_out(sorcerer("a", 25), fighter("b", 50), fighter("b2", 85, 85), pack=pack)
    commands = plan(A, ("cast", {"spell": "fire_bolt", "target": "b"}), move(10))

    assert split_plan(game.view(0), game.pack, commands)[1] == (tuple(commands[2:]) if face else ())


def test_a_plans_track_goes_round_a_wall_even_after_a_shot_that_may_be_answered():
    game = brawl(fighter("a", 25), archer("b", 60), fighter("b2", 85, 85), solid(19, 21, 5, y=(42, 48)))
    around = ("move", {"to": {"x": 14, "y": 45}})

    track = track_of(game.view(0), game.pack, plan(A, FIRE, around))

    assert [(point.x, point.y) for point in (track[0], track[-1])] == [(25, 45), (14, 45)]
    assert max(abs(point.y - 45) for point in track) > 3
    assert track_of(game.view(0), game.pack, plan(A, FIRE, END)) == ()


@pytest.mark.parametrize(
    ("better", "played", "english", "french"),
    [
        (
            [A, move(12, 62), FIRE],
            [A, HOLD, END],
            "Firing at B from the low wall with A was worth at least 14 points more than holding.",
            "Tirer sur B depuis le muret avec A valait au moins 14 points de plus que de rester en alerte.",
        ),
        (
            [A, FIRE, move(15)],
            [A2, move(35, 55)],
            "Firing at B with A and then moving 10 cm away from B was worth at least 14 points more "
            "than moving 10 cm "
            "toward objective 1 with A2.",
            "Tirer sur B avec A puis s’éloigner de 10 cm de B "
            "valait au moins 14 points de plus que d’avancer de "
            "10 cm vers l’objectif 1 avec A2.",
        ),
        (
            [A, ("cast", {"spell": "mend", "target": "a2"})],
            [A, END],
            "Casting “Mend” on A2 with A was worth at least 14 points more than doing nothing.",
            None,
        ),
        (
            [A, move(25, 50)],
            [A, move(25, 40)],
            "Moving to (25, 50) with A was worth at least 14 points more than moving to (25, 40).",
            None,
        ),
    ],
)
def test_plans_are_told_as_a_player_would(better, played, english, french):
    kind, wall = solid(10, 14, 2, y=(60, 64))
    game = brawl(
        sorcerer("a", 25), fighter("a2", 25, 55), fighter("b", 60), (kind, wall | {"id": "low-wall-1"})
    )
    seen = game.view(0)

    def told(language):
        voice = Voice(seen, game.pack, seen.players, language)
        return mistake_line(voice, seen.pending[0], plan(*better), plan(*played), 0.141)

    assert told("en") == english
    assert told("fr") == french or not french
