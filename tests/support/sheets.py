"""One band as a grid of cells, and the files that people would save it in."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from escarmouche_domain.packs.starter import starter_pack
from escarmouche_service.bands import BandError, read_band

GRID = [
    ["name", "kind", "rank", "M", "C", "E", "D", "V", "PV", "weapon", "range", "R", "P", "count", "leader"],
    ["Bérénice Cœur-d’Or", "infantry", 3, 20, 6, 8, 7, 9, 6, "Épée", "", "", 7, 1, "yes"],
    ["Slinger", "infantry", 1, 25, 5, 4, 4, 6, 5, "Sling", 35, 2, 3, 4, ""],
    ["Courier", "cavalry", 2, 27.5, 4, 7, 5, 8, 6, "Mace", "", "", 5, 2, ""],
    ["Goose", "animal", 1, 20, 3, 5, 4, 7, 3, "Beak", "", "", 4, 1, ""],
]
_OFFICE = "http://schemas.openxmlformats.org"
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"


def as_text(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def changed(row, column, value):
    """The grid with one cell changed. `row` counts from 1, as on screen."""
    rows = [list(cells) for cells in GRID]
    rows[row - 1][GRID[0].index(column)] = value
    return rows


def read(source, **options):
    """`source` is bytes, text or rows."""
    source = as_text(source) if isinstance(source, list) else source
    return read_band(source.encode() if isinstance(source, str) else source, starter_pack(), **options)


def refusal(source, **options):
    with pytest.raises(BandError) as caught:
        read(source, **options)
    return str(caught.value)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx_rows(rows):
    def cell(at, value):
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{at}"><v>{value}</v></c>'

    return "".join(
        f'<row r="{n}">{"".join(cell(f"{chr(65 + k)}{n}", v) for k, v in enumerate(row) if v != "")}</row>'
        for n, row in enumerate(rows, 1)
    )


def xlsx(*merged, **sheets):
    """Each sheet is the XML of its rows. `merged` are ranges such as "A2:A3"."""
    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    tail = f"</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
    main, relations = f"{_OFFICE}/spreadsheetml/2006/main", f"{_OFFICE}/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in enumerate(sheets, 1))
    links = "".join(
        f'<Relationship Id="r{n}" Type="{relations}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in range(1, len(sheets) + 1)
    )
    root = f'<Relationship Id="r0" Type="{relations}/officeDocument" Target="xl/workbook.xml"/>'
    linking = f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{{}}</Relationships>'
    book = f'<workbook xmlns="{main}" xmlns:r="{relations}"><sheets>{listed}</sheets></workbook>'
    parts = {
        f"xl/worksheets/sheet{n}.xml": f'<worksheet xmlns="{main}"><sheetData>{rows}{tail}'
        for n, rows in enumerate(sheets.values(), 1)
    }
    parts |= {"_rels/.rels": linking.format(root), "xl/_rels/workbook.xml.rels": linking.format(links)}
    return zipped(parts | {"xl/workbook.xml": book})


def ods_rows(rows):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    return "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)


def ods(rows):
    spaces = " ".join(f'xmlns:{name}="{_OASIS}:{name}:1.0"' for name in ("office", "table", "text"))
    sheet = f'<office:spreadsheet><table:table table:name="Band">{rows}</table:table></office:spreadsheet>'
    content = (
        f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_OASIS}:manifest:1.0"/>',
            "content.xml": content,
        }
    )
