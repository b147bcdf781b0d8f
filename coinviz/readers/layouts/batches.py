"""A batch of tosses in each row: two of its heads, its tails and its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from coinviz.inference.numerics import Ints
from coinviz.readers import hints, summaries, sums
from coinviz.readers.column import Mask
from coinviz.readers.findings import Doubt, Reading, Way
from coinviz.readers.layouts import counts, histogram, running
from coinviz.readers.spelling import EMPTY, UNREADABLE, count_in, stem
from coinviz.readers.table import Table
from coinviz.readers.ways import MOST_ROWS_EXAMINED, is_heading, ways_past

_MOST_COLUMNS_PAIRED = 6
_MOST_GUESSES = 6
_NAMED, _SHAPED = 2, 1  # what a fitting name, and a fitting shape, add to a guess's score


def read(table: Table, positions: Mapping[str, int]) -> Reading:
    """`positions` has the column for each of heads, tails and tosses that has one."""
    assert table.data.batches
    given = {count: table.counts(position) for count, position in positions.items()}
    skipped = _skipped(table, positions)
    columns = [*given.values(), *map(table.counts, table.counting)]
    empty = ~skipped & np.all([values == EMPTY for values in columns], axis=0)
    if (skipped | empty).any():
        table = table.keeping(table.rows[~skipped & ~empty])
        given = {count: values[~skipped & ~empty] for count, values in given.items()}
    for count, values in given.items():
        counts.check_readable(table, positions[count], values < 0)
    reading = _read_counts(table, positions, given)
    sources = (f"{count} from {table.called([position])}" for count, position in positions.items())
    empty_cells = reading.empty + int(empty.sum()) * len(given)
    return replace(reading, empty=empty_cells, skipped=int(skipped.sum())).remarking(
        " and ".join(sources)
    )


def _skipped(table: Table, positions: Mapping[str, int]) -> Mask:
    """The rows with a word under `skip` for a count. Skipping by number would bias the data."""
    skipped = np.zeros(len(table.rows), bool)
    if words := {word for word in table.vocabulary.skipped if not word.isdecimal()}:
        for position in positions.values():
            skipped |= table.grid.among(table.columns[position], words)[table.rows]
    return skipped


def check_one_table(table: Table, positions: Sequence[int]) -> None:
    """A second heading may put the columns in another order, so no key can pass over it."""
    own = [table.names[position] for position in positions]
    worded = np.all([table.counts(position) == UNREADABLE for position in positions], axis=0)
    worded[0] = False  # that would be the heading's own second row
    for row in table.rows[worded][:MOST_ROWS_EXAMINED].tolist():
        names = [table.words(row)[position] for position in positions]
        if names == own or any(map(stem, names)):
            continue
        if any(name in table.names or _is_named(name) for name in names) or is_heading(table, row):
            cause = "a second table starts here, with other columns"
            remedy = "Read one table with the key range, or give both the same heading."
            raise table.doubt(row, cause, remedy, ways_past(table, np.array([row])))


def _read_counts(table: Table, positions: Mapping[str, int], given: Mapping[str, Ints]) -> Reading:
    batches = table.data.batches
    assert batches
    if batches.size:
        sizes = np.full(len(table.rows), batches.size)
        given = {**given, "tosses": sizes.cumsum() if batches.cumulative else sizes}
    heads, tosses, wrong = heads_and_tosses(given)
    if wrong.any():
        raise _impossible(table, given, wrong)
    if table.data.count:
        summaries.question_shapes(table, [*positions.values()])
        return histogram.read(table, heads, tosses)
    if batches.cumulative:
        summaries.question_shapes(table, [*positions.values()])
        return running.read(table, heads, tosses)
    _question_rows(table, [*positions.values()], heads, tosses)
    warnings = running.warnings(heads, tosses) if batches.cumulative is None else ()
    return Reading(counts.batched(heads, tosses), warnings=warnings)


def _question_rows(table: Table, positions: Sequence[int], heads: Ints, tosses: Ints) -> None:
    """Make sure that each row is a batch of its own."""
    if not len(heads):
        return
    both = np.stack([heads, tosses])
    if table.data.count is None:
        histogram.check_no_counts(table, positions, heads, tosses)
    # Two batches and their sum also grow like running totals, and are the likelier of the two.
    may_be_sum_of_two = len(heads) == running.FEWEST_ROWS
    if not may_be_sum_of_two:
        running.check_not_running(table, heads, tosses)
    sums.question_sums(table, table.rows, both)
    summaries.question_shapes(table, positions)
    sums.question_mean(table, both)
    sums.question_unused(table, heads, tosses)
    if may_be_sum_of_two:
        running.check_not_running(table, heads, tosses)


def heads_and_tosses(given: Mapping[str, Ints]) -> tuple[Ints, Ints, Mask]:
    """From two or three of the counts; with the batches in which they contradict each other."""
    tosses = given["tosses"] if "tosses" in given else given["heads"] + given["tails"]
    heads = given["heads"] if "heads" in given else tosses - given["tails"]
    tails = given.get("tails", tosses - heads)
    return heads, tosses, (heads < 0) | (tails < 0) | (heads + tails != tosses)


def contradiction(given: Mapping[str, Ints], batch: int) -> Doubt:
    sides = " and ".join(f"{given[k][batch]:,} {k}" for k in ("heads", "tails") if k in given)
    return Doubt(
        f"{sides} cannot come from {given['tosses'][batch]:,} tosses", "Correct the count."
    )


def _impossible(table: Table, given: Mapping[str, Ints], wrong: Mask) -> Doubt:
    batch = int(wrong.argmax())
    doubt, ways = contradiction(given, batch), ways_past(table, table.rows[wrong])
    side = given.get("heads", given.get("tails"))
    assert side is not None and table.data.batches
    if table.data.batches.size and len(side) > 2 and (np.diff(side) >= 0).all():
        ways.insert(0, running.declared(table, True))
    return table.doubt(int(table.rows[batch]), doubt.cause, doubt.remedy, ways)


def guesses(table: Table) -> list[Way]:
    """The likeliest ways to take counts from the columns of whole numbers."""
    positions = [p for p in counts.count_columns(table) if not _is_id(table, p)]
    positions.sort(key=lambda position: not _is_named(table.names[position]))
    columns = {
        p: np.array([*map(count_in, table.sampled(p))]) for p in positions[:_MOST_COLUMNS_PAIRED]
    }
    scored = sorted([*_sized(table, columns), *_paired(table, columns)], key=lambda pair: -pair[0])
    # Where the names say which is which, other pairings are only noise.
    least = 2 * _NAMED if scored and scored[0][0] >= 2 * _NAMED else 0
    return [{"batches": keys} for score, keys in scored[:_MOST_GUESSES] if score >= least]


def _is_named(name: str) -> bool:
    return any(hint.search(name) for hint in (hints.SUCCESSES, hints.FAILURES, hints.TOSSES))


def _is_id(table: Table, position: int) -> bool:
    is_first = not any(table.sampled(other)[0] for other in range(position))
    return (
        is_first and counts.numbers_rows(table, position) and not _is_named(table.names[position])
    )


def _side(name: str) -> str:
    return "tails" if hints.FAILURES.search(name) and not hints.SUCCESSES.search(name) else "heads"


def _sized(table: Table, columns: Mapping[int, Ints]) -> Iterator[tuple[int, Way]]:
    """A column whose name gives the size, as "heads out of 10" does."""
    for position, values in columns.items():
        name = table.names[position]
        if not name.isdecimal() and (size := hints.size_in(name, int(np.median(values)))):
            score = 2 * _NAMED if _is_named(name) else _NAMED
            yield score, {_side(name): table.reference(position), "size": size}


def _paired(table: Table, columns: Mapping[int, Ints]) -> Iterator[tuple[int, Way]]:
    for first, second in permutations(columns, 2):
        both = (columns[first] >= 0) & (columns[second] >= 0)
        part, other = columns[first][both], columns[second][both]
        name, other_name = table.clues[first], table.clues[second]
        if not both.any():
            continue
        is_side = hints.SUCCESSES.search(name) or hints.FAILURES.search(name)
        score = _NAMED if is_side else 0
        keys = {_side(name): table.reference(first)}
        if (part <= other).all() and not hints.FAILURES.search(other_name):
            is_size = hints.TOSSES.search(other_name) or other_name in ("n", "total")
            fit = (_NAMED if is_size else 0) + (2 * _SHAPED if counts.is_even(other) else _SHAPED)
            yield score + fit, {**keys, "tosses": table.reference(second)}
        if _side(name) == "heads" and not hints.SUCCESSES.search(other_name):
            fit = (_NAMED if _side(other_name) == "tails" else 0) + (
                _SHAPED if counts.is_even(part + other) else 0
            )
            yield score + fit, {**keys, "tails": table.reference(second)}
