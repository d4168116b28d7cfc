from msgspec.structs import replace

from escarmouche_domain.engine.table import Table
from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.state.battle import Battle


def test_what_is_kept_on_a_battlefield_does_not_serve_another_pack():
    pack = starter_pack()
    other = replace(pack, numbers=replace(pack.numbers, step=pack.numbers.step + 1))
    battle = Battle(status="lobby", rounds=1, table=Battlefield(90, 90, ()), sides=(), briefings=())

    steps = [Table(each, battle).gait(None).step for each in (pack, other)]

    assert steps == [pack.numbers.step, other.numbers.step]
