"""The part of a grid that the keys select: named columns, and the rows under them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from coinviz.errors import listed, quoted, suggestion
from coinviz.inference.numerics import Ints
from coinviz.readers.column import Column
from coinviz.readers.content import Content, content_of
from coinviz.readers.findings import Doubt, Way
from coinviz.readers.grid import Grid
from coinviz.readers.heading import Rows, heading_above, heading_by_names, heading_by_shape
from coinviz.readers.spelling import count_in, plain, plain_set
from coinviz.readers.vocabulary import Vocabulary
from coinviz.scenario.data import CellRange, Data

_FIRST_ROWS, _LAST_ROWS = 300, 20
_MOST_NAMES_SHOWN = 6


@dataclass(frozen=True)
class Table:
    """Positions count columns from 0 at the left of the range. Rows are those of the grid."""

    grid: Grid
    data: Data
    vocabulary: Vocabulary
    columns: range
    """The columns of the grid that are in the range."""
    heading: int | None
    rows: Ints
    """The rows that are still to be read."""
    titles: Sequence[int] = ()
    """The rows in the range that stand above the data, other than the heading."""
    overruled: list[Doubt] = field(default_factory=list)

    def keeping(self, rows: Ints) -> Self:
        return replace(self, rows=rows)

    def words(self, row: int) -> Sequence[str]:
        return self.grid.words(row)[self.columns.start : self.columns.stop]

    def cells(self, row: int) -> Sequence[str]:
        return self.grid.cells(row)[self.columns.start : self.columns.stop]

    def labels(self, position: int) -> Column:
        """A column in which a merged cell belongs to each of its rows."""
        return self.grid.column(self.columns[position]).at(self.rows)

    def values(self, position: int) -> Column:
        """A column in which a merged cell counts once, as a toss must."""
        column = self.labels(position)
        if copies := self.grid.traits.merged.get(self.columns[position]):
            codes = np.where(np.isin(self.rows, copies), len(column.words), column.codes)
            return Column(codes, [*column.spellings, ""], [*column.words, ""])
        return column

    def counts(self, position: int) -> Ints:
        return self.grid.counts(self.columns[position])[self.rows]

    @cached_property
    def sample(self) -> Rows:
        """The first and the last rows, which is all of them in a class's file."""
        return _filled(self, _ends(self.rows))

    def sampled(self, position: int) -> list[str]:
        return [words[position] for words in self.sample.values()]

    @cached_property
    def contents(self) -> list[Content]:
        return [content_of(self.sampled(p), self.vocabulary) for p in range(len(self.columns))]

    @property
    def filtering(self) -> list[int]:
        """The columns under the key `where`."""
        return [position for name in self.data.where for position in self.positions([name])]

    @property
    def counting(self) -> list[int]:
        """The columns under the key `count`."""
        return self.positions(self.data.count or ())

    @property
    def filled(self) -> list[int]:
        return [p for p, content in enumerate(self.contents) if content is not Content.NOTHING]

    def holding(self, *contents: Content) -> list[int]:
        return [position for position, held in enumerate(self.contents) if held in contents]

    @cached_property
    def spelled_names(self) -> list[str]:
        """Each column's name, or "". A gap in a heading of two rows is filled from the upper."""
        if self.heading is None:
            return [""] * len(self.columns)
        names = list(self.cells(self.heading))
        if self._lacks_first_name:
            return ["", *names[:-1]]
        upper = self.cells(self.heading - 1) if self.heading else []
        if sum(map(bool, upper)) > 1:
            for position, name in enumerate(upper):
                if not names[position] and name not in names:
                    names[position] = name
        return names

    @cached_property
    def names(self) -> list[str]:
        return list(map(plain, self.spelled_names))

    @cached_property
    def clues(self) -> list[str]:
        """Each column's name. Where names repeat, the row above them tells more."""
        upper = self.words(self.heading - 1) if self.heading else self.names
        pairs = zip(self.names, upper, strict=True)
        return [name if self.names.count(name) == 1 else above for name, above in pairs]

    @property
    def _lacks_first_name(self) -> bool:
        """R's write.table leaves the column of row names without a name."""
        assert self.heading is not None
        below = (
            self.heading + 1 + np.flatnonzero(self.grid.filled[self.heading + 1 :][:_FIRST_ROWS])
        )
        length = int(self.grid.lengths[self.heading])
        if self.grid.traits.separator is None or set(self.grid.lengths[below]) != {length + 1}:
            return False
        rows = [self.grid.words(row) for row in below.tolist()]
        return any(row[length] for row in rows) and len({row[0] for row in rows}) == len(rows)

    def positions(self, names: Sequence[str]) -> list[int]:
        """Where the columns with these names or numbers are."""
        words = [plain(name) for name in names]
        # Under a heading of 1, 2, 3 the numbers are names, unless some of them are not there.
        if all(map(self.is_column_number, words)) and not set(words) <= set(self.names):
            positions = [int(word) - 1 for word in words]
        else:
            positions = [self._position(name) for name in names]
        if len(set(positions)) < len(positions):
            raise Doubt("one column is named twice", "Name each column once.")
        return positions

    def _position(self, name: str) -> int:
        word = plain(name)
        same = [position for position, other in enumerate(self.names) if word and other == word]
        if len(same) > 1:
            cause = f"several columns are called {quoted(name)}"
            numbers = ", ".join(str(position + 1) for position in same)
            raise self.doubt(self.heading, cause, f"Rename one, or give its number: {numbers}.")
        if same or self.is_column_number(word):
            return same[0] if same else int(word) - 1
        named = [name for name in self.spelled_names if name]
        remedy = suggestion(name, named) if named else "Give its number: the table has no heading."
        raise self.doubt(self.heading, f"there is no column {quoted(name)}", remedy)

    def is_column_number(self, word: str) -> bool:
        return 0 < count_in(word) <= len(self.columns) and word.isdecimal()

    def reference(self, position: int) -> str:
        """How a key can name this column."""
        name = self.names[position]
        is_unique = name and self.names.count(name) == 1
        return self.spelled_names[position] if is_unique else str(position + 1)

    def called(self, positions: Iterable[int]) -> str:
        """These columns as a message names them."""
        shown = [quoted(self.spelled_names[p]) if self.names[p] else str(p + 1) for p in positions]
        if len(shown) == 1:
            return f"column {shown[0]}"
        if len(shown) > _MOST_NAMES_SHOWN:
            shown = [*shown[:2], "…", shown[-1]]
        return "columns " + ", ".join(shown)

    def spanning(self, first: int, last: int, positions: Sequence[int] = ()) -> Way:
        """The key `range` for these rows, and for these columns in place of the present ones."""
        top, bottom = (int(self.grid.lines[row]) for row in (first, last))
        cells = replace(self.bounds, top=top, bottom=bottom)
        if positions:
            left, right = self.columns[positions[0]] + 1, self.columns[positions[-1]] + 1
            cells = replace(cells, left=left, right=right)
        return {"range": str(cells)}

    @property
    def top(self) -> int:
        """The row on which a range of the whole table starts."""
        if self.heading is None or self.grid.lines[self.heading] < (self.bounds.top or 0):
            return int(self.rows[0])
        return self.heading

    @property
    def bounds(self) -> CellRange:
        return self.data.range or CellRange()

    def doubt(self, row: int | None, cause: str, remedy: str, ways: Iterable[Way] = ()) -> Doubt:
        return Doubt(cause, remedy, ways, 0 if row is None else int(self.grid.lines[row]))

    def question(self, doubt: Doubt) -> None:
        """Raise a doubt about which rows are data, unless `range` has said exactly that."""
        if not self.bounds.bottom or self.bounds.bottom > self.grid.lines[-1]:
            raise doubt
        self.overruled.append(doubt)

    def shown(self, rows: Iterable[int]) -> str:
        return listed((" ".join(filter(None, self.cells(row))) for row in rows), most=3)


def table_of(grid: Grid, data: Data, vocabulary: Vocabulary) -> Table:
    cells = data.range or CellRange()
    columns = range(grid.width)[(cells.left or 1) - 1 : cells.right]
    filled = np.arange(grid.height, dtype=np.int32)[grid.filled]
    lines = grid.lines[filled]
    start = int((lines < (cells.top or 1)).sum())
    stop = int((lines <= cells.bottom).sum()) if cells.bottom else None
    table = Table(grid, data, vocabulary, columns, None, filled[start:stop])
    if not (inside := _filled(table, table.rows[:_FIRST_ROWS])):
        if data.range:
            raise Doubt(f"the range {data.range} is empty", "Correct it.")
        raise Doubt("the file is empty", "Put the tosses in it, one to a row.")
    heading, first = _heading_and_start(table, _filled(table, _ends(filled[:start])), inside)
    rows = table.rows[np.searchsorted(table.rows, np.int32(first)) :]
    if len(columns) == 1 and len(rows):  # here a blank line among the tosses is an empty cell
        rows = np.arange(rows[0], rows[-1] + 1, dtype=np.int32)
    titles = [row for row in inside if row < first and row != heading]
    return replace(table, heading=heading, rows=rows, titles=titles)


def _ends(rows: Ints) -> Ints:
    return np.concatenate([rows[:_FIRST_ROWS], rows[_FIRST_ROWS:][-_LAST_ROWS:]])


def _filled(table: Table, rows: Ints) -> Rows:
    return {row: words for row in rows.tolist() if any(words := table.words(row))}


def _heading_and_start(table: Table, above: Rows, inside: Rows) -> tuple[int | None, int]:
    data, top = table.data, next(iter(inside))
    counted = data.batches.columns.values() if data.batches else ()
    names = plain_set([*(data.column or ()), *counted, *(data.count or ()), *data.where])
    # A small number is more likely a column's place than its name.
    names = frozenset(name for name in names if not table.is_column_number(name))
    heading = table.grid.traits.heading
    if heading is None:
        heading = heading_by_names(above | inside, names, top)
    if heading is not None:
        return heading, heading + 1
    heading, first = heading_by_shape(inside, table.vocabulary)
    if heading is None and first == top:
        heading = heading_above(above, inside, table.vocabulary)
    return heading, first
