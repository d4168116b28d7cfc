"""The child process of `workbooks`: it prints a workbook's text, or why it cannot, as JSON."""

import contextlib
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

_MEMORY = 256 * 2**20
_EXPANDED = 16 * 2**20


def _sheets(data: bytes, max_rows: int, max_columns: int) -> dict[str, list[list[str]]] | str:
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive and sum(part.file_size for part in archive.infolist()) > _EXPANDED:
        return f"the workbook expands to more than {_EXPANDED // 2**20} MB; save its band as CSV"
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        if last_row >= max_rows or last_column >= max_columns:
            return f'the sheet "{about.name[:40]}" goes past {max_rows} rows or {max_columns} columns'
        sheets[about.name] = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        _repeat_merged(sheets[about.name], sheet.merged_cell_ranges or [])
    if archive and "xl/workbook.xml" in archive.namelist():
        for name, row, column, error in _failed_formulas(archive):
            with contextlib.suppress(LookupError):
                sheets[name][row][column] = error
    if sum(len(cell) + 1 for rows in sheets.values() for row in rows for cell in row) > _EXPANDED // 8:
        return "the workbook holds far more than a band; save its band as CSV"
    return sheets


def _text(cell: object) -> str:
    # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _repeat_merged(rows: list[list[str]], merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """The mark is `sheets.MERGED`; importing it would load the whole game into this process."""
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row):
                row[column] = "\0" + rows[top][column]


def _failed_formulas(archive: zipfile.ZipFile) -> Iterator[tuple[str, int, int, str]]:
    """calamine reads a formula that failed, or was never computed, as an empty cell."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "").removeprefix("/").removeprefix("xl/") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        for cell in ElementTree.fromstring(archive.read(f"xl/{parts[link]}")).iterfind(".//{*}c"):
            value = cell.findtext("{*}v")
            uncomputed = not value and cell.find("{*}f") is not None and cell.get("t") != "str"
            at = re.fullmatch(r"([A-Z]{1,3})(\d+)", cell.get("r", ""))
            if at and (uncomputed or cell.get("t") == "e"):
                column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(at[1])))
                yield sheet.get("name", ""), int(at[2]) - 1, column - 1, value or "#N/A"


def _main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    try:
        answer = _sheets(sys.stdin.buffer.read(), int(sys.argv[1]), int(sys.argv[2]))
    except PasswordError:
        answer = "the workbook is locked by a password; save a copy without one"
    except (CalamineError, zipfile.BadZipFile):
        answer = (
            "this is not an .xlsx or .ods workbook, or it is damaged, or it has far more cells than a band"
        )
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    _main()
