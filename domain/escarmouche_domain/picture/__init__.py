"""A game as a picture, for chats, forums and print. It is drawn to be read at 600 pixels wide."""

from collections.abc import Sequence
from itertools import chain
from xml.etree.ElementTree import tostring

from escarmouche_domain.events import Event
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.picture.board import board, patterns, terrain_legend
from escarmouche_domain.picture.key import TextColumn, title_of
from escarmouche_domain.picture.last_command import blows, paths
from escarmouche_domain.picture.svg import INK, PAPER, Scale, node, words
from escarmouche_domain.picture.tokens import token_legend, tokens
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.values import Language
from escarmouche_domain.views import View, shown

__all__ = ["draw_table"]

_WIDTH = 600
_MARGIN = 12
_RULER = 12
_TALLEST_TABLE = 720


def draw_table(
    view: View, pack: Pack, events: Sequence[Event] = (), language: Language = "en", *, text: bool = True
) -> str:
    """SVG, with the `events` of the last command. Pictures get passed on, so it shows nobody's secret."""
    voice, table = Voice(view, pack, view.players, language), view.table
    events = [shown(event, None) for event in events]
    column = TextColumn(_MARGIN, _WIDTH - 2 * _MARGIN, 6, voice)
    if text:
        column.heading(view)

    room = column.width - _RULER
    per_cm = min(room / table.width, _TALLEST_TABLE / table.depth)
    left = _MARGIN + _RULER + (room - table.width * per_cm) / 2
    scale = Scale(left, column.y + 6 + table.depth * per_cm, per_cm)

    column.y = scale.bottom + _RULER + 6
    if text:
        column.caption(view, events)
        column.roster(view)
        column.legend(chain(token_legend(view, voice), terrain_legend(table, voice)))

    height = round(column.y + _MARGIN)
    picture = node(
        "svg",
        words(title_of(view, voice), "title"),
        node("defs", *patterns()),
        node("rect", width=_WIDTH, height=height, fill=PAPER),
        *board(view, scale, voice),
        *paths(events, view, scale),
        *tokens(view, scale),
        *blows(events, view, scale),
        *column.elements,
        xmlns="http://www.w3.org/2000/svg",
        lang=language,
        role="img",
        width=_WIDTH,
        height=height,
        viewBox=f"0 0 {_WIDTH} {height}",
        font_family="'Source Sans Pro', 'Segoe UI', Helvetica, Arial, sans-serif",
        font_size=13,
        fill=INK,
    )
    return tostring(picture, encoding="unicode")
