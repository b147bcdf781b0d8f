"""Whether a text lists tosses or is a table, and where the list starts."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import dropwhile, groupby, islice, takewhile
from statistics import median_low
from typing import NamedTuple

from coinviz.readers.findings import Doubt
from coinviz.readers.notation import Notation, uncluttered
from coinviz.readers.spelling import MISSING, counts_up, plain
from coinviz.readers.text import ALIGNED, lines_of, split
from coinviz.readers.vocabulary import Vocabulary

_SAMPLE_LINES = 100
SAMPLE_LETTERS = 500  # of each line
LEAST_KNOWN_SHARE = 0.7
_LONGEST_PHRASE = 3  # words in one outcome, such as "did not hit"
_NARROW = (2, 3)  # so few columns are more likely a table than a list
_SHORTEST_MISTYPED_RUN, _MOST_SLIPS = 5, 2
_COMPARED_IDS = 4
# How many tosses in a row show that a title has some: anywhere in it, and at its end.
# "Week 10" and "room 101" are titles, and "H or T" is one too.
_FEWEST_DIGITS, _FEWEST_LETTERS = (5, 4), (3, 2)


class Sampled(NamedTuple):
    """One of a text's first lines, seen both ways."""

    number: int
    tosses: list[str]
    cells: list[str]


def first_line(text: str, separator: str, vocabulary: Vocabulary) -> int | None:
    """The line, from 0, on which a sequence starts. None if the text is a table."""
    notation = Notation(vocabulary, text[: _SAMPLE_LINES * SAMPLE_LETTERS])
    lines = list(islice(_sampled(text, separator, notation), _SAMPLE_LINES))
    known = _known_words(notation, [line.tosses for line in lines])
    body = list(dropwhile(lambda line: _is_title(line.tosses, known), lines))
    titles = lines[: len(lines) - len(body)]
    has_phrases = notation.whole_words and separator in ("", *ALIGNED)
    one_outcome = _LONGEST_PHRASE if has_phrases else 1
    if not _lists_tosses([line.tosses for line in body], known, one_outcome):
        return None
    tosses = {toss for line in body for toss in line.tosses}
    words = list(takewhile(lambda line: not _holds_tosses(line.tosses, tosses, vocabulary), titles))
    if separator and (_is_numbered(body) or (words and _names_columns(words[-1], body, separator))):
        return None
    _check_start(titles[len(words) :], body)
    return None if separator and _are_digit_columns(body, separator) else body[0].number


def _check_start(labelled: list[Sampled], body: list[Sampled]) -> None:
    """Refuse titles that hold tosses, and a first line that is just "heads tails" over letters."""
    if labelled:
        remedy = "Put the words on a line of their own, or remove them."
        raise Doubt("this line has both words and tosses", remedy, line=labelled[0].number + 1)
    first, rest = body[0].tosses, {toss for line in body[1:] for toss in line.tosses}
    if len(first) == 2 and min(map(len, first)) > 1 and {*map(len, rest)} == {1}:
        remedy = "Remove it, or write it as letters like the rest."
        raise Doubt("this line could be a title or tosses", remedy, line=body[0].number + 1)


def _sampled(text: str, separator: str, notation: Notation) -> Iterator[Sampled]:
    for number, whole in enumerate(lines_of(text)):
        line = uncluttered(whole[:SAMPLE_LETTERS].rstrip("\n"))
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
        letters = set(cells[0])
        is_long = len(cells[0]) >= _SHORTEST_MISTYPED_RUN
        is_mistyped_run = is_long and len(letters) <= len("HTX") and letters & known
        return bool(strangers) and not is_mistyped_run
    if len(spelled) > _SHORTEST_MISTYPED_RUN and len(strangers) <= _MOST_SLIPS:
        return False
    return not spelled or any(len(s) > 1 and not get_close_matches(s, spelled) for s in strangers)


def _lists_tosses(lines: list[list[str]], known: frozenset[str], one_outcome: int) -> bool:
    """Whether most lines have several tosses and little else: no name, number or count."""
    half = len(lines) / 2
    cells = [cell for line in lines for cell in line if cell not in MISSING]
    if not lines or sum(len(line) > one_outcome for line in lines) < half:
        return False
    if sum(cell in known for cell in cells) <= LEAST_KNOWN_SHARE * len(cells):
        return False
    labelled = sum(line[0] not in known or line[-1] not in known for line in lines)
    kinds = [{cell.isdecimal() for cell in line if cell not in MISSING} for line in lines]
    mixed = sum(len(kind) > 1 for kind in kinds)
    words_over_numbers = kinds[:2] == [{False}, {True}]
    return len(lines) == 1 or not (words_over_numbers or labelled > half or mixed > half)


def _is_numbered(body: list[Sampled]) -> bool:
    """Whether the first column numbers the rows, or the first row numbers the columns."""
    ids = [line.cells[0] for line in body[:_COMPARED_IDS]]
    ids = ids if ids[0].isdecimal() else ids[1:]
    has_ids = counts_up(ids) and ids not in (["0", "1"], ["10", "11"])
    return has_ids or (len(body[0].cells) > 2 and counts_up(body[0].cells))


def _names_columns(title: Sampled, body: list[Sampled], separator: str) -> bool:
    """A heading has a name for each column; a title's words rarely match the tosses in number."""
    names = sum(map(bool, title.cells[1:])) + 1
    width = median_low(sum(map(bool, line.cells)) for line in body)
    is_regular = len({len(line.cells) for line in body}) == 1
    is_right_above = title.number + 1 == body[0].number
    if names < 2 or (separator in ALIGNED and len(body[0].tosses) > width):
        return False
    is_lone_title = title.number == 0 and not is_right_above
    if is_lone_title and len(body) == 1 and separator in ALIGNED:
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
    fewest, fewest_at_end = _FEWEST_DIGITS if digits else _FEWEST_LETTERS
    runs = [len([*run]) if is_toss else 0 for is_toss, run in groupby(title, tosses.__contains__)]
    glued = (vocabulary.run_in(part) for word in title for part in re.findall(r"\w+", word))
    longest = max([*runs, *(len(run) for run in glued if tosses.issuperset(run))])
    after_colon = len(title) > runs[-1] > 1 and title[-runs[-1] - 1].endswith(":")
    return longest >= fewest or runs[-1] >= fewest_at_end or after_colon
