"""CSV, whichever of comma, semicolon or tab it was saved with."""

import csv
import io
import re

from escarmouche_domain.documents.mistakes import FileMistake
from escarmouche_domain.documents.wording import worded
from escarmouche_service.bands.headers import HeaderRow, find_header
from escarmouche_service.bands.sheets import MAX_ROWS, BandError, Row, cell_place, unreadable


def delimited_rows(text: str) -> list[Row]:
    """The separator is the one under which a header shows best."""
    text = re.sub(r'\A"?sep=.+\n', "\n", text, flags=re.IGNORECASE)
    readings = []
    for separator in ",;\t|":
        rows, fault = _split(text, separator)
        readings.append((find_header(rows), rows, fault))
    header, rows, fault = max(readings, key=lambda reading: len(reading[0].fields) if reading[0] else 0)
    if fault:
        raise fault
    if header:
        _check_widths(header, rows)
    return rows


def _split(text: str, separator: str) -> tuple[list[Row], BandError | None]:
    rows: list[Row] = []
    padded_quote = re.compile(rf'(?<=[^"{separator}]") +(?=[{separator}]|$)', re.MULTILINE)
    lines = io.StringIO(padded_quote.sub("", text))
    try:
        for number, row in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        ):
            if number < MAX_ROWS:
                rows.append(row)
            elif any(cell.strip() for cell in row):
                return rows, unreadable(
                    worded("a band's file has at most {} rows", MAX_ROWS), worded("row {}", number + 1)
                )
    except csv.Error as error:
        cause = "a cell is far too long" if "limit" in str(error) else 'a quote (") is stray or never closed'
        return rows, unreadable(cause, worded("row {}", len(rows) + 1))
    return rows, None


def _check_widths(header: HeaderRow, rows: list[Row]) -> None:
    """One separator too many shifts every later cell into the wrong column."""
    width = len(rows[header.row - 1])
    body = [(n, row) for n, row in enumerate(rows, 1) if n > header.row and any(map(str.strip, row))]
    padded_alike = len({len(row) for _, row in body}) == 1
    mistakes = [
        FileMistake(
            cell_place(number, width),
            worded(
                "the row has {} cells and the header {}; give this column a title, or put quotes round "
                'a cell that holds the separator, as in "27,5"',
                len(row),
                width,
            ),
        )
        for number, row in body
        if len(row) > width
        and (any(map(str.strip, row[width:])) or (not padded_alike and _may_be_split(row)))
    ]
    if mistakes:
        raise BandError(mistakes)


def _may_be_split(row: Row) -> bool:
    return any(cell.strip().isdigit() for cell in row)
