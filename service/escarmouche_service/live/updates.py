"""A command as one audience gets it."""

from escarmouche_domain.views import View, view
from escarmouche_domain.views.patches import Operation, patch
from escarmouche_messages.frames import UpdateFrame
from escarmouche_service.cache.journal import AppliedCommit
from escarmouche_service.live.audience import Audience


def update(
    step: AppliedCommit, audience: Audience, old: View | None, new: View, after: int = 0
) -> UpdateFrame:
    """With no `old` view, the patch replaces the whole view."""
    commit = step.commit
    events = audience.events(commit.events[max(0, after + 1 - commit.events[0].seq) :])
    changes = patch(old, new) if old else [Operation("replace", "", new)]
    narration = audience.narration(events, step.after.state)
    standings = audience.standings(step.after, new)
    return UpdateFrame(new.seq, commit.id, events, changes, narration, standings, commit.time)


def update_after(cursor: int, step: AppliedCommit, audience: Audience) -> UpdateFrame:
    """For a client that has the events up to `cursor`, which may be in the middle of this command."""
    whole = step.before is not None and cursor <= step.before.state.seq
    old = view(step.before.state, audience.seat) if whole and step.before else None
    return update(step, audience, old, view(step.after.state, audience.seat), cursor)
