"""The games that the win chance is learnt from and measured on. Each is played once, and kept as a file."""

import gzip
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

import msgspec

from escarmouche_domain.bots import choose
from escarmouche_domain.bots.playout import BatchSpec, draw_setup, turns
from escarmouche_domain.commands import Command
from escarmouche_domain.decisions import OrderDecision
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.events import Event
from escarmouche_domain.evolve import evolve
from escarmouche_domain.lobby import BotName
from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.state import State
from escarmouche_domain.views import View
from scripts.win_chance.varying import varied_pack

_DECODER = msgspec.json.Decoder(list[Event])


class GameSet(NamedTuple):
    """Games on the seeds from `seed` up. A share of their orders, `stray`, is given by the random bot."""

    name: str
    seed: int
    games: int
    players: int = 2
    bots: tuple[BotName, ...] = ("tactician",)
    pack: Literal["starter", "varied", "unseen"] = "starter"
    stray: float = 0.0

    def paths(self, folder: Path) -> list[Path]:
        return [folder / self.name / f"{seed}.jsonl.gz" for seed in range(self.seed, self.seed + self.games)]


def seed_of(path: Path) -> int:
    return int(path.name.partition(".")[0])


@cache
def unseen_pack() -> Pack:
    return read_pack((Path(__file__).with_name("packs") / "unseen.toml").read_bytes())


def _batch(games: GameSet, seed: int) -> BatchSpec:
    """In the order of `escarmouche simulate`, so that a seed gives the same game there."""
    if games.pack == "varied":
        pack = varied_pack(seed)
    else:
        pack = starter_pack() if games.pack == "starter" else unseen_pack()
    return BatchSpec(
        pack=pack,
        bots=games.bots,
        bands={id: ready.band for id, ready in sorted(pack.bands.items())},
        scenarios=tuple(sorted(pack.scenarios)),
        territories=tuple(
            id for id, each in sorted(pack.territories.items()) if len(each.zones) == games.players
        ),
    )


def play(games: GameSet, path: Path) -> None:
    """One line of events a command. The file appears whole or not at all, so a run can be interrupted."""

    def chooser(name: BotName, view: View, pack: Pack, rng: Random) -> Command:
        strays = games.stray and isinstance(view.pending[0], OrderDecision) and rng.random() < games.stray
        return choose("random" if strays else name, view, pack, rng)

    seed = seed_of(path)
    batch = _batch(games, seed)
    setup = draw_setup(batch, seed)
    lines = [b"[%b]" % b",".join(map(encode_stored, events)) for _, events in turns(batch, setup, chooser)]
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(gzip.compress(b"\n".join(lines), compresslevel=3))
    partial.replace(path)


def states(path: Path) -> Iterator[State]:
    """The state after each command of a kept game."""
    state = None
    for line in gzip.decompress(path.read_bytes()).splitlines():
        for event in _DECODER.decode(line):
            state = evolve(state, event)
        assert state
        yield state
