"""Whether a commit's command and sender go with its events."""

from typing import get_args

from escarmouche_domain import commands as c
from escarmouche_domain.documents.wording import either, worded
from escarmouche_domain.engine.commits import Commit, Create, Fork, Join, Outage, TimeOut
from escarmouche_domain.events import flow, match
from escarmouche_domain.log.checks import require
from escarmouche_domain.rules.dispatch import ANSWERS
from escarmouche_domain.state import State

_ROLES: tuple[tuple[type | tuple[type, ...], tuple[str, ...]], ...] = (
    ((Create, Fork, *get_args(c.HostCommand)), ("host",)),
    (Join, ("host", "guest")),
    ((TimeOut, Outage), ("clock",)),
    (c.Adjudicate, ("host", "clock", "player", "bot")),
    (c.BaseCommand, ("player", "bot")),
)
_SENDERS = {
    "host": worded("a host"),
    "guest": worded("a guest"),
    "clock": worded("a clock"),
    "player": worded("a player"),
    "bot": worded("a bot"),
}
_TRACES: dict[type, tuple[type, ...]] = {
    **dict.fromkeys(ANSWERS, (match.DecisionAnswered,)),
    Create: (flow.TableLaid,),
    Fork: (match.BattleCopied,),
    Join: (match.PlayerJoined,),
    TimeOut: (match.DecisionTimedOut,),
    Outage: (match.TimeGivenBack,),
    c.Pause: (match.GamePaused,),
    c.Resume: (match.GameResumed,),
    c.Forfeit: (flow.PlayerResigned,),
    c.FreeSeat: (match.SeatFreed, match.ReservationLifted),
    c.Leave: (match.SeatFreed,),
    c.Undo: (match.Undone, match.UndoRequested),
    c.Correct: (match.Corrected, match.CorrectionRequested),
    c.Withdraw: (match.DecisionLapsed,),
    c.Resign: (flow.PlayerResigned,),
    c.SetStandingOrder: (match.StandingOrderSet,),
    c.Adjudicate: (flow.GameAdjudicated,),
    c.AddTime: (match.TimeAdded,),
    c.ForceDefault: (match.DefaultForced,),
    c.ReissueToken: (match.TokenReissued,),
    c.ReplaceSpectatorToken: (match.TokenReissued,),
}
"""One of these events is among those of such a command."""


def check_command(state: State | None, commit: Commit) -> None:
    command, sender = commit.command, commit.sender
    require(1970 <= commit.time.year < 9000, "its time is not a likely one")
    opens = isinstance(command, Create | Fork)
    require(opens == (state is None), "a log's first command is create or fork, and no other is")
    roles = next(roles for kinds, roles in _ROLES if isinstance(command, kinds))
    senders = either(_SENDERS[role] for role in roles)
    require(sender.role in roles, "it is sent by {}, not by {}", senders, _SENDERS[sender.role])
    seats = [p.seat for p in state.match.players] if state and sender.role in ("player", "bot") else (None,)
    require(sender.seat in seats, "its sender cannot have seat {}", str(sender.seat)[:24])
    traces = _TRACES[type(command)]
    trace = next((event for event in commit.events if isinstance(event, traces)), None)
    require(trace, "its events are not those of such a command")
    if state and isinstance(trace, match.DecisionAnswered):
        asked = [(type(d), d.seat) for d in state.pending if d.id == trace.decision]
        wanted = (ANSWERS[type(command)][0], sender.seat)
        require(
            asked in ([], [wanted]), "it is not an answer that its sender owed to decision {}", trace.decision
        )
    if isinstance(command, Outage) and isinstance(trace, match.TimeGivenBack):
        require(command.seconds == trace.seconds, "its events give back another time")
    if isinstance(command, TimeOut) and isinstance(trace, match.DecisionTimedOut):
        require(command.decision == trace.decision, "its events time out another decision")
