"""What a workbook's XML says that python-calamine does not pass on."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from coinviz import limits
from coinviz.readers.findings import Doubt
from coinviz.readers.spelling import UNCALCULATED
from coinviz.scenario.data import column_number

Corner = tuple[int, int]
Merge = tuple[Corner, Corner]
# Walking the XML is slow, so it is done only if a search finds something to look at.
_XLSX_SIGNS = (
    rb'hidden="[1t]',
    rb"f(?:>| [^<>]*/>)\s*(?:<[\w:]*v ?/?>0?(?:</[\w:]*v>)?)?\s*</[\w:]*c>",
)
_ODS_SIGNS = (rb"visibility=", rb"rows-spanned=", rb":formula=")


@dataclass
class Markings:
    """Rows and columns count from 0."""

    hidden: list[slice] = field(default_factory=list)
    unseen: dict[Corner, str] = field(default_factory=dict)
    """The text for cells that would pass as empty or zero: failed and uncalculated formulas."""
    merges: list[Merge] = field(default_factory=list)


def is_ods(archive: ZipFile) -> bool:
    return "content.xml" in archive.namelist()


def marks_of(archive: ZipFile, sheet: str) -> Markings:
    marks = _ods_marks(archive, sheet) if is_ods(archive) else _xlsx_marks(archive, sheet)
    rows = 1 + max((row for row, _ in marks.unseen), default=0)
    columns = 1 + max((column for _, column in marks.unseen), default=0)
    if rows * columns > limits.SHEET_CELLS:
        raise Doubt("formulas span too many cells", f"The limit is {limits.SHEET_CELLS:,}.")
    return marks


def cells_in(archive: ZipFile, name: str) -> int:
    """A few bytes can stand for millions of cells, and the reader sets memory aside for each."""
    if name.startswith("xl/worksheets/"):
        with archive.open(name) as member:
            last = re.search(rb'<dimension ref="\w+:([A-Z]{1,9})(\d+)"', member.read(4096))
        return int(last[2]) * column_number(last[1].decode()) if last else 0
    if name != "content.xml":
        return 0
    cells = 0
    repeated_rows = rb'(?s)rows-repeated="(\d{3,12})"(.*?)</table:table-row>'
    for rows, row in re.findall(repeated_rows, archive.read(name)):
        filled = re.findall(rb"<table:table-cell[^>]*value-type[^>]*>", row)
        repeats = (re.search(rb'columns-repeated="(\d{1,12})"', cell) for cell in filled)
        cells += int(rows) * sum(int(repeat[1]) if repeat else 1 for repeat in repeats)
    return cells


def _xlsx_marks(archive: ZipFile, sheet: str) -> Markings:
    marks, book = Markings(), _member(archive, "workbook.xml")
    content = _xlsx_sheet(archive, book, sheet)
    if not any(re.search(sign, content) for sign in _XLSX_SIGNS):
        return marks
    results: dict[Corner, str | None] = {}
    number = 0
    for _, row in _rows(content, "row"):
        number = _whole(row, "r", number + 1)
        if row.get("hidden") in ("1", "true"):
            marks.hidden.append(slice(number - 1, number))
        results |= {(number - 1, position): result for position, result in _xlsx_results(row)}
    # A program that cannot calculate writes 0 for every result, and asks for them to be redone.
    placeholders = b"fullCalcOnLoad" in book and set(results.values()) <= {"0", None}
    marks.unseen = {at: UNCALCULATED for at, r in results.items() if r is None or placeholders}
    return marks


def _xlsx_results(row: Element) -> Iterator[tuple[int, str | None]]:
    """The position of each formula in a row, and its stored result if it has one."""
    number = 0
    for cell in row:
        letters = re.match("[A-Z]{1,3}", cell.get("r", ""))
        number = column_number(letters[0]) if letters else number + 1
        if cell.find("{*}f") is not None:
            result = cell.findtext("{*}v")
            yield number - 1, result if result or cell.get("t") == "str" else None


def _xlsx_sheet(archive: ZipFile, book: bytes, name: str) -> bytes:
    sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    links = [_attribute(sheet, "id") for sheet in sheets if sheet.get("name") == name]
    relations = ElementTree.fromstring(_member(archive, "workbook.xml.rels"))
    targets = [link.get("Target", "") for link in relations if link.get("Id") in links]
    return _member(archive, posixpath.normpath("".join(targets[:1])).lstrip("/"))


def _member(archive: ZipFile, ending: str) -> bytes:
    for name in archive.namelist():
        if f"/{name}".casefold().endswith(f"/{ending}".casefold()):
            return archive.read(name)
    raise OSError(f"it has no {ending}")


def _ods_marks(archive: ZipFile, sheet: str) -> Markings:
    marks, content = Markings(), archive.read("content.xml")
    if not any(sign in content for sign in _ODS_SIGNS):
        return marks
    top = 0
    for table, row in _rows(content, "table-row"):
        if table == sheet:
            height = _whole(row, "number-rows-repeated", 1)
            if _attribute(row, "visibility") in ("collapse", "filter"):
                marks.hidden.append(slice(top, top + height))
            _mark_ods_cells(marks, row, top)
            top += height
    return marks


def _mark_ods_cells(marks: Markings, row: Element, top: int) -> None:
    left = 0
    for cell in row:
        if (height := _whole(cell, "number-rows-spanned", 1)) > 1:
            marks.merges.append(((top, left), (top + height - 1, left)))
        kinds = [value for key, value in cell.items() if key.endswith("}value-type")]
        if "error" in kinds:
            marks.unseen[top, left] = "".join(cell.itertext()).strip() or "#ERROR!"
        elif _attribute(cell, "formula") and not kinds and len(cell) == 0:
            marks.unseen[top, left] = UNCALCULATED
        left += _whole(cell, "number-columns-repeated", 1)


def _rows(content: bytes, tag: str) -> Iterator[tuple[str, Element]]:
    """Each row, with the name of the ods table that it is in. Only one is in memory at a time."""
    table = ""
    for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        name = element.tag.rpartition("}")[2]
        if event == "start" and name == "table":
            table = _attribute(element, "name")
        elif event == "end" and name == tag:
            yield table, element
            element.clear()


def _attribute(element: Element, name: str) -> str:
    """An attribute by its name in any namespace, or ""."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _whole(element: Element, name: str, default: int) -> int:
    value = _attribute(element, name)
    return int(value) if re.fullmatch("[1-9][0-9]{0,11}", value) else default
