"""Running totals: each row has all the tosses so far. The newest may come first or last."""

import numpy as np

from coinviz.inference.numerics import Ints
from coinviz.readers.column import Mask
from coinviz.readers.findings import Doubt, Reading, Way
from coinviz.readers.layouts import counts
from coinviz.readers.spelling import count_in
from coinviz.readers.table import Table
from coinviz.readers.ways import ways_past

CAUSE = "these counts look like running totals"
FEWEST_ROWS = 3
_LEAST_GROWING = 0.6
_ROWS_PER_SLIP = 7  # in a long table, one step in so many may be mistyped


def read(table: Table, heads: Ints, tosses: Ints) -> Reading:
    order = order_of(tosses)
    rows, heads, tosses = table.rows[order], heads[order], tosses[order]
    if (wrong := impossible_steps(heads, tosses)).any():
        doubt = contradiction(heads, tosses, int(wrong.argmax()))
        ways = ways_past(table, rows[wrong])
        raise table.doubt(int(rows[wrong.argmax()]), doubt.cause, doubt.remedy, ways)
    return increments(heads, tosses)


def order_of(tosses: Ints) -> slice:
    """Puts the oldest total first."""
    newest_first = (np.diff(tosses) < 0).sum() > (np.diff(tosses) > 0).sum()
    return slice(None, None, -1 if newest_first else 1)


def increments(heads: Ints, tosses: Ints) -> Reading:
    return Reading(counts.batched(np.diff(heads, prepend=0), np.diff(tosses, prepend=0)))


def impossible_steps(heads: Ints, tosses: Ints) -> Mask:
    more_heads = np.diff(heads, prepend=0)
    return (more_heads < 0) | (more_heads > np.diff(tosses, prepend=0))


def contradiction(heads: Ints, tosses: Ints, step: int) -> Doubt:
    now, before = (f"{heads[at]:,} heads in {tosses[at]:,}" for at in (step, step - 1))
    remedy = "Correct it, or write cumulative: false if each row is a batch of its own."
    return Doubt(f"a running total of {now} cannot follow {before}", remedy)


def look_running(heads: Ints, tosses: Ints, fewest: int = FEWEST_ROWS) -> bool:
    """Whether the totals grow, or fall, all the way: but for a repeat, a slip or a fresh start."""
    if len(heads) < fewest or not np.ptp(tosses):
        return False
    order = order_of(tosses)
    heads, tosses = heads[order], tosses[order]
    wrong, steps = impossible_steps(heads, tosses)[1:], np.diff(tosses)
    restarts = (steps < 0) & (tosses[1:] == tosses[0])
    if len(heads) < 2 * FEWEST_ROWS:  # too short for two series
        restarts[:] = False
    grown = (steps > 0) & ~wrong
    slips = (wrong & ~restarts).sum()
    return bool(slips <= len(steps) // _ROWS_PER_SLIP and grown.sum() > len(steps) * _LEAST_GROWING)


def warnings(heads: Ints, tosses: Ints) -> tuple[str, ...]:
    """Two batches grow by chance too often to be refused."""
    if len(heads) == 2 and tosses[1] > tosses[0] and look_running(heads, tosses, fewest=2):
        return ("if these are running totals, add cumulative: true",)
    return ()


def declared(table: Table, cumulative: bool) -> Way:
    assert table.data.batches
    return {
        "batches": table.data.batches.model_dump(exclude_none=True) | {"cumulative": cumulative}
    }


def guesses(table: Table) -> list[Way]:
    """The heads so far, beside the number of each toss."""
    columns = {p: np.array([*map(count_in, table.sampled(p))]) for p in counts.count_columns(table)}
    numbering = [position for position in columns if counts.numbers_rows(table, position)]
    return [
        {"batches": {"heads": table.reference(p), "tosses": table.reference(n), "cumulative": True}}
        for n in numbering[:1]
        for p, heads in columns.items()
        if p != n and heads.max() > 1 and look_running(heads, columns[n])
    ]


def check_not_running(table: Table, heads: Ints, tosses: Ints) -> None:
    """Refuse to add up what may be running totals, unless the key `cumulative` allows it."""
    assert table.data.batches
    if table.data.batches.cumulative is not None:
        return
    if not look_running(heads, tosses):
        _check_tosses_not_running(table, heads, tosses)
        return
    remedy = "Say whether they are, with cumulative: true or cumulative: false under batches."
    order = order_of(tosses)
    if (wrong := impossible_steps(heads[order], tosses[order])).any():
        # Nothing is offered, since the only reading that works is the unlikely one.
        cause = f"{CAUSE}, but this one does not follow from the one before"
        remedy = "Correct it. If each row is a batch of its own, add cumulative: false to batches."
        raise table.doubt(int(table.rows[order][wrong.argmax()]), cause, remedy)
    ways = [declared(table, True), declared(table, False)]
    raise table.doubt(int(table.rows[0]), CAUSE, remedy, ways)


def _check_tosses_not_running(table: Table, heads: Ints, tosses: Ints) -> None:
    """The tosses may count on, as 10, 20, 30, beside each batch's own heads."""
    batches, size = table.data.batches, int(tosses[0])
    if not (batches and batches.heads and batches.tosses) or len(tosses) < FEWEST_ROWS:
        return
    if size and (np.diff(tosses) == size).all() and heads.max() <= size:
        ways = [{"batches": {"heads": batches.heads, "size": size}}, declared(table, False)]
        cause = "the tosses look like running totals, but the heads do not"
        remedy = "Give the size of a batch in place of tosses, or add cumulative: false."
        raise table.doubt(int(table.rows[0]), cause, remedy, ways)
