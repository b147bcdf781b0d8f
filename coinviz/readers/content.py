"""What kind of thing a column holds, judged by a sample of its cells."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from coinviz.readers.spelling import MISSING, counts_up, is_number
from coinviz.readers.vocabulary import Vocabulary

_FEWEST_ABOVE_SUMS, _MOST_SUMS = 4, 4
_MOST_SLIPS = 1 / 10
_LOOKALIKES = ({"f", "m"}, {"1", "2"})  # half of each is an outcome
_SHORTEST_RUN_OF_DIGITS = 4


class Content(Enum):
    """What most cells of a column hold."""

    NOTHING = auto()
    OUTCOMES = auto()
    RUNS = auto()
    NUMBERS = auto()  # dates and times too
    TEXT = auto()


TOSS_CONTENTS = (Content.OUTCOMES, Content.RUNS)


def content_of(words: Sequence[str], vocabulary: Vocabulary) -> Content:
    cells = [word for word in words if word not in MISSING and word not in vocabulary.skipped]
    if not cells:
        return Content.NOTHING
    if _are_outcomes(cells, vocabulary):
        return Content.OUTCOMES
    runs = {word for word in set(cells) if _is_run(word, vocabulary)}
    if sum(cell in runs for cell in cells) >= len(cells) / 2:
        return Content.RUNS
    if sum(map(is_numeric, cells)) >= len(cells) / 2:
        return Content.NUMBERS
    return Content.TEXT


def _are_outcomes(cells: Sequence[str], vocabulary: Vocabulary) -> bool:
    known = [cell for cell in cells if cell in vocabulary.words]
    others = set(cells) - vocabulary.words
    if not vocabulary.named.both.isdisjoint(known) and _has_two_values(cells, others):
        return not counts_up(cells[:3])  # with heads: 1, row numbers have a head too
    if set(cells) in _LOOKALIKES:
        return False
    digits = sum(map(is_numeric, known))
    if len(known) - digits >= len(cells) / 2:
        return True
    if digits < len(cells) / 2:
        return False
    # 0 and 1 are also counts and row numbers. Other numbers give that away, unless they are
    # a rare slip or the sums at the foot of the column.
    numbers = [index for index, cell in enumerate(cells) if cell in others and is_numeric(cell)]
    if not numbers or numbers[0] >= max(_FEWEST_ABOVE_SUMS, len(cells) - _MOST_SUMS):
        return True
    return digits > 1 and len(numbers) <= max(1, len(cells) * _MOST_SLIPS)


def _has_two_values(cells: Sequence[str], unknown: set[str]) -> bool:
    commonest = sum(uses for _, uses in Counter(cells).most_common(2))
    return len(unknown) <= 2 or commonest >= len(cells) * (1 - _MOST_SLIPS)


def is_numeric(word: str) -> bool:
    """Whether a word is a number, a date, a time or the like."""
    return word[0].isdecimal() or is_number(word)


def _is_run(word: str, vocabulary: Vocabulary) -> bool:
    """Whether a cell holds several tosses. A few digits are more likely a number."""
    run = vocabulary.run_in(word)
    return bool(run) and (not run[0].isdecimal() or len(run) >= _SHORTEST_RUN_OF_DIGITS)
