import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from readers.attempts import attempt, offered
from support import refusal, tosses_of

from coinviz import Scenario

SPACES = {
    "office": "urn:oasis:names:tc:opendocument:xmlns:office:1.0",
    "table": "urn:oasis:names:tc:opendocument:xmlns:table:1.0",
    "text": "urn:oasis:names:tc:opendocument:xmlns:text:1.0",
    "style": "urn:oasis:names:tc:opendocument:xmlns:style:1.0",
    "calcext": "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0",
}
HIDDEN_STYLE = (
    '<office:automatic-styles><style:style style:name="off" style:family="table">'
    '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
)
FAILED = (
    '<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value=""'
    ' calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
)


def ods_cell(value, rows_spanned=1):
    if value is None:
        return "<table:covered-table-cell/>"
    if value == "#DIV/0!":
        return FAILED
    if str(value).startswith("="):
        return f'<table:table-cell table:formula="of:{value}"/>'
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    span = f' table:number-rows-spanned="{rows_spanned}"' if rows_spanned > 1 else ""
    cell = f"<table:table-cell{span} office:value-type={kind}>"
    return f"{cell}<text:p>{value}</text:p></table:table-cell>"


def ods_table(name, rows, hidden_rows=(), merges=(), style=""):
    spans = {(top, column): bottom - top + 1 for top, bottom, column in merges}
    lines = []
    for number, row in enumerate(rows, 1):
        state = ' table:visibility="filter"' if number in hidden_rows else ""
        cells = (ods_cell(cell, spans.get((number, at), 1)) for at, cell in enumerate(row, 1))
        lines.append(f"<table:table-row{state}>{''.join(cells)}</table:table-row>")
    return f'<table:table table:name="{name}"{style}>{"".join(lines)}</table:table>'


def save_ods(name, rows, hidden_rows, merges, hidden_sheet):
    tables = ods_table("Seen", rows, hidden_rows, merges)
    if hidden_sheet:
        tables = ods_table("Unseen", hidden_sheet, style=' table:style-name="off"') + tables
    spaces = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in SPACES.items())
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(name, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        root = "office:document-content"
        book.writestr("content.xml", f"<{root} {spaces}>{HIDDEN_STYLE}{body}</{root}>")


def save_xlsx(name, rows, hidden_rows, merges, hidden_sheet):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in rows:
        sheet.append(row)
    for number in hidden_rows:
        sheet.row_dimensions[number].hidden = True
    for top, bottom, column in merges:
        sheet.merge_cells(start_row=top, end_row=bottom, start_column=column, end_column=column)
    if hidden_sheet:
        unseen = book.create_sheet("Unseen", 0)
        unseen.sheet_state, book.active = "hidden", 1
        for row in hidden_sheet:
            unseen.append(row)
    book.save(name)


@pytest.fixture(params=["xlsx", "xlsm", "ods"])
def book(request):
    """Saves rows, and gives the key `file`. A merge is its top row, bottom row and column."""

    def save(rows, hidden_rows=(), merges=(), hidden_sheet=None):
        name, write = f"d.{request.param}", save_ods if request.param == "ods" else save_xlsx
        write(name, rows, hidden_rows, merges, hidden_sheet)
        return {"file": name}

    return save


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_sheets_and_columns_are_found(suffix):
    frame = pd.DataFrame({"n": [1, 2, 3, 4], "Kept": [False, True, True, False], "x": [0, 1, 1, 7]})
    with pd.ExcelWriter(f"d.{suffix}") as book:
        pd.DataFrame({"about": ["a class"]}).to_excel(book, sheet_name="notes")
        frame.to_excel(book, sheet_name="Tosses", index=False, startrow=2, startcol=1)

    def scenario(**keys):
        return Scenario(data={"file": f"d.{suffix}", **keys})

    assert tosses_of(scenario(sheet="tosses", column="kept")) == "THHT"
    assert f"d.{suffix}:7: '7'" in refusal(tosses_of, scenario(sheet=2, column="x"))
    message = refusal(tosses_of, scenario(column="kept"))
    assert "several sheets" in message
    assert offered(message) == [(2, 2)]


@pytest.mark.parametrize("name", ["Ada", 7, 1, "yes"])
def test_a_name_merged_over_rows_belongs_to_each(book, name):
    rows = [["team", "shot"], [name, "H"], [None, "T"], [None, "T"], [None, "H"], ["Bo", "H"]]
    keys = {"column": "shot", "where": {"team": name}}
    assert attempt(book(rows, merges=[(2, 5, 1)]) | keys)[0] == (2, 2)


def test_a_merged_toss_counts_once(book):
    rows = [["who", "shot"], ["Ada", "H"], ["Bo", None], ["Cy", "T"], ["Di", "T"]]
    counts, report = attempt(book(rows, merges=[(2, 3, 2)]))
    assert counts == (1, 2)
    assert "1 empty cell" in report


def test_a_hidden_sheet_is_read_only_by_name(book):
    file = book([["H"], ["T"], ["H"]], hidden_sheet=[["T"], ["H"]])
    assert attempt(file)[0] == (2, 1)
    assert attempt(file | {"sheet": "Unseen"})[0] == (1, 1)
    counts, message = attempt(book([], hidden_sheet=[["T"], ["H"]]))
    assert (counts, offered(message)) == (None, [(1, 1)])


def test_hidden_rows_are_asked_about(book):
    rows = [["set", "shot"], ["a", "H"], ["b", "T"], ["b", "T"], ["a", "H"], ["a", "T"]]
    file = book(rows, hidden_rows=[3, 4])
    message = attempt(file)[1]
    assert ":3: this row is hidden" in message
    assert offered(message) == [(2, 3), (2, 1)]
    assert "2 hidden rows left out" in attempt(file | {"hidden": False})[1]
    assert attempt(file | {"where": {"set": "a"}})[0] == (2, 1)


def test_an_error_cell_is_no_empty_cell(book):
    message = attempt(book([["shot"], [1], [0], ["#DIV/0!"], [1], [1]]))[1]
    assert ":4: '#DIV/0!' is neither" in message
    assert offered(message) == [(3, 1)]


@pytest.mark.parametrize("keys", [{}, {"batches": {"heads": "shot", "size": 2}}])
def test_a_formula_that_was_never_calculated(book, keys):
    counts, message = attempt(book([["shot"], [1], [0], [1], ["=1-0"], ["=0*1"]]) | keys)
    assert (counts, offered(message)) == (None, [])
    assert ":5: a formula here has never been calculated" in message


def test_a_column_of_nothing_but_formulas(book):
    file = book([["who", "shot"], ["Ada", "=1-0"], ["Bo", "=0*1"], ["Cy", "=1*1"]])
    for keys in ({}, {"column": "shot"}, {"heads": 1, "column": 2}):
        counts, message = attempt(file | keys)
        assert (counts, offered(message)) == (None, [])
        assert "never been calculated" in message


@pytest.mark.parametrize("results, counts", [("00", None), ("01", (2, 1))])
def test_zeros_that_only_stand_in_for_results(results, counts):
    save_xlsx("made.xlsx", [["shot"], [1], ["=1-1"], ["=1*1"]], (), (), None)
    with zipfile.ZipFile("made.xlsx") as made, zipfile.ZipFile("d.xlsx", "w") as changed:
        for name in made.namelist():
            content = made.read(name).replace(b"<v></v>", b"<v />")
            for result in results:
                content = content.replace(b"<v />", f"<v>{result}</v>".encode(), 1)
            changed.writestr(name, content)
    Path("made.xlsx").unlink()
    assert attempt({"file": "d.xlsx"})[0] == counts


def test_a_heading_of_two_rows_never_swaps_the_sides(book):
    rows = [["n", "Result", ""], [None, "Tails", "Heads"], [1, 1, 0], [2, 1, 0], [3, 0, 1]]
    file = book(rows, merges=[(1, 2, 1)])
    assert attempt(file | {"column": "Heads"})[0] == (1, 2)
    assert attempt(file | {"batches": {"heads": "Heads", "tails": "Tails"}})[0] == (1, 2)
    for keys in ({"column": "Result"}, {"column": 2}, {"column": "Result", "range": "3:5"}):
        counts, message = attempt(file | keys)
        assert counts is None
        assert offered(message)[0] == (1, 2)
