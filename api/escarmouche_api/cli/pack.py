"""`escarmouche pack`: start a rule pack, and check one."""

from importlib.resources import files
from pathlib import Path

import click

from escarmouche_api.cli.input.user_files import (
    DESTINATION,
    LANGUAGE,
    SOURCE,
    read_file,
    refusal_of,
    write_new_file,
)
from escarmouche_api.cli.output.safe_json import pretty_json
from escarmouche_domain.documents.mistakes import PackError, printable
from escarmouche_domain.documents.parsing import parse
from escarmouche_domain.pack_files.json_schema import pack_json_schema
from escarmouche_domain.pack_files.pack_reader import MAX_PACK_BYTES, read_pack
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.shorthand import SECTIONS
from escarmouche_domain.packs.starter import starter_source
from escarmouche_domain.values import Language


def load_pack(path: Path, language: Language = "en") -> Pack:
    try:
        return read_pack(read_file(path, MAX_PACK_BYTES))
    except PackError as error:
        raise refusal_of(path, error, language) from None


@click.group("pack")
def command() -> None:
    """Write and check rule packs."""


@command.command()
@click.argument("file", type=DESTINATION, default="pack.toml")
@click.option("--full", is_flag=True, help="Write the whole starter pack, to look up or to edit.")
def init(file: Path, full: bool) -> None:
    """Write a commented example to FILE (pack.toml; - for standard output)."""
    source = (
        starter_source() if full else (files("escarmouche_domain.packs") / "example.toml").read_text("utf-8")
    )
    write_new_file(file, _json(parse(source, "toml")) if file.suffix.lower() == ".json" else source.encode())


@command.command()
@click.argument("file", type=SOURCE)
@click.option("--json", "as_json", is_flag=True, help="Print the id and the resolved pack as JSON.")
@LANGUAGE
def check(file: Path, as_json: bool, language: Language) -> None:
    """Report every mistake in a TOML or JSON pack."""
    pack = load_pack(file, language)
    if as_json:
        click.echo(_json({"id": pack_id(pack), "pack": pack}), nl=False)
        return
    players = sorted({len(territory.zones) for territory in pack.territories.values()})
    click.echo(f"{printable(pack.name.en)}: no mistakes")
    facts = {"id": pack_id(pack), "players": ", ".join(map(str, players))}
    for label, fact in (facts | {section: len(getattr(pack, section)) for section in SECTIONS}).items():
        click.echo(f"  {label:<12} {fact}")


@command.command()
def schema() -> None:
    """Print the JSON Schema of pack files, for an editor."""
    click.echo(_json(pack_json_schema()), nl=False)


def _json(value: object) -> bytes:
    return pretty_json(value) + b"\n"
