"""Which rows of a table are read, after `skip`, `where` and `hidden`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from coinviz.errors import listed, quoted
from coinviz.readers.column import Column, Mask
from coinviz.readers.findings import Reading, counted
from coinviz.readers.spelling import MISSING, UNREADABLE, is_error, is_number, plain, plain_set
from coinviz.readers.table import Table
from coinviz.readers.ways import (
    MOST_ROWS_EXAMINED,
    NAMING_COLUMNS,
    follows_gap,
    is_heading,
    ways_past,
)

_RARELY = 1 / 10


class Selection(NamedTuple):
    """The rows that remain, and how many were left out for each reason."""

    table: Table
    hidden: int
    filtered: int
    skipped: int

    def accounted_for(self, reading: Reading) -> Reading:
        """The reading, with a word on every row that it did not see."""
        table, remarks = self.table, []
        if table.titles:
            remarks.append(f"{table.shown(table.titles)} taken as a title")
        if table.data.range:
            remarks.append(f"only the range {table.data.range}")
        if table.data.where:
            remarks.append(f"{counted(self.filtered, 'row')} left out by where")
        if self.hidden:
            fate = "included" if table.data.hidden else "left out"
            remarks.append(f"{counted(self.hidden, 'hidden row')} {fate}")
        skipped, overruled = reading.skipped + self.skipped, tuple(table.overruled)
        return replace(reading, skipped=skipped, overruled=overruled).remarking(*remarks)


def select(table: Table, positions: Sequence[int]) -> Selection:
    """Apply `skip`, `where` and `hidden` to a table whose tosses are in these columns."""
    table = _without_repeated_headings(table, positions)
    named = _named_under_skip(table, positions)
    _check_lengths(table.keeping(table.rows[~named]) if named.any() else table, positions)
    check_calculated(table, table.filtering)
    wanted = _wanted_by_where(table)
    kept = table if wanted.all() and not named.any() else table.keeping(table.rows[wanted & ~named])
    kept, hidden = _minding_hidden(kept)
    if not kept.sample:
        raise table.doubt(None, "there are no tosses in it", "Check the keys under data.")
    check_calculated(kept, [*positions, *table.counting])
    return Selection(kept, hidden, int((~wanted).sum()), int((wanted & named).sum()))


def _without_repeated_headings(table: Table, positions: Sequence[int]) -> Table:
    """Files that were joined together have their heading again in the middle."""
    first = positions[0]
    name = table.names[first]
    if table.heading is None or not name or is_number(name):
        return table
    if table.data.batches:
        suspects = table.rows[table.counts(first) == UNREADABLE]
    else:
        suspects = table.rows[table.labels(first).among([name])]
    heading = table.words(table.heading)
    repeats = [row for row in suspects[:MOST_ROWS_EXAMINED].tolist() if table.words(row) == heading]
    # A heading such as "heads" looks just like a toss.
    if not repeats or not is_heading(table, repeats[0]):
        return table
    return table.keeping(table.rows[~np.isin(table.rows, repeats)])


def _named_under_skip(table: Table, positions: Sequence[int]) -> Mask:
    named = np.zeros(len(table.rows), bool)
    if not (skip := table.vocabulary.skipped - MISSING):
        return named
    ids = set(filter(is_number, skip))
    # A word that the tosses' own column has is one of its values, wherever else it appears.
    labels = set(skip - ids)
    for position in positions:
        column = table.columns[position]
        labels -= {word for word in labels if table.grid.among(column, {word})[table.rows].any()}
    for position in _naming_columns(table, positions):
        # A number names a row only as a batch's id. In other columns it may be a count.
        names = labels | ids if table.data.batches and position == 0 else labels
        if names:
            named |= table.grid.among(table.columns[position], names)[table.rows]
    return named


def _naming_columns(table: Table, positions: Sequence[int]) -> list[int]:
    return [p for p in range(len(table.columns))[:NAMING_COLUMNS] if p not in positions]


def _check_lengths(table: Table, positions: Sequence[int]) -> None:
    """Empty cells may be added or left off at a line's end. Anything else may shift the columns."""
    grid = table.grid
    if grid.traits.separator is None or table.bounds.right:
        return
    width = _usual_width(table, positions)
    needed = max(positions) if table.data.batches else min(positions)
    lengths = grid.lengths[table.rows]
    if grid.traits.aligned:
        needed = width - 1
    ragged = (lengths <= needed) & grid.filled[table.rows]
    if table.heading is not None:
        is_long = (lengths > width) & (lengths != grid.lengths[table.heading])
        for position in range(width, int(lengths[is_long].max(initial=0))):
            ragged |= is_long & ~table.labels(position).among([""])
    if ragged.any():
        row = int(table.rows[ragged.argmax()])
        cells = table.cells(row)[: grid.lengths[row]]
        cause = f"this row has {counted(len(cells), 'cell')}, and the table {width}"
        remedy = "Complete or remove the row. Put quotes around a cell that contains the separator."
        ways = ways_past(table, table.rows[ragged]) if _is_a_note(table, row) else []
        raise table.doubt(row, f"{cause}: {listed(cells, most=6)}", remedy, ways)


def _usual_width(table: Table, positions: Sequence[int]) -> int:
    rows = table.sample.values() if table.heading is None else [table.names]
    filled = (position for row in rows for position, word in enumerate(row) if word)
    return 1 + max([*filled, *positions])


def _is_a_note(table: Table, row: int) -> bool:
    """Whether a row could be left out without losing a toss that has slipped."""
    words = {part for word in table.words(row) for part in word.replace(";", " ").split()}
    return follows_gap(table, row) or words.isdisjoint(table.vocabulary.words)


def _wanted_by_where(table: Table) -> Mask:
    wanted = np.ones(len(table.rows), bool)
    for (name, values), position in zip(table.data.where.items(), table.filtering, strict=True):
        column = table.labels(position)
        _check_filter(table, name, column)
        wanted &= column.among(plain_set(values))
    return wanted


def _check_filter(table: Table, name: str, column: Column) -> None:
    """`where` must name values that occur, in a column that says which rows have them."""
    values, words = table.data.where[name], {column.words[code] for code in column.uses()}
    for value in values:
        if plain(value) not in words:
            cause = f"no row has {quoted(value)} in column {quoted(name)}"
            remedy = f"Change where. The column has {listed(column.found().values())}."
            raise table.doubt(None, cause, remedy)
    if errors := {word for word in words if is_error(word)} - table.vocabulary.skipped:
        row = int(table.rows[column.among(errors).argmax()])
        cause = f"an error in column {quoted(name)} hides whether this row is wanted"
        raise table.doubt(row, cause, "Correct it, or list it under skip.")
    if "" in words - plain_set(values):
        _check_typed_once(table, name, column)


def _check_typed_once(table: Table, name: str, column: Column) -> None:
    """A name typed only in the first of its rows belongs to the rows under it too."""
    blank, chosen = column.among([""]), column.among(plain_set(table.data.where[name]))
    named = np.flatnonzero(~blank)
    # Were the names typed in every row, some would come twice in a row, or few be missing.
    repeats = (np.diff(column.codes[named]) == 0).sum()
    owned = chosen[named[np.cumsum(~blank) - 1]] & blank
    is_typed_once = not blank[0] and repeats <= len(named) * _RARELY and blank.mean() >= _RARELY
    # To list every batch by name is to leave out the rows that have none.
    lists_all = table.data.batches and len(named) > 1 and chosen[named].all()
    if not is_typed_once or not owned.any() or lists_all:
        return
    cause = f"{quoted(name)} is empty here: the row may belong to the name above it"
    others = {key: values for key, values in table.data.where.items() if key != name}
    block = np.flatnonzero(owned | chosen)
    ways = []
    if block[-1] - block[0] < len(block):
        ways = [{"where": others or None, **table.spanning(*table.rows[block[[0, -1]]])}]
    remedy = "Type the name in every row, or give the rows with the key range."
    raise table.doubt(int(table.rows[owned.argmax()]), cause, remedy, ways)


def check_calculated(table: Table, positions: Sequence[int]) -> None:
    """Refuse formulas without a result in these columns. One in the last row may be a sum."""
    formulas = [table.grid.traits.uncalculated.get(table.columns[p], []) for p in positions]
    if any(formulas) and len(rows := np.intersect1d(table.rows, [*chain(*formulas)])):
        is_footer = rows[0] == table.rows[-1] or follows_gap(table, int(rows[0]))
        ways = ways_past(table, rows) if is_footer else []
        remedy = "Open the workbook in a spreadsheet program, and save it again."
        raise table.doubt(int(rows[0]), "a formula here has never been calculated", remedy, ways)


def _minding_hidden(table: Table) -> tuple[Table, int]:
    if not table.grid.traits.hidden:
        return table, 0
    hidden = np.isin(table.rows, table.grid.traits.hidden) & table.grid.filled[table.rows]
    if hidden.any() and table.data.hidden is None:
        cause = f"this row is hidden or filtered out ({counted(int(hidden.sum()), 'row')} in all)"
        remedy = "Say whether hidden rows are read, with hidden: true or hidden: false."
        ways = [{"hidden": True}, {"hidden": False}]
        raise table.doubt(int(table.rows[hidden.argmax()]), cause, remedy, ways)
    return table if table.data.hidden else table.keeping(table.rows[~hidden]), int(hidden.sum())
