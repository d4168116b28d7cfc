"""Each event, such as `DiceRolled`, and `Event`, their union."""

from escarmouche_domain.events import Event as Event
from escarmouche_domain.events.flow import *  # noqa: F403
from escarmouche_domain.events.match import *  # noqa: F403
from escarmouche_domain.events.play import *  # noqa: F403
