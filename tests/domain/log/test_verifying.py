import hashlib
import hmac
import itertools

import pytest

from escarmouche_domain.engine.commits import RULES
from escarmouche_domain.log import LogError
from escarmouche_domain.log.verifying import verify_log
from tests.frozen.write import eventful_games
from tests.support.games import Game
from tests.support.logs import altered, bots_play, duel, file_of, lines_of, log_of, whole_game


@pytest.fixture(scope="module")
def honest():
    return log_of(whole_game())


@pytest.fixture(scope="module")
def live():
    game = Game.seated(secret="live")
    return log_of(
        bots_play(
            game, until=lambda game: any(f.health < f.max_health for f in game.battle.fighters.values())
        )
    )


def fault(data):
    with pytest.raises(LogError) as caught:
        verify_log(data)
    return caught.value


def under_other_rules(data):
    return file_of(
        [line | {"rules": RULES + 1} if line["type"] == "commit" else line for line in lines_of(data)]
    )


def first_roll_changed(data, change):
    lines = lines_of(data)
    roll = next(line for line in lines if line["type"] == "dice_rolled")
    roll["faces"][0] = change(roll["faces"][0])
    return file_of(lines), roll["seq"]


def test_an_honest_game_is_checked_in_full(honest):
    report, chance_state = verify_log(honest), whole_game().state.match.chance_state
    assert (report.dice, report.cards, report.unchecked) == (chance_state.dice, chance_state.cards, ())
    assert f"{len(whole_game().commits)} commands gave the same events" in report.checked[-1]


def test_a_game_that_was_timed_out_undone_and_reopened_holds_at_each_stage():
    for stage, game in eventful_games():
        report = verify_log(log_of(game))
        if stage == "undone":
            assert (report.dice, report.unchecked) == (game.state.match.chance_state.dice, ())
            assert "Each of the 2 secrets" in report.checked[1]
            return
    pytest.fail("no game was undone")


def test_a_reopened_game_is_checked_as_far_as_its_first_secret_goes():
    game = bots_play(Game.seated(undo="free"), until=lambda game: game.battle.round == 1)
    game.do(0, "resign")
    rolled = game.state.match.chance_state.dice
    game.do(0, "undo")
    game.do(1, "vote", accept=True)
    bots_play(game, until=lambda game: game.state.match.chance_state.dice > rolled)
    report = verify_log(log_of(game, viewer=1))
    assert report.dice == rolled
    assert [gap[:20] for gap in report.unchecked] == ["The secret is sealed"]


@pytest.mark.parametrize("rules", [lambda data: data, under_other_rules])
def test_one_altered_face_is_named_whatever_the_rules_version(honest, rules):
    same_side_of_four = {1: 2, 2: 3, 3: 1, 4: 5, 5: 6, 6: 4}
    data, seq = first_roll_changed(rules(honest), same_side_of_four.get)
    assert fault(data).cause.startswith(f"event {seq} (dice_rolled): die 1 shows")


@pytest.mark.parametrize("rules", [lambda data: data, under_other_rules])
@pytest.mark.parametrize(
    ("kind", "path", "change"),
    [
        ("card_drawn", "card", lambda card: "event" if card == "patrol" else "patrol"),
        ("event_card_played", "event", lambda id: min(whole_game().pack.events.keys() - {id})),
        ("dice_rolled", "successes", lambda count: count + 1),
        ("figure_wounded", "amount", lambda amount: amount + 1),
        ("figure_wounded", "health", lambda health: health + 1),
    ],
)
def test_one_altered_card_or_wound_is_named_whatever_the_rules_version(honest, rules, kind, path, change):
    data, number, line = altered(rules(honest), kind, path, change, which=min)
    error = fault(data)
    assert error.line == number
    assert error.cause.startswith(f"event {line['seq']} ({kind}):")


@pytest.mark.parametrize("log", ["honest", "live"])
def test_a_wound_that_adds_up_but_that_the_dice_did_not_give_is_named(log, request):
    lines = lines_of(request.getfixturevalue(log))
    wound = next(line for line in lines if line["type"] == "figure_wounded")
    wound.update(amount=wound["amount"] - 1, health=wound["health"] + 1)
    assert fault(file_of(lines)).cause == (
        f"event {wound['seq']} (figure_wounded): `amount` is {wound['amount']}, "
        f"but the rules give {wound['amount'] + 1}"
    )


def test_a_drawn_briefing_cannot_be_swapped(honest):
    lines = lines_of(under_other_rules(honest))
    drawn = next(line for line in lines if line["type"] == "briefing_chosen")
    drawn["briefing"] = min(whole_game().pack.briefings.keys() - {drawn["briefing"]})
    assert fault(file_of(lines)).cause.startswith(f"event {drawn['seq']} (briefing_chosen):")


def test_a_table_that_the_secret_did_not_lay_is_named(honest):
    data, _, _ = altered(honest, "table_laid", "table.terrain", lambda terrain: terrain[1:])
    assert fault(data).cause.startswith("event 2 (table_laid): `table.terrain` is")


def test_another_secret_is_named(honest):
    data, number, _ = altered(honest, "secret_revealed", "secret", "a luckier one")
    error = fault(data)
    assert (error.line, "does not match its commitment" in error.cause) == (number, True)


def test_a_command_that_the_rules_forbid_is_named():
    game = duel()
    game.do(0, "move", to={"x": 10, "y": 50})
    data, number, _ = altered(log_of(game), "commit", "command.to.y", 85)
    assert (fault(data).line, "the rules refuse the command" in fault(data).cause) == (number, True)


def test_what_could_not_be_checked_is_said(honest, live):
    scripted, seeded = duel(script={"dice": [6, 6]}), Game.seated(seed=7)
    scripted.do(0, "fire", target="b")
    fork = scripted.fork()
    for game in (scripted, seeded, fork):
        game.do(1, "resign")

    def gaps(data):
        return " ".join(verify_log(data).unchecked)

    assert "sealed until the game ends" in gaps(live)
    assert verify_log(live).dice == 0
    assert gaps(log_of(scripted)) == "The host's script, not chance, fixed 2 dice and 1 card."
    assert "chose the secret's seed" in gaps(log_of(seeded))
    assert "This is a fork" in gaps(log_of(fork))
    assert f"rules version {RULES + 1}" in gaps(under_other_rules(honest))


def test_a_verifier_written_from_the_documentation_alone_finds_the_same_dice_and_cards(honest):
    lines = lines_of(honest)
    (secret,) = [line["secret"] for line in lines if line["type"] == "secret_revealed"]
    entropy, counters = "", {"die": itertools.count(), "card": itertools.count()}
    lots, played, found, logged = 0, [], [], []

    def draw(purpose, counter, size):
        for attempt in itertools.count():
            message = f"{entropy}:{purpose}:{counter}:{attempt}"
            number = int(hmac.new(secret.encode(), message.encode(), "sha256").hexdigest()[:16], 16)
            if number < 2**64 - 2**64 % size:
                return number % size
        return None

    for line in lines:
        match line["type"]:
            case "game_created":
                assert line["commitment"] == hashlib.sha256(secret.encode()).hexdigest()
                events = line["pack"]["events"]
            case "player_joined":
                entropy = hashlib.sha256(f"{entropy}:{line['entropy']}".encode()).hexdigest()
            case "table_laid" | "briefing_chosen":
                lots += line.get("lots", 1)
            case "round_started":
                deck = sorted(card for card, count in line["deck"].items() for _ in range(count))
            case "dice_rolled":
                found += [1 + draw("die", next(counters["die"]), 6) for _ in line["faces"]]
                logged += line["faces"]
            case "card_drawn":
                found.append(deck.pop(draw("card", next(counters["card"]), len(deck))))
                logged.append(line["card"])
            case "event_card_played":
                left = sorted(events.keys() - played[len(played) - len(played) % len(events) :])
                played.append(left[draw("lot", lots, len(left))])
                found.append(played[-1])
                logged.append(line["event"])
                lots += 1
    assert found == logged
    assert len(found) > 100
    assert played
