"""Reading and writing the files that `pack` and `band` are given."""

from pathlib import Path

import click

from escarmouche_domain.documents.mistakes import FileError, printable
from escarmouche_domain.values import Language

SOURCE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
DESTINATION = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
LANGUAGE = click.option("--language", type=click.Choice(["en", "fr"]), default="en", show_default=True)


def read_file(path: Path, limit: int) -> bytes:
    """One byte over the limit is enough for a reader to refuse the file."""
    try:
        with click.open_file(path, "rb") as file:
            return bytes(file.read(limit + 1))
    except OSError as error:
        raise click.ClickException(f"cannot read {printable(str(path))}: {error.strerror}") from None


def write_new_file(path: Path, content: bytes) -> None:
    try:
        with click.open_file(path, "wb" if str(path) == "-" else "xb") as file:
            file.write(content)
    except FileExistsError:
        raise click.ClickException(f"{printable(str(path))} already exists; give another name") from None
    except OSError as error:
        raise click.ClickException(f"cannot write {printable(str(path))}: {error.strerror}") from None
    if str(path) != "-":
        click.echo(f"Wrote {printable(str(path))}")


def refusal_of(path: Path, error: FileError, language: Language = "en") -> click.ClickException:
    verb, noun = ("contient", "erreur") if language == "fr" else ("has", "mistake")
    heading = f"{printable(str(path))} {verb} {counted(len(error.mistakes), noun)}"
    return click.ClickException(
        "\n  ".join([heading, *(mistake.say(language) for mistake in error.mistakes)])
    )


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
