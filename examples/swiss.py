"""A Swiss tournament, run with one token and one socket. It needs networkx, which pairs the players.

A club would send each member their invite, and a word when it is their turn. Here, bots stand in for them.
"""

import argparse
import asyncio
import random
import secrets
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import networkx

from escarmouche import ApiError, Client, Game, Group, GroupFeed, NewGame, Pack, Reservation, Result, choose

NAMES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Pine", "Rowan", "Yew"]
WIN, DRAW = 3, 1


@dataclass(eq=False)
class Member:
    name: str
    absent: bool = False
    points: int = 0
    met: list["Member"] = field(default_factory=list)
    game: Game | None = None

    @property
    def opposition(self) -> int:
        """The tie-break: their opponents' points."""
        return sum(other.points for other in self.met)

    async def invite(self, client: Client, game: str, invite: str) -> None:
        self.game = None if self.absent else await client.join(game, invite)

    async def your_turn(self, pack: Pack) -> None:
        while self.game:
            view = await self.game.view()
            decision = next((asked for asked in view.pending if asked.seat == view.seat), None)
            if decision is None:
                return
            await self.game.send(choose("random", view, pack, random.Random()), decision=decision.id)


BYE = Member("(bye)")


def pair(members: list[Member]) -> list[tuple[Member, Member]]:
    """Players meet those nearest them in points. A rematch, or a second bye, is the last resort."""
    graph = networkx.Graph()
    for one, other in combinations(random.sample(members, len(members)) + [BYE] * (len(members) % 2), 2):
        graph.add_edge(one, other, weight=(one.points - other.points) ** 2 + 1e6 * one.met.count(other))
    return list(networkx.min_weight_matching(graph))


def score(table: tuple[Member, Member], result: Result) -> None:
    for seat in result.winners:
        table[seat].points += WIN if len(result.winners) == 1 else DRAW
    print(f"  {table[0].name} {result.scores[0]} - {result.scores[1]} {table[1].name} ({result.reason})")


@dataclass
class Tournament:
    client: Client
    group: Group
    feed: GroupFeed
    pack: Pack
    members: list[Member]
    options: argparse.Namespace

    async def play_round(self, label: str) -> None:
        print(label, flush=True)
        seed, tables = secrets.token_hex(8), {}
        for one, other in pair(self.members):
            one.met.append(other)
            other.met.append(one)
            if BYE in (one, other):
                (other if one is BYE else one).points += WIN
            else:
                tables[await self.open_table(label, seed, (one, other))] = one, other
        await asyncio.gather(self.forfeit_no_shows(label), self.follow(tables))

    async def open_table(self, label: str, seed: str, table: tuple[Member, Member]) -> str:
        game = NewGame(
            name=f"{label}: {table[0].name} v {table[1].name}",
            group=self.group.token,
            labels=(label,),
            reserved=tuple(Reservation(name=member.name, band=self.options.band) for member in table),
            table_seed=seed,
            undo="off",
            delay=self.options.delay,
        )
        created = await self.client.create(game)
        for member, invite in zip(table, created.seat_invites, strict=True):
            await member.invite(self.client, created.id, invite)
        return created.id

    async def forfeit_no_shows(self, label: str) -> None:
        deadline = asyncio.get_running_loop().time() + self.options.grace
        while lobbies := await self.group.games(status="lobby", label=label):
            if asyncio.get_running_loop().time() < deadline:
                await asyncio.sleep(1)
                continue
            game = self.client.game(lobbies[0].id, self.group.token)
            view = await game.view()
            for seat in sorted({0, 1} - {player.seat for player in view.players})[:1]:
                try:
                    await game.send({"type": "forfeit", "seat": seat}, expected_seq=view.seq)
                except ApiError as error:
                    if error.code != "stale_seq":  # They came at the last moment.
                        raise

    async def follow(self, tables: dict[str, tuple[Member, Member]]) -> None:
        """The feed resumes by itself, so a restart of the service loses no turn and no result."""
        while tables:
            notice = await anext(self.feed)
            if notice.game in tables and notice.result:
                score(tables.pop(notice.game), notice.result)
            elif notice.game in tables and notice.changed:
                for seat in notice.waiting_for:
                    await tables[notice.game][seat].your_turn(self.pack)


async def main(options: argparse.Namespace) -> None:
    members = [Member(name, name in options.absent) for name in options.players]
    async with Client(options.url, patience=600) as client:
        created = await client.create_group({"name": "Swiss tournament"})
        print(f"The wall is at {options.url}/#/groups/{created.id}?watch={created.spectator_token}")
        group, pack = (
            client.group(created.id, created.token),
            await client.pack((await client.packs()).default),
        )
        async with group.feed() as feed:
            tournament = Tournament(client, group, feed, pack, members, options)
            for number in range(1, options.rounds + 1):
                await tournament.play_round(f"Round {number}")
        if options.logs:
            options.logs.write_bytes(await group.logs())
    print("Standings: points, then opponents' points")
    for place, member in enumerate(sorted(members, key=lambda m: (-m.points, -m.opposition)), 1):
        print(f"{place:>3}. {member.name:<12}{member.points:>3}{member.opposition:>4}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the service, such as http://127.0.0.1:8000")
    parser.add_argument("--players", nargs="+", default=NAMES, metavar="NAME")
    parser.add_argument("--absent", nargs="+", default=[], metavar="NAME", help="those who never come")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--band", help="a ready band for everyone to play")
    parser.add_argument("--grace", type=float, default=10, help="seconds before a no-show forfeits")
    parser.add_argument("--delay", type=float, default=5, help="seconds that spectators are behind")
    parser.add_argument("--logs", type=Path, metavar="ZIP", help="where to save all the games")
    asyncio.run(main(parser.parse_args()))
