"""What a cell says, whatever its letter case, spacing or number format."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "<na>", "null"})
# Stands in a grid for a formula that a workbook holds no result of.
UNCALCULATED = "#UNCALCULATED!"
# What `count_in` gives for a cell that holds no count.
EMPTY, UNREADABLE = -1, -2

_MOST_DIGITS = 15
# Three zeros are left alone, since 1.000 and 1,000 can be a thousand.
_WHOLE = re.compile(r"(-?\d+)[.,](?:0{1,2}|0{4,})|(0)[.,]000")
_FLOAT = re.compile(r"([01])(?:\.0+)?e\+?0+")  # as numpy.savetxt writes
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")
_GROUPED = re.compile(r"\d{1,3}([ _’',]\d{3}){1,4}")
_EXPONENT = re.compile(r"\d(\.\d+)?e\+?(0?\d|1[0-2])")  # R writes 100000 as 1e+05
_ERROR = re.compile(r"#\S+[!?]|err:\d+|-?inf")


def folded(text: str) -> str:
    """Without the differences of case and of form, such as full-width letters."""
    return unicodedata.normalize("NFKC", text).casefold()


def plain(cell: object) -> str:
    """The cell as a *word*: the form in which cells, names and keys are compared."""
    if isinstance(cell, str) and cell.isdecimal():
        return cell
    text = "" if cell is None else folded(str(cell))
    text = " ".join(text.split()).strip("\"'“”‘’\ufeff\u200b ")
    if text[-1:] == "0" and (whole := _WHOLE.fullmatch(text) or _FLOAT.fullmatch(text)):
        return whole[whole.lastindex or 1]
    return text


def plain_set(cells: Iterable[object] | None) -> frozenset[str]:
    return frozenset(map(plain, cells or ()))


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def is_error(word: str) -> bool:
    """Whether this is what a failed formula shows, such as #DIV/0!."""
    return bool(_ERROR.fullmatch(word))


def count_in(word: str, decimal_comma: bool = False) -> int:
    """The whole number that a word spells, or `EMPTY` or `UNREADABLE`."""
    if word.isdecimal() and len(word) <= _MOST_DIGITS:
        return int(word)
    if _GROUPED.fullmatch(word) and not (decimal_comma and "," in word):
        return int(re.sub(r"\D", "", word))
    if _EXPONENT.fullmatch(word) and float(word).is_integer():
        return int(float(word))
    return EMPTY if word in MISSING else UNREADABLE


def stem(word: str) -> str:
    """What numbered names share: p1 and p12 both give p#. A word with no digit gives nothing."""
    pattern, numbers = re.subn(r"\d+", "#", word)
    return pattern if numbers else ""


def counts_up(words: Sequence[str]) -> bool:
    """Whether these are two or more whole numbers, each one more than the one before."""
    if len(words) < 2 or not all(re.fullmatch(r"0|[1-9]\d{0,14}", word) for word in words):
        return False
    return all(int(later) == int(earlier) + 1 for earlier, later in pairwise(words))
