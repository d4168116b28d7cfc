"""The `escarmouche` command."""

import gc
import io
import sys
from importlib import import_module
from importlib.metadata import version

import click

from escarmouche_domain.work.build import COMPILED

# A command's module is imported only when it runs, so that `verify` does not pay for a web framework.
_COMMANDS = ("serve", "demo", "watch", "replay", "review", "verify", "simulate", "pack", "band", "admin")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # Modules and games hold few cycles, so frequent collections would only walk them again and again.
        gc.set_threshold(20_000, 20, 100)
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


def _show_version(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted:
        build = "compiled" if COMPILED else "plain Python"
        click.echo(f"escarmouche, version {version('escarmouche')} ({build})")
        ctx.exit()


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the rules are compiled.",
)
def main() -> None:
    """Escarmouche: a referee for a miniatures skirmish game, as a service.

    Start with `escarmouche demo`.
    """
    # Redirected output on Windows is in a code page that lacks most letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
