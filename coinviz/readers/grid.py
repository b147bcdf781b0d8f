"""The cells of a file, whatever its format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from coinviz import limits
from coinviz.inference.numerics import Ints
from coinviz.readers.column import Column, Mask
from coinviz.readers.findings import Doubt
from coinviz.readers.spelling import EMPTY, count_in, plain

_MOST_COLUMNS = 16_384  # as in a spreadsheet
_BLOCK_ROWS = 500  # few enough that a block is gone before the garbage collector looks at it
_JOINT = "\0"
_EXACT_BELOW = 1e15
_ONLY_COUNTS = re.compile(r"(?:[0-9]{1,15}\0)*+[0-9]{1,15}")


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
        self.traits = traits
        self._blocks: list[list[str]] = []
        facts: list[Ints] = [np.empty((3, 0), np.int32)]
        source, cells = iter(rows), 0
        while block := list(islice(source, _BLOCK_ROWS)):
            facts.append(self._add(block))
            cells += len(block) * len(self._blocks[-1])
            if cells > limits.DATA_BYTES:
                raise Doubt("the table has too many cells", f"The limit is {limits.DATA_BYTES:,}.")
        lengths, filled, heights = np.concatenate(facts, axis=1)
        self.lengths: Ints = lengths.astype(np.int16)
        self.filled: Mask = filled > 0
        self.lines: Ints = np.cumsum(heights, dtype=np.int32) - heights + 1
        self.height, self.width = len(lengths), int(lengths.max(initial=0))
        self.column, self.counts = cache(self._column), cache(self._counts)
        self.words, self._rows_of = cache(self._words), cache(self._split_block)

    def _add(self, block: list[Sequence[str]]) -> Ints:
        """Store a block. Gives each row's number of cells, whether any is filled, and its lines."""
        facts = np.ones((3, len(block)), np.int32)
        facts[0] = list(map(len, block))
        if facts[0].max() > _MOST_COLUMNS:
            raise Doubt(f"a row has {facts[0].max():,} cells", f"The limit is {_MOST_COLUMNS:,}.")
        columns = list(zip_longest(*block, fillvalue=""))
        texts = [_JOINT.join(column) for column in columns]
        self._blocks.append(texts)
        if not columns or not all(map(str.strip, columns[0])):
            facts[1] = [bool("".join(row).strip()) for row in block]
        if self.traits.separator is not None and any("\n" in text for text in texts):
            facts[2] = [1 + "".join(row).count("\n") for row in block]
        return facts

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
        counts = np.concatenate(
            [
                np.fromstring(text.replace(_JOINT, " "), np.int64, sep=" ")
                if _ONLY_COUNTS.fullmatch(text)
                else np.fromiter(map(parse, text.split(_JOINT)), np.int64)
                for text in self._texts(position)
            ]
        )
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
