"""A sheet of an xlsx or ods workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from coinviz import limits
from coinviz.errors import listed, quoted, suggestion
from coinviz.readers.sheets import Row, Sheet
from coinviz.readers.spelling import OUTCOME_WORDS, is_number, plain


class WorkbookSheet(Sheet):
    def __init__(self, path: Path, content: bytes, name: str | None) -> None:
        from python_calamine import CalamineError, CalamineWorkbook

        self.path = path
        try:
            self._check_size(content)
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            names = book.sheet_names if name is None else [self._named(book.sheet_names, name)]
            merges = path.suffix.lower() == ".xlsx"
            sheets = [book.get_sheet_by_name(name, load_merged_cells=merges) for name in names]
            filled = [sheet for sheet in sheets if sheet.start]
        except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError) as error:
            cause = f"this workbook cannot be opened: {error}"
            raise self.error(None, cause, "Save it again, as .xlsx, .ods or .csv.") from None
        if len(filled) > 1:
            cause = f"several sheets have data: {listed(sheet.name for sheet in filled)}"
            raise self.error(None, cause, f"Choose one, as in sheet: {quoted(filled[0].name)}.")
        self._rows = filled[0].to_python(skip_empty_area=False) if filled else []
        for (top, left), (bottom, _) in (
            (filled[0].merged_cell_ranges or ()) if filled and merges else ()
        ):
            # A name merged down over several rows belongs to each; a toss or a count does not.
            cells = [row for row in self._rows[top : bottom + 1] if left < len(row)]
            if cells and not is_number(word := plain(cells[0][left])) and word not in OUTCOME_WORDS:
                for row in cells[1:]:
                    row[left] = cells[0][left] if any(row) else ""

    def rows(self) -> Iterator[Row]:
        return iter(self._rows)

    def _named(self, names: list[str], wanted: str) -> str:
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        if name := (numbered | {plain(name): name for name in names}).get(plain(wanted)):
            return name
        raise self.error(None, f"there is no sheet {quoted(wanted)}", suggestion(wanted, names))

    def _check_size(self, content: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.DATA_BYTES:
                remedy = f"The limit is {limits.DATA_BYTES / 1e6:g} MB."
                raise self.error(None, "unpacked, the workbook is too large", remedy)
            cells = max((_cells_in(archive, name) for name in archive.namelist()), default=0)
        if cells > limits.SHEET_CELLS:
            remedy = f"The limit is {limits.SHEET_CELLS:,}. Delete stray cells far from the table."
            raise self.error(None, f"a sheet spans {cells:,} cells", remedy)


def _cells_in(archive: zipfile.ZipFile, name: str) -> int:
    """A few bytes can stand for millions of cells, and the reader sets memory aside for each."""
    if name.startswith("xl/worksheets/"):
        with archive.open(name) as member:
            last = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', member.read(4096))
        return (
            int(last[2]) * sum((c - 64) * 26**i for i, c in enumerate(last[1][::-1])) if last else 0
        )
    if name != "content.xml":
        return 0
    cells = 0
    repeated_rows = rb'(?s)rows-repeated="(\d{3,12})"(.*?)</table:table-row>'
    for rows, row in re.findall(repeated_rows, archive.read(name)):
        filled = re.findall(rb"<table:table-cell[^>]*value-type[^>]*>", row)
        repeats = (re.search(rb'columns-repeated="(\d{1,12})"', cell) for cell in filled)
        cells += int(rows) * sum(int(repeat[1]) if repeat else 1 for repeat in repeats)
    return cells
