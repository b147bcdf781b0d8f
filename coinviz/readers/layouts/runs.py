"""A sequence in each cell, as a form collects them: HHTHT, or "heads, tails"."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from coinviz import limits
from coinviz.inference.numerics import Ints
from coinviz.readers.column import Column
from coinviz.readers.content import Content
from coinviz.readers.findings import Doubt
from coinviz.readers.spelling import MISSING
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import Vocabulary
from coinviz.scenario.data import too_many_tosses

_MOST_CELLS = 2 * limits.SINGLE_TOSSES  # room for empty cells among the tosses


def fits(table: Table, position: int) -> bool:
    if table.contents[position] is Content.RUNS:
        return True
    words = [word for word in table.sampled(position) if word not in MISSING]
    runs = [word for word in words if table.vocabulary.run_in(word)]
    # A few digits are a number, unless the user names their column and one starts with 0.
    if any(word.isdecimal() for word in runs):
        return bool(table.data.column) and any(word.startswith("0") for word in runs)
    return any(len(word) > 2 for word in runs)


def spread(column: Column, vocabulary: Vocabulary) -> tuple[Column, Ints]:
    """A cell for each toss, and how many of them each cell has become."""
    runs = [vocabulary.run_in(word) for word in column.words]
    _check_leading_zeros([runs[code] for code in column.uses()])
    parts = [
        _respelled(run) if run and word not in vocabulary.skipped else [spelling]
        for run, word, spelling in zip(runs, column.words, column.spellings, strict=True)
    ]
    tosses = Column.of(chain.from_iterable(parts))
    sizes = np.array(list(map(len, parts)), np.int32)
    lengths = sizes[column.codes]
    if lengths.sum() > _MOST_CELLS:
        raise too_many_tosses()
    # Each toss is found at its run's start among all the parts, plus its place in the run.
    shifts = (np.cumsum(sizes) - sizes)[column.codes] - (np.cumsum(lengths) - lengths)
    places = np.repeat(shifts.astype(np.int32), lengths)
    places += np.arange(len(places), dtype=np.int32)
    return tosses.at(places), lengths


def _respelled(run: Sequence[str]) -> Sequence[str]:
    """Letters are shown as capitals."""
    return run.upper() if isinstance(run, str) else run


def _check_leading_zeros(runs: list[Sequence[str]]) -> None:
    """A spreadsheet takes 0110 for the number 110, and the first toss is lost."""
    starts, lengths = {run[0] for run in runs if run}, {len(run) for run in runs if run}
    if starts == {"1"} and len(lengths) > 1:
        cause = "these sequences differ in length and none starts with 0, as if zeros were lost"
        raise Doubt(cause, "Keep the cells as text, or write the tosses as H and T.")
