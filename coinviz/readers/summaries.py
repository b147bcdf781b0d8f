"""Rows that could be read, but seem to sum up the others or to be unused.

Each finder gives the rows that it suspects. They are left out only if the user says so.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from coinviz.errors import quoted
from coinviz.inference.numerics import Ints
from coinviz.readers import hints
from coinviz.readers.findings import Doubt
from coinviz.readers.rows import FOOTER_ROWS, follows_gap, ways_without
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
    filters = table.positions(list(table.data.where)) if table.data.where else []
    others = [p for p in range(len(table.columns)) if p not in {*positions, *filters}]
    lines = [
        Line(row, [words[p] for p in positions], [words[p] for p in others])
        for row, words in table.sample.items()
        if any(words[p] not in MISSING | table.vocabulary.skipped for p in positions)
    ]
    if len(lines) < 2:
        return
    labels = _label_columns(lines)
    naming = [i for i, p in enumerate(others) if p < max(positions) or (i in labels and p < 4)]
    for suspects in (
        *_called_summaries(lines, naming),
        *_counts_of_sides(table, lines),
        *_out_of_step(lines, labels),
        *_without_label(lines, labels, bool(table.data.batches)),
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


def _label_columns(lines: Sequence[Line]) -> list[int]:
    """The columns beside the tosses that are filled in the first row and in many others."""
    columns = zip(*(line.beside for line in lines), strict=True)
    return [
        index
        for index, words in enumerate(columns)
        if any(words[:2]) and sum(map(bool, words)) >= max(2, len(words) / 5)
    ]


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
    """A row for heads and one for tails at an end, with a number that the other rows lack."""
    if table.data.batches or table.data.count:
        return
    for summary, rest in ((lines[-2:], lines[:-2]), (lines[:2], lines[2:])):
        pair = {word for line in summary for word in line.read}
        if len(rest) < 2 or len(pair) != 2 or not pair <= table.vocabulary.words:
            continue
        is_complete = len(table.rows) <= len(lines) + FOOTER_ROWS
        respelled = not any(line.read == other.read for line in summary for other in rest)
        for index in range(len(lines[0].beside)):
            words = [line.beside[index] for line in summary]
            if not all(word[:1].isdecimal() for word in words):
                continue
            stands_out = respelled or not any(line.beside[index][:1].isdecimal() for line in rest)
            adds_up = [count_in(word) for word in words] == [_uses(s, rest) for s in summary]
            if stands_out or (is_complete and adds_up and len(rest) > FOOTER_ROWS):
                yield Suspects([line.row for line in summary], "this row counts the other rows")
                return


def _uses(line: Line, others: Sequence[Line]) -> int:
    return sum(other.read == line.read for other in others)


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
    lines: Sequence[Line], labels: Sequence[int], batches: bool
) -> Iterator[Suspects]:
    """Rows of numbers with no name: a sum, or a template's formulas."""
    for index in labels:
        bare = [line for line in lines if not line.beside[index]]
        named = [line.beside[index] for line in lines if line.beside[index]]
        # Other columns with gaps are comments, and a name may be typed once for several rows.
        if not bare or (index != labels[0] and is_number(named[0])) or len(named) < 2:
            continue
        if index != labels[0] and not is_number(lines[0].beside[labels[0]]):
            continue
        zeros = [line for line in bare if "0" in line.read]
        at_the_end = bare[0].row > max(line.row for line in lines if line.beside[index])
        if batches:
            suspects = bare if at_the_end or zeros == bare else []
        else:
            are_bits = all(set(line.read) <= BITS.both for line in bare)
            suspects = bare if at_the_end and are_bits and index == labels[0] else []
        if suspects:
            yield Suspects([line.row for line in suspects], "this row lacks the others' label")
            return


def _after_gap(table: Table, lines: Sequence[Line], labels: Sequence[int]) -> Iterator[Suspects]:
    """A few rows under the only empty row, unless their labels carry on from above."""
    gaps = [index for index, line in enumerate(lines) if index and follows_gap(table, line.row)]
    if not gaps or not (labels or table.data.batches):
        return
    above, below = lines[: gaps[0]], lines[gaps[0] :]
    if len(below) > _MOST_ROWS_AFTER_GAP or len(below) >= len(above):
        return
    if not all(_carries_on(line, above, labels) for line in below):
        yield Suspects([line.row for line in below], "this row comes after a gap")


def _carries_on(line: Line, above: Sequence[Line], labels: Sequence[int]) -> bool:
    """Whether a row's label is numbered like those above, or is one of them."""
    if not labels:
        return False
    label, others = line.beside[labels[0]], [other.beside[labels[0]] for other in above]
    return label in others or (bool(stem(label)) and stem(label) in map(stem, others))


def question_sums(table: Table, rows: Ints, counts: Ints) -> None:
    """Doubt the rows that are sums of others.

    `counts` has two series of numbers, which must both add up. `rows` says where they stand.
    """
    for step, side in ((1, "above"), (-1, "below")):
        if sums := sums_in(counts[:, ::step]):
            found = rows[..., ::step][..., sums].ravel().tolist()
            doubt = _doubt(table, Suspects(found, f"this row is the sum of the rows {side} it"))
            # Not even a range makes data of a row that both adds up and says so.
            if any(hints.is_summary(word) for row in found for word in table.words(row)):
                raise doubt
            table.question(doubt)
            return


def sums_in(counts: Ints) -> list[int]:
    """The places of subtotals and totals: each the sum of two or more since the last."""
    found: list[int] = []
    start = 0
    while len(found) < _MOST_SUBTOTALS and (place := _next_sum(counts, start, found)):
        found.append(place)
        start = place + 1
    if not found:
        # With three or more parts, the tosses alone give away a total whose heads are out of date.
        last = counts.shape[1] - 1
        return [last] if last > 2 and 2 * counts[-1, last] == counts[-1].sum() > 0 else []
    if len(found) == 1 and found[0] == 2 and counts.shape[1] - start > FOOTER_ROWS:
        return []  # early in a long table, two rows add up to a third by chance
    parts = counts[:, :start].sum(axis=1) - counts[:, found].sum(axis=1)
    if start < counts.shape[1] and (counts[:, start] == parts).all():
        found.append(start)
    return found


def _next_sum(counts: Ints, start: int, found: Sequence[int]) -> int | None:
    rest = counts[:, start : start + _LONGEST_GROUP] if found else counts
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
