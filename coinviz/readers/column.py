"""A column of cells, stored so that each distinct spelling is examined only once."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from coinviz.errors import InputError
from coinviz.inference.numerics import Ints
from coinviz.inference.tosses import Tosses
from coinviz.readers.spelling import plain

Mask = NDArray[np.bool_]
# Makes the error for a row, from its index, a cause and a remedy.
Complain = Callable[[int, str, str], InputError]


class Reading(NamedTuple):
    """The tosses, and an account of all that was not a toss."""

    tosses: Tosses
    empty: int = 0
    skipped: int = 0
    remarks: tuple[str, ...] = ()

    @property
    def needs_attention(self) -> bool:
        return bool(self.empty or self.remarks)

    @property
    def report(self) -> str:
        heads, tails = self.tosses.counts(self.tosses.steps)
        counts = {"head": heads, "tail": tails, "empty cell": self.empty}
        counted = (f"{n:,} {word}{'' if n == 1 else 's'}" for word, n in counts.items())
        parts = ["read {}, {} and {}".format(*counted)]
        if self.tosses.in_batches and self.tosses.steps > 1:
            parts.append(f"{self.tosses.steps:,} batches")
        if self.skipped:
            parts.append(f"{self.skipped:,} skipped")
        return "; ".join([*parts, *self.remarks])


class ColumnBuilder:
    def __init__(self) -> None:
        self._codes: dict[object, int] = defaultdict(count().__next__)
        self._blocks: list[Ints] = [np.empty(0, np.int32)]

    def extend(self, cells: Iterable[object]) -> Self:
        self._blocks.append(np.fromiter(map(self._codes.__getitem__, cells), np.int32))
        return self

    def column(self) -> "Column":
        return Column.coded(np.concatenate(self._blocks), self._codes)


@dataclass(frozen=True)
class Column:
    codes: Ints
    spellings: list[str]
    words: list[str]

    @classmethod
    def coded(cls, codes: Ints, cells: Iterable[object]) -> Self:
        spellings = ["" if cell is None else str(cell).strip() for cell in cells]
        return cls(codes, spellings, [plain(spelling) for spelling in spellings])

    def among(self, words: Iterable[str]) -> Mask:
        wanted = frozenset(words)
        return np.array([word in wanted for word in self.words], dtype=bool)[self.codes]

    def found(self, rows: Mask) -> dict[str, str]:
        """The words in these rows, commonest first, each with its first spelling."""
        counts = np.bincount(self.codes[rows], minlength=len(self.words))
        totals: dict[str, int] = {}
        first: dict[str, str] = {}
        for code in np.flatnonzero(counts).tolist():
            word = self.words[code]
            totals[word] = totals.get(word, 0) + int(counts[code])
            first.setdefault(word, self.spellings[code])
        return {word: first[word] for word in sorted(totals, key=lambda word: -totals[word])}

    def spelling(self, row: int) -> str:
        return self.spellings[int(self.codes[row])]
