"""The child process of `workbooks`. It prints JSON lines: each sheet's name and then its text, or a refusal.

It imports nothing of the project, which would load the whole game. calamine reads Excel's formats, but gives
an empty cell for a formula that failed or was never computed, so those are looked up in each format.
"""

import contextlib
import io
import json
import re
import struct
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

_MEMORY = 256 * 2**20
_EXPANDED = 16 * 2**20
_TOO_LARGE = "the workbook expands to more than 16 MB; save its band as CSV"
_TEXT = 2 * 2**20
_HEAD_ROWS = 100

_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
_NO_RESULT = "#N/A"
_LOCKED = "the workbook is locked by a password; save a copy without one"
_DAMAGED = "this is not an .xlsx, .xls or .ods workbook, or it is damaged"


class _Filled(NamedTuple):
    """A cell that is not empty. It is `tall` rows high if it is merged."""

    row: int
    column: int
    text: str
    tall: int = 1


class _Unopenable(Exception):
    pass


_Sheets = dict[str, Callable[[], Iterable[_Filled]]]


def _open(data: bytes) -> _Sheets:
    """The visible sheets."""
    if not data.startswith(b"PK"):
        # An encrypted .xlsx comes in the container of an .xls.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise _Unopenable(_LOCKED)
        return _excel(data, partial(_xls_extras, data))
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > _EXPANDED:
        raise _Unopenable(_TOO_LARGE)
    parts = archive.namelist()
    if "META-INF/manifest.xml" in parts and b":encryption-data" in archive.read("META-INF/manifest.xml"):
        raise _Unopenable(_LOCKED)
    if "content.xml" in parts:
        return _opendocument(_without_namespaces(archive.read("content.xml")))
    return _excel(data, partial(_xlsb_extras if "xl/workbook.bin" in parts else _xlsx_extras, archive))


def _excel(data: bytes, extras: Callable[[str], Iterable[_Filled]]) -> _Sheets:
    # It tries each format in turn and keeps none of their errors, not even that an .xls is locked.
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError as error:
        raise _Unopenable(
            _LOCKED if isinstance(error, PasswordError) or _is_locked_xls(data) else _DAMAGED
        ) from None

    def cells(name: str) -> Iterator[_Filled]:
        sheet = workbook.get_sheet_by_name(name)
        top, left = sheet.start or (0, 0)
        yield from extras(name)
        for (first, column), (last, _) in sheet.merged_cell_ranges or []:
            yield _Filled(first, column, "", last - first + 1)
        for row, values in enumerate(sheet.to_python(), top):
            yield from (
                _Filled(row, at, _text(value)) for at, value in enumerate(values, left) if value != ""
            )

    visible = (about.name for about in workbook.sheets_metadata if about.visible == SheetVisibleEnum.Visible)
    return {name: partial(cells, name) for name in visible}


def _text(cell: object) -> str:
    # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _part(archive: zipfile.ZipFile, workbook: str, link: str) -> bytes:
    links = ElementTree.fromstring(archive.read(f"xl/_rels/{workbook}.rels"))
    target = next(each.get("Target", "") for each in links if each.get("Id") == link)
    return archive.read("xl/" + target.removeprefix("/").removeprefix("xl/"))


def _xlsx_extras(archive: zipfile.ZipFile, name: str) -> Iterator[_Filled]:
    if "xl/workbook.xml" not in archive.namelist():
        return
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    row = 0
    # As it comes, since a long sheet's tree would not fit in memory. A cell may leave out its place.
    for _, element in ElementTree.iterparse(io.BytesIO(_part(archive, "workbook.xml", link))):
        if element.tag.rpartition("}")[2] != "row":
            continue
        row, column = int(element.get("r", row + 1)), -1
        for cell in element.iterfind("{*}c"):
            column += 1
            if at := re.fullmatch(r"([A-Z]{1,3})(\d+)", cell.get("r", "")):
                column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(at[1]))) - 1
                row = int(at[2])
            value = cell.findtext("{*}v")
            if cell.get("t") == "e" or (
                not value and cell.find("{*}f") is not None and cell.get("t") != "str"
            ):
                yield _Filled(row - 1, column, value or _NO_RESULT)
        element.clear()


def _xls_extras(data: bytes, name: str) -> Iterator[_Filled]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )
    for row, cells in enumerate(book.sheet_by_name(name).get_rows()):
        for column, cell in enumerate(cells):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                yield _Filled(row, column, _ERRORS.get(cell.value, _NO_RESULT))


def _is_locked_xls(data: bytes) -> bool:
    import xlrd

    try:
        xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), on_demand=True)
    except Exception as error:
        return "encrypted" in str(error)
    return False


def _xlsb_extras(archive: zipfile.ZipFile, name: str) -> Iterator[_Filled]:
    """Merged cells too, which calamine does not read in this format."""
    row_header, errors, sheet, merge = 0, (3, 11), 156, 176
    links = {}
    for kind, body in _xlsb_records(archive.read("xl/workbook.bin")):
        if kind == sheet:
            end = 12 + 2 * int.from_bytes(body[8:12], "little")
            links[body[end + 4 :].decode("utf-16-le")] = body[12:end].decode("utf-16-le")
    row = 0
    for kind, body in _xlsb_records(_part(archive, "workbook.bin", links[name])):
        if kind == row_header:
            row = int.from_bytes(body[:4], "little")
        elif kind in errors:
            yield _Filled(row, int.from_bytes(body[:4], "little"), _ERRORS.get(body[8], _NO_RESULT))
        elif kind == merge:
            first, last, column = struct.unpack_from("<III", body)
            yield _Filled(first, column, "", last - first + 1)


def _xlsb_records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each has its kind and its length in front, seven bits to a byte."""
    stream = io.BytesIO(data)

    def number() -> int:
        total = 0
        for shift in range(0, 28, 7):
            byte = int.from_bytes(stream.read(1))
            total |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return total

    while stream.tell() < len(data):
        yield number(), stream.read(number())


def _without_namespaces(xml: bytes) -> ElementTree.Element:
    """Some programs use a prefix that they never declare, and spreadsheets open those files."""
    tree, parser = ElementTree.TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: tree.start(_local(tag), attributes)
    parser.EndElementHandler = lambda tag: tree.end(_local(tag))
    parser.CharacterDataHandler = tree.data
    parser.Parse(xml, True)
    return tree.close()


def _local(name: str) -> str:
    return sys.intern(name.rpartition(":")[2])


def _opendocument(content: ElementTree.Element) -> _Sheets:
    """Without calamine, which misses its errors and merged cells, and unfolds every sheet at once."""
    hidden = {
        _attributes(style).get("name")
        for style in content.iterfind(".//style")
        if any(_attributes(each).get("display") == "false" for each in style.iterfind("table-properties"))
    }
    tables = content.findall("body/spreadsheet/table")
    if not tables:
        raise _Unopenable(_DAMAGED)
    return {
        about.get("name", ""): partial(_opendocument_cells, table)
        for table in tables
        if (about := _attributes(table)).get("style-name", "") not in hidden
    }


def _opendocument_cells(table: ElementTree.Element) -> Iterator[_Filled]:
    top = 0
    for row in table.iterfind(".//table-row"):
        filled, left = [], 0
        for cell in row:
            about = _attributes(cell)
            right = left + int(about.get("number-columns-repeated", 1))
            text, tall = _opendocument_text(cell, about), int(about.get("number-rows-spanned", 1))
            if text or tall > 1:
                filled.append((range(left, right), text, tall))
            left = right
        bottom = top + int(_attributes(row).get("number-rows-repeated", 1))
        for number in range(top, bottom) if filled else ():
            for columns, text, tall in filled:
                yield from (_Filled(number, column, text, tall) for column in columns)
        top = bottom


def _opendocument_text(cell: ElementTree.Element, about: dict[str, str]) -> str:
    shown = "\n".join(map(_paragraph, cell.iterfind("p")))
    # LibreOffice marks an error in an attribute of its own. Other programs give it a type, and show its name.
    if "error" in cell.attrib.values() or ("formula" in about and re.fullmatch(r"#\S+|Err:\d+", shown)):
        return shown if re.fullmatch(r"#[A-ZÉ/0]+[!?]?|Err:\d+", shown) else _NO_RESULT
    if "value" in about:
        return _text(float(about["value"]))
    if "boolean-value" in about:
        return about["boolean-value"].title()
    if "formula" in about and "value-type" not in about and cell.find("p") is None:
        return _NO_RESULT
    return about.get("date-value") or about.get("string-value") or shown or about.get("time-value", "")


def _paragraph(element: ElementTree.Element) -> str:
    spacing = {"s": " ", "tab": "\t", "line-break": "\n"}.get(element.tag, "")
    return (
        spacing + (element.text or "") + "".join(_paragraph(child) + (child.tail or "") for child in element)
    )


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    return {_local(key): value for key, value in element.items()}


def _sheet(cells: Iterable[_Filled], max_rows: int, max_columns: int) -> dict[str, object]:
    """As `sheets.Sheet`. Of one that is too large, only the top is kept, where a header would be."""
    texts: dict[tuple[int, int], str] = {}
    heights: dict[tuple[int, int], int] = {}
    filled_rows: set[int] = set()
    fault, size = None, 0
    for row, column, text, tall in cells:
        if tall > 1 and row < max_rows and column < max_columns:
            heights[row, column] = tall
        if not text:
            continue
        filled_rows.add(row)
        size += len(text) + 1
        if row >= max_rows or column >= max_columns:
            fault = "goes past {} rows or {} columns"  # The parent fills these in.
        else:
            texts[row, column] = text
        if size > _TEXT:
            fault = fault or "holds far more than a band"
            break
    last_row = min(max((row for row, _ in texts), default=-1), _HEAD_ROWS if fault else max_rows)
    width = 1 + max((column for _, column in texts), default=-1)
    rows = [[texts.get((row, column), "") for column in range(width)] for row in range(last_row + 1)]
    for (top, column), tall in heights.items():
        for below in rows[top + 1 : top + tall] if column < width else ():
            below[column] = "\0" + rows[top][column][:1000]  # The mark is `sheets.MERGED`.
    return {"rows": rows, "fault": fault, "is_list": len(filled_rows) > max_rows or size > _TEXT}


def _answer(data: bytes, max_rows: int, max_columns: int, skipped: int) -> Iterator[dict[str, object]]:
    """A sheet is named before it is read, so that the parent knows which one ended this process."""
    try:
        for name, cells in list(_open(data).items())[skipped:]:
            yield {"type": "opening", "name": name}
            yield {"type": "sheet", **_sheet(cells(), max_rows, max_columns)}
    except _Unopenable as error:
        yield {"type": "refusal", "cause": str(error)}
    except (zipfile.BadZipFile, expat.ExpatError):
        yield {"type": "refusal", "cause": _DAMAGED}


def _main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    printed = 0
    for answer in _answer(sys.stdin.buffer.read(), *map(int, sys.argv[1:])):
        line = json.dumps(answer)
        if (printed := printed + len(line)) > _EXPANDED // 2:
            cause = "the workbook holds far more than a band; save its band as CSV"
            print(json.dumps({"type": "refusal", "cause": cause}))
            return
        print(line, flush=True)


if __name__ == "__main__":
    _main()
