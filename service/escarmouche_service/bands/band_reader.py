"""Telling what kind of file a band came in, from its bytes: names and media types often lie."""

import re

from escarmouche_domain.documents.conforming import Conformer, shape_of
from escarmouche_domain.documents.line_index import LineIndex
from escarmouche_domain.documents.mistakes import FileError, FileMistake, place_of, quoted
from escarmouche_domain.documents.parsing import parse, text_of
from escarmouche_domain.documents.suggestions import hint
from escarmouche_domain.documents.wording import worded
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.profiles import Band
from escarmouche_service.bands.delimited import delimited_rows
from escarmouche_service.bands.headers import find_header
from escarmouche_service.bands.recruits import band_of
from escarmouche_service.bands.sheets import (
    MAX_COLUMNS,
    MAX_ROWS,
    BandError,
    Row,
    Sheet,
    cell_place,
    unreadable,
)
from escarmouche_service.bands.workbooks import SIGNATURES, workbook_sheets

MAX_BAND_BYTES = 2**20


def read_band(data: bytes, pack: Pack, *, sheet: str | None = None) -> Band:
    """Read JSON, CSV or a workbook, or raise a `BandError`. Recruitment rules are not judged here."""
    if len(data) > MAX_BAND_BYTES:
        raise unreadable(worded("a band's file is at most {} MB", MAX_BAND_BYTES // 2**20))
    if data.startswith(SIGNATURES):
        return _from_rows(_rows_of(workbook_sheets(data), sheet), pack)
    try:
        text = text_of(data)
        if re.match(r'\s*(\{\s*("|\}|$)|\[\s*[{\[\]])', text):
            return _from_json(text)
    except FileError as error:
        raise BandError(error.mistakes) from None
    return _from_rows(delimited_rows(text), pack)


def _from_json(text: str) -> Band:
    document = parse(text, "json")
    within: tuple[str, ...] = ()
    if isinstance(document, dict) and document.keys() == {"band", "cost", "problems"}:
        document, within = document["band"], ("band",)
    conformer = Conformer()
    band: Band = conformer.build(shape_of(Band), document, within)
    if conformer.findings:
        lines = LineIndex(text)
        raise BandError(
            FileMistake(place_of(path), cause, lines.of(path)) for path, cause in conformer.findings
        )
    return band


def _from_rows(rows: list[Row], pack: Pack) -> Band:
    if not any(cell.strip() for row in rows for cell in row):
        raise unreadable("the file is empty", cell_place(1, 0))
    header = find_header(rows)
    if header is None:
        cause = 'no header found; a row must name the columns: "profile", or "name, kind, rank, M, C, E, V"'
        raise unreadable(cause, cell_place(1, 0))
    return band_of(header, rows, pack)


def _rows_of(sheets: dict[str, Sheet], wanted: str | None) -> list[Row]:
    """Only the band's own sheet has to be within the limits."""
    if wanted is not None and wanted not in sheets:
        raise unreadable(worded("the workbook has no sheet {}{}", quoted(wanted), hint(wanted, sheets)))
    if not sheets:
        return []
    name = _band_among(sheets) if wanted is None else wanted
    if fault := sheets[name].fault:
        raise unreadable(worded("the sheet {} {}", quoted(name), worded(fault, MAX_ROWS, MAX_COLUMNS)))
    return sheets[name].rows


def _band_among(sheets: dict[str, Sheet]) -> str:
    headers = {name: header for name, sheet in sheets.items() if (header := find_header(sheet.rows))}
    # A lone "Name" on a sheet of notes is not a second band, and nor is a list of thousands.
    headed = [name for name, header in headers.items() if header.fields != {"name"}]
    unseen = [name for name, sheet in sheets.items() if sheet.fault and not sheet.rows]
    bands = [name for name in headed if not sheets[name].is_list] or headed[:1] or unseen[:1] or list(headers)
    if len(bands) > 1:
        names = ", ".join(map(quoted, bands[:8]))
        raise unreadable(
            worded("several sheets hold a band ({}); keep one, or give `band check` its --sheet", names)
        )
    return bands[0] if bands else max(sheets, key=lambda name: len(sheets[name].rows))
