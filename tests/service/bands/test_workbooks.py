import pytest

from tests.support.sheets import GRID, changed, ods, ods_rows, read, refusal, xlsx, xlsx_rows, zipped


def test_excel_and_opendocument_give_the_band_of_the_csv():
    titled = [["My band"], [""], *GRID]
    assert read(xlsx(Notes=xlsx_rows([["Name"], ["Buy glue"]]), Band=xlsx_rows(titled))) == read(GRID)
    assert read(ods(ods_rows(titled))) == read(GRID)


def test_a_mistake_is_placed_as_on_screen():
    rows = [[], *(["", *row] for row in changed(3, "C", 4.5))]
    assert refusal(xlsx(Band=xlsx_rows(rows))) == 'row 4, column F (C): "4.5" is not a whole number'


def test_a_merged_cell_counts_for_each_fighter_that_it_spans():
    rows = [*GRID[:3], [*[""] * 9, "Knife", "", "", 2], changed(4, "D", "")[3]]
    band = read(xlsx("A3:A4", "N3:N4", "G3:G5", Band=xlsx_rows(rows)))
    assert [(each.name, each.profile.defence, len(each.profile.weapons)) for each in band.fighters[1:]] == [
        *[("Slinger", 4, 2)] * 4,
        *[("Courier", 4, 1)] * 2,
    ]


def test_of_several_bands_one_must_be_chosen():
    book = xlsx(March=xlsx_rows(GRID), April=xlsx_rows(GRID[:2]))
    assert 'several sheets hold a band ("March", "April")' in refusal(book)
    assert len(read(book, sheet="April").fighters) == 1
    assert 'did you mean "April"?' in refusal(book, sheet="Avril")


@pytest.mark.parametrize("cell", ['<c r="N3" t="e"><v>#REF!</v></c>', '<c r="N3"><f>2+2</f><v/></c>'])
def test_a_formula_with_no_result_is_not_taken_for_an_empty_cell(cell):
    rows = xlsx_rows(GRID).replace('<c r="N3"><v>4</v></c>', cell)
    assert "row 3, column N (count): its formula gave the error" in refusal(xlsx(Band=rows))


REPEATED = (
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" '
    'office:value="0.123456789012345" table:number-columns-repeated="16000"/></table:table-row>'
)


@pytest.mark.parametrize(
    ("book", "cause"),
    [
        (xlsx(Band=xlsx_rows(GRID) + '<row><c r="XFD1048576"><v>1</v></c></row>'), "far more cells"),
        (xlsx(Band=xlsx_rows(GRID) + '<row><c r="A5000"><v>1</v></c></row>'), "goes past 2000 rows"),
        (ods(REPEATED), "goes past 2000 rows"),
        (zipped({"content.xml": b" " * 17 * 2**20}), "expands to more than 16 MB"),
        (zipped({"letter.txt": "Dear all"}), "not an .xlsx, .xls or .ods workbook"),
        (xlsx(Band=xlsx_rows(GRID))[:300], "damaged"),
    ],
    ids=["a far cell", "a low cell", "repeated cells", "a huge part", "another archive", "cut short"],
)
def test_a_workbook_that_is_damaged_or_expands_too_far_is_refused(book, cause):
    assert cause in refusal(book)
