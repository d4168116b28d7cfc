"""SVG elements, and the scale that turns the table's centimetres into the picture's pixels."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.geometry.terrain import Circle
from escarmouche_domain.text.narration import printable

INK = "#2b2115"
FAINT = "#6a5b43"
PAPER = "#fbf6e9"

_NOT_XML = re.compile("[\ufffe\uffff]")


OnTable = Point | Position | Circle


class Scale(NamedTuple):
    """`left` and `bottom` are the pixels of the table's corner. On the table, y goes up."""

    left: float
    bottom: float
    per_cm: float

    def pixel(self, at: OnTable) -> tuple[float, float]:
        return self.left + at.x * self.per_cm, self.bottom - at.y * self.per_cm

    def line(self, points: Iterable[OnTable]) -> str:
        return "M" + "L".join("{:.1f} {:.1f}".format(*self.pixel(point)) for point in points)


def node(tag: str, *children: Element, **attributes: str | float) -> Element:
    """`stroke_width` is written `stroke-width`."""
    element = Element(tag, {name.replace("_", "-"): _written(value) for name, value in attributes.items()})
    element.extend(children)
    return element


def words(text: str, tag: str = "text", **attributes: str | float) -> Element:
    element = node(tag, **attributes)
    element.text = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", printable(text))
    return element


def haloed(text: str, x: float, y: float, size: float, fill: str = INK) -> Element:
    """Centred bold text that can be read over anything."""
    return node(
        "g",
        words(text, x=x, y=y, fill=PAPER, stroke=PAPER, stroke_width=3, stroke_linejoin="round"),
        words(text, x=x, y=y, fill=fill),
        font_size=size,
        font_weight="bold",
        text_anchor="middle",
    )


def width_of(text: str, size: float) -> float:
    """An estimate on the wide side, since whoever shows an SVG chooses the font."""
    return size * sum(map(_ems, text))


def shortened(text: str, size: float, room: float) -> str:
    if width_of(text, size) <= room:
        return text
    while text and width_of(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def wrapped(text: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, size, room))
    return lines


def _ems(character: str) -> float:
    if character in " .,:;'’!|()iljtfr":
        return 0.3
    if character in "mwMW@%…" or unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0 if unicodedata.combining(character) else 0.68 if character.isupper() else 0.55


def _written(value: str | float) -> str:
    return value if isinstance(value, str) else f"{round(value, 2):g}"
