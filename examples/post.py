"""Play by post in a terminal. It knows no rule: every word about the game comes from the service.

post.py ada.json --url http://127.0.0.1:8000 --name Ada      opens a game, and prints how to join it
post.py bo.json --url URL --name Bo --join GAME INVITE       takes a seat
post.py ada.json                                             tells what has happened, and plays your turn

Type a number to choose, ? for what is unavailable, and nothing to leave. The table is drawn in ada.png.
"""

import argparse
import json
import os
import sys
import time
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
    return {"url": asked.url, "game": game.id, "token": game.token, "lang": asked.lang, "read": 0}


def keep(path, seat):
    """The token is a secret, and the only way back to the seat."""
    draft = path.with_name(f"{path.name}.new")
    with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        json.dump(seat, file)
    draft.replace(path)


def lines(game, after, language):
    for update in game.updates(after=after, narrate=language):
        yield from zip(update.events, update.narration, strict=True)


def choose(offer):
    for number, option in enumerate(offer.options, 1):
        print(f"{number:3}  {option.label}")
    numbered = {str(number): option for number, option in enumerate(offer.options, 1)}
    while (answer := input("> ").strip()) and answer not in numbered:
        for entry in offer.unavailable if answer == "?" else ():
            print(f"  ✗  {entry.label} — {entry.detail}")
    return numbered.get(answer)


def play(game, path, seat):
    language = seat["lang"]
    while True:
        offer = game.options(areas=False, narrate=language)
        for event, line in lines(game, seat["read"], language):
            seat["read"] = event.seq
            if not event.type.startswith("decision_"):
                print(line)
        keep(path, seat)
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


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path, help="where your seat is kept")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--name")
    parser.add_argument("--lang", choices=["en", "fr"], default="en")
    parser.add_argument("--join", nargs=2, metavar=("GAME", "INVITE"))
    parser.add_argument("--bot", help="the opponent in a new game, such as tactician")
    parser.add_argument(
        "--delegate", nargs="*", metavar="KIND", help="decisions left to a bot, such as react"
    )
    asked = parser.parse_args()
    if asked.file.exists() and (asked.join or asked.bot):
        parser.error(f"{asked.file} already holds a seat")
    if not asked.file.exists():
        asked.file.touch(0o600)  # Fails now, if it must, and not once the seat is taken.
        asked.file.unlink()
        keep(asked.file, sit_down(asked))
    try:
        seat = json.loads(asked.file.read_text())
        url, language, id, token = (seat[key] for key in ("url", "lang", "game", "token"))
    except (ValueError, LookupError, TypeError):
        parser.error(f"{asked.file} is not a file that this program wrote")
    with BlockingClient(url, language=language) as client:
        game = client.game(id, token)
        if asked.delegate is not None:
            game.send(commands.SetStandingOrder(delegate=tuple(asked.delegate)))
        play(game, asked.file, seat)


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()
    except (ApiError, Unreachable, OSError) as error:
        sys.exit(getattr(error, "detail", None) or str(error))
