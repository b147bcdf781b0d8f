"""Batches beside how many people got them: 9 pupils had 2 heads in 4. They have no order."""

from collections.abc import Sequence

import numpy as np

from coinviz.inference.numerics import Ints
from coinviz.readers import hints
from coinviz.readers.content import Content
from coinviz.readers.findings import Reading, Way
from coinviz.readers.layouts import counts
from coinviz.readers.spelling import count_in
from coinviz.readers.table import Table

_FEWEST_BARS = 3


def read(table: Table, heads: Ints, tosses: Ints) -> Reading:
    weights = counts.weights_of(table, np.ones(len(heads), bool))
    return weights.accounted_for(Reading(weights.total(heads, tosses)))


def _are_bars(heads: Sequence[int]) -> bool:
    """Whether numbers of heads are listed in order, each once, with few left out."""
    if len(heads) < _FEWEST_BARS or list(heads) not in (
        sorted(set(heads)),
        sorted(set(heads))[::-1],
    ):
        return False
    return len(heads) >= (max(heads) - min(heads) + 1) / 2


def check_no_counts(table: Table, positions: Sequence[int], heads: Ints, tosses: Ints) -> None:
    """Refuse to take each row once while another column may say how often it came."""
    places = np.searchsorted(table.rows, list(table.sample))
    known = [values[places].tolist() for values in (heads, tosses, tosses - heads)]
    others = [
        position
        for position in counts.count_columns(table)
        if position not in positions and [*map(count_in, table.sampled(position))] not in known
    ]
    suspects = counts.named_as_counts(table, others)
    # With no column of names, the bars may as well be sorted by their height.
    is_bare = len(others) == 1 and len(heads) > _FEWEST_BARS and not table.holding(Content.TEXT)
    if not suspects and not np.ptp(tosses) and _are_bars(sorted(known[0]) if is_bare else known[0]):
        suspects = [position for position in others if _may_count(table, position, min(positions))]
    if suspects:
        ways: list[Way] = [
            *({"count": table.reference(position)} for position in suspects),
            {"count": False},
        ]
        cause = f"{table.called(suspects[:1])} looks like how often each row came"
        remedy = "Name it with the key count, or add count: false if it is not."
        raise table.doubt(table.top, cause, remedy, ways)


def _may_count(table: Table, position: int, first_counted: int) -> bool:
    """False for an age or the like, and for an id to the left of the bars."""
    if hints.GROUPS.fullmatch(table.names[position]):
        return False
    values = [*map(count_in, table.sampled(position))]
    return position > first_counted or values != sorted(values)


def guesses(table: Table) -> list[Way]:
    """A column that lists the possible numbers of heads, beside one of whole numbers."""
    ways: list[Way] = []
    columns = counts.count_columns(table)
    for position in columns[:1]:
        heads = [value for value in map(count_in, table.sampled(position)) if value >= 0]
        name = table.names[position]
        is_named = hints.SUCCESSES.search(name)
        if _are_bars(heads) and (min(heads) == 0 or is_named):
            size = hints.size_in(name, max(heads)) or (max(heads) if min(heads) == 0 else None)
            batches = {"heads": table.reference(position), "size": size}
            ways += [
                {"batches": batches, "count": table.reference(p)} for p in columns[1:3] if size
            ]
    return ways
