"""Columns of whole numbers, which the layouts with counts have in common."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from coinviz import limits
from coinviz.errors import quoted
from coinviz.inference.numerics import Ints
from coinviz.inference.tosses import Tosses
from coinviz.readers import hints
from coinviz.readers.column import Mask
from coinviz.readers.findings import Doubt, Reading
from coinviz.readers.spelling import EMPTY, MISSING, count_in, stem
from coinviz.readers.table import Table
from coinviz.readers.ways import follows_gap, is_heading, ways_past, ways_without

_MOST_VALUES_SKIPPED = 10
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def count_columns(table: Table) -> list[int]:
    """The columns in which most filled cells are whole numbers."""
    positions = []
    for position in range(len(table.columns)):
        values = [count_in(word) for word in table.sampled(position) if word not in MISSING]
        if sum(value >= 0 for value in values) > max(len(values), len(table.sample) / 2) / 2:
            positions.append(position)
    return positions


def numbers_rows(table: Table, position: int) -> bool:
    """Whether a column counts the rows off, perhaps starting again from 1 for each group."""
    values = [value for value in map(count_in, table.sampled(position)) if value >= 0]
    steps = [later == earlier + 1 for earlier, later in pairwise(values)]
    restarts = values[1:].count(1) if values[:1] == [1] else 0
    # One leap is allowed in a long column: the sample itself leaps to the last rows.
    leaps = len(values) // 10
    return sum(steps) >= max(1, restarts, len(steps) - restarts - leaps)


def is_even(sizes: Ints) -> bool:
    """Whether most batches have the same size."""
    return len(sizes) > 1 and np.unique_counts(sizes).counts.max() > len(sizes) / 2


def named_as_counts(table: Table, positions: Sequence[int]) -> list[int]:
    """Those of these columns that are called Freq or the like, and do not just number the rows."""
    named = [p for p in positions if hints.FREQUENCY.fullmatch(table.names[p])]
    found = []
    for position in set(named).intersection(count_columns(table) if named else ()):
        values = [value for value in map(count_in, table.sampled(position)) if value >= 0]
        # An n in the first column that only grows is a row's number, though some are missing.
        grows = table.names[position] == "n" and position == 0 and values == sorted(set(values))
        is_numbering = numbers_rows(table, position) and len(values) > 2
        if not (grows or is_numbering or set(values) == {1}):
            found.append(position)
    return sorted(found)


class Weights(NamedTuple):
    """How many times each row of a table happened."""

    times: Ints
    empty: int
    source: str

    def total(self, heads: Ints, tosses: Ints) -> Tosses:
        """All the rows as one batch, since counts have no order."""
        check_total(float(tosses @ self.times.astype(float)))
        return batched(np.array([heads @ self.times]), np.array([tosses @ self.times]))

    def accounted_for(self, reading: Reading) -> Reading:
        remark = f"each row as often as {self.source} says"
        return replace(reading, empty=reading.empty + self.empty).remarking(remark)


def weights_of(table: Table, used: Mask) -> Weights:
    """The sum of the columns under the key `count`, in the rows that are used."""
    positions = table.counting
    columns = [np.where(used, table.counts(position), 0) for position in positions]
    for position, values in zip(positions, columns, strict=True):
        unknown = values < 0
        if unknown.any():  # a pivot table leaves a count of none blank, but NA is not known
            unknown &= ~table.values(position).among([""])
        check_readable(table, position, unknown)
    empty = sum(int((values == EMPTY).sum()) for values in columns)
    return Weights(np.maximum(columns, 0).sum(axis=0), empty, table.called(positions))


def check_readable(table: Table, position: int, bad: Mask) -> None:
    """Refuse these rows, whose cell in this column should be a count."""
    if not bad.any():
        return
    rows = table.rows[bad]
    row, ways = int(rows[0]), ways_past(table, rows)
    spelling, column = table.cells(row)[position], table.called([position])
    if table.counts(position)[bad][0] == EMPTY:
        if not ways and len(rows) <= len(table.rows) / 3:
            ways = ways_without(table, rows)
        raise table.doubt(row, f"{column} is empty", "Fill it in, or clear the whole row.", ways)
    cause = f"{quoted(spelling)} in {column} is not a count"
    if _is_misspelt_count(table, position, row):
        raise table.doubt(row, cause, "Write it in plain digits, with no point for thousands.")
    if words := _skippable(table, position, rows):
        ways.insert(0, {"skip": [*table.data.skip, *words]})
    raise table.doubt(row, cause, "Write it in plain digits, or leave the row out.", ways)


def _is_misspelt_count(table: Table, position: int, row: int) -> bool:
    """Whether leaving this row out would lose tosses. Under the others, it may be their mean."""
    word, counts = table.words(row)[position], table.counts(position)
    above = counts[(table.rows < row) & (counts >= 0)]
    if _DOTTED_THOUSANDS.fullmatch(word):
        return not (len(above) and above.min() <= float(word) <= above.max())
    return not len(above) and word[:1].isdecimal()


def _skippable(table: Table, position: int, rows: Ints) -> list[str]:
    """The words in these rows, if they are few and like "absent": no numbers, and no heading."""
    row = int(rows[0])
    is_name = row == table.rows[0] or follows_gap(table, row) or is_heading(table, row)
    if is_name or not table.data.batches or len(rows) > max(1, len(table.rows) / 3):
        return []
    found = table.keeping(rows).labels(position).found()
    if len(found) > _MOST_VALUES_SKIPPED or any(map(stem, found)):
        return []
    return [spelling for word, spelling in found.items() if word not in MISSING]


def check_total(total: float) -> None:
    if total > limits.TOTAL_TOSSES:
        raise Doubt(f"there are {total:,.0f} tosses", f"The limit is {limits.TOTAL_TOSSES:,}.")


def batched(heads: Ints, tosses: Ints) -> Tosses:
    check_total(float(tosses.sum(dtype=float)))
    return Tosses.batched(heads, tosses)
