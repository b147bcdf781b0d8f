"""The chosen columns of a table, with every row accounted for."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

import numpy as np

from coinviz.errors import InputError, listed, quoted
from coinviz.readers.column import Column, ColumnBuilder, Mask
from coinviz.readers.headers import Header
from coinviz.readers.sheets import Row, TextSheet
from coinviz.readers.spelling import MISSING, is_number, plain, plain_set
from coinviz.scenario.data import Data

_LAST_ROWS = 5
_BLOCK_ROWS = 500  # few enough that a block is gone before the garbage collector looks at it


@dataclass(frozen=True)
class Table:
    """`rows` marks the rows that are not blank, left out by `where`, or skipped by name."""

    header: Header
    columns: dict[int, Column]
    rows: Mask
    outer_rows: dict[int, list[str]]
    """The whole of the first and last rows, as plain words."""
    filtered: int
    skipped: int

    def complain(self, row: int, cause: str, remedy: str) -> InputError:
        return self.header.sheet.error(self.header.start + row, cause, remedy)


def read_table(header: Header, positions: Sequence[int], data: Data) -> Table:
    filters = {header.position(name): (name, values) for name, values in data.where.items()}
    names = [p for p in range(min(4, header.width)) if p not in positions] if data.skip else []
    columns, rows, outer = _read_columns(header, sorted({*positions, *filters}), names)
    filled = int(rows.sum())
    for position, (name, values) in filters.items():
        found = columns[position].found(rows)
        for value in values:
            if plain(value) not in found:
                cause = f"no row has {quoted(value)} in column {quoted(name)}"
                remedy = f"Change where. The column has {listed(found.values())}."
                raise header.sheet.error(None, cause, remedy)
    for position, (_, values) in filters.items():
        rows = rows & columns[position].among(plain_set(values))
    kept = int(rows.sum())
    skip = plain_set(data.skip) - MISSING
    # A word that the tosses' own column has is one of its values, wherever else it appears.
    labels = {word for word in skip if not is_number(word)}
    for position in positions:
        labels.difference_update(columns[position].words)
    for position in names:
        # A number names a row only as a batch's id. In other columns it may be a count.
        ids = filter(is_number, skip) if data.batches and position == 0 else ()
        rows = rows & ~columns[position].among({*labels, *ids})
    return Table(header, columns, rows, outer, filled - kept, kept - int(rows.sum()))


def _read_columns(
    header: Header, positions: list[int], optional: list[int]
) -> tuple[dict[int, Column], Mask, dict[int, list[str]]]:
    builders = {position: ColumnBuilder() for position in (*positions, *optional)}
    width = max(header.width, positions[-1] + 1)
    source = islice(header.sheet.rows(), header.start, None)
    last: deque[tuple[int, Row]] = deque(maxlen=_LAST_ROWS)
    blank: set[int] = set()
    count = 0
    while block := list(islice(source, _BLOCK_ROWS)):
        if set(map(len, block)) != {width} or "" in map(itemgetter(positions[0]), block):
            for index, row in enumerate(block):
                if not any(str(cell).strip() for cell in row):
                    blank.add(count + index)
                elif len(row) != width:
                    _check_ragged(header, count + index, row, width, positions)
                block[index] = [*row, *[""] * (width - len(row))]
        for position, builder in builders.items():
            builder.extend(map(itemgetter(position), block))
        filled = (index for index in reversed(range(len(block))) if count + index not in blank)
        last.extend((count + index, block[index]) for index in sorted(islice(filled, _LAST_ROWS)))
        count += len(block)
    rows = np.ones(count, dtype=bool)
    rows[list(blank)] = False
    if width == 1 and rows.any():  # here a blank line among the tosses is an empty cell
        rows[rows.argmax() : count - rows[::-1].argmax()] = True
    outer = {n - header.start: row for n, row in header.sheet.sample.items() if n >= header.start}
    outer |= {index: [plain(cell) for cell in row] for index, row in last}
    return {position: builder.column() for position, builder in builders.items()}, rows, outer


def _check_ragged(header: Header, index: int, row: Row, width: int, needed: Sequence[int]) -> None:
    """Empty cells may be added or left off at a row's end. Anything else may shift the columns."""
    sheet = header.sheet
    if len(row) > width:
        # A workbook's cells cannot shift, so notes beside its table do no harm.
        harmless = not isinstance(sheet, TextSheet) or not any(map(plain, row[width:]))
        harmless |= len(row) == len(header.names)
    else:
        harmless = len(row) > needed[-1] and not (isinstance(sheet, TextSheet) and sheet.is_aligned)
    if not harmless:
        cause = f"this row has {len(row)} cells, and the table {width}: {listed(row, most=6)}"
        remedy = "Complete or remove the row. Put quotes around a cell that contains the separator."
        raise sheet.error(header.start + index, cause, remedy)
