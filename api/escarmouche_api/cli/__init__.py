"""The `escarmouche` command."""

from importlib import import_module

import click

# A command's module is imported only when it runs, so that `verify` does not pay for a web framework.
_COMMANDS = ("serve", "demo", "watch", "replay", "verify", "simulate", "pack", "band", "admin")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="escarmouche")
def main() -> None:
    """Escarmouche: a referee for a miniatures skirmish game, as a service.

    Start with `escarmouche demo`.
    """
