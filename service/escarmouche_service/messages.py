"""A released import path. The types are in `escarmouche_messages`."""

from escarmouche_messages.answers import (
    Created,
    EventPage,
    Imported,
    Joined,
    ListedGame,
    ListedPlayer,
    Listing,
    Played,
    UpdatePage,
)
from escarmouche_messages.requests import Envelope

__all__ = [
    "Created",
    "Envelope",
    "EventPage",
    "Imported",
    "Joined",
    "ListedGame",
    "ListedPlayer",
    "Listing",
    "Played",
    "UpdatePage",
]
