"""Rows of counts whose arithmetic gives them away as sums, means or a template's blanks."""

import numpy as np

from coinviz.inference.numerics import Ints
from coinviz.readers import hints
from coinviz.readers.spelling import stem
from coinviz.readers.table import Table
from coinviz.readers.ways import FOOTER_ROWS, doubt_about

_MOST_SUBTOTALS = 1000
_LONGEST_GROUP = 10_000
_COMPARED_NAMES = 100
_ROWS_FOR_A_MEAN = 4
_SHORTEST_SUMMARY = 4  # letters
_TOO_UNLIKELY = 1e-5


def question_sums(table: Table, rows: Ints, counts: Ints) -> None:
    """Doubt the rows that are sums of others.

    `counts` has two series of numbers, which must both add up. `rows` says where they stand.
    """
    for step, side in ((1, "above"), (-1, "below")):
        if sums := _sums_in(counts[:, ::step]):
            found = rows[..., ::step][..., sums].ravel().tolist()
            is_first = _next_sum(counts[:, ::step], 0) == sums[0] or len(sums) == 1
            subject = "this row" if is_first else "a row near here"
            doubt = doubt_about(table, found, f"{subject} is the sum of the rows {side} it")
            # Not even a range makes data of a row that both adds up and says so.
            if any(hints.is_summary(word) for row in found for word in table.words(row)):
                raise doubt
            table.question(doubt)
            return


def _sums_in(counts: Ints) -> list[int]:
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


def question_mean(table: Table, counts: Ints) -> None:
    """Doubt a last batch that is the others' mean, or whose heads alone are their sum.

    Either also comes by chance, so the row's label must be odd as well.
    """
    above, last = counts[:, :-1], counts[:, -1]
    if above.shape[1] < 2 or not np.ptp(above, axis=1).any():
        return
    heads, tosses = above
    is_mean = (above.sum(axis=1) == last * len(heads)).all()
    is_sum = heads.sum() == last[0] and np.count_nonzero(heads) > 1 and (tosses == last[1]).all()
    if (is_mean or is_sum) and _has_odd_label(table):
        cause = f"this row is the {'mean' if is_mean else 'sum'} of the rows above it"
        table.question(doubt_about(table, [int(table.rows[-1])], cause))


def _has_odd_label(table: Table) -> bool:
    """Whether the last row's label could be a word for a summary, and not one more name."""
    *others, last = map(table.words, table.rows[-_COMPARED_NAMES:].tolist())
    for position, label in enumerate(last):
        if label and not stem(label):
            names = [words[position] for words in others]
            is_longest = len(label) > 1 + max(map(len, names))
            # The more rows there are, the rarer it is for the last to be their mean.
            is_telling = len(names) >= _ROWS_FOR_A_MEAN and len(label) >= _SHORTEST_SUMMARY
            return label not in names and (is_longest or is_telling)
    return False


def question_unused(table: Table, heads: Ints, tosses: Ints) -> None:
    """A template counts no heads in the rows that nobody filled in."""
    used = len(heads) - int((heads[::-1] > 0).argmax())
    if len(heads) - used < 2 or not heads[:used].all():
        return
    tails_share = float(1 - heads[:used].sum() / tosses[:used].sum())
    if tails_share > 0 and tails_share ** int(tosses[used:].sum()) < _TOO_UNLIKELY:
        cause = "from this row on there are no heads, as if unused"
        table.question(doubt_about(table, table.rows[used:].tolist(), cause))
