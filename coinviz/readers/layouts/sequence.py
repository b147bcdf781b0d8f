"""Tosses that are simply listed, several to a line: HHTH TTHH, 0110, or words."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import dropwhile, groupby, islice, takewhile
from statistics import median_low
from typing import NamedTuple

from coinviz.errors import listed
from coinviz.readers.findings import Doubt, Reading, Way
from coinviz.readers.layouts.outcomes import outcomes_of, stranger_doubt
from coinviz.readers.notation import Notation, uncluttered
from coinviz.readers.spelling import MISSING, counts_up, plain
from coinviz.readers.text import ALIGNED, lines_of, split
from coinviz.readers.vocabulary import USUAL_WORDS, Sides, Vocabulary, both_ways
from coinviz.readers.ways import FOOTER_ROWS
from coinviz.scenario.data import CellRange, Data

_SAMPLE_LINES, _SAMPLE_LETTERS = 100, 500
_LEAST_KNOWN_SHARE = 0.7
_LONGEST_PHRASE = 3  # words in one outcome, such as "did not hit"
_NARROW = (2, 3)


class Sampled(NamedTuple):
    """One of a text's first lines, seen both ways."""

    number: int
    tosses: list[str]
    cells: list[str]


def first_line(text: str, separator: str, vocabulary: Vocabulary) -> int | None:
    """The line, from 0, on which a sequence starts. None if the text is a table."""
    notation = Notation(vocabulary, text[: _SAMPLE_LINES * _SAMPLE_LETTERS])
    lines = list(islice(_sampled(text, separator, notation), _SAMPLE_LINES))
    known = _known_words(notation, [line.tosses for line in lines])
    body = list(dropwhile(lambda line: _is_title(line.tosses, known), lines))
    titles = lines[: len(lines) - len(body)]
    has_phrases = notation.whole_words and separator in ("", *ALIGNED)
    if not _lists_tosses(
        [line.tosses for line in body], known, _LONGEST_PHRASE if has_phrases else 1
    ):
        return None
    if separator and _is_numbered([line.cells for line in body]):
        return None
    tosses = {toss for line in body for toss in line.tosses}
    words = list(takewhile(lambda line: not _holds_tosses(line.tosses, tosses, vocabulary), titles))
    if separator and words and _names_columns(words[-1], body, separator):
        return None
    if len(words) < len(titles):
        remedy = "Put the words on a line of their own, or remove them."
        raise Doubt(
            "this line has both words and tosses", remedy, line=titles[len(words)].number + 1
        )
    if _is_legend(body):
        remedy = "Remove it, or write it as letters like the rest."
        raise Doubt("this line could be a title or tosses", remedy, line=body[0].number + 1)
    return None if separator and _are_digit_columns(body, separator) else body[0].number


def _is_legend(body: list[Sampled]) -> bool:
    """Whether the first line is just "heads tails", over lines of letters."""
    first, letters = body[0].tosses, {toss for line in body[1:] for toss in line.tosses}
    return len(first) == 2 and min(map(len, first)) > 1 and {*map(len, letters)} == {1}


def _sampled(text: str, separator: str, notation: Notation) -> Iterator[Sampled]:
    for number, whole in enumerate(lines_of(text)):
        line = uncluttered(whole[:_SAMPLE_LETTERS].rstrip("\n"))
        if line.strip(' \t,;"') and (tosses := notation.cells(line)):
            cells = next(split(iter([line]), separator))
            yield Sampled(number, [*map(plain, tosses)], [*map(plain, cells)])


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


def _is_numbered(rows: list[list[str]]) -> bool:
    """Whether the first column numbers the rows, or the first row numbers the columns."""
    ids = [row[0] for row in rows[:4]]
    ids = ids if ids[0].isdecimal() else ids[1:]
    has_ids = counts_up(ids) and ids not in (["0", "1"], ["10", "11"])
    return has_ids or (len(rows[0]) > 2 and counts_up(rows[0]))


def _names_columns(title: Sampled, body: list[Sampled], separator: str) -> bool:
    """A heading has a name for each column; a title's words rarely match the tosses in number."""
    names = sum(map(bool, title.cells[1:])) + 1
    width = median_low(sum(map(bool, line.cells)) for line in body)
    is_regular = len({len(line.cells) for line in body}) == 1
    is_right_above = title.number + 1 == body[0].number
    if names < 2 or (separator in ALIGNED and len(body[0].tosses) > width):
        return False
    if is_regular and names == len(body[0].cells):
        return True
    if separator in ALIGNED:
        return is_right_above and is_regular and width in _NARROW and len(body) > width
    return names >= width and (is_right_above or len(body) > width)


def _are_digit_columns(body: list[Sampled], separator: str) -> bool:
    """A few columns of digits, all the way down, may as well be ids and groups as tosses."""
    rows = [line.cells for line in body]
    if separator == "," and len(rows) > 1 and all(row[1:] in (["0"], ["00"]) for row in rows):
        remedy = "If they are 1.0 and 0.0, write 1 and 0. If they are columns, add the key column."
        raise Doubt(
            "the commas could be decimal commas or separators", remedy, line=body[0].number + 1
        )
    width = len(rows[0])
    is_narrow = width in _NARROW and len(rows) > width and all(len(row) == width for row in rows)
    return is_narrow and all(len(row[-1]) == 1 and row[0].isdecimal() for row in rows)


def _holds_tosses(title: list[str], tosses: set[str], vocabulary: Vocabulary) -> bool:
    """Whether a line of words also has a run of the tosses that the lines under it have."""
    digits = all(toss.isdecimal() for toss in tosses)
    # "Week 10" and "room 101" are titles, and "H or T" is one too.
    fewest, fewest_at_end = (5, 4) if digits else (3, 2)
    runs = [len([*run]) if is_toss else 0 for is_toss, run in groupby(title, tosses.__contains__)]
    glued = (vocabulary.run_in(part) for word in title for part in re.findall(r"\w+", word))
    longest = max([*runs, *(len(run) for run in glued if tosses.issuperset(run))])
    after_colon = len(title) > runs[-1] > 1 and title[-runs[-1] - 1].endswith(":")
    return longest >= fewest or runs[-1] >= fewest_at_end or after_colon


def read(text: str, start: int, vocabulary: Vocabulary, data: Data) -> Reading:
    """The sequence that begins on line `start`, from 0. A doubt's line counts from 1."""
    *titles, body = text.split("\n", start)
    notation = Notation(vocabulary, body)
    outcomes = outcomes_of(notation.column(), vocabulary)
    if outcomes.strangers:
        doubt = stranger_doubt(outcomes, vocabulary, data.skip)
        line = start + notation.line_of(outcomes.column.spelling(outcomes.first_stranger))
        doubt.line = line + 1
        if line > start and _is_footer(text.rstrip().split("\n", line)[-1], notation):
            top = (data.range or CellRange()).top or 1
            doubt.ways = [{"range": f"{top}:{top + line - 1}"}]
            doubt.remedy = "Correct it, or leave out the lines from here on with the key range."
        raise doubt
    titles = [title.strip() for title in titles if title.strip()]
    remarks = [f"{listed(titles, most=3)} taken as a title"] if titles else []
    return outcomes.reading().remarking(*remarks)


def _is_footer(rest: str, notation: Notation) -> bool:
    """Whether the last few lines each count something, as "Heads: 6" does."""
    lines = [
        line[:_SAMPLE_LETTERS] for line in islice(lines_of(rest), 2 * FOOTER_ROWS) if line.strip()
    ]
    are_counts = all(re.search(r"[^\W\d].*\d", line) for line in lines)
    is_short = all(len(notation.cells(line)) <= FOOTER_ROWS for line in lines)
    return len(lines) <= FOOTER_ROWS and are_counts and is_short


def guesses_in_other_words(text: str, separator: str, vocabulary: Vocabulary) -> list[Way]:
    """The two unknown words, or else letters, under which a text would be a sequence."""
    tokens = re.findall(r"\w+", text[-_SAMPLE_LETTERS:])
    for cells in (tokens, "".join(tokens)):
        found = {plain(cell): cell for cell, _ in Counter(cells).most_common(2)}
        if len(found) < 2 or found.keys() <= USUAL_WORDS or not all(map(str.isalpha, found)):
            continue
        if sum(plain(cell) in found for cell in cells) > max(2, _LEAST_KNOWN_SHARE * len(cells)):
            named = Sides(*(frozenset([word]) for word in found))
            fits = first_line(text, separator, replace(vocabulary, named=named)) is not None
            return both_ways(found) if fits else []
    return []
