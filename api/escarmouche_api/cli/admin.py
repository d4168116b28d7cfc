"""`escarmouche admin`: the operator's tools."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, aclosing
from pathlib import Path
from typing import BinaryIO

import click

from escarmouche_api.cli.input.store_options import Duration, archive_option, store_config, store_options
from escarmouche_api.cli.output.safe_json import with_controls_escaped
from escarmouche_service.admin.backup import BackupSummary, BadBackup, back_up, restore
from escarmouche_service.admin.maintenance import Maintenance
from escarmouche_service.admin.upkeep import is_idle, policy_of
from escarmouche_service.auth.tokens import alias
from escarmouche_service.config import Config
from escarmouche_service.embedded.server import FolderInUse, data_folder, embedded_server
from escarmouche_service.errors import (
    CannotStart,
    GameNotFound,
    GroupNotEmpty,
    ServiceError,
    StoreUnavailable,
)
from escarmouche_service.store.archive.compression import NotCompressible
from escarmouche_service.store.redis_link import RedisLink


@click.group("admin")
def command() -> None:
    """Look after stored games: list, export, delete, expire, archive, reindex, back up and restore.

    All of these are safe while the service runs.
    """


@command.command("list")
@store_options
def list_games(**store: str | None) -> None:
    """Check and list every game.

    Each line has its id, its alias in the logs, its number of events and its status.
    """

    async def work(link: RedisLink) -> None:
        faults = {}
        async for found in Maintenance(link).survey():
            if found.game:
                state = found.game.state
                status = "imported" if state.match.imported else state.battle.status
                click.echo(f"{found.id}  {alias(found.id)}  {state.seq:>6}  {status}")
            else:
                click.echo(f"{found.id}  {alias(found.id)}  {'?':>6}  unreadable")
                faults[found.id] = str(found.fault)
        _report(faults)

    _run(work, store)


@command.command("export")
@click.argument("game")
@click.option("-o", "--output", type=click.File("wb"), default="-", help="Where to write.  [default: stdout]")
@store_options
def export(game: str, output: BinaryIO, **store: str | None) -> None:
    """Write a game's log.

    It is what a spectator would get, even if the game is private.
    """

    async def work(link: RedisLink) -> None:
        async for chunk in await Maintenance(link).export(game):
            output.write(with_controls_escaped(chunk) if output.isatty() else chunk)

    _run(work, store)


@command.command("delete")
@click.argument("games", nargs=-1, required=True)
@click.confirmation_option(prompt="Only a backup can bring a deleted game back. Delete?")
@store_options
def delete(games: tuple[str, ...], **store: str | None) -> None:
    """Delete games for good, and close their sockets.

    The id of a group that has no game left deletes that group and its notices.
    """

    async def work(link: RedisLink) -> None:
        maintenance, faults = Maintenance(link), {}
        for game in games:
            try:
                await maintenance.delete(game)
                click.echo(f"Deleted {game}.")
            except (GameNotFound, GroupNotEmpty) as error:
                faults[game] = str(error)
        _report(faults)

    _run(work, store)


@command.command("expire")
@click.option(
    "--lobbies", type=Duration(), help="Delete the lobbies that have been idle this long, such as 7d."
)
@click.option(
    "--sandboxes", type=Duration(), help="Delete the unfinished sandboxes and forks idle this long."
)
@click.option("--dry-run", is_flag=True, help="Only list what would be deleted.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@store_options
def expire(
    lobbies: float | None, sandboxes: float | None, dry_run: bool, yes: bool, **store: str | None
) -> None:
    """Delete abandoned lobbies and sandboxes.

    Finished games, imported games and real games under way are never deleted.
    """
    policy = policy_of(
        Config(archive_after=None, expire_lobbies_after=lobbies, expire_sandboxes_after=sandboxes)
    )
    if not policy:
        raise click.UsageError("Say what to delete, with --lobbies, --sandboxes or both.")
    if not (yes or dry_run):
        click.confirm("Only a backup can bring a deleted game back. Delete?", abort=True)

    async def work(link: RedisLink) -> None:
        maintenance, faults, done = Maintenance(link), {}, 0
        async for found in maintenance.survey():
            if found.game is None:
                faults[found.id] = str(found.fault)
            elif (kind := is_idle(found.game, policy)) and (
                dry_run or await maintenance.expire(found.id, found.game)
            ):
                click.echo(f"{found.id}  {kind:<7}  idle since {found.game.time:%Y-%m-%d %H:%M} UTC")
                done += 1
        click.echo(f"{'Would delete' if dry_run else 'Deleted'} {_count(done, 'game')}.")
        _report(faults)

    _run(work, store)


@command.command("archive")
@archive_option
@store_options
def archive(archive_after: float | None, **store: str | None) -> None:
    """Compress the finished games that are idle, as a running service does by itself."""
    policy = policy_of(Config(archive_after=archive_after))

    async def work(link: RedisLink) -> None:
        maintenance, faults, done = Maintenance(link), {}, 0
        async for found in maintenance.survey():
            try:
                if found.game is None:
                    faults[found.id] = str(found.fault)
                elif is_idle(found.game, policy):
                    done += await maintenance.archive(found.id, found.game)
            except NotCompressible:
                faults[found.id] = "Its stream has entries that the service did not write, so it was left."
        click.echo(f"Archived {_count(done, 'game')}.")
        _report(faults)

    _run(work, store)


@command.command("reindex")
@store_options
def reindex(**store: str | None) -> None:
    """Rebuild the indexes from the streams.

    They are the listings, the clocks and bots that are due, the idle games and the idempotency keys.
    """

    async def work(link: RedisLink) -> None:
        faults, done = {}, 0
        async for found in Maintenance(link).reindex():
            if found.fault:
                faults[found.id] = found.fault
            else:
                done += 1
        click.echo(f"Reindexed {_count(done, 'game')}.")
        _report(faults)

    _run(work, store)


@command.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
@store_options
def backup(file: Path, force: bool, **store: str | None) -> None:
    """Copy every game, group and pack to FILE. Keep it private: it holds unfinished games' secrets."""
    if file.exists() and not force:
        raise click.ClickException(f"{file} already exists. Choose another name, or add --force.")

    async def work(link: RedisLink) -> None:
        try:
            tally = await back_up(link, file)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
        click.echo(f"Saved {_contents(tally)} in {file}.")
        _report(tally.faults)

    _run(work, store)


@command.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Also wind back the games that the store already has.")
@click.option("--game", "games", multiple=True, metavar="ID", help="Restore only this game. Repeatable.")
@archive_option
@store_options
def restore_backup(
    file: Path, replace: bool, games: tuple[str, ...], archive_after: float | None, **store: str | None
) -> None:
    """Put back the games, groups and packs of a backup. Ids and tokens stay the same."""

    async def work(link: RedisLink) -> None:
        policy = policy_of(Config(archive_after=archive_after))
        tally = await restore(link, file, replace=replace, policy=policy, only=frozenset(games))
        click.echo(f"Restored {_contents(tally)}.")
        if tally.kept:
            click.echo(f"Kept {_count(tally.kept, 'game')} already in the store; --replace would overwrite.")
        _report(tally.faults)

    _run(work, store, may_create=True)


def _run(
    work: Callable[[RedisLink], Awaitable[None]], store: dict[str, str | None], may_create: bool = False
) -> None:
    async def connected(url: str) -> None:
        async with aclosing(await RedisLink.open(url)) as link:
            await work(link)

    # The commands name each damaged game themselves.
    logging.getLogger("escarmouche_service.cache.journal").disabled = True
    config = store_config(**store)
    try:
        with ExitStack() as stack:
            asyncio.run(
                connected(config.redis_url or _embedded(stack, data_folder(config.data_dir), may_create))
            )
    except StoreUnavailable:
        raise click.ClickException("Redis failed before the end. It is safe to run this again.") from None
    except (CannotStart, ServiceError, BadBackup) as error:
        raise click.ClickException(str(error)) from None


def _embedded(stack: ExitStack, folder: Path, may_create: bool) -> str:
    # A mistyped folder must not pass for a store with no games, least of all in a backup.
    if not may_create and not (folder / "service.lock").exists():
        raise CannotStart(f"No service has kept games in {folder}. Give --data-dir or --redis-url.")
    try:
        return stack.enter_context(embedded_server(folder))
    except FolderInUse as running:
        return running.url


def _report(faults: dict[str, str]) -> None:
    for game, fault in faults.items():
        click.echo(f"{game}: {fault}", err=True)
    if faults:
        raise SystemExit(1)


def _contents(tally: BackupSummary) -> str:
    groups = f", {_count(tally.groups, 'group')}" if tally.groups else ""
    return f"{_count(tally.games, 'game')}{groups} and {_count(tally.packs, 'pack')}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
