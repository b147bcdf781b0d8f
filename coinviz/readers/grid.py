"""The cells of a file, whatever its format."""

import re
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from coinviz import limits
from coinviz.inference.numerics import Ints
from coinviz.readers.column import Column, Mask
from coinviz.readers.findings import Doubt
from coinviz.readers.spelling import EMPTY, count_in, folded, plain

_MOST_COLUMNS = 16_384  # as in a spreadsheet
_BLOCK_ROWS = 500  # few enough that a block is gone before the garbage collector looks at it
_JOINT = "\0"
_EXACT_BELOW = 1e15
_ONLY_COUNTS = re.compile(r"(?:[0-9]{1,15}+(?:\.0)?(?:\0(?!\Z)|\Z))++")


@dataclass(frozen=True)
class Traits:
    """What a format knows of its cells besides their text. Rows and columns count from 0."""

    separator: str | None = None
    """What parts the cells in a line of text, where a slip can shift them. None otherwise."""
    aligned: bool = False
    """Spaces part the cells, so an empty cell cannot be seen."""
    heading: int | None = None
    """The row of column names, where the format marks it."""
    hidden: Sequence[int] = ()
    uncalculated: dict[int, list[int]] = field(default_factory=dict)
    """For each column, the rows whose formula has no stored result."""
    merged: dict[int, list[int]] = field(default_factory=dict)
    """For each column, the rows whose cell only repeats a merged cell above it."""


class Grid:
    """Rows of text cells. Rows and columns count from 0, and `lines` from 1.

    Each column of a block of rows is kept as one string, so a grid takes about as much memory as
    its file, and only the columns that are asked for are ever looked at cell by cell.
    """

    def __init__(self, rows: Iterable[Sequence[str]], traits: Traits) -> None:
        self.traits, self.height, self.width = traits, 0, 0
        self._blocks: list[list[str]] = []
        self._lengths, self._filled, self._heights = array("h"), bytearray(), array("i")
        source = iter(rows)
        while block := list(islice(source, _BLOCK_ROWS)):
            self._add(block)
        self.lengths: Ints = np.asarray(self._lengths)
        self.filled: Mask = np.frombuffer(self._filled, bool)
        self.lines: Ints = np.ones(self.height, np.int32)
        self.lines[1:] += np.cumsum(self._heights, dtype=np.int32)[:-1]
        del self._heights
        self.column, self.counts = cache(self._column), cache(self._counts)
        self.words, self._rows_of = cache(self._words), cache(self._split_block)

    def _add(self, block: list[Sequence[str]]) -> None:
        """Store a block, with each row's number of cells and of lines, and whether it is filled."""
        lengths = list(map(len, block))
        self.height, self.width = self.height + len(block), max(self.width, *lengths)
        if self.width > _MOST_COLUMNS or self.height * self.width > limits.DATA_BYTES:
            remedy = f"The limit is {_MOST_COLUMNS:,} columns and {limits.DATA_BYTES:,} cells."
            raise Doubt("the table is too large", remedy)
        columns = list(zip_longest(*block, fillvalue=""))
        texts = [_JOINT.join(column) for column in columns]
        self._blocks.append(texts)
        self._lengths.fromlist(lengths)
        if columns and all(map(str.strip, columns[0])):
            self._filled += bytes([True]) * len(block)
        else:
            self._filled.extend(bool("".join(row).strip()) for row in block)
        if self.traits.separator is not None and any("\n" in text for text in texts):
            self._heights.extend(1 + "".join(row).count("\n") for row in block)
        else:
            self._heights += array("i", [1]) * len(block)

    def among(self, position: int, words: Collection[str]) -> Mask:
        """The rows with one of these words. A column of names is searched, not taken apart."""
        found = np.zeros(self.height, bool)
        starts = {word.partition(" ")[0] for word in words}
        is_wanted = cache(lambda cell: plain(cell) in words)
        for index, text in enumerate(self._texts(position)):
            searched = folded(text)
            if any(start in searched for start in starts):
                cells = [*map(is_wanted, text.split(_JOINT))]
                found[index * _BLOCK_ROWS :][: len(cells)] = cells
        return found

    def cells(self, row: int) -> Sequence[str]:
        """A row as it is spelled, as wide as the grid."""
        block, index = divmod(row, _BLOCK_ROWS)
        cells = self._rows_of(block)[index] if self._blocks[block] else ()
        return [*map(str.strip, cells), *[""] * (self.width - len(cells))]

    def _words(self, row: int) -> Sequence[str]:
        return [plain(cell) if cell else "" for cell in self.cells(row)]

    def _split_block(self, block: int) -> list[tuple[str, ...]]:
        return list(zip(*(text.split(_JOINT) for text in self._blocks[block]), strict=True))

    def _texts(self, position: int) -> Iterator[str]:
        for index, texts in enumerate(self._blocks):
            rows = min(_BLOCK_ROWS, self.height - index * _BLOCK_ROWS)
            yield texts[position] if position < len(texts) else _JOINT * (rows - 1)

    def _column(self, position: int) -> Column:
        return Column.of(chain.from_iterable(t.split(_JOINT) for t in self._texts(position)))

    def _counts(self, position: int) -> Ints:
        """A column as whole numbers, with the codes of `count_in` where there is none."""
        # Where semicolons separate, a comma in a number is a decimal comma.
        decimal_comma = self.traits.separator == ";"
        parse = cache(lambda cell: count_in(plain(cell), decimal_comma))
        blocks = []
        for text in self._texts(position):
            if _ONLY_COUNTS.fullmatch(text):
                digits = text.replace(".0", "").replace(_JOINT, " ")
                blocks.append(np.fromstring(digits, np.int64, sep=" "))
            else:
                blocks.append(np.fromiter(map(parse, text.split(_JOINT)), np.int64))
        counts = np.concatenate(blocks)
        counts[self.traits.merged.get(position, [])] = EMPTY
        return counts


def as_text(cell: object) -> str:
    """A Python value as the cell of a grid. Workbooks keep 1 as 1.0."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < _EXACT_BELOW:
        return str(int(cell))
    return "" if cell is None else str(cell).replace(_JOINT, " ")


def grid_of_frame(frame: Any) -> Grid:
    """A pandas DataFrame. Its index becomes columns, unless it only numbers the rows."""
    if any(frame.index.names) or frame.index.dtype.kind != "i":
        frame = frame.reset_index(allow_duplicates=True)
    levels = frame.columns.nlevels
    names = [[*map(as_text, frame.columns.get_level_values(level))] for level in range(levels)]
    columns = [map(as_text, column.tolist()) for _, column in frame.items()]
    return Grid(chain(names, zip(*columns, strict=True)), Traits(heading=levels - 1))
