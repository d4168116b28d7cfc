"""Events are outcomes, not requests: folding them needs no rule, no die and no geometry."""

from escarmouche_domain.events.flow import FlowEvent
from escarmouche_domain.events.match import MatchEvent
from escarmouche_domain.events.play import PlayEvent

Event = MatchEvent | FlowEvent | PlayEvent
