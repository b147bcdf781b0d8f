"""A data file as rows of cells, whether it is delimited text, aligned text or a workbook."""

import csv
import io
import re
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from coinviz import limits
from coinviz.data.spelling import plain
from coinviz.errors import InputError, Problem, listed, quoted, suggestion
from coinviz.files import decoded, read_limited

Row = Sequence[object]
_SAMPLE_ROWS = 300
_ALIGNED = (r"\s{2,}|\t", r"\s+")


class Sheet(ABC):
    path: Path
    separator = ""

    @abstractmethod
    def rows(self) -> Iterator[Row]: ...

    def line_of(self, row: int) -> int:
        return row + 1

    @cached_property
    def sample(self) -> dict[int, list[str]]:
        """The plain words of the first rows that have any, by row number."""
        filled = ((n, row) for n, row in enumerate(self.rows()) if any(map(plain, row)))
        return {n: [plain(cell) for cell in row] for n, row in islice(filled, _SAMPLE_ROWS)}

    def heading(self, start: int) -> tuple[str, ...]:
        """A remark on what was passed over above row `start`, so that no row goes unmentioned."""
        above = [" ".join(filter(None, row)) for n, row in self.sample.items() if n < start]
        return (f"{listed(above, most=3)} taken as the heading",) if above else ()

    def error(self, row: int | None, cause: str, remedy: str) -> InputError:
        line = 0 if row is None else self.line_of(row)
        return InputError(Problem(cause, remedy, file=str(self.path), line=line))


class TextSheet(Sheet):
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
        if hint := re.match(r"sep=(.)\n", self.text):  # Excel's own first line
            self.text = self.text[len("sep=;") :]
        self.separator = hint[1] if hint else _separator(self.text[:100_000])

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(map(io.StringIO, self._blocks()))

    def _blocks(self) -> Iterator[str]:
        """Whole lines, a megabyte at a time, since StringIO keeps four bytes a character."""
        start = 0
        while start < len(self.text):
            end = self.text.find("\n", start + 1_000_000) + 1 or len(self.text)
            yield self.text[start:end]
            start = end

    @property
    def is_aligned(self) -> bool:
        return self.separator in _ALIGNED

    def rows(self) -> Iterator[Row]:
        return _split(self.lines(), self.separator)

    def line_of(self, row: int) -> int:
        if self.is_aligned:
            return row + 1
        reader = csv.reader(self.lines(), delimiter=self.separator or "\0", skipinitialspace=True)
        for _ in islice(reader, row):
            pass
        return reader.line_num + 1

    def damage(self, error: csv.Error) -> InputError:
        good = 0
        with suppress(csv.Error):
            for _ in self.rows():
                good += 1
        cause = f"this row cannot be read: {error}"
        return self.error(good, cause, 'Look for a quote (") that is not closed or not doubled.')


class WorkbookSheet(Sheet):
    def __init__(self, path: Path, content: bytes, name: str | None) -> None:
        from python_calamine import CalamineError, CalamineWorkbook

        self.path = path
        try:
            self._check_size(content)
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            names = book.sheet_names if name is None else [self._named(book.sheet_names, name)]
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
            filled = [sheet for sheet in sheets if sheet.start]
        except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError) as error:
            cause = f"this workbook cannot be opened: {error}"
            raise self.error(None, cause, "Save it again, as .xlsx, .ods or .csv.") from None
        if len(filled) > 1:
            cause = f"several sheets have data: {listed(sheet.name for sheet in filled)}"
            raise self.error(None, cause, f"Choose one, as in sheet: {quoted(filled[0].name)}.")
        self._rows = filled[0].to_python(skip_empty_area=False) if filled else []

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
            for name in filter(
                re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()
            ):
                # The reader sets aside memory for every cell up to the farthest one.
                with archive.open(name) as member:
                    last = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', member.read(4096))
                width = sum((c - 64) * 26**i for i, c in enumerate(last[1][::-1])) if last else 0
                if last and width * int(last[2]) > limits.SHEET_CELLS:
                    cause = f"a sheet reaches to cell {(last[1] + last[2]).decode()}"
                    remedy = f"The limit is {limits.SHEET_CELLS:,} cells. Delete stray far ones."
                    raise self.error(None, cause, remedy)


def open_sheet(path: Path, name: str | None) -> Sheet:
    content = read_limited(path, limits.DATA_BYTES)
    if path.suffix.lower() in (".xlsx", ".xlsm", ".ods") or content.startswith(b"PK\3\4"):
        return WorkbookSheet(path, content, name)
    if name is not None:
        raise InputError(Problem("a text file has no sheets", "Remove the key.", ("sheet",)))
    text = decoded(content, path)
    if "\0" in text:
        remedy = "Save it as .csv (UTF-8), .xlsx or .ods."
        raise InputError(Problem("this is not a text file", remedy, file=str(path)))
    return TextSheet(path, text)


def _split(lines: Iterator[str], separator: str, strict: bool = True) -> Iterator[list[str]]:
    if separator == _ALIGNED[1]:
        return (re.findall(r'"[^"]*"|\S+', line) if '"' in line else line.split() for line in lines)
    if separator == _ALIGNED[0]:
        return (re.split(separator, line.strip()) for line in lines)
    return csv.reader(lines, delimiter=separator or "\0", skipinitialspace=True, strict=strict)


def _separator(start: str) -> str:
    """The separator that splits most lines evenly, or "" for a single column."""
    lines = [line[:10_000] for line in start.split("\n") if line.strip()][:_SAMPLE_ROWS]

    def evenness(separator: str) -> float:
        widths = Counter(len(row) for row in _split(iter(lines), separator, strict=False))
        split = [count for width, count in widths.items() if width > 1]
        return sum(split) + max(split) if 2 * sum(split) >= widths.total() > 0 else 0

    # Spaces count only if nothing else separates, since names and titles contain them too.
    for choices in ("\t;,|", _ALIGNED):
        if evenness(best := max(choices, key=evenness)):
            return best
    return ""
