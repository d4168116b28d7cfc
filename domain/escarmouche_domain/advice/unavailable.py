"""The orders that a fighter cannot be given, each with the refusal that it would meet."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from escarmouche_domain import commands as c
from escarmouche_domain.advice import candidates
from escarmouche_domain.advice.effort import PartBudgets
from escarmouche_domain.advice.shapes import UnavailableOrder
from escarmouche_domain.decisions import OrderDecision
from escarmouche_domain.engine.table import Table, between, nearest_first
from escarmouche_domain.figures import Fighter
from escarmouche_domain.geometry.points import Waypoint
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.combat.fire import ranged_weapons
from escarmouche_domain.rules.round import activation
from escarmouche_domain.text import labels
from escarmouche_domain.text.narration.voice import Voice, printable

_NOBODY = ""


def unavailable(
    table: Table, decision: OrderDecision, offered: Sequence[c.Command], effort: PartBudgets, v: Voice
) -> tuple[UnavailableOrder, ...]:
    """An entry for each order, spell and nearby objective that no option has."""
    fighter, covered = table.scene.fighters[decision.fighter], {_subject(command) for command in offered}
    missing = [order for order in _likeliest(table, fighter) if _subject(order) not in covered]
    pieces: list[Callable[[], UnavailableOrder | None]] = [
        partial(_entry, table, decision, o, v) for o in missing
    ]
    return tuple(effort.each(pieces))


def _subject(command: c.Command) -> tuple[str, str | None]:
    return command.type, getattr(command, "spell", None) or getattr(command, "objective", None) or None


def _likeliest(table: Table, fighter: Fighter) -> Iterator[c.Order]:
    """Each order at its best chance of being legal, so that its refusal is the one worth reading."""
    enemies = nearest_first(fighter, table.enemies(fighter))
    nearest = enemies[0].id if enemies else _NOBODY
    yield c.Move((Waypoint(round(fighter.at.x + fighter.base, 2), fighter.at.y),))
    prey = next((enemy for enemy in enemies if not table.touches(fighter, enemy)), None)
    yield (
        c.Charge(prey.id, allow=candidates.allowances(table, fighter, prey.at)[-1])
        if prey
        else c.Charge(nearest)
    )
    yield c.Fire(nearest)
    yield c.Suppress(next((enemy.id for enemy in enemies if isinstance(enemy, Fighter)), nearest))
    yield c.Strike(nearest)
    for spell in dict.fromkeys(fighter.profile.spells or [_NOBODY]):
        hostile = spell and table.pack.spells[spell].target == "enemy"
        yield c.Cast(spell, nearest if hostile and enemies else None)
    objectives = nearest_first(fighter, table.scene.objectives.values())
    nearby = [o for o in objectives if between(fighter, o) <= fighter.rating("move") + table.numbers.contact]
    acted_on = table.scenario and table.scenario.objectives
    ids = [objective.id for objective in nearby or objectives[:1]] if acted_on else []
    yield from (c.Interact(id) for id in ids or [_NOBODY])
    yield from (c.FirstAid(), c.Hold(), candidates.BRACING)


def _entry(table: Table, decision: OrderDecision, order: c.Order, v: Voice) -> UnavailableOrder | None:
    fighter = table.scene.fighters[decision.fighter]
    try:
        activation.plan(table, fighter, order)
    except Refusal as refusal:
        refusal = _in_general(table, fighter, order, refusal)
        _, subject = _subject(order)
        spell = subject if isinstance(order, c.Cast) else None
        label = labels.deed(v, decision, c.Cast(spell) if spell else order) if subject else None
        return UnavailableOrder(
            type=order.type,
            label=printable(label or labels.order_name(v, order.type)),
            rule=refusal.key,
            detail=refusal.detail(v.language),
            spell=spell,
            objective=subject if isinstance(order, c.Interact) else None,
            target=getattr(order, "target", None) or None,
        )
    return None


def _in_general(table: Table, fighter: Fighter, order: c.Order, refusal: Refusal) -> Refusal:
    """Where the order had nothing to name, or named only an example, its refusal must not speak of that."""
    name = table.name(fighter)
    if refusal.key in ("target", "cast.spell", "interact.objective"):
        return Refusal(refusal.key, "none", fighter=name)
    if refusal.key in ("ability.immune", "suppress.flight.hostile") and not ranged_weapons(fighter):
        return Refusal("fire.allowed.unarmed", fighter=name)
    if isinstance(order, c.Move) and refusal.key.startswith(("move", "height")):
        return Refusal("move.route", "none", fighter=name)
    return refusal
