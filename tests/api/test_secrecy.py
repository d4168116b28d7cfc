"""Twin games, which differ only in seat 0's briefing, must look the same to everyone else until the end."""

import json
import random
import re

import pytest

from tests.support.api import TRIO, RemoteGame, body_of

# What differs between any two games, whatever their briefings.
_NOISE = re.compile(r"\b[a-z2-7]{24}\b|\besc_\w+|\b[0-9a-f]{16}\b|\d{4}-\d\d-\d\dT[\d:.]+Z")
_HEADERS = ("content-type", "etag", "vary", "location", "content-disposition")
OUTSIDERS = {
    "opponent": lambda game: game.seats[1],
    "host": lambda game: game.host,
    "spectator": lambda game: None,
}


def two_briefings(http):
    return list(body_of(http.get("/v1/packs/starter"))["pack"]["briefings"])[:2]


def told(response):
    headers = [response.headers.get(name) for name in _HEADERS]
    return _NOISE.sub("~", f"{response.status_code} {headers} {response.text}")


def of_the_fork(game, token, at):
    """A fork's own dice are fresh, so its commitment is noise too. Its maker holds all of its tokens."""
    answer = game.post("/forks", token, at=at)
    if answer.status_code != 201:
        return [told(answer)]
    fork = RemoteGame(game.http, answer.json())
    texts = (
        [told(answer)]
        + [told(fork.get("/log", seat)) for seat in fork.seats]
        + [told(fork.get("", fork.seats[0]))]
    )
    return [re.sub(r"\b[0-9a-f]{64}\b", "~", text) for text in texts]


def all_that_is_shown(game, token, chosen_at):
    seq = game.view()["seq"]
    routes = ("", "/events", "/updates", "/timeline", "/pack", "/log", "/standings")
    answers = [game.get(route, token) for route in routes]
    answers += [game.get("/options", token, areas=False), game.get("/options", token, decision=chosen_at)]
    answers += [game.get(route, token, narrate="en", after=1) for route in ("/events", "/updates")]
    answers += [game.get("", token, at=at) for at in (*range(chosen_at - 2, chosen_at + 1), seq - 1, seq + 1)]
    for briefing in two_briefings(game.http):
        command = {"type": "choose_briefing", "briefing": briefing}
        answers.append(game.post("/previews", token, command=command))
        answers.append(game.post("/commands", token, command=command, decision=1))
    shown = [told(answer) for answer in answers]
    for cursor in ({}, {"after": 1, "standings": 1}, {"after": chosen_at - 1, "narrate": "fr"}):
        with game.feed(token, **cursor) as feed:
            while feed.read()["seq"] < seq:
                pass
        shown.append(frames_of(feed))
    return shown + of_the_fork(game, token, chosen_at) + of_the_fork(game, token, seq)


def frames_of(feed):
    return _NOISE.sub("~", json.dumps([frame for frame in feed.frames if frame["type"] != "heartbeat"]))


def story(http, briefing):
    """What each outsider is shown at each stage before the end, and what the owner is."""
    game, rng = RemoteGame.seated(http, band=TRIO, seed="twins"), random.Random(1)
    seen = {}

    def look(stage):
        for name, token in OUTSIDERS.items():
            seen[stage, name] = all_that_is_shown(game, token(game), chosen_at)

    with game.feed() as spectator, game.feed(game.seats[1]) as opponent, game.feed(game.host) as host:
        feeds = {"spectator": spectator, "opponent": opponent, "host": host}
        for feed in feeds.values():
            feed.read()
        chosen_at = game.do(game.seats[0], "choose_briefing", briefing=briefing)["seq"]
        look("chosen")
        while game.view()["round"] < 2:
            game.play_an_option(rng)
        look("playing")
        game.do(game.seats[0], "undo", to_seq=chosen_at)
        game.do(game.seats[1], "vote", accept=True)
        look("undone")
        seq = game.view()["seq"]
        for name, feed in feeds.items():
            feed.view_at(seq)
            seen["live", name] = [frames_of(feed)]
    own = all_that_is_shown(game, game.seats[0], chosen_at)
    game.do(game.seats[1], "resign")
    return seen, own, game.view()["briefings"][0]


@pytest.mark.timeout(600)
def test_a_briefing_shows_to_nobody_else_until_the_reveal(http):
    first, second = two_briefings(http)
    (seen, own, revealed), (twin_seen, twin_own, twin_revealed) = story(http, first), story(http, second)
    for key in seen:
        for index, (one, other) in enumerate(zip(seen[key], twin_seen[key], strict=True)):
            assert one.split(",") == other.split(","), (key, index)
    assert own != twin_own
    assert (revealed, twin_revealed) == (first, second)


def test_the_dice_secret_shows_nowhere_until_the_end(http):
    game = RemoteGame.seated(http, band=TRIO)
    chosen_at = game.do(game.seats[0], "choose_briefing")["seq"]
    shown = [all_that_is_shown(game, token, chosen_at) for token in (None, game.host, *game.seats)]
    game.do(game.seats[1], "resign")
    secret = game.view()["secret"]
    assert len(secret) >= 32
    assert secret not in str(shown)
