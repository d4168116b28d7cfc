"""Escarmouche from Python: a client of the service, a game that needs no server, and their types.

>>> game = LocalGame({"seed": 1})
>>> game.join({"name": "North"}), game.join({"bot": "tactician"})
(0, 1)
>>> game.pending[0].kind
'briefing'
"""

from escarmouche import commands, decisions, events
from escarmouche.blocking import BlockingClient, BlockingFeed, BlockingGame, BlockingGroup, BlockingGroupFeed
from escarmouche.local import LocalGame
from escarmouche_api.client import (
    ApiError,
    Client,
    Feed,
    Game,
    Group,
    GroupFeed,
    Unknown,
    Unreachable,
    Update,
)
from escarmouche_domain.advice.layouts import LayoutReport
from escarmouche_domain.advice.options import options
from escarmouche_domain.advice.previews import preview
from escarmouche_domain.advice.shapes import (
    Odds,
    Option,
    Options,
    Preview,
    Risk,
    Supposition,
    Timeline,
    UnavailableOrder,
)
from escarmouche_domain.analysis.shapes import Hints, Review, Standings
from escarmouche_domain.bots import choose
from escarmouche_domain.commands import Command
from escarmouche_domain.decisions import Decision
from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.engine.by_hand import CardNeeded, ChanceNeeded, DiceNeeded
from escarmouche_domain.events import Event
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.points import Point, Waypoint
from escarmouche_domain.lobby import (
    Clock,
    Layout,
    NewFork,
    NewGame,
    NewPlayer,
    Reservation,
    Script,
    StartingPosition,
)
from escarmouche_domain.log import LogError
from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.schema import Pack, ReadyBand
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Band, Profile, Recruit, Weapon
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.state.battle import Result
from escarmouche_domain.text.rulebook import Rule, Rulebook
from escarmouche_domain.views import View
from escarmouche_messages.answers import Created, Health, Imported, ListedGame, Listing, Played
from escarmouche_messages.content import BandReport, PackEntry, PackList
from escarmouche_messages.frames import ResultFrame, UpdateFrame
from escarmouche_messages.groups import CreatedGroup, GroupInfo, NewGroup, Notice

__all__ = [
    "ApiError",
    "Band",
    "BandReport",
    "BlockingClient",
    "BlockingFeed",
    "BlockingGame",
    "BlockingGroup",
    "BlockingGroupFeed",
    "CardNeeded",
    "ChanceNeeded",
    "Client",
    "Clock",
    "Command",
    "Created",
    "CreatedGroup",
    "Decision",
    "DiceNeeded",
    "Event",
    "Feed",
    "Fighter",
    "Game",
    "Group",
    "GroupFeed",
    "GroupInfo",
    "Health",
    "Hints",
    "Imported",
    "Layout",
    "LayoutReport",
    "ListedGame",
    "Listing",
    "LocalGame",
    "LogError",
    "NewFork",
    "NewGame",
    "NewGroup",
    "NewPlayer",
    "Notice",
    "Odds",
    "Option",
    "Options",
    "Pack",
    "PackEntry",
    "PackError",
    "PackList",
    "Played",
    "Point",
    "Preview",
    "Profile",
    "ReadyBand",
    "Recruit",
    "Refusal",
    "Reservation",
    "Result",
    "ResultFrame",
    "Review",
    "Risk",
    "Rule",
    "Rulebook",
    "Script",
    "Standings",
    "StartingPosition",
    "Supposition",
    "Timeline",
    "UnavailableOrder",
    "Unknown",
    "Unreachable",
    "Update",
    "UpdateFrame",
    "View",
    "Waypoint",
    "Weapon",
    "choose",
    "commands",
    "decisions",
    "events",
    "options",
    "preview",
    "read_pack",
    "starter_pack",
]
