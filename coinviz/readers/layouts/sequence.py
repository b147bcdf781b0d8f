"""Tosses that are simply listed, several to a line: HHTH TTHH, 0110, or words."""

import re
from collections import Counter
from difflib import get_close_matches
from itertools import chain, dropwhile, groupby, islice

import numpy as np

from coinviz import limits
from coinviz.errors import listed
from coinviz.readers.column import Column
from coinviz.readers.findings import Doubt, Reading, Way
from coinviz.readers.layouts.outcomes import outcomes_of, stranger_doubt
from coinviz.readers.spelling import MISSING, counts_up, plain
from coinviz.readers.text import ALIGNED, lines_of, pieces, split
from coinviz.readers.vocabulary import USUAL_WORDS, Vocabulary, both_ways
from coinviz.scenario.data import Data, too_many_tosses

_BETWEEN = ",;|\"'“”‘’[]"
_SPACES = str.maketrans(_BETWEEN, " " * len(_BETWEEN))
_NOTHING = str.maketrans("", "", _BETWEEN + " \t\r\n")
# A # comment, and the [1] with which R starts each line that it prints.
_CLUTTER = re.compile(r"(?m)^ *\[\d+\] +(?=\S)|(?<!\S)#(?![A-Z/0]+[!?]|N/A).*")
_SAMPLE_LINES, _SAMPLE_LETTERS = 100, 500
_LEAST_KNOWN_SHARE = 0.7


class Notation:
    """Splits text into tosses. A run of letters is a toss each, unless it is a known word."""

    def __init__(self, vocabulary: Vocabulary, text: str) -> None:
        self.vocabulary, self.text = (
            vocabulary,
            _CLUTTER.sub("", text) if "#" in text or "[" in text else text,
        )
        named = vocabulary.named.both | vocabulary.skipped
        self.words = USUAL_WORDS | vocabulary.labelled.both | named | MISSING
        self._alphabets = [
            {w for w in pair.both | named if len(w) == 1} for pair in vocabulary.pairs
        ]
        start = text[: _SAMPLE_LINES * _SAMPLE_LETTERS].casefold()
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

    def line_of(self, cell: int) -> int:
        """Which line, from 0, holds the toss with this index."""
        for number, line in enumerate(lines_of(self.text)):
            if (cell := cell - len(self.cells(line))) < 0:
                return number
        return 0


def first_line(text: str, separator: str, vocabulary: Vocabulary) -> int | None:
    """The line, from 0, on which a sequence starts. None if the text is a table."""
    numbered = ((n, line[:_SAMPLE_LETTERS]) for n, line in enumerate(lines_of(text)))
    start = dict(
        islice(((n, line) for n, line in numbered if line.strip(' \t\n,;"')), _SAMPLE_LINES)
    )
    notation = Notation(vocabulary, "".join(start.values()))
    start = {n: line for n, line in start.items() if _CLUTTER.sub("", line).strip()}
    lines = {n: [*map(plain, notation.cells(_CLUTTER.sub("", line)))] for n, line in start.items()}
    lines = {number: cells for number, cells in lines.items() if cells}
    known = _known_words(notation, [*lines.values()])
    body = list(dropwhile(lambda number: _is_title(lines[number], known), lines))
    spaced = separator in ("", *ALIGNED)
    one_outcome = 3 if notation.whole_words and spaced else 1  # it may be a few words
    if not _lists_tosses([lines[number] for number in body], known, one_outcome):
        return None
    rows = dict(
        zip(
            start,
            (
                [*map(plain, next(split(iter([line.rstrip("\n")]), separator), []))]
                for line in start.values()
            ),
            strict=True,
        )
    )
    above = [row for number, row in rows.items() if number < body[0]]
    if separator and _has_columns(above, [rows[n] for n in body], separator, len(lines[body[0]])):
        return None
    for number in (number for number in lines if number < body[0]):
        if _holds_tosses(start[number], vocabulary):
            remedy = "Put the words on a line of their own, or remove them."
            raise Doubt("this line has both words and tosses", remedy, line=number + 1)
    return body[0]


def _known_words(notation: Notation, lines: list[list[str]]) -> frozenset[str]:
    """With only one side named, the commonest unknown word is the other."""
    if not notation.vocabulary.is_open:
        return notation.words
    strangers = Counter(cell for line in lines for cell in line if cell not in notation.words)
    return notation.words | {cell for cell, count in strangers.most_common(1) if count > 1}


def _is_title(cells: list[str], known: frozenset[str]) -> bool:
    """A line with real words in it, as opposed to tosses with a slip."""
    strangers = [cell for cell in cells if cell not in known]
    spelled = [cell for cell in cells if cell in known]
    if len(cells) == 1:
        mistyped_run = len(cells[0]) > 4 and len(set(cells[0])) <= 3 and known & set(cells[0])
        return bool(strangers) and not mistyped_run
    if len(spelled) >= 6 and len(strangers) <= 2:
        return False
    return not spelled or any(len(s) > 1 and not get_close_matches(s, spelled) for s in strangers)


def _lists_tosses(lines: list[list[str]], known: frozenset[str], one_outcome: int) -> bool:
    """Whether most lines have several tosses and little else: no name, number or count."""
    half = len(lines) / 2
    cells = [cell for line in lines for cell in line if cell not in MISSING]
    if not lines or sum(len(line) > one_outcome for line in lines) < half:
        return False
    if sum(cell in known for cell in cells) <= _LEAST_KNOWN_SHARE * len(cells):
        return False
    labelled = sum(line[0] not in known or line[-1] not in known for line in lines)
    kinds = [{cell.isdecimal() for cell in line if cell not in MISSING} for line in lines]
    mixed = sum(len(kind) > 1 for kind in kinds)
    words_over_numbers = kinds[:2] == [{False}, {True}]
    return len(lines) == 1 or not (words_over_numbers or labelled > half or mixed > half)


def _has_columns(
    above: list[list[str]], rows: list[list[str]], separator: str, tosses: int
) -> bool:
    """Whether lines of nothing but tosses are a table even so. The first has so many `tosses`."""
    ids = [row[0] for row in rows[:4] if row]
    if (counts_up(ids) or counts_up(ids[1:])) and ids[-2:] not in (["0", "1"], ["10", "11"]):
        return True
    if len(rows[0]) > 2 and counts_up(rows[0]):
        return True
    widths = {len(row) for row in rows}
    # A heading has a name for each column; a title's words rarely match the tosses in number.
    names = [*dropwhile(lambda name: not name, reversed(above[-1]))][::-1] if above else []
    if len(names) > 1 and all(names[1:]):
        filled = max(sum(map(bool, row)) for row in rows)
        if separator in ALIGNED:
            return widths == {len(names)} and tosses <= len(names)
        if len(names) >= filled:
            return True
    if separator == "," and len(rows) > 1 and all(row[1:] in (["0"], ["00"]) for row in rows):
        remedy = "If they are 1.0 and 0.0, write 1 and 0. If they are columns, add the key column."
        raise Doubt("the commas could be decimal commas or separators", remedy, [{"column": "1"}])
    # A few columns of digits, all the way down, may as well be ids and groups as tosses.
    is_narrow = widths in ({2}, {3}) and len(rows) > len(rows[0])
    return is_narrow and all(len(row[-1]) == 1 and row[0].isdecimal() for row in rows)


def _holds_tosses(title: str, vocabulary: Vocabulary) -> bool:
    """Whether a line that starts with words goes on to a run, or to outcomes after a colon."""
    title = plain(_CLUTTER.sub("", title))
    if len(vocabulary.run_in(title.rpartition(":")[2].strip())) > 1 and ":" in title:
        return not re.search(r": ?1[01]$", title)  # week 10
    tokens = re.findall(r"\w+", title)
    if any(len(vocabulary.run_in(token)) > (4 if token.isdecimal() else 2) for token in tokens):
        return True
    outcomes = groupby(tokens, vocabulary.words.__contains__)
    return any(is_outcome and len([*group]) > 4 for is_outcome, group in outcomes)


def read(text: str, start: int, vocabulary: Vocabulary, data: Data) -> Reading:
    """The sequence that begins on line `start`, from 0. A doubt's line counts from 1."""
    *titles, body = text.split("\n", start)
    notation = Notation(vocabulary, body)
    outcomes = outcomes_of(notation.column(), vocabulary)
    if outcomes.strangers:
        doubt = stranger_doubt(outcomes, vocabulary, data.skip)
        doubt.line = 1 + start + notation.line_of(outcomes.first_stranger)
        raise doubt
    titles = [title.strip() for title in titles if title.strip()]
    remarks = [f"{listed(titles, most=3)} taken as a title"] if titles else []
    return outcomes.reading().remarking(*remarks)


def guesses_in_other_words(text: str) -> list[Way]:
    """The two words, or else the two letters, that nearly all of a text's last lines consist of."""
    tokens = text[-_SAMPLE_LETTERS:].translate(_SPACES).split()
    for cells in (tokens, "".join(tokens)):
        commonest = dict(Counter(cells).most_common(2))
        is_most = sum(commonest.values()) > max(2, _LEAST_KNOWN_SHARE * len(cells))
        if len(commonest) == 2 and is_most and all(map(str.isalpha, commonest)):
            return both_ways({plain(cell): cell for cell in commonest})
    return []
