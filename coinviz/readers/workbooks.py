"""The sheets of an xlsx or ods workbook."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from xml.etree.ElementTree import ParseError

from coinviz import limits
from coinviz.errors import listed, quoted, suggestion
from coinviz.readers import markup
from coinviz.readers.findings import Doubt
from coinviz.readers.grid import Grid, Traits, as_text
from coinviz.readers.spelling import UNCALCULATED, plain


class Workbook:
    def __init__(self, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        with _refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(content))
            _check_size(self._archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = self._book.sheets_metadata
        self._visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        self._sheet, self._grid = cache(self._load_sheet), cache(self._load_grid)

    def grid(self, sheet: str | None) -> Grid:
        with _refusing_damage():
            return self._grid(self._only_filled() if sheet is None else self._named(sheet))

    def _only_filled(self) -> str:
        filled = [name for name in self._visible if self._sheet(name).start]
        if len(filled) == 1:
            return filled[0]
        remedy = "Choose one with the key sheet."
        if filled:
            cause = f"several sheets have data: {listed(filled)}"
            raise Doubt(cause, remedy, ({"sheet": name} for name in filled))
        if hidden := [name for name in self._book.sheet_names if name not in self._visible]:
            cause = f"the only sheets that may have data are hidden: {listed(hidden)}"
            raise Doubt(cause, remedy, ({"sheet": name} for name in hidden))
        raise Doubt("the file is empty", "Put the tosses in it, one to a row.")

    def _named(self, wanted: str) -> str:
        names = self._book.sheet_names
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        if name := (numbered | {plain(name): name for name in names}).get(plain(wanted)):
            return name
        raise Doubt(f"there is no sheet {quoted(wanted)}", suggestion(wanted, names))

    def _load_sheet(self, name: str) -> Any:
        return self._book.get_sheet_by_name(
            name, load_merged_cells=not markup.is_ods(self._archive)
        )

    def _load_grid(self, name: str) -> Grid:
        from python_calamine import CellError

        sheet, marks = self._sheet(name), markup.marks_of(self._archive, name)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for index, row in enumerate(rows):
            rows[index] = [cell.value if type(cell) is CellError else as_text(cell) for cell in row]
        uncalculated = _write_unseen(rows, marks)
        merges = marks.merges if markup.is_ods(self._archive) else sheet.merged_cell_ranges
        hidden = [row for span in marks.hidden for row in range(len(rows))[span]]
        return Grid(
            rows,
            Traits(hidden=hidden, uncalculated=uncalculated, merged=_fill_merged(rows, merges)),
        )


def _write_unseen(rows: list[list[str]], marks: markup.Markings) -> dict[int, list[int]]:
    """Put in the cells that would pass as empty, and say which are uncalculated formulas."""
    uncalculated = defaultdict(list)
    for (row, position), text in marks.unseen.items():
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (position + 1 - len(rows[row]))
        rows[row][position] = text
        if text == UNCALCULATED:
            uncalculated[position].append(row)
    return dict(uncalculated)


def _fill_merged(rows: list[list[str]], merges: list[markup.Merge]) -> dict[int, list[int]]:
    """Copy each merged cell to the rows under it that hold anything, and say where it went."""
    copies = defaultdict(list)
    for (top, left), (bottom, _) in merges:
        if top >= len(rows) or left >= len(rows[top]):
            continue
        for index, row in enumerate(rows[top + 1 : bottom + 1], top + 1):
            if left < len(row) and any(row):
                row[left] = rows[top][left]
                copies[left].append(index)
    return dict(copies)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from python_calamine import CalamineError

    damage = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, OSError, EOFError)
    try:
        yield
    except damage as error:
        cause = f"this workbook cannot be opened: {error}"
        raise Doubt(cause, "Save it again, as .xlsx, .ods or .csv.") from None


def _check_size(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > limits.DATA_BYTES:
        remedy = f"The limit is {limits.DATA_BYTES / 1e6:g} MB."
        raise Doubt("unpacked, the workbook is too large", remedy)
    cells = max((markup.cells_in(archive, name) for name in archive.namelist()), default=0)
    if cells > limits.SHEET_CELLS:
        remedy = f"The limit is {limits.SHEET_CELLS:,}. Delete stray cells far from the table."
        raise Doubt(f"a sheet spans {cells:,} cells", remedy)
