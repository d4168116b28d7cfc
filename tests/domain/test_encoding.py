import msgspec
from msgspec import Struct, field

from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.profiles import Weapon


class LaterWeapon(Weapon, frozen=True):
    traits: tuple[str, ...] = ()
    bonuses: dict[str, int] = field(default_factory=dict)


class Rack(Struct, tag="rack"):
    shelves: dict[str, tuple[LaterWeapon | None, ...]]


def test_an_added_field_at_its_default_changes_no_byte():
    released = b'{"id":"axe","power":3,"range":null,"burst":0,"name":null}'
    assert encode_stored(LaterWeapon("axe", 3)) == released
    rack = Rack({"top": (LaterWeapon("axe", 3), None)})
    assert encode_stored(rack) == b'{"type":"rack","shelves":{"top":[%s,null]}}' % released


def test_an_added_field_that_is_used_is_stored():
    rack = Rack(
        {"top": (LaterWeapon("axe", 3, traits=("heavy",)), LaterWeapon("bow", 2, bonuses={"aim": 0}))}
    )
    assert msgspec.json.decode(encode_stored(rack), type=Rack) == rack
