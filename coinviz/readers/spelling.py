"""What a cell says, whatever its letter case, spacing or number format."""

import re
import unicodedata
from collections.abc import Iterable

from coinviz.errors import Problem, listed, quoted

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "<na>", "null"})
# Each pair is the words for heads and the words for tails. "t" is in two of them.
PAIRS = (
    (frozenset({"h", "head", "heads"}), frozenset({"t", "tail", "tails"})),
    (frozenset({"1", "1.000"}), frozenset({"0"})),
    (frozenset({"true", "t"}), frozenset({"false", "f"})),
    (frozenset({"yes", "y"}), frozenset({"no", "n"})),
    (frozenset({"success"}), frozenset({"failure"})),
)
OUTCOME_WORDS = frozenset().union(*(heads | tails for heads, tails in PAIRS))
# Three zeros are left alone, since 1.000 and 1,000 can be a thousand.
_WHOLE = re.compile(r"(-?\d+)[.,](?:0{1,2}|0{4,})|(0)[.,]000")
_FLOAT = re.compile(r"([01])(?:\.0+)?e\+?0+")  # as numpy.savetxt writes


def plain(cell: object) -> str:
    if isinstance(cell, str) and cell.isdecimal():
        return cell
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell))
    text = " ".join(text.casefold().split()).strip("\"'“”‘’\ufeff\u200b ")
    whole = _WHOLE.fullmatch(text) or _FLOAT.fullmatch(text)
    return whole[whole.lastindex or 1] if whole else text


def plain_set(cells: Iterable[object] | None) -> frozenset[str]:
    return frozenset(map(plain, cells or ()))


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d[\d.,]*", word))


def same_pair(words: Iterable[str]) -> bool:
    return any(set(words) <= heads | tails for heads, tails in PAIRS)


class UnclearError(Exception):
    """A value that cannot be read as a toss."""

    def __init__(self, word: str, cause: str, remedy: str) -> None:
        self.word, self.problem = word, Problem(cause, remedy)


def sides(
    found: dict[str, str], heads: frozenset[str], tails: frozenset[str], context: Iterable[str] = ()
) -> tuple[frozenset[str], frozenset[str]]:
    """Which words mean heads and which tails, or `UnclearError`.

    `found` maps each word to its spelling in the data, commonest first. `context` is other words
    from the same column, which can settle what a lone T means.
    """
    if heads & tails:
        raise UnclearError(
            "", f"{listed(heads & tails)} is both heads and tails", "List it only once."
        )
    if heads or tails:
        heads, tails = _completed(found, heads, tails)
    elif found:
        heads, tails = _recognised(found, set(context))
    for word, spelling in found.items():
        if word not in heads | tails:
            known = listed(spelling for word, spelling in found.items() if word in heads | tails)
            raise UnclearError(
                word,
                f"{quoted(spelling)} is neither heads nor tails" + f" ({known})" * bool(known),
                f"Correct it, or leave it out with skip: [{quoted(spelling)}].",
            )
    return heads, tails


def _recognised(found: dict[str, str], context: set[str]) -> tuple[frozenset[str], frozenset[str]]:
    telling = [word for word in found if word in OUTCOME_WORDS - {"t"}]
    if "t" in found:
        telling = [word for word in (*telling, *context) if word != "t" and same_pair({word, "t"})]
    pairs = [pair for word in telling for pair in PAIRS if word in pair[0] | pair[1]]
    first = next(iter(found))
    if pairs and first in OUTCOME_WORDS:
        return pairs[0]
    if set(found) == {"t"}:
        cause = "every value is T, which could be tails or true"
        raise UnclearError("t", cause, "Add heads: H if T is tails, or heads: T if it is true.")
    if pairs and len(found) > 2:
        return pairs[0]
    cause = f"it is not clear which of {listed(found.values())} is heads"
    remedy = f"Say so with the key heads, as in heads: {quoted(found[first])}."
    if all(re.fullmatch("[ht ]{3,}|[01 ]{3,}", word) for word in found):
        cause, remedy = "each cell holds several tosses", "Copy this column alone into a .txt file."
    elif all(map(is_number, found)):
        remedy = f"If these are counts, give totals or batches. If they are outcomes: {remedy}"
    raise UnclearError(first, cause, remedy)


def _completed(
    found: dict[str, str], heads: frozenset[str], tails: frozenset[str]
) -> tuple[frozenset[str], frozenset[str]]:
    """With one side named, the one other value is the other side."""
    if heads and tails:
        return heads, tails
    named, key, other_key = (heads, "heads", "tails") if heads else (tails, "tails", "heads")
    others = [word for word in found if word not in named]
    partners = [word for word in others if any(named <= a and word in b for a, b in _BOTH_WAYS)]
    if others and not partners and named.isdisjoint(found):
        raise UnclearError(
            others[0],
            f"{key} is {listed(named)}, but the values are {listed(found.values())}",
            f"Correct {key}; or, if it really never occurs, name {other_key} as well.",
        )
    # "H" beside "heads" is a second spelling, never the other side.
    rivals = [word for word in others if not any({word, *named} <= a for a, _ in _BOTH_WAYS)]
    other = frozenset(rivals[:1])
    return (named, other) if heads else (other, named)


_BOTH_WAYS = [*PAIRS, *(pair[::-1] for pair in PAIRS)]
