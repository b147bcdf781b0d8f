"""A text file, and how its lines are split into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, islice

from coinviz.readers.findings import Doubt
from coinviz.readers.grid import Grid, Traits
from coinviz.scenario.data import CellRange

_WIDE_GAPS, _ANY_GAPS = ALIGNED = (r"\s{2,}|\t", r"\s+")
_SAMPLE_LINES = 300
_SAMPLE_LETTERS = 100_000
_PIECE_LETTERS = 1_000_000


class TextFile:
    def __init__(self, text: str) -> None:
        self.text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._stated_separator = ""
        if hint := re.match(r"sep=(.)\n", self.text):  # Excel's own first line
            self.text, self._stated_separator = self.text[len("sep=;") :], hint[1]
        self.grid, self.separator = cache(self._grid), cache(self._separator)

    def within(self, cells: CellRange) -> str:
        """The lines that a range includes."""
        if not (cells.top or cells.bottom):
            return self.text
        return "".join(islice(lines_of(self.text), (cells.top or 1) - 1, cells.bottom))

    def _separator(self, top: int | None, outcomes: frozenset[str]) -> str:
        """The separator that splits most lines from `top` on evenly, or "" for a single column.

        A space inside one of the `outcomes`, as in "no hit", separates nothing.
        """
        if self._stated_separator:
            return self._stated_separator
        start = "".join(islice(lines_of(self.text), (top or 1) - 1, (top or 1) + _SAMPLE_LINES))
        lines = [line for line in start[:_SAMPLE_LETTERS].split("\n") if line.strip()]
        # Spaces count only if nothing else separates, since names and titles contain them too.
        has_phrases = any(" " in word and word in start.casefold() for word in outcomes)
        for choices in ("\t;,|", [_WIDE_GAPS] if has_phrases else ALIGNED):
            scores = {separator: _evenness(lines, separator) for separator in choices}
            if any(scores.values()):
                return max(scores, key=scores.__getitem__)
        return ""

    def _grid(self, separator: str) -> Grid:
        try:
            rows = split(lines_of(self.text), separator, strict=True)
            return Grid(rows, Traits(separator, aligned=separator in ALIGNED))
        except csv.Error as error:
            remedy = 'Look for a quote (") that is not closed or not doubled.'
            line = self._damaged_line(separator)
            raise Doubt(f"this row cannot be read: {error}", remedy, line=line) from None

    def _damaged_line(self, separator: str) -> int:
        line = 1
        with suppress(csv.Error):
            for row in split(lines_of(self.text), separator, strict=True):
                line += 1 + "".join(row).count("\n")
        return line


def pieces(text: str, boundary: str) -> Iterator[str]:
    """About a megabyte at a time, each ending on this pattern, to keep memory small."""
    start, pattern = 0, re.compile(boundary)
    while start < len(text):
        end = found.end() if (found := pattern.search(text, start + _PIECE_LETTERS)) else len(text)
        yield text[start:end]
        start = end


def lines_of(text: str) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, pieces(text, "\n")))


def split(lines: Iterator[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == _ANY_GAPS:
        return (re.findall(r'"[^"]*"|\S+', line) if '"' in line else line.split() for line in lines)
    if separator == _WIDE_GAPS:
        return map(re.compile(separator).split, map(str.strip, lines))
    return csv.reader(lines, delimiter=separator or "\0", skipinitialspace=True, strict=strict)


def _evenness(lines: list[str], separator: str) -> int:
    """Higher the more lines this splits, and splits alike. Zero if it splits under half."""
    widths = [len(row) for row in split(iter(lines), separator)]
    # Spaces in only some of the lines are inside values, as in "hit" and "no hit".
    if separator in ALIGNED and widths[1:].count(1) > len(widths) / 5:
        return 0
    alike = Counter(width for width in widths if width > 1)
    is_only_title = len(widths) == 2 and widths[1] == 1
    if not alike or alike.total() < len(widths) / 2 or is_only_title:
        return 0
    return alike.total() + max(alike.values())
