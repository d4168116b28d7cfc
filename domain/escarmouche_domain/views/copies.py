"""A view for code that is not ours, in the same process."""

from msgspec.structs import asdict, replace

from escarmouche_domain.views import View


def detached(view: View) -> View:
    """A view shares its dicts with the game, so whoever changed one would change the game."""
    return replace(
        view, **{name: dict(part) for name, part in asdict(view).items() if isinstance(part, dict)}
    )
