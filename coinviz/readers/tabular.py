"""Reads a table in the layout that its keys name, or else in the one that it plainly has."""

from collections.abc import Sequence

import numpy as np

from coinviz.inference.numerics import Ints
from coinviz.readers import choosing, names, summaries
from coinviz.readers.column import Column
from coinviz.readers.findings import Doubt, Reading
from coinviz.readers.heading import Content
from coinviz.readers.layouts import batches, runs, tally, ticks
from coinviz.readers.layouts.outcomes import Outcomes, outcomes_of, stranger_doubt
from coinviz.readers.rows import follows_gap, is_heading, select, ways_past
from coinviz.readers.spelling import UNCALCULATED
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import GENERIC_WORDS


def read_table(table: Table) -> Reading:
    data = table.data
    if not table.sample:
        raise table.doubt(table.heading, "there are no tosses under this heading", "Add some.")
    if data.batches:
        return _read_batches(table, data.batches.columns)
    positions = table.positions(data.column) if data.column else choosing.outcome_columns(table)
    _check_apart(table, positions)
    names.check_top(table, positions)
    choosing.check_holds_outcomes(table, positions[0])
    try:
        return _read_outcomes(table, positions)
    except Doubt as doubt:
        if not data.column and len(positions) == 1 < len(table.columns):
            chosen = {"column": names.safe_reference(table, positions[0])}
            doubt.ways = [{**chosen, **way} for way in doubt.ways]
            doubt.ways += (
                choosing.guesses_with_counts(table) if _has_only_digits(table, positions) else []
            )
        raise


def _has_only_digits(table: Table, positions: Sequence[int]) -> bool:
    """Then a column that seems to be outcomes may as well be small counts."""
    return all(word.isdecimal() for word in table.sampled(positions[0]) if word)


def _check_apart(table: Table, positions: Sequence[int]) -> None:
    if table.data.count and set(positions) & set(table.positions(table.data.count)):
        raise Doubt("one column is named twice", "Give count a column of its own.")


def _read_batches(table: Table, columns: dict[str, str]) -> Reading:
    used = table.positions([*columns.values()])
    positions = dict(zip(columns, used, strict=True))
    _check_apart(table, used)
    names.check_titles(table, used)
    batches.check_one_table(table, used)
    selection = select(table, used)
    table = selection.table
    if columns.keys() == {"heads", "tails"} and not table.data.count and ticks.fits(table, *used):
        return selection.accounted_for(ticks.read(table, positions))
    return selection.accounted_for(batches.read(table, positions))


def _read_outcomes(table: Table, positions: Sequence[int]) -> Reading:
    selection = select(table, positions)
    if table.data.count is None:
        tally.check_no_counts(table, positions)
    has_runs = any(table.contents[position] is Content.RUNS for position in positions)
    table = selection.table
    summaries.question_shapes(table, positions)
    column = Column.interleaved([table.values(position) for position in positions])
    per_row: Ints | int = len(positions)
    if has_runs:
        column, lengths = runs.spread(column, table.vocabulary)
        per_row = lengths.reshape(-1, len(positions)).sum(axis=1)
    outcomes = outcomes_of(column, table.vocabulary, ["h"] if has_runs else [])
    if outcomes.strangers:
        raise _stranger_in(table, positions, outcomes, _row_of_cell(table, per_row))
    names.check_not_inverted(table, positions, outcomes.sides, outcomes.found)
    if table.data.count:
        reading = tally.read(table, outcomes, _row_of_cell(table, per_row))
    else:
        ticks.check_gaps_are_no_tosses(table, positions, outcomes)
        reading = outcomes.reading()
    return selection.accounted_for(reading.remarking(f"from {table.called(positions)}"))


def _row_of_cell(table: Table, per_row: Ints | int) -> Ints:
    return np.repeat(np.arange(len(table.rows), dtype=np.int32), per_row)


def _stranger_in(
    table: Table, positions: Sequence[int], outcomes: Outcomes, row_of_cell: Ints
) -> Doubt:
    """A value that is no toss. One that heads a part of the sheet is never offered for `skip`."""
    bad = table.rows[row_of_cell[outcomes.column.among(outcomes.strangers)]]
    row = int(bad[0])
    is_name = row == table.rows[0] or follows_gap(table, row) or is_heading(table, row)
    doubt = stranger_doubt(outcomes, table.vocabulary, None if is_name else table.data.skip)
    ways = doubt.ways
    if UNCALCULATED not in outcomes.strangers.values():
        ways += ways_past(table, bad)
    # Under a second heading, H is still heads, while 1 or yes may answer another question.
    known = {word: as_is for word, as_is in outcomes.found.items() if word in outcomes.sides.both}
    if is_name and len(positions) == 1 and not known.keys() <= GENERIC_WORDS:
        if all(is_heading(table, r) or follows_gap(table, r) for r in bad[:100].tolist()):
            ways.append(
                {"where": {**table.data.where, table.reference(positions[0]): [*known.values()]}}
            )
    return table.doubt(row, doubt.cause, doubt.remedy, ways)
