"""Rows that could be read, but seem to sum up the others or to be unused.

Each finder gives the rows that it suspects. They are left out only if the user says so.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from coinviz.errors import quoted
from coinviz.inference.numerics import Ints
from coinviz.readers import hints
from coinviz.readers.findings import Doubt
from coinviz.readers.rows import FOOTER_ROWS, NAMING_COLUMNS, follows_gap, ways_without
from coinviz.readers.spelling import MISSING, count_in, is_number, stem
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import BITS

_MOST_SUBTOTALS = 1000
_LONGEST_GROUP = 10_000
_MOST_ROWS_AFTER_GAP = 3
_TOO_UNLIKELY = 1e-5


class Suspects(NamedTuple):
    rows: Sequence[int]
    cause: str


class Line(NamedTuple):
    """A row of the sample, in two parts."""

    row: int
    read: list[str]
    beside: list[str]


def question_shapes(table: Table, positions: Sequence[int]) -> None:
    """Doubt the rows whose labels or place set them apart from the others."""
    used = {*positions, *table.filtering, *table.counting}
    # What lies beyond an empty column is a table of its own.
    end = next(p for p in count(max(used) + 1) if p not in table.filled)
    others = [position for position in table.filled if position < end and position not in used]
    no_tosses = MISSING | table.vocabulary.skipped
    lines = [
        Line(row, [words[p] for p in positions], [words[p] for p in others])
        for row, words in table.sample.items()
        if not no_tosses.issuperset(words[p] for p in positions)
    ]
    if len(lines) < 2:
        return
    columns = [[line.beside[index] for line in lines] for index in range(len(others))]
    on_the_left = [index for index, position in enumerate(others) if position < max(positions)]
    well_filled = [i for i, words in enumerate(columns) if words.count("") <= len(words) / 2]
    naming = [
        i
        for i, p in enumerate(others)
        if i in on_the_left or (i in well_filled and p < NAMING_COLUMNS)
    ]
    labels = [index for index in sorted({*on_the_left, *well_filled}) if any(columns[index][:2])]
    for suspects in (
        *_called_summaries(lines, naming),
        *_counts_of_sides(table, lines),
        *_out_of_step(lines, labels),
        *_without_label(table, lines, labels),
        *_after_gap(table, lines, labels),
    ):
        table.question(_doubt(table, suspects))


def _doubt(table: Table, suspects: Suspects) -> Doubt:
    rows = np.array(sorted(suspects.rows))
    ways = ways_without(table, rows)
    # What follows a sum at the foot of a table is most often worked out from it.
    footer = table.rows[table.rows > rows[-1]]
    if 0 < len(footer) <= FOOTER_ROWS and rows[0] > table.rows[0]:
        without_footer = ways_without(table, np.concatenate([rows, footer]))
        ways = [*ways, *without_footer] if len(rows) > 1 else [*without_footer, *ways]
    ways.append(table.spanning(table.top, int(table.rows[-1])))
    remedy = "Say which rows are data with the key range, or name the others under skip."
    return table.doubt(int(rows[0]), suspects.cause, remedy, ways)


def _called_summaries(lines: Sequence[Line], naming: Sequence[int]) -> Iterator[Suspects]:
    found = {
        line.row: line.beside[index]
        for line in lines
        for index in naming
        if hints.is_summary(line.beside[index])
    }
    if 0 < len(found) < len(lines):
        label = next(iter(found.values()))
        yield Suspects([*found], f"{quoted(label)} looks like a summary of other rows")


def _counts_of_sides(table: Table, lines: Sequence[Line]) -> Iterator[Suspects]:
    """Rows such as "Heads, 4" and "Tails, 1" at an end of a column of outcomes."""
    if table.data.batches or table.data.count or len(lines) < 4 or len(lines[0].read) > 1:
        return
    for size, step in ((2, 1), (2, -1), (1, 1)):
        rest, summary = lines[::step][:-size], lines[::step][-size:]
        if _could_count(table, summary, rest) and _do_count(summary, rest, is_last=step == 1):
            yield Suspects([line.row for line in summary], "this row counts the other rows")
            return


def _could_count(table: Table, summary: Sequence[Line], rest: Sequence[Line]) -> bool:
    """Whether these rows each name a different side, and are no part of a table alongside."""
    outcomes = table.vocabulary.words.union(*(line.read for line in rest))
    sides = {word for line in summary for word in line.read}
    alongside = any(w in outcomes and not w.isdecimal() for line in summary for w in line.beside)
    return len(sides) == len(summary) and sides <= outcomes and not alongside


def _do_count(summary: Sequence[Line], rest: Sequence[Line], is_last: bool) -> bool:
    """Whether each has a number beside it, and two signs agree that it is a count."""
    uses = [sum(other.read == line.read for other in rest) for line in summary]
    respelled = not any(uses)
    for index in range(len(rest[0].beside)):
        words = [line.beside[index] for line in summary]
        if all(word[:1].isdecimal() for word in words):
            stands_out = not any(line.beside[index][:1].isdecimal() for line in rest)
            adds_up = [*map(count_in, words)] == uses
            if len(summary) == 1:
                return stands_out and respelled
            is_pair_below = is_last and (stands_out or (adds_up and len(rest) > FOOTER_ROWS))
            if is_pair_below or (respelled and len(rest) > 2) or (stands_out and adds_up):
                return True
    return False


def _out_of_step(lines: Sequence[Line], labels: Sequence[int]) -> Iterator[Suspects]:
    """A few rows with a word where all the others are numbered."""
    for index in labels[:1]:
        stems = [stem(line.beside[index]) for line in lines]
        odd = [
            line
            for line in lines
            if line.beside[index] not in MISSING and not stem(line.beside[index])
        ]
        numbered = len(set(stems) - {""}) == 1 and sum(map(bool, stems)) >= max(2, len(odd))
        if odd and numbered and len(odd) <= max(FOOTER_ROWS, len(lines) / 5):
            label = quoted(odd[0].beside[index])
            yield Suspects([line.row for line in odd], f"{label} is not numbered like the others")


def _without_label(
    table: Table, lines: Sequence[Line], labels: Sequence[int]
) -> Iterator[Suspects]:
    """Rows of numbers with no name: a sum, or a template's formulas."""
    # A template may number its rows in advance, and then the names come second.
    is_numbered = labels and all(is_number(line.beside[labels[0]]) for line in lines)
    for index in labels[1:2] if is_numbered else labels[:1]:
        bare = [line for line in lines if not line.beside[index]]
        # Gaps higher up show that a name is typed once for several rows, or is optional.
        at_the_end = bool(bare) and bare == lines[-len(bare) :]
        are_zeros = all("0" in line.read for line in bare)
        if table.data.batches:
            are_names = len({line.beside[index] for line in lines}) > 2 and not is_numbered
            is_suspect = are_zeros or (at_the_end and are_names)
        else:
            are_bits = all(BITS.both.issuperset(line.read) for line in bare)
            is_suspect = at_the_end and are_bits and (are_zeros or len(bare) == 1)
        if bare and is_suspect:
            yield Suspects([line.row for line in bare], "this row lacks the others' label")


def _after_gap(table: Table, lines: Sequence[Line], labels: Sequence[int]) -> Iterator[Suspects]:
    """A few rows under the only empty row, unless their labels carry on from above."""
    gaps = [index for index, line in enumerate(lines) if index and follows_gap(table, line.row)]
    if not gaps:
        return
    above, below = lines[: gaps[0]], lines[gaps[0] :]
    if len(below) > _MOST_ROWS_AFTER_GAP or len(below) >= len(above):
        return
    if labels:
        is_apart = not all(_carries_on(line, above, labels[0]) for line in below)
    else:
        is_apart = bool(table.data.batches) or any(any(line.beside) for line in below)
    if is_apart:
        yield Suspects([line.row for line in below], "this row comes after a gap")


def _carries_on(line: Line, above: Sequence[Line], index: int) -> bool:
    """Whether a row's label is numbered like those above, or is one of them."""
    label, others = line.beside[index], [other.beside[index] for other in above]
    return label in others or (bool(stem(label)) and stem(label) in map(stem, others))


def question_sums(table: Table, rows: Ints, counts: Ints) -> None:
    """Doubt the rows that are sums of others.

    `counts` has two series of numbers, which must both add up. `rows` says where they stand.
    """
    for step, side in ((1, "above"), (-1, "below")):
        if sums := sums_in(counts[:, ::step]):
            found = rows[..., ::step][..., sums].ravel().tolist()
            is_first = _next_sum(counts[:, ::step], 0) == sums[0] or len(sums) == 1
            subject = "this row" if is_first else "a row near here"
            doubt = _doubt(table, Suspects(found, f"{subject} is the sum of the rows {side} it"))
            # Not even a range makes data of a row that both adds up and says so.
            if any(hints.is_summary(word) for row in found for word in table.words(row)):
                raise doubt
            table.question(doubt)
            return


def sums_in(counts: Ints) -> list[int]:
    """The places of subtotals and totals: each the sum of two or more since the last."""
    found: list[int] = []
    start, length = 0, counts.shape[1]
    while len(found) < _MOST_SUBTOTALS and (place := _next_sum(counts, start)):
        found.append(place)
        start = place + 1
    if not found:
        return _footer_with_sum(counts)
    if found == [2] and length - start > FOOTER_ROWS:
        return _footer_with_sum(counts)  # early in a long table, two add up to a third by chance
    parts = counts[:, :start].sum(axis=1) - counts[:, found].sum(axis=1)
    is_grand_total = start < length and (counts[:, start] == parts).all()
    return [*found, start] if is_grand_total else found


def _footer_with_sum(counts: Ints) -> list[int]:
    """The last few rows, if one of them is the sum of all that come before them."""
    length, totals = counts.shape[1], counts.cumsum(axis=1)
    for start in range(max(2, length - FOOTER_ROWS), length):
        above = totals[:, start - 1 : start]
        if above[-1] > 0 and (counts[:, start:] == above).all(axis=0).any():
            return [*range(start, length)]
    # With three or more parts, the tosses alone give away a total whose heads are out of date.
    return [length - 1] if length > 3 and 2 * counts[-1, -1] == totals[-1, -1] > 0 else []


def _next_sum(counts: Ints, start: int) -> int | None:
    rest = counts[:, start : start + _LONGEST_GROUP] if start else counts
    is_sum = (2 * rest == rest.cumsum(axis=1)).all(axis=0) & (rest[-1] > 0)
    return start + 2 + int(is_sum[2:].argmax()) if is_sum[2:].any() else None


def question_last_rows(table: Table, rows: Ints, counts: Ints) -> None:
    """Doubt a last row that may be worked out from the others, and a last run of zeros."""
    for suspects in (*_worked_out(table, rows, counts), *_unused(rows, counts)):
        table.question(_doubt(table, suspects))


def _worked_out(table: Table, rows: Ints, counts: Ints) -> Iterator[Suspects]:
    """A mean, or a sum of heads alone, also comes by chance: so the label must be odd as well."""
    above, last = counts[:, :-1], counts[:, -1]
    if len(rows) < 3 or not np.ptp(above, axis=1).any():
        return
    sums = above.sum(axis=1)
    is_mean = (sums == last * above.shape[1]).all()
    is_sum = sums[0] == last[0] and np.count_nonzero(above[0]) > 1 and not np.ptp(counts[1])
    if (is_mean or is_sum) and _has_odd_label(table, rows):
        cause = f"this row is the {'mean' if is_mean else 'sum'} of the rows above it"
        yield Suspects([int(rows[-1])], cause)


def _has_odd_label(table: Table, rows: Ints) -> bool:
    """Whether the last row's name could be a word for a summary: new, and long or late."""
    *others, last = (table.words(row) for row in rows[-_MOST_SUBTOTALS // 10 :].tolist())
    for position, label in enumerate(last):
        if label and not stem(label):
            names = [words[position] for words in others]
            is_long = len(label) > 1 + max(map(len, names))
            return label not in names and (is_long or (len(names) > 3 and len(label) > 3))
    return False


def _unused(rows: Ints, counts: Ints) -> Iterator[Suspects]:
    """A template counts no heads in the rows that nobody filled in."""
    heads, tosses = counts
    used = len(heads) - int((heads[::-1] > 0).argmax())
    if len(heads) - used < 2 or not heads[:used].all():
        return
    tails_share = 1 - heads[:used].sum() / tosses[:used].sum()
    if tails_share > 0 and float(tails_share) ** int(tosses[used:].sum()) < _TOO_UNLIKELY:
        yield Suspects(rows[used:].tolist(), "from this row on there are no heads, as if unused")
