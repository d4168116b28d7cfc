"""A bot that knows no rule: it picks among the options that the service offers, by their odds.

python examples/bot.py http://127.0.0.1:8000              plays a new game against the service's bot
python examples/bot.py http://127.0.0.1:8000 ID INVITE    takes a seat in an open game
"""

import asyncio
import random
import sys

from escarmouche import Client, Game, Option

TASTES = {"interact": 5.0, "react": 2.0, "charge": 1.0, "move": 0.3, "hold": 0.2, "improvise": -1.0}


def worth(option: Option) -> float:
    wounds = (option.odds and option.odds.expected_wounds) or 0
    return wounds + TASTES.get(option.command.type, 0) + random.random() / 10


async def play(game: Game) -> None:
    async with game.feed() as feed:
        async for decision in feed.decisions():
            options = (await game.options(decision=decision.id, areas=False)).options
            await feed.send(max(options, key=worth).command, decision=decision.id)
        view = feed.view
    assert view.result
    scores = ", ".join(f"{player.name} {view.result.scores[player.seat]}" for player in view.players)
    print(f"{'Won' if view.result.winners == (view.seat,) else 'Not won'} in round {view.round}: {scores}")


async def main(url: str, id: str = "", invite: str = "") -> None:
    async with Client(url) as client:
        if not id:
            created = await client.create({"name": "The example bot", "undo": "off"})
            id, invite = created.id, created.invite
            await client.join(id, created.host_token, {"bot": "random"})
        print(f"Watch at {url}/#/games/{id}")
        await play(await client.join(id, invite, {"name": "Example"}))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 4):
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
