"""Tosses that are simply listed, several to a line: HHTH TTHH, 0110, or words."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from coinviz.errors import listed
from coinviz.readers import hints
from coinviz.readers.findings import Doubt, Reading, Way
from coinviz.readers.layouts.outcomes import Outcomes, outcomes_of, stranger_doubt
from coinviz.readers.lists import LEAST_KNOWN_SHARE, SAMPLE_LETTERS, first_line
from coinviz.readers.notation import Notation
from coinviz.readers.spelling import plain
from coinviz.readers.text import lines_of
from coinviz.readers.vocabulary import (
    GENERIC_WORDS,
    USUAL_WORDS,
    Sides,
    Vocabulary,
    both_ways,
    inverted,
)
from coinviz.readers.ways import FOOTER_ROWS
from coinviz.scenario.data import CellRange, Data


def read(text: str, start: int, vocabulary: Vocabulary, data: Data) -> Reading:
    """The sequence that begins on line `start`, from 0. A doubt's line counts from 1."""
    *above, body = text.split("\n", start)
    notation = Notation(vocabulary, body)
    outcomes = outcomes_of(notation.column(), vocabulary)
    if outcomes.strangers:
        raise _stranger_in(notation, outcomes, start, data)
    titles = [title.strip() for title in above if title.strip()]
    may_be_inverted = not vocabulary.named.both and outcomes.found.keys() <= GENERIC_WORDS
    if may_be_inverted and hints.say_one_is_tails(map(plain, titles)):
        raise inverted(outcomes.sides, outcomes.found)
    remarks = [f"{listed(titles, most=3)} taken as a title"] if titles else []
    return outcomes.reading().remarking(*remarks)


def _stranger_in(notation: Notation, outcomes: Outcomes, start: int, data: Data) -> Doubt:
    doubt = stranger_doubt(outcomes, notation.vocabulary, data.skip)
    line = notation.line_of(outcomes.column.spelling(outcomes.first_stranger))
    doubt.line = start + line + 1
    if line and _is_footer(notation.text.split("\n", line)[-1], notation):
        top = (data.range or CellRange()).top or 1
        doubt.ways = [{"range": f"{top}:{top + start + line - 1}"}]
        doubt.remedy = "Correct it, or leave out the lines from here on with the key range."
    return doubt


def _is_footer(rest: str, notation: Notation) -> bool:
    """Whether the last few lines each count something, as "Heads: 6" does."""
    lines = [
        line[:SAMPLE_LETTERS] for line in islice(lines_of(rest), 2 * FOOTER_ROWS) if line.strip()
    ]
    are_counts = all(re.search(r"[^\W\d].*\d", line) for line in lines)
    is_short = all(len(notation.cells(line)) <= FOOTER_ROWS for line in lines)
    return len(lines) <= FOOTER_ROWS and are_counts and is_short


def guesses_in_other_words(text: str, separator: str, vocabulary: Vocabulary) -> list[Way]:
    """The two unknown words, or else letters, under which a text would be a sequence."""
    tokens = re.findall(r"\w+", text[-SAMPLE_LETTERS:])
    for cells in (tokens, "".join(tokens)):
        found = {plain(cell): cell for cell, _ in Counter(cells).most_common(2)}
        # Where both H and T occur, any other letter is a slip.
        has_coin = {"h", "t"} <= set(map(plain, cells)) and not found.keys().isdisjoint("ht")
        is_known = has_coin or found.keys() <= USUAL_WORDS
        if len(found) < 2 or is_known or not all(map(str.isalpha, found)):
            continue
        if sum(plain(cell) in found for cell in cells) > max(2, LEAST_KNOWN_SHARE * len(cells)):
            named = Sides(*(frozenset([word]) for word in found))
            fits = first_line(text, separator, replace(vocabulary, named=named)) is not None
            return both_ways(found) if fits else []
    return []
