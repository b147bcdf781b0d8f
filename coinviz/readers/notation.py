"""How a text that lists tosses is split into them."""

import re
from collections import Counter
from itertools import chain

import numpy as np

from coinviz import limits
from coinviz.readers.column import Column
from coinviz.readers.spelling import MISSING, plain
from coinviz.readers.text import lines_of, pieces
from coinviz.readers.vocabulary import USUAL_WORDS, Vocabulary
from coinviz.scenario.data import too_many_tosses

_BETWEEN = ",;|\"'“”‘’[]"
_SPACES = str.maketrans(_BETWEEN, " " * len(_BETWEEN))
_NOTHING = str.maketrans("", "", _BETWEEN + " \t\r\n")
# A # comment, and the [1] with which R starts each line that it prints.
_CLUTTER = re.compile(r"(?m)^ *\[\d+\] +(?=\S)|(?<!\S)#(?![A-Z/0]+[!?]|N/A).*")
_SAMPLE_LETTERS = 50_000


class Notation:
    """Splits text into tosses. A run of letters is a toss each, unless it is a known word."""

    def __init__(self, vocabulary: Vocabulary, text: str) -> None:
        self.vocabulary, self.text = vocabulary, uncluttered(text)
        named = vocabulary.named.both | vocabulary.skipped
        self.words = USUAL_WORDS | vocabulary.labelled.both | named | MISSING
        self._alphabets = [
            {w for w in pair.both | named if len(w) == 1} for pair in vocabulary.pairs
        ]
        start = text[:_SAMPLE_LETTERS].casefold()
        phrases = [word for word in vocabulary.labelled.both if " " in word and word in start]
        own = [word for word in vocabulary.named.both - USUAL_WORDS if len(word) > 1]
        self.whole_words = bool(own or phrases)

    def cells(self, line: str) -> list[str]:
        return [cell for token in self._tokens(line) for cell in self._split(token)]

    def column(self) -> Column:
        if (letters := self._plain_letters()) is not None:
            if len(letters) > limits.SINGLE_TOSSES:
                raise too_many_tosses()
            codes = np.frombuffer(letters.encode(), np.uint8).astype(np.int32)
            return Column.coded(codes, (chr(c) if chr(c) in letters else "" for c in range(128)))
        parts = [*pieces(self.text, "[,;|\n]" if self.whole_words else r"[,;|\s]")]
        splits, count = {}, 0
        no_tosses = MISSING | self.vocabulary.skipped
        for part in parts:  # counted first, so that too many are refused before they are stored
            for token, uses in Counter(self._tokens(part)).items():
                splits[token] = self._split(token)
                count += 0 if plain(token) in no_tosses else uses * len(splits[token])
            if count > limits.SINGLE_TOSSES:
                raise too_many_tosses()
        tokens = chain.from_iterable(map(self._tokens, parts))
        return Column.of(chain.from_iterable(map(splits.__getitem__, tokens)))

    def _tokens(self, text: str) -> list[str]:
        if self.whole_words and re.search("[,;|]", text):  # then "no hit" is one outcome
            return [token for token in re.split("[,;|\n]", text) if token.strip()]
        return text.translate(_SPACES).split()

    def _split(self, token: str) -> list[str] | str:
        if self.whole_words or plain(token) in self.words:
            return [token]
        # A stray letter in a long run is reported alone; an unknown word is reported whole.
        letters = token.casefold()
        known = max(sum(map(letters.count, alphabet)) for alphabet in self._alphabets)
        is_run = 2 * known > len(token) or (self.vocabulary.is_open and len(set(letters)) <= 2)
        return token if is_run else [token]

    def _plain_letters(self) -> str | None:
        """The text without its spaces, if every letter in it is a toss. This is the quick way."""
        if self.whole_words or any(re.fullmatch("[01htf]{2,}", word) for word in self.words):
            return None
        for text in (self.text[:_SAMPLE_LETTERS], self.text):
            letters = text.translate(_NOTHING)
            if letters.encode(errors="replace").translate(None, b"01HTFhtf"):
                return None
        return letters

    def line_of(self, spelling: str) -> int:
        """Which line, from 0, first has this cell."""
        for number, line in enumerate(lines_of(self.text)):
            if spelling in line and spelling in map(str.strip, self.cells(line)):
                return number
        return 0


def uncluttered(text: str) -> str:
    return _CLUTTER.sub("", text) if "#" in text or "[" in text else text
