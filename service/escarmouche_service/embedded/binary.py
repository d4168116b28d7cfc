"""Which program runs a data folder: the kind of server that wrote it, from the PATH or conda-forge."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from escarmouche_service.embedded import installing
from escarmouche_service.embedded.builds import Build, FolderWriter, build_of
from escarmouche_service.errors import CannotStart

_USED = "servers.txt"


def server_binary(writer: FolderWriter | None = None) -> Path:
    """For a folder that no server here is sure to read, the likeliest; it then fails without harm."""
    cache, others = platformdirs.user_cache_path("escarmouche"), {}
    for program in _candidates(cache, remembered=writer is not None):
        if build := build_of(program):
            if writer is None or build.succeeds(writer.build):
                return program
            others[program] = build
    if writer is None:
        return installing.install_valkey(cache)
    ranked = sorted(others, key=lambda program: others[program].version, reverse=True)
    akin = [program for program in ranked if others[program].product == writer.build.product]
    if writer.is_portable:
        return ranked[0] if ranked else installing.install_valkey(cache)
    major, minor = map(int, installing.VALKEY.split(".")[:2])
    if Build("Valkey", (major, minor)).succeeds(writer.build):
        return installing.install_valkey(cache)
    if akin:
        return akin[0]
    raise wrong_server(writer)


def remember(program: Path) -> None:
    """So that it is found again for its folders, if it leaves the PATH."""
    cache = platformdirs.user_cache_path("escarmouche")
    if program not in (*_remembered(cache), *installing.installed_valkeys(cache)):
        with suppress(OSError):
            cache.mkdir(parents=True, exist_ok=True)
            with (cache / _USED).open("ab") as file:
                file.write(os.fsencode(program) + b"\n")


def wrong_server(writer: FolderWriter, tried: Build | None = None) -> CannotStart:
    cause = f"{tried} cannot read" if tried else "no server on this machine can read"
    return CannotStart(
        f"The data folder was written by {writer.build}, whose files {cause}. It is not damaged: put "
        f"{writer.build.product.lower()}-server of that version or a later one on the PATH. To change "
        "servers, run `escarmouche admin backup` with that one, and restore into a new folder."
    )


def _candidates(cache: Path, remembered: bool) -> Iterator[Path]:
    for name in ("valkey-server", "redis-server"):
        for folder in os.get_exec_path():
            if found := shutil.which(name, path=folder):
                yield Path(found).absolute()
    yield from installing.installed_valkeys(cache)
    if remembered:
        yield from _remembered(cache)


def _remembered(cache: Path) -> list[Path]:
    try:
        return [Path(os.fsdecode(line)) for line in (cache / _USED).read_bytes().splitlines()]
    except OSError:
        return []
