"""A figure's way of moving."""

from msgspec import Struct

from escarmouche_domain.geometry.points import EPSILON, TOLERANCE
from escarmouche_domain.geometry.terrain import Ground


class Gait(Struct, frozen=True, gc=False):
    step: float = 3.0
    """A change of floor under this is hopped; from this up, it is a face."""
    difficult_cost: float = 2.0
    climb_cost: float = 2.0
    contact: float = 0.1
    """Bases at most this far apart are in contact, if the feet differ by less than `contact_height`."""
    contact_height: float = 3.0
    climbs: bool = True
    ignores: tuple[Ground, ...] = ()
    """The kinds of ground that are clear to it."""
    falls: bool = True
    """Whether a drop takes a test, and a fall hurts."""
    gap: float = 10.0
    """A jump is in the air for less than this."""
    drop: float = 10.0

    def drop_tests(self, height: float) -> int:
        """A drop of more than `drop` takes one test for each whole `drop`."""
        return int((height + EPSILON) // self.drop) if self.falls and height > self.drop + TOLERANCE else 0
