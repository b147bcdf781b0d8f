"""The chosen columns of a table, with every row accounted for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

import numpy as np

from coinviz.data.column import Column, ColumnBuilder, Mask
from coinviz.data.headers import Header
from coinviz.data.sheets import Row, TextSheet
from coinviz.data.spelling import plain, plain_set
from coinviz.errors import InputError, listed, quoted
from coinviz.scenario.data import Data

_BLOCK_ROWS = 500  # few enough that a block is gone before the garbage collector looks at it


@dataclass(frozen=True)
class Table:
    """`rows` marks the rows that are not blank and that `where` keeps."""

    header: Header
    columns: dict[int, Column]
    rows: Mask
    filtered: int

    def complain(self, row: int, cause: str, remedy: str) -> InputError:
        return self.header.sheet.error(self.header.start + row, cause, remedy)


def read_table(header: Header, positions: Iterable[int], data: Data) -> Table:
    filters = {header.position(name): (name, values) for name, values in data.where.items()}
    columns, rows = _read_columns(header, sorted({*positions, *filters}))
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
    return Table(header, columns, rows, filled - int(rows.sum()))


def _read_columns(header: Header, positions: list[int]) -> tuple[dict[int, Column], Mask]:
    builders = {position: ColumnBuilder() for position in positions}
    width = max(header.width, positions[-1] + 1)
    source = islice(header.sheet.rows(), header.start, None)
    blank: list[int] = []
    count = 0
    while block := list(islice(source, _BLOCK_ROWS)):
        if set(map(len, block)) != {width} or "" in map(itemgetter(positions[0]), block):
            for index, row in enumerate(block):
                if not any(str(cell).strip() for cell in row):
                    block[index] = [""] * width
                    blank.append(count + index)
                elif len(row) != width:
                    _check_ragged(header, count + index, row, width, positions)
        for position, builder in builders.items():
            builder.extend(map(itemgetter(position), block))
        count += len(block)
    rows = np.ones(count, dtype=bool)
    rows[blank] = False
    if width == 1 and rows.any():  # here a blank line among the tosses is an empty cell
        rows[rows.argmax() : count - rows[::-1].argmax()] = True
    return {position: builder.column() for position, builder in builders.items()}, rows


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
