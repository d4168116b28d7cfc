"""`escarmouche band`: start a band's sheet, and check one."""

from itertools import groupby
from pathlib import Path

import click
from rich.cells import cell_len

from escarmouche_api.cli.input.user_files import (
    DESTINATION,
    LANGUAGE,
    SOURCE,
    counted,
    read_file,
    refusal_of,
    write_new_file,
)
from escarmouche_api.cli.output.safe_json import pretty_json
from escarmouche_api.cli.pack import load_pack
from escarmouche_domain.documents.mistakes import printable
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Band, Profile, Recruit, Weapon
from escarmouche_domain.rules.setup.recruitment import band_cost, band_problems, recruit_cost, recruit_profile
from escarmouche_domain.values import Language
from escarmouche_service.bands import MAX_BAND_BYTES, BandError, band_template, read_band

_PACK = click.option("--pack", "pack_file", type=SOURCE, help="A pack to use instead of the starter pack.")
_TITLES = ["", "Fighter", "Kind", "Rank", "M", "C", "E", "D", "V", "PV", "Cost", "Weapons and spells"]


@click.group("band")
def command() -> None:
    """Check a band kept in a spreadsheet or as JSON."""


@command.command()
@click.argument("file", type=SOURCE)
@_PACK
@click.option("--own-numbers/--no-own-numbers", default=True, help="Allow profiles that are not the pack's.")
@click.option("--sheet", help="The sheet to read, in a workbook that holds several bands.")
@LANGUAGE
@click.option("--json", "as_json", is_flag=True, help="Print {band, cost, problems}, as the service does.")
def check(
    file: Path,
    pack_file: Path | None,
    own_numbers: bool,
    sheet: str | None,
    language: Language,
    as_json: bool,
) -> None:
    """Read a band from CSV, .xlsx, .ods or JSON. Exits with 1 unless it can join a game."""
    pack = load_pack(pack_file, language) if pack_file else starter_pack()
    try:
        band = read_band(read_file(file, MAX_BAND_BYTES), pack, sheet=sheet)
    except BandError as error:
        raise refusal_of(file, error, language) from None
    cost = band_cost(pack, band)
    problems = [
        {"rule": problem.rule, "code": problem.code, "detail": problem.detail(language)}
        for problem in band_problems(pack, band, own_numbers=own_numbers)
    ]
    if as_json:
        click.echo(pretty_json({"band": band, "cost": cost, "problems": problems}))
    else:
        _print_roster(pack, band)
        verdict = counted(len(problems), "problem") + ":" if problems else "ready to play."
        size = counted(len(band.fighters), "fighter")
        click.echo(f"\n{size}, {cost} of {pack.numbers.band_points} points: {verdict}")
        for problem in problems:
            click.echo(printable(f"  {problem['detail']} ({problem['rule']})"))
    if problems:
        raise SystemExit(1)


@command.command()
@click.argument("file", type=DESTINATION, default="band.csv")
@_PACK
@LANGUAGE
def template(file: Path, pack_file: Path | None, language: Language) -> None:
    """Write a CSV sheet to start from to FILE (band.csv; - for standard output)."""
    if file.suffix.lower() in (".xlsx", ".xls", ".ods", ".json"):
        raise click.ClickException("the template is CSV: name it .csv, then save it from your spreadsheet")
    write_new_file(
        file, band_template(load_pack(pack_file, language) if pack_file else starter_pack(), language)
    )


def _print_roster(pack: Pack, band: Band) -> None:
    rows = [
        _TITLES,
        *([f"{len(list(alike))}×", *_row(pack, recruit)] for recruit, alike in groupby(band.fighters)),
    ]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        click.echo("  ".join(cells).rstrip())


def _row(pack: Pack, recruit: Recruit) -> list[str]:
    profile = recruit_profile(pack, recruit)
    name = recruit.name or (profile.name if profile else str(recruit.profile))
    name = printable(name) + (" (leader)" if recruit.leader else "")
    if profile is None:
        return [name, *["?"] * (len(_TITLES) - 2)]
    numbers = (*_numbers(pack, profile), recruit_cost(pack, recruit))
    kit = ", ".join([*map(_weapon, profile.weapons), *profile.spells, *profile.abilities])
    return [name, profile.kind, *(f"{number:g}" for number in numbers), kit]


def _numbers(pack: Pack, profile: Profile) -> tuple[float, ...]:
    defence = profile.endurance if profile.defence is None else profile.defence
    health = profile.health or pack.numbers.health
    return profile.rank, profile.move, profile.combat, profile.endurance, defence, profile.will, health


def _weapon(weapon: Weapon) -> str:
    reach = f" {weapon.range:g} cm R{weapon.burst}" if weapon.range else ""
    abilities = f" ({', '.join(weapon.abilities)})" if weapon.abilities else ""
    return f"{printable(weapon.name or weapon.id)}{reach} P{weapon.power}{abilities}"
