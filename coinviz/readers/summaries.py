"""Tables that would parse, but whose rows are not what they are taken for."""

import re

import numpy as np

from coinviz.errors import quoted
from coinviz.inference.numerics import Ints
from coinviz.readers.headers import counts_up
from coinviz.readers.spelling import MISSING, is_number, plain_set
from coinviz.readers.table import Table
from coinviz.scenario.data import Data

_SUMMARY = re.compile(
    r"\b(sub|grand)?(totals?|sums?|summe|gesamt|average|mean)\b\W*(heads|tails|of .*)?$"
    r"|^(overall|all)\W*$"
)
_WEIGHTS = {"count", "counts", "freq", "frequency"}
_MOST_SUBTOTALS = 1000


def refuse_summary_labels(table: Table, position: int) -> None:
    """A spreadsheet's row of totals or averages is no data."""
    for row, cells in table.outer_rows.items():
        if table.rows[row] and cells[position : position + 1] not in ([], [""]):
            for label in filter(_SUMMARY.search, cells[:position] + cells[position + 1 : 4]):
                if label.count(" ") < 3:
                    cause = f"{quoted(label)} looks like a summary of other rows"
                    raise table.complain(row, cause, f"Leave it out with skip: [{quoted(label)}].")


def refuse_sum_rows(table: Table, kept: Ints, heads: Ints, tosses: Ints) -> None:
    """Catch a sum by its numbers, where that is unlikely to be chance."""
    counts = np.stack([heads, tosses])
    for order in (1, -1):
        sums = _sum_rows(counts[:, ::order])
        if not sums:
            continue
        row, parts = int(kept[::order][sums[0]]), tosses[::order][: sums[0]]
        filled = [sum(map(bool, table.outer_rows.get(r, ()))) for r in (row, int(kept[::order][0]))]
        at_the_end = sums[-1] >= len(kept) - 2
        unlikely = len(parts) > 7 or len(sums) > 1 or (len(parts) > 2 and np.ptp(parts) == 0)
        if at_the_end and (unlikely or 0 < filled[0] < filled[1]):
            remedy = (
                "Remove it, or list its name under skip. If it is a real batch, split it in two."
            )
            side = "above" if order == 1 else "below"
            raise table.complain(row, f"this row is the sum of the rows {side}", remedy)


def _sum_rows(counts: Ints) -> list[int]:
    """The rows that equal the sum of two or more rows since the last such row."""
    found: list[int] = []
    start = 0
    while len(found) < _MOST_SUBTOTALS:
        rest = counts[:, start : start + 10_000] if found else counts
        is_sum = (2 * rest == rest.cumsum(axis=1)).all(axis=0) & (rest[1] > 0)
        if not is_sum[2:].any():
            break
        found.append(start + 2 + int(is_sum[2:].argmax()))
        start = found[-1] + 1
    return found


def doubts_about_running_totals(table: Table, heads: Ints, tosses: Ints) -> tuple[str, ...]:
    """A few rows can grow steadily by chance, and get a remark; many are refused."""
    more_heads, more_tosses = np.diff(heads), np.diff(tosses)
    if (
        len(heads) < 3
        or not ((more_tosses > 0) & (more_heads >= 0) & (more_heads <= more_tosses)).all()
    ):
        return ()
    if len(heads) < 8:
        return ("if these are running totals, add cumulative: true",)
    cause, remedy = (
        "these counts look like running totals",
        "Add cumulative: true, or cumulative: false.",
    )
    raise table.header.sheet.error(None, cause, remedy)


def refuse_other_meanings(table: Table, position: int, data: Data) -> None:
    """A column of outcomes that is a frequency table's labels, is inverted, or is the wrong one."""
    header, body = table.header, table.header.body
    columns = {p: [row[p] for row in body if row[p:]] for p in range(header.width) if p != position}
    own = [row[position] for row in body if row[position:]]
    name = "".join(header.names[position : position + 1])
    for other, cells in columns.items():
        numeric = cells and all(map(is_number, cells)) and not counts_up(cells)
        weights = _WEIGHTS.intersection(header.names[other : other + 1])
        one_of_each = len(own) == len(set(own)) == 2 and set(cells) - {"0", "1"}
        if numeric and ((weights or one_of_each) if not data.column else (weights and one_of_each)):
            remedy = (
                "If so, write them as data: {heads: 140, tails: 110}. If not, add the key column."
            )
            raise table.complain(
                0, "the numbers beside these outcomes look like their counts", remedy
            )
        if not data.column and len(set(own)) == 1 < len(own) - 1 and len(set(cells) - MISSING) == 2:
            cause = f"column {position + 1} never varies, and column {other + 1} has two values"
            raise table.complain(0, cause, "Say which is the tosses with the key column.")
    if name in ("tail", "tails", "is_tails") and not plain_set(data.heads or data.tails):
        cause = f"in a column called {quoted(name)}, 1 or true could mean heads or tails"
        raise header.sheet.error(header.start - 1, cause, "Say which, as in tails: 1.")
