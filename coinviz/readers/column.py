"""A column of cells, stored so that each distinct spelling is examined only once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from coinviz.inference.numerics import Ints
from coinviz.readers.spelling import plain

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Column:
    """Each cell is a code: an index into `spellings`, and into their plain `words`."""

    codes: Ints
    spellings: list[str]
    words: list[str]

    @classmethod
    def of(cls, cells: Iterable[object]) -> Self:
        distinct: dict[object, int] = defaultdict(count().__next__)
        return cls.coded(np.fromiter(map(distinct.__getitem__, cells), np.int32), distinct)

    @classmethod
    def coded(cls, codes: Ints, distinct: Iterable[object]) -> Self:
        spellings = ["" if cell is None else str(cell).strip() for cell in distinct]
        return cls(codes, spellings, list(map(plain, spellings)))

    @classmethod
    def interleaved(cls, columns: Sequence[Self]) -> Self:
        """The cells of these equally long columns, row by row."""
        if len(columns) == 1:
            return columns[0]
        codes = np.empty((len(columns[0].codes), len(columns)), np.int32)
        spellings: list[str] = []
        words: list[str] = []
        for index, column in enumerate(columns):
            codes[:, index] = column.codes + len(words)
            spellings += column.spellings
            words += column.words
        return cls(codes.ravel(), spellings, words)

    def at(self, cells: Ints | Mask) -> Self:
        return replace(self, codes=self.codes[cells])

    def among(self, words: Iterable[str]) -> Mask:
        wanted = frozenset(words)
        return np.array([word in wanted for word in self.words], dtype=bool)[self.codes]

    def uses(self) -> dict[int, int]:
        """How many cells have each code that occurs."""
        uses = np.bincount(self.codes, minlength=len(self.words))
        return {code: int(uses[code]) for code in np.flatnonzero(uses).tolist()}

    def found(self) -> dict[str, str]:
        """The words that occur, commonest first, each with its first spelling."""
        totals: dict[str, int] = defaultdict(int)
        first: dict[str, str] = {}
        for code, uses in self.uses().items():
            totals[self.words[code]] += uses
            first.setdefault(self.words[code], self.spellings[code])
        return {word: first[word] for word in sorted(totals, key=lambda word: -totals[word])}

    def spelling(self, cell: int) -> str:
        return self.spellings[int(self.codes[cell])]
