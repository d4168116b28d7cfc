"""The figures. A side has the shape and the colour that it has on the browser table."""

from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element

from escarmouche_domain.figures import Combatant, Fighter, Figure
from escarmouche_domain.picture.svg import INK, PAPER, Scale, node, words
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.text.names import number_of
from escarmouche_domain.text.narration.voice import Voice

SMALLEST = 7.5
"""The radius, in pixels, under which a figure's number could not be read."""

_GOLD = "#f2c230"
# A shape of radius 10, its colour, and that of its number.
_SIDES = (
    ("M10 0A10 10 0 1 1-10 0A10 10 0 1 1 10 0Z", "#1f5fc8", "#fff"),
    ("M-8.6-8.6H8.6V8.6H-8.6Z", "#cc3518", "#fff"),
    ("M0-11.5L11.5 0 0 11.5-11.5 0Z", _GOLD, INK),
    ("M-9-9H9V2Q9 8 0 11Q-9 8-9 2Z", "#7b35ad", "#fff"),
)
_HOSTILE = ("M0-11L4-7.5 9.5-6 8.5 0 9.5 6 4 7.5 0 11-4 7.5-9.5 6-8.5 0-9.5-6-4-7.5Z", "#1d1a1c", "#c8f04a")


def colour_of(seat: int) -> str:
    return _SIDES[seat][1]


def radius_of(figure: Figure, scale: Scale) -> float:
    return max(SMALLEST, figure.base / 2 * scale.per_cm)


def bands(scene: Scene) -> dict[int | None, list[Combatant]]:
    """Each seat's fighters, and under None the hostiles. A figure's number is its place here, from 1."""
    found: dict[int | None, list[Combatant]] = {side.seat: list(side.reserve) for side in scene.sides}
    for fighter in scene.fighters.values():
        found[fighter.seat].append(fighter)
    return found | ({None: list(scene.hostiles.values())} if scene.hostiles else {})


def badge(seat: int | None, label: str = "") -> Element:
    shape, colour, on_colour = _HOSTILE if seat is None else _SIDES[seat]
    size = 14 if len(label) < 2 else 12.5
    return node(
        "g",
        node("path", d=shape, fill=colour, stroke=PAPER, stroke_width=1.2),
        words(label, y=size / 3, font_size=size, font_weight="bold", text_anchor="middle", fill=on_colour),
    )


def placed(art: Element, x: float, y: float, radius: float) -> Element:
    return node("g", art, transform=f"translate({x:.1f} {y:.1f}) scale({radius / 10:.2f})")


def tokens(scene: Scene, scale: Scale) -> Iterator[Element]:
    for objective in scene.objectives.values():
        if objective.carrier is None:
            yield _at(
                objective, _numbered(_objective(objective.holder), objective.id, scene.objectives), scale
            )
    for sentinel in scene.sentinels.values():
        yield _at(sentinel, _numbered(_sentinel(), sentinel.id, scene.sentinels), scale)
    carriers = {objective.carrier for objective in scene.objectives.values()}
    standing = [
        (figure, badge(seat, str(number)))
        for seat, band in bands(scene).items()
        for number, figure in enumerate(band, 1)
        if figure.health and (seat is None or figure.id in scene.fighters)
    ]
    for figure, art in sorted(standing, key=lambda pair: pair[0].at.z):
        if scene.activation and scene.activation.fighter == figure.id:
            art.insert(0, _active())
        if figure.health < figure.max_health:
            art.append(_health_bar(figure.health / figure.max_health))
        if isinstance(figure, Fighter):
            art.extend([placed(_crown(), 0, -13, 6)] * figure.leader)
            art.extend([placed(_reaction(), 10, -9, 5)] * figure.reaction)
            art.extend([placed(_objective(None), -10, -9, 5)] * (figure.id in carriers))
        yield _at(figure, art, scale)


def token_legend(scene: Scene, voice: Voice) -> Iterator[tuple[Element, str]]:
    """A sample and a name for each sign on this table."""
    fighters = [fighter for fighter in scene.fighters.values() if fighter.health]
    signs = (
        (scene.objectives, _objective(None), voice.say("Objective", "Objectif")),
        (scene.sentinels, _sentinel(), voice.say("Sentinel", "Sentinelle")),
        (any(f.leader for f in fighters), _crown(), voice.say("Leader", "Chef")),
        (any(f.reaction for f in fighters), _reaction(), voice.say("Ready to react", "Marqueur de réaction")),
        (scene.activation, placed(_active(), 0, 0, 6), voice.say("Active fighter", "Combattant actif")),
    )
    return ((placed(art, 0, 0, 7), name) for shown, art, name in signs if shown)


def _at(figure: Figure, art: Element, scale: Scale) -> Element:
    token = placed(art, *scale.pixel(figure.at), radius_of(figure, scale))
    token.set("data-figure", figure.id)
    return token


def _numbered(art: Element, id: str, ids: Collection[str]) -> Element:
    """With the number that sentences call it by."""
    art.append(node("circle", cx=10, cy=9, r=7, fill=PAPER, stroke=INK, stroke_width=0.8))
    art.append(
        words(str(number_of(id, ids)), x=10, y=13, font_size=11, font_weight="bold", text_anchor="middle")
    )
    return art


def _objective(holder: int | None) -> Element:
    return node(
        "g",
        node("circle", r=10, fill=PAPER, stroke=INK if holder is None else colour_of(holder), stroke_width=2),
        node(
            "path",
            d="M0-8L2.2-2.6 7.8-2.4 3.4 1.2 4.8 6.6 0 3.6-4.8 6.6-3.4 1.2-7.8-2.4-2.2-2.6Z",
            fill=INK if holder is None else colour_of(holder),
        ),
    )


def _sentinel() -> Element:
    return node(
        "g",
        node("path", d="M0-10.5L9-5.2V5.2L0 10.5-9 5.2V-5.2Z", fill="#17697a", stroke=PAPER),
        node("path", d="M-7 0Q0-7 7 0Q0 7-7 0Z", fill="#fff"),
        node("circle", r=2.3, fill=INK),
    )


def _active() -> Element:
    return node("circle", r=14.5, fill="#fff", fill_opacity=0.7, stroke=INK, stroke_width=1.8)


def _crown() -> Element:
    return node("path", d="M-9 6V-6L-4 0 0-8 4 0 9-6V6Z", fill=_GOLD, stroke=INK, stroke_width=1.4)


def _reaction() -> Element:
    return node(
        "g",
        node("circle", r=10, fill=_GOLD, stroke=INK, stroke_width=1.4),
        node("path", d="M2-8L-5 1.5H-.5L-2 8 5-1.5H.5Z", fill=INK),
    )


def _health_bar(share: float) -> Element:
    return node(
        "g",
        node("rect", x=-10, y=11.5, width=20, height=4, fill=INK, stroke=INK),
        node("rect", x=-10, y=11.5, width=20 * share, height=4, fill="#8fe08a"),
    )
