"""Tosses that are simply listed: HHTH TTHH, 0110, words, or a Python sequence."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from coinviz import limits
from coinviz.data.column import Column, ColumnBuilder, Complain, Reading
from coinviz.data.outcomes import read_outcomes
from coinviz.data.spelling import MISSING, OUTCOME_WORDS, plain, plain_set
from coinviz.errors import InputError, quoted, refusal
from coinviz.inference.numerics import Ints
from coinviz.scenario.data import Data, too_many_tosses

_BETWEEN = ",;|\"'“”‘’[]"
_SPACES = str.maketrans(_BETWEEN, " " * len(_BETWEEN))


class Notation:
    """Splits text into tosses. A run of letters is a toss each, unless it is a known word."""

    def __init__(self, data: Data) -> None:
        named = plain_set(data.heads) | plain_set(data.tails) | plain_set(data.skip)
        self.words = OUTCOME_WORDS | named | MISSING
        # With only one side named, the other side's word cannot be known in advance.
        self._open = bool(data.heads) != bool(data.tails)
        self._whole_words = self._open and any(
            len(w) > 1 for w in plain_set(data.heads or data.tails)
        )

    def split(self, token: str) -> list[str] | str:
        if self._whole_words or plain(token) in self.words:
            return [token]
        letters = set(token.casefold())
        # A stray letter in a long run is reported alone; an unknown word is reported whole.
        known = sum(map(token.casefold().count, letters & self.words))
        is_run = 2 * known > len(token) or (self._open and len(letters) <= 2)
        return token if is_run else [token]

    def cells(self, line: str) -> list[str]:
        return [cell for token in line.translate(_SPACES).split() for cell in self.split(token)]

    def column(self, text: str) -> Column:
        spaced = text.translate(_SPACES)
        joined = "".join(spaced[:100_000].split())
        if self._only_letters(joined) and self._only_letters(joined := "".join(spaced.split())):
            if len(joined) > limits.SINGLE_TOSSES:
                raise too_many_tosses(len(joined))
            codes: Ints = np.frombuffer(joined.encode(), np.uint8)
            return Column.coded(codes, (chr(c) if chr(c) in joined else "" for c in range(128)))
        tokens = spaced.split(maxsplit=2 * limits.SINGLE_TOSSES)
        splits = {token: self.split(token) for token in set(tokens)}
        if (count := sum(map(len, map(splits.__getitem__, tokens)))) > 2 * limits.SINGLE_TOSSES:
            raise too_many_tosses(count)
        return ColumnBuilder().extend(cell for token in tokens for cell in splits[token]).column()

    def _only_letters(self, text: str) -> bool:
        plain_run = text.isascii() and not text.encode().translate(None, b"01HTFhtf")
        return (
            plain_run
            and not self._whole_words
            and not any(len(word) > 1 and re.fullmatch("[01htf]+", word) for word in self.words)
        )

    def line_of(self, lines: Iterable[str], index: int) -> int:
        """Which of these lines, from 0, holds the toss with this index."""
        return int(np.searchsorted(np.cumsum([len(self.cells(line)) for line in lines]), index + 1))


def read_text(text: str, data: Data, complain: Complain, context: Iterable[str] = ()) -> Reading:
    column = Notation(data).column(text)
    return read_outcomes(column, np.ones(len(column.codes), bool), data, complain, context)


def read_values(data: Data) -> Reading:
    def complain(index: int, cause: str, remedy: str) -> InputError:
        if "skip:" in remedy or "heads:" in remedy:
            remedy += " That key goes beside the tosses: data: {values: ..., key: ...}."
        return refusal(f"item {index + 1:,}: {cause}", remedy)

    values: Any = data.values
    if isinstance(values, str):
        if re.search(r"\.(csv|tsv|txt|xlsx|ods)\s*$", values[-20:], re.IGNORECASE):
            remedy = f"Write data: {{file: {quoted(values)}}}."
            raise refusal(f"{quoted(values)} is a file name, not tosses", remedy)
        # In a string of letters, T is tails.
        return read_text(values, data, complain, context=["f" if "f" in values.lower() else "h"])
    column = _column_of(values)
    return read_outcomes(column, np.ones(len(column.codes), bool), data, complain, ["h"])


def _column_of(values: Any) -> Column:
    if isinstance(getattr(values, "dtype", None), np.dtype) and values.dtype.kind in "biuf":
        array = np.asarray(values)
        if np.ma.is_masked(values):
            array = np.where(values.mask, np.nan, array)
        distinct = np.unique(array)
        return Column.coded(np.searchsorted(distinct, array), distinct.tolist())
    try:
        return ColumnBuilder().extend(values).column()
    except TypeError:
        raise refusal(
            "the list has lists or mappings in it", "Give one outcome per item."
        ) from None
