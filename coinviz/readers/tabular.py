"""Reads a table in the layout that its keys name, or else in the one that it plainly has."""

from collections.abc import Sequence

import numpy as np

from coinviz.inference.numerics import Ints
from coinviz.readers import choosing, hints, names, summaries
from coinviz.readers.column import Column
from coinviz.readers.findings import Doubt, Reading, Way
from coinviz.readers.layouts import batches, runs, tally, ticks
from coinviz.readers.layouts.outcomes import Outcomes, holds_tosses, outcomes_of, stranger_doubt
from coinviz.readers.rows import select
from coinviz.readers.spelling import plain
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import GENERIC_WORDS
from coinviz.readers.ways import MOST_ROWS_EXAMINED, follows_gap, is_heading, ways_past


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
            doubt.ways = _with_choice(table, positions[0], doubt.ways)
        raise


def _with_choice(table: Table, position: int, ways: Sequence[Way]) -> list[Way]:
    """Ways that say which column was chosen. If that has only digits, it may be small counts."""
    chosen: list[Way] = [{"column": names.safe_reference(table, position), **way} for way in ways]
    if not all(word.isdecimal() for word in table.sampled(position) if word):
        return chosen
    counted = choosing.guesses_with_counts(table)
    return (
        [*counted, *chosen]
        if hints.SUCCESSES.search(table.names[position])
        else [*chosen, *counted]
    )


def _check_apart(table: Table, positions: Sequence[int]) -> None:
    if set(positions) & set(table.counting):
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
    tally.check_not_totals(table, positions[0])
    selection = select(table, positions)
    if table.data.count is None:
        tally.check_no_counts(table, positions)
    has_runs = any(runs.fits(table, position) for position in positions)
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
    row, vocabulary = int(bad[0]), table.vocabulary
    is_name = row == table.rows[0] or _starts_a_part(table, row)
    doubt = stranger_doubt(outcomes, vocabulary, None if is_name else table.data.skip)
    ways = doubt.ways
    first = plain(outcomes.column.spelling(outcomes.first_stranger))
    if _starts_a_part(table, row) or not holds_tosses(first, outcomes, vocabulary):
        ways += [*_only_outcomes(table, positions, outcomes, bad), *ways_past(table, bad)]
    return table.doubt(row, doubt.cause, doubt.remedy, ways)


def _starts_a_part(table: Table, row: int) -> bool:
    return follows_gap(table, row) or is_heading(table, row)


def _only_outcomes(
    table: Table, positions: Sequence[int], outcomes: Outcomes, bad: Ints
) -> list[Way]:
    """A way to read on past further headings. H is still heads there, but 1 or yes may not be."""
    known = {word: as_is for word, as_is in outcomes.found.items() if word in outcomes.sides.both}
    if len(positions) > 1 or known.keys() <= GENERIC_WORDS or len(bad) > MOST_ROWS_EXAMINED:
        return []
    if bad[-1] == table.rows[-1] or not all(_starts_a_part(table, row) for row in bad.tolist()):
        return []
    return [{"where": {**table.data.where, table.reference(positions[0]): [*known.values()]}}]
