"""Tosses that are simply listed: HHTH TTHH, 0110, words, or a Python sequence."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from coinviz import limits
from coinviz.errors import InputError, quoted, refusal
from coinviz.inference.numerics import Ints
from coinviz.readers.column import Column, ColumnBuilder, Complain, Reading
from coinviz.readers.outcomes import read_outcomes
from coinviz.readers.sheets import blocks
from coinviz.readers.spelling import MISSING, OUTCOME_WORDS, PAIRS, plain, plain_set
from coinviz.scenario.data import Data, too_many_tosses

_BETWEEN = ",;|\"'“”‘’[]"
_SPACES = str.maketrans(_BETWEEN, " " * len(_BETWEEN))
_NOTHING = str.maketrans("", "", _BETWEEN + " \t\r\n")


class Notation:
    """Splits text into tosses. A run of letters is a toss each, unless it is a known word."""

    def __init__(self, data: Data) -> None:
        sides, skipped = plain_set(data.heads) | plain_set(data.tails), plain_set(data.skip)
        named, self._no_toss = sides | skipped, MISSING | skipped
        self.words = OUTCOME_WORDS | named | MISSING
        # With only one side named, the other side's word cannot be known in advance.
        self._open = bool(data.heads) != bool(data.tails)
        self.whole_words = any(len(word) > 1 and word not in OUTCOME_WORDS for word in sides)
        self._alphabets = [
            {w for w in {*heads, *tails, *named} if len(w) == 1} for heads, tails in PAIRS
        ]

    def split(self, token: str) -> list[str] | str:
        if self.whole_words or plain(token) in self.words:
            return [token]
        # A stray letter in a long run is reported alone; an unknown word is reported whole.
        letters = token.casefold()
        known = max(sum(map(letters.count, alphabet)) for alphabet in self._alphabets)
        is_run = 2 * known > len(token) or (self._open and len(set(letters)) <= 2)
        return token if is_run else [token]

    def cells(self, line: str) -> list[str]:
        return [cell for token in self._tokens(_uncluttered(line)) for cell in self.split(token)]

    def column(self, text: str) -> Column:
        text = _uncluttered(text)
        start = text[:100_000].translate(_NOTHING)
        if self._only_letters(start) and self._only_letters(joined := text.translate(_NOTHING)):
            if len(joined) > limits.SINGLE_TOSSES:
                raise too_many_tosses()
            codes: Ints = np.frombuffer(joined.encode(), np.uint8)
            return Column.coded(codes, (chr(c) if chr(c) in joined else "" for c in range(128)))
        builder, count = ColumnBuilder(), 0
        pieces = [*blocks(text, "[,;|\n]" if self.whole_words else r"[,;|\s]")]
        splits: dict[str, list[str] | str] = {}
        for piece in pieces:
            for token, uses in Counter(self._tokens(piece)).items():
                splits[token] = self.split(token)
                count += uses * len(splits[token]) * (plain(token) not in self._no_toss)
            if count > limits.SINGLE_TOSSES:
                raise too_many_tosses()
        for piece in pieces:
            builder.extend(chain.from_iterable(map(splits.__getitem__, self._tokens(piece))))
        return builder.column()

    def _tokens(self, text: str) -> list[str]:
        if self.whole_words and re.search("[,;|]", text):  # then "no hit" is one outcome
            return [token for token in re.split("[,;|\n]", text) if token.strip()]
        return text.translate(_SPACES).split()

    def _only_letters(self, text: str) -> bool:
        plain_run = text.isascii() and not text.encode().translate(None, b"01HTFhtf")
        return (
            plain_run
            and not self.whole_words
            and not any(len(word) > 1 and re.fullmatch("[01htf]+", word) for word in self.words)
        )

    def line_of(self, lines: Iterable[str], index: int) -> int:
        """Which of these lines, from 0, holds the toss with this index."""
        return int(np.searchsorted(np.cumsum([len(self.cells(line)) for line in lines]), index + 1))


def _uncluttered(text: str) -> str:
    """Without # comments, and the [1] with which R starts each line that it prints."""
    if "#" in text or "[" in text:
        return re.sub(r"(?m)^ *\[\d+\] +(?=\S)|(?<!\S)#(?![A-Z/0]+[!?]|N/A).*", "", text)
    return text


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
