import re
import zipfile
from contextlib import suppress
from datetime import date, datetime, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from trodden import InputError
from trodden.files.cell_formats import UnknownText, format_number
from trodden.files.nodes import Scalar
from trodden.files.rows import read_rows
from trodden.files.variables import Data


def read(folder, name):
    rows = read_rows(Scalar(folder / "a.yaml", 3, value=name), ["item", "shown"])
    return [[cell.value for cell in row.values.values()] for row in rows]


def workbook(*rows):
    book = Workbook()
    for row in (["Stock, by Ann", None, None], [], ["item", "shown"], *rows):
        book.active.append(row)
    return book


def saved(folder, book, name="b.xlsx", edit=None):
    """`edit` changes the XML, for what only a spreadsheet writes."""
    book.save(path := folder / "b.xlsx")
    if edit:
        with zipfile.ZipFile(path) as archive:
            parts = {part: archive.read(part).decode() for part in archive.namelist()}
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for part, xml in parts.items():
                archive.writestr(part, edit(xml))
    return read(folder, name)


SHOWN = [
    ("0071", "@", "0071"),
    ("a_x000D_\nb", "General", "a\nb"),
    (True, "General", "TRUE"),
    (0.1 + 0.2, "General", "0.3"),
    (-1200.0, "General", "-1200"),
    (4006381333931, "General", "4006381333931"),
    (71, "@", "71"),
    (71, "00000", "00071"),
    (5550123, "000-0000", "555-0123"),
    (0.125, "0%", "13%"),
    (0.07, "0.00%", "7.00%"),
    (2.675, "0.00", "2.68"),
    (0.5, "#.##", ".5"),
    (-0.001, "0.00", "0.00"),
    (-1234567.5, '"¥"#,##0.00', "-¥1,234,567.50"),
    (-12, "#,##0.00_);[Red](#,##0.00)", "(12.00)"),
    (0, '0;-0;"none"', "none"),
    (3, '0.0 "kg"', "3.0 kg"),
    (9.5, "0.00\\ [$€-1]", "9.50 €"),
    (date(2024, 3, 4), "yyyy-mm-dd", "2024-03-04"),
    (date(2024, 3, 4), "dd/mm/yy;@", "04/03/24"),
    (date(2024, 3, 4), 'yyyy"年"m"月"d"日"', "2024年3月4日"),
    (date(2024, 3, 4), "[$-409]ddd, mmmm d", "Mon, March 4"),
    (datetime(2024, 3, 4, 23, 5, 59), "yyyy/m/d hh:mm:ss", "2024/3/4 23:05:59"),
    (time(0, 7), "h:mm AM/PM", "12:07 AM"),
]


@pytest.mark.parametrize("iso_dates", [False, True])
def test_a_cell_is_the_text_that_it_shows(tmp_path, iso_dates):
    book = workbook(*([f"row {code}", value] for value, code, _ in SHOWN))
    book.iso_dates = iso_dates
    for line, (_, code, _) in enumerate(SHOWN, start=4):
        book.active.cell(line, 2).number_format = code
    assert [shown for _, shown in saved(tmp_path, book)] == [shown for _, _, shown in SHOWN]


@pytest.mark.parametrize(
    ("value", "code", "cause"),
    [
        (date(2024, 3, 4), "mm-dd-yy", "is shown differently in each region"),
        (date(2024, 3, 4), "[$-F800]dddd, mmmm dd", "has the format"),
        (date(2024, 3, 4), "[$-804]mmmm", "has the format"),
        (1.5, "[h]:mm", "has the format"),
        (1500, "0.00E+00", "has the format"),
        (1500, "0.0,", "has the format"),
        (1.5, "# ?/?", "has the format"),
        (1 / 3, "General", "shows as many decimals"),
        (6222020200112233445, "0", "has more than the 15 digits"),
        ("=1+1", "General", "has a formula with no saved value"),
        ("#N/A", "General", "shows the error #N/A"),
    ],
)
def test_a_cell_whose_text_cannot_be_known_is_refused(tmp_path, value, code, cause):
    book = workbook(["cup", value])
    book.active["B4"].number_format = code
    with pytest.raises(InputError, match=f"b.xlsx:4: the cell B4 {cause}"):
        saved(tmp_path, book)


def test_a_formula_gives_its_saved_value(tmp_path):
    def calculated(value):
        return lambda xml: re.sub(r"</f><v ?(/>|></v>)", f"</f><v>{value}</v>", xml)

    book = workbook(["cup", "=2*3"])
    book.active["C1"] = "=TODAY()"
    assert saved(tmp_path, book, edit=calculated(6)) == [["cup", "6"]]
    with pytest.raises(InputError, match="no saved value"):
        saved(tmp_path, book, edit=calculated(0))
    book.calculation.fullCalcOnLoad = False
    assert saved(tmp_path, book, edit=calculated(0)) == [["cup", "0"]]
    book.active.append(["Alles", "=SUM(B4:B4)"])
    with pytest.raises(InputError, match=":5: the cell B5 totals its column"):
        saved(tmp_path, book, edit=calculated(6))


def test_merged_cells_and_hidden_rows_are_refused_only_within_the_table(tmp_path):
    book = workbook(["cup", "a"], ["mug", None])
    book.active.merge_cells("A1:C1")
    assert saved(tmp_path, book) == [["cup", "a"], ["mug", ""]]
    book.active.merge_cells("B4:B5")
    with pytest.raises(InputError, match=":5: the cells B4:B5 are merged"):
        saved(tmp_path, book)
    book.active.row_dimensions[4].hidden = True
    with pytest.raises(InputError, match=":4: this row is hidden"):
        saved(tmp_path, book)


def test_the_sheet_is_the_one_with_the_columns_or_the_one_named(tmp_path):
    book = workbook(["cup", "a"])
    book.create_sheet("Notes", 0).append(["Ask Ann first"])
    assert saved(tmp_path, book) == [["cup", "a"]]
    may = book.create_sheet("May")
    for row in (["item"], ["mug"]):
        may.append(row)
    with pytest.raises(InputError, match=r'"Sheet" and "May".*"b\.xlsx#Sheet"'):
        saved(tmp_path, book)
    assert saved(tmp_path, book, "b.xlsx#may") == [["mug"]]
    with pytest.raises(InputError, match='there is no sheet "Mai"'):
        saved(tmp_path, book, "b.xlsx#Mai")


def test_a_workbook_that_is_damaged_or_too_large_is_refused(tmp_path):
    book = workbook(["cup", "a"])
    with pytest.raises(InputError, match="unpacked, than the limit of 16 MB"):
        saved(tmp_path, book, edit=lambda xml: xml + " " * 2**21)
    entity = '<!DOCTYPE a [<!ENTITY a "b">]><worksheet'
    with pytest.raises(InputError, match="damaged"):
        saved(tmp_path, book, edit=lambda xml: xml.replace("<worksheet", entity))
    (tmp_path / "b.xlsx").write_text("item,shown\ncup,a")
    with pytest.raises(InputError, match=r"not an \.xlsx workbook"):
        read(tmp_path, "b.xlsx")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.floats(), st.text('0#?,.%;@"\\[]$-_ ymdhsE/', max_size=8))
def test_any_format_gives_a_text_or_a_reason(value, code):
    with suppress(UnknownText):
        assert isinstance(format_number(value, code, datetime(1899, 12, 30)), str)


@pytest.mark.parametrize(
    ("table", "line", "what"),
    [
        ("cup,2,a|mug,5,b|Total,7,", 4, "a total"),
        ("cup,2,a|mug,5,b|合计：,,", 4, "a total"),
        ("cup,1.50,a|mug,$2.25,b|Итого,3.75,", 4, "a total"),
        ("cup,2,a|mug,5,b|,7,", 4, "a total"),
        ("cup,2,1|mug,5,1|jug,4,1|Zusammen,11,3", 5, "a total"),
        ("cup,2,a|mug,5,b|小计,7,|jug,1,c", 4, "a total"),
        ("All (total),7,|cup,2,a|mug,5,b|Grand total,7,", 5, "a total"),
        ("Total,7,|cup,2,a|mug,5,b", 2, "a total"),
        (",Stück,|cup,2,a|mug,5,b", 2, "units"),
        ("单位,（元）,件|cup,2,1|mug,5,1", 2, "units"),
        ("-,kg,-|cup,2,a", 2, "units"),
    ],
)
def test_a_row_of_totals_or_units_is_refused(tmp_path, table, line, what):
    (tmp_path / "t.csv").write_text("item,shown,more\n" + table.replace("|", "\n"), "utf-8")
    with pytest.raises(InputError, match=f"t.csv:{line}: this row looks like {what}"):
        read(tmp_path, "t.csv")


@pytest.mark.parametrize(
    "table",
    [
        "cup,1,10|mug,2,20|jug,3,30",
        "cup,abc,Not a number|mug,2,Added|jug,3,Added",
        ",abc,Name is required|mug,2,Added|jug,3,Added",
        "cup,2,a|Total,9,Found one|mug,5,b",
        "cup,2,a|total,1,Total Recall",
        "S,m,l|M,l,s",
        "cup,0,a|mug,0,b|jug,0,",
    ],
)
def test_a_row_that_only_resembles_one_is_a_case(tmp_path, table):
    (tmp_path / "t.csv").write_text("item,shown,more\n" + table.replace("|", "\n"))
    assert read(tmp_path, "t.csv") == [row.split(",") for row in table.split("|")]


def test_spaces_around_a_cell_count_only_inside_quotes(tmp_path):
    (tmp_path / "t.csv").write_text('item , shown\n cup , 5" , \n" mug , big " , a')
    assert read(tmp_path, "t.csv") == [["cup", '5"'], [" mug , big ", "a"]]


def test_a_heading_in_words_gives_the_name_that_the_case_uses(tmp_path):
    (tmp_path / "t.csv").write_text("Guests,of,May\nFirst name,Post-Code\nAnn,N1")
    (row,) = read_rows(Scalar(tmp_path / "a.yaml", value="t.csv"), ["first_name", "post_code"])
    assert list(row.values) == ["first_name", "post_code"]


def test_an_empty_cell_says_where_it_is(tmp_path):
    (tmp_path / "t.csv").write_text("item,shown\ncup,")
    (row,) = read_rows(Scalar(tmp_path / "a.yaml", value="t.csv"), [])
    origins = [variable.origin for variable in Data(row.values, {}).draw("")]
    assert origins == ["", f'{tmp_path / "t.csv"}:2, column "shown"']
