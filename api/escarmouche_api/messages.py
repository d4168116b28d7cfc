"""A released import path. The types are in `escarmouche_messages`."""

from escarmouche_messages.answers import Health
from escarmouche_messages.content import BandList, BandProblem, BandReport, NamedPack, PackEntry, PackList
from escarmouche_messages.frames import (
    Authenticate,
    ClientFrame,
    CommandFrame,
    ErrorFrame,
    Ping,
    RequestId,
    ResultFrame,
)
from escarmouche_messages.problem import Mistake, Problem
from escarmouche_messages.requests import JoinRequest, Token

__all__ = [
    "Authenticate",
    "BandList",
    "BandProblem",
    "BandReport",
    "ClientFrame",
    "CommandFrame",
    "ErrorFrame",
    "Health",
    "JoinRequest",
    "Mistake",
    "NamedPack",
    "PackEntry",
    "PackList",
    "Ping",
    "Problem",
    "RequestId",
    "ResultFrame",
    "Token",
]
