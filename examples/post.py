"""Play by post in a terminal. It knows no rule: every word about the game comes from the service.

post.py ada.json --url http://127.0.0.1:8000 --name Ada      opens a game, and prints how to join it
post.py bo.json --url URL --name Bo --join GAME INVITE       takes a seat
post.py ada.json                                             tells what has happened, and plays your turn

Type a number to choose, ? for what is unavailable, and nothing to leave. The table is drawn in ada.png.
"""

import argparse
import json
import sys
import time
from operator import itemgetter
from pathlib import Path

from escarmouche import ApiError, BlockingClient, Unreachable, commands


def sit_down(asked):
    with BlockingClient(asked.url, language=asked.lang) as client:
        if not asked.join:
            created = client.create()
            asked.join = created.id, created.invite
            if asked.bot:
                client.join(created.id, created.host_token, {"bot": asked.bot})
            else:
                print("post.py FILE --url", asked.url, "--name NAME --join", *asked.join)
        game = client.join(*asked.join, {"name": asked.name})
    return {"url": asked.url, "game": game.id, "token": game.token, "lang": asked.lang}


def lines(game, after, language):
    for update in game.updates(after=after, narrate=language):
        yield from zip(update.events, update.narration, strict=True)


def choose(offer):
    numbered = {str(number): option for number, option in enumerate(offer.options, 1)}
    print(*(f"{number:>3}  {option.label}" for number, option in numbered.items()), sep="\n")
    while (answer := input("> ").strip()) and answer not in numbered:
        for entry in offer.unavailable if answer == "?" else ():
            print(f"  ✗  {entry.label} — {entry.detail}")
    return numbered.get(answer)


def play(game, path, language):
    bookmark = path.with_name(f"{path.name}.{game.id}")
    read = int(bookmark.read_text() or 0) if bookmark.exists() else 0
    while True:
        offer = game.options(areas=False, narrate=language)
        for event, line in lines(game, read, language):
            read = event.seq
            if not event.type.startswith("decision_"):
                print(line)
        bookmark.write_text(str(read))
        view = game.view()
        bots_turn = not view.paused and any(view.players[d.seat].bot_for(d) for d in view.pending)
        if bots_turn or view.seq != offer.seq:
            time.sleep(0.2)
            continue
        print(game.standings(narrate=language).sentence)
        for decision in [offer.decision] if offer.decision else view.pending:
            print(next(lines(game, decision.id - 1, language))[1])
        path.with_suffix(".png").write_bytes(game.png(width=600))
        if not offer.decision or not (option := choose(offer)):
            return
        try:
            game.send(option.command, decision=offer.decision.id)
        except ApiError as refusal:
            print(refusal.detail)


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("file", type=Path, help="where your seat is kept")
parser.add_argument("--url", default="http://127.0.0.1:8000")
parser.add_argument("--name")
parser.add_argument("--lang", choices=["en", "fr"], default="en")
parser.add_argument("--join", nargs=2, metavar=("GAME", "INVITE"))
parser.add_argument("--bot", help="the opponent in a new game, such as tactician")
parser.add_argument("--delegate", nargs="*", metavar="KIND", help="decisions left to a bot, such as react")
asked = parser.parse_args()
try:
    if not asked.file.exists() or not asked.file.stat().st_size:
        asked.file.touch(0o600)  # It will hold a secret. If it cannot be written, no seat is taken.
        asked.file.write_text(json.dumps(sit_down(asked)))
    elif asked.join or asked.bot:
        parser.error(f"{asked.file} already holds a seat")
    try:
        url, lang, id, token = itemgetter("url", "lang", "game", "token")(json.loads(asked.file.read_text()))
    except (ValueError, LookupError, TypeError):
        parser.error(f"{asked.file} is not a file that this program wrote")
    with BlockingClient(url, language=lang) as client:
        game = client.game(id, token)
        if asked.delegate is not None:
            game.send(commands.SetStandingOrder(delegate=tuple(asked.delegate)))
        play(game, asked.file, lang)
except (EOFError, KeyboardInterrupt):
    print()
except (ApiError, Unreachable, OSError) as error:
    sys.exit(getattr(error, "detail", None) or str(error))
