"""Each format reads as its .xlsx twin does. LibreOffice 7.4 saved the files in `workbooks/`, from `GRID`.

cases         Plain: formulas, comments, a hidden row, and an error in an extra column
              Division, Lookup, Text: a formula that fails in N3 · Date: a date there · Merged: merged cells
other-sheets  the band, 2,100 results, a sheet 251 columns wide, and another band on a hidden sheet
locked        the band, under a password; msoffcrypto-tool encrypted the .xlsx
"""

import struct
from functools import cache
from pathlib import Path

import pytest

from escarmouche_service.bands import band_reader
from escarmouche_service.bands.workbooks import workbook_sheets
from tests.support.sheets import GRID, ods, ods_rows, read, refusal, xlsx, xlsx_rows, zipped

FOLDER = Path(__file__).parent / "workbooks"
_opened_once = cache(workbook_sheets)


@pytest.fixture(autouse=True)
def one_child_for_each_file(monkeypatch):
    monkeypatch.setattr(band_reader, "workbook_sheets", _opened_once)


@pytest.fixture(params=["xlsx", "xls", "ods"])
def saved(request):
    return lambda name: (FOLDER / f"{name}.{request.param}").read_bytes()


def test_formulas_comments_and_hidden_rows_give_the_band_as_typed(saved):
    assert read(saved("cases"), sheet="Plain") == read(GRID)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Division", "its formula gave the error #DIV/0!"),
        ("Lookup", "its formula gave the error #N/A"),
        ("Text", "its formula gave the error #VALUE!"),
        ("Date", '"2024-03-01" is not a number'),
    ],
)
def test_a_cell_with_no_number_is_refused_at_its_place(saved, sheet, cause):
    assert refusal(saved("cases"), sheet=sheet) == f"row 3, column N (count): {cause}"


def test_a_merged_cell_counts_for_each_row(saved):
    band = read(saved("cases"), sheet="Merged")
    assert [(each.name, each.profile.defence, len(each.profile.weapons)) for each in band.fighters[1:]] == [
        *[("Slinger", 4, 2)] * 4,
        *[("Courier", 4, 1)] * 2,
    ]


def test_only_the_bands_own_sheet_has_to_be_small(saved):
    assert read(saved("other-sheets")) == read(GRID)
    assert 'the sheet "Results" goes past 2000 rows' in refusal(saved("other-sheets"), sheet="Results")


def test_a_password_is_named_as_the_cause(saved):
    assert refusal(saved("locked")) == "the workbook is locked by a password; save a copy without one"


def test_a_sheet_that_ends_the_reader_does_not_hide_the_band():
    far = xlsx_rows([["Map"]]) + '<row><c r="XFD1048576"><v>1</v></c></row>'
    assert read(xlsx(Before=far, Band=xlsx_rows(GRID))) == read(GRID)


def test_a_band_with_a_stray_cell_is_not_passed_over_for_another():
    stray = xlsx_rows(GRID) + '<row><c r="A5000"><v>1</v></c></row>'
    assert "several sheets hold a band" in refusal(xlsx(March=stray, April=xlsx_rows(GRID[:2])))


@pytest.mark.parametrize(
    "cell",
    [
        '<table:table-cell table:formula="of:=2+2"/>',
        '<table:table-cell table:formula="of:=1/0" office:value-type="float" office:value="0">'
        "<text:p>#DIV/0!</text:p></table:table-cell>",
        '<table:table-cell office:string-value="" odd:value-type="error"/>',
    ],
    ids=["never computed", "stored as zero", "an undeclared prefix"],
)
def test_other_programs_failed_formulas_in_opendocument(cell):
    rows = ods_rows([GRID[0], [*GRID[2][:13], 99]])
    rows = rows.replace('<table:table-cell office:value-type="float" office:value="99"/>', cell)
    assert "row 2, column N (count): its formula gave the error" in refusal(ods(rows))


def xlsb(rows, merged=()):
    """Excel's binary format, which LibreOffice cannot save. `None` stands for a division by zero."""

    def record(kind, body=b""):
        return bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(body)]) + body

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    def cell(column, value):
        place = struct.pack("<II", column, 0)
        if value is None:
            return record(11, place + b"\x07" + bytes(10))
        return (
            record(6, place + text(value))
            if isinstance(value, str)
            else record(5, place + struct.pack("<d", value))
        )

    cells = b"".join(
        record(0, struct.pack("<I", n) + bytes(13))
        + b"".join(cell(*each) for each in enumerate(row) if each[1] != "")
        for n, row in enumerate(rows)
    )
    size = record(148, struct.pack("<4I", 0, len(rows) - 1, 0, len(rows[0]) - 1))
    merges = b"".join(record(176, struct.pack("<4I", *cells)) for cells in merged)
    sheet = record(156, struct.pack("<II", 0, 1) + text("r1") + text("Band"))
    link = '<Relationship Id="r1" Type="worksheet" Target="worksheets/sheet1.bin"/>'
    return zipped(
        {
            "xl/workbook.bin": record(131) + record(143) + sheet + record(144) + record(157) + record(132),
            "xl/_rels/workbook.bin.rels": f"<Relationships>{link}</Relationships>",
            "xl/worksheets/sheet1.bin": record(129)
            + size
            + record(145)
            + cells
            + record(146)
            + merges
            + record(130),
        }
    )


def test_excels_binary_format_has_its_errors_and_merged_cells_too():
    rows = [GRID[0], GRID[2], [*GRID[3][:13], ""]]
    assert len(read(xlsb(rows, merged=[(1, 2, 13, 13)])).fighters) == 8
    rows[2][13] = None
    assert refusal(xlsb(rows)) == "row 3, column N (count): its formula gave the error #DIV/0!"
