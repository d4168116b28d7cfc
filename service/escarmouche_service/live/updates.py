"""A command as one audience gets it."""

from escarmouche_domain.state import State
from escarmouche_domain.views import view
from escarmouche_domain.views.patches import Operation, patch_between
from escarmouche_messages.frames import UpdateFrame
from escarmouche_service.cache.journal import AppliedCommit
from escarmouche_service.live.audience import Audience


def update(step: AppliedCommit, audience: Audience, known: State | None, after: int = 0) -> UpdateFrame:
    """With no `known` state to start from, the patch replaces the whole view."""
    commit, state, seat = step.commit, step.after.state, audience.seat
    events = audience.events(
        commit.events[max(0, after + 1 - commit.events[0].seq) :] if after else commit.events
    )
    changes = patch_between(known, state, seat) if known else [Operation("replace", "", view(state, seat))]
    narration, standings = audience.narration(events, state), audience.standings(step.after)
    return UpdateFrame(state.seq, commit.id, events, changes, narration, standings, commit.time)


def update_after(cursor: int, step: AppliedCommit, audience: Audience) -> UpdateFrame:
    """For a client that has the events up to `cursor`, which may be in the middle of this command."""
    known = step.before.state if step.before and cursor <= step.before.state.seq else None
    return update(step, audience, known, cursor)
