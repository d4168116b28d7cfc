"""A typed, asynchronous client of the service, which retries requests and resumes feeds by itself."""

from escarmouche_api.client.feed import Feed, Update
from escarmouche_api.client.games import Client, Game
from escarmouche_api.client.groups import Group, GroupFeed
from escarmouche_api.client.retries import ApiError, Unreachable
from escarmouche_api.client.tolerance import Unknown

__all__ = ["ApiError", "Client", "Feed", "Game", "Group", "GroupFeed", "Unknown", "Unreachable", "Update"]
