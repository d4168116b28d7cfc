"""`escarmouche verify`."""

import click

from escarmouche_api.cli.input.sources import explained, log_bytes, token_option
from escarmouche_domain.log import LogError
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.text.narration import printable


@click.command("verify")
@click.argument("source", metavar="FILE|URL")
@click.option("--strict", is_flag=True, help="Also fail, with status 3, if anything could not be checked.")
@token_option
def command(source: str, strict: bool, token: str | None) -> None:
    """Check that a game's dice were fair and its rules were kept.

    Checks the secret against its commitment, recomputes every die and card, and referees every command
    again. Exits with status 1 at the first event that does not hold.
    """
    with explained(source):
        data = log_bytes(source, token)
    try:
        report = verify_log(data)
    except LogError as error:
        raise click.ClickException(printable(f"{source} does not hold, at {error}")) from None
    for line in report.checked:
        click.echo(f"{click.style('ok', fg='green')}           {line}")
    for line in report.unchecked:
        click.echo(f"{click.style('not checked', fg='yellow')}  {line}")
    if report.unchecked:
        click.secho("The log holds, as far as it can be checked.", bold=True)
        if strict:
            raise SystemExit(3)
    else:
        click.secho("The log holds.", bold=True)
