"""A data file as rows of cells, and how delimited or aligned text is split into them."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from coinviz.errors import InputError, Problem, listed
from coinviz.readers.spelling import plain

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
        filled = ((n, row) for n, row in enumerate(self._first_rows()) if any(map(plain, row)))
        return {n: [plain(cell) for cell in row] for n, row in islice(filled, _SAMPLE_ROWS)}

    def _first_rows(self) -> Iterator[Row]:
        return self.rows()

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
        return chain.from_iterable(map(io.StringIO, blocks(self.text, "\n")))

    @property
    def is_aligned(self) -> bool:
        return self.separator in _ALIGNED

    def rows(self) -> Iterator[Row]:
        return _split(self.lines(), self.separator)

    def _first_rows(self) -> Iterator[Row]:
        """Cut short, since a sequence can be one line of millions of tosses."""
        return _split((line[:100_000] for line in self.lines()), self.separator, strict=False)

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


def blocks(text: str, boundary: str) -> Iterator[str]:
    """About a megabyte at a time, each ending on this pattern, to keep memory small."""
    start, pattern = 0, re.compile(boundary)
    while start < len(text):
        end = found.end() if (found := pattern.search(text, start + 1_000_000)) else len(text)
        yield text[start:end]
        start = end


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
        found = [len(row) for row in _split(iter(lines), separator, strict=False)]
        # Spaces in only some of the lines are inside values, as in "hit" and "no hit".
        if separator in _ALIGNED and 5 * found[1:].count(1) > len(found):
            return 0
        widths = Counter(found)
        split = [count for width, count in widths.items() if width > 1]
        return sum(split) + max(split) if 2 * sum(split) >= widths.total() > 0 else 0

    # Spaces count only if nothing else separates, since names and titles contain them too.
    for choices in ("\t;,|", _ALIGNED):
        if evenness(best := max(choices, key=evenness)):
            return best
    return ""
