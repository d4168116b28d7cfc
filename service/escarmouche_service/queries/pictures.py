"""The table as SVG and PNG."""

import re
from collections import OrderedDict
from importlib.resources import files
from typing import NamedTuple

from escarmouche_domain.events import Event
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.picture import draw_table
from escarmouche_domain.values import Language
from escarmouche_domain.views import View
from escarmouche_service.jobs.helper_pool import HelperPool
from escarmouche_service.queries.reader import Reader, Reading

_KEPT_BYTES = 8 << 20
_BEYOND_OUR_FONT = re.compile("[^\x00-\u017f\u0370-\u04ff\u2010-\u2026\u202f\u2192\u2212]")


class PictureFormat(NamedTuple):
    """Without a `width` in pixels, SVG."""

    language: Language
    width: int | None = None
    text: bool = True


class Pictures:
    def __init__(self, reader: Reader, helpers: HelperPool) -> None:
        self._reader = reader
        self._helpers = helpers
        # A link posted in a chat is fetched by everyone there.
        self._kept: OrderedDict[tuple[str, str, int, PictureFormat], bytes] = OrderedDict()

    async def draw(self, reading: Reading, format: PictureFormat) -> bytes:
        view, pack = reading.view, reading.pack
        key = view.id, reading.commit, view.seq, format
        if (picture := self._kept.pop(key, None)) is None:
            events = await self._reader.last_command(reading)
            picture = await self._helpers.run(render, view, pack, events, format, game=view.id)
        self._kept[key] = picture
        while sum(map(len, self._kept.values())) > _KEPT_BYTES:
            self._kept.popitem(last=False)
        return picture


def render(view: View, pack: Pack, events: tuple[Event, ...], format: PictureFormat) -> bytes:
    svg = draw_table(view, pack, events, format.language, text=format.text)
    return svg.encode() if format.width is None else _rasterised(svg, format.width)


def _rasterised(svg: str, width: int) -> bytes:
    # Only helper processes need to load it.
    import resvg_py

    # A container has no fonts, so we bring one. The system's are slow to list, and only fill its gaps.
    fonts = files("font_source_sans_pro") / "files"
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        font_files=[str(fonts / f"SourceSansPro-{weight}.ttf") for weight in ("Regular", "Bold")],
        skip_system_fonts=not _BEYOND_OUR_FONT.search(svg),
    )
