"""A column with one outcome in each cell. The layouts that hold outcomes otherwise build on it."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

import numpy as np

from coinviz import limits
from coinviz.errors import listed, quoted
from coinviz.inference.tosses import Tosses
from coinviz.readers import hints
from coinviz.readers.column import Column, Mask
from coinviz.readers.content import TOSS_CONTENTS, Content
from coinviz.readers.findings import Doubt, Reading, Way
from coinviz.readers.names import safe_reference
from coinviz.readers.spelling import MISSING, count_in, counts_up, is_error, is_number
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import (
    BITS,
    COIN,
    GENERIC_WORDS,
    USUAL_WORDS,
    Sides,
    Vocabulary,
    both_ways,
    letters_of,
    naming,
)
from coinviz.scenario.data import too_many_tosses

_MOST_SKIPPED_SHARE = 1 / 3
_MOST_VALUES_OFFERED = 10
_LONGEST_TALLY = 4
_MOST_GUESSES = 10


class Outcomes(NamedTuple):
    """What each cell of a column is."""

    column: Column
    sides: Sides
    found: dict[str, str]
    """The words that are neither empty nor skipped, commonest first, with their spellings."""
    empty: Mask
    skipped: Mask

    @property
    def strangers(self) -> dict[str, str]:
        """The words that are neither heads nor tails, with their spellings."""
        return {word: as_is for word, as_is in self.found.items() if word not in self.sides.both}

    @property
    def first_stranger(self) -> int:
        return int(self.column.among(self.strangers).argmax())

    @property
    def tossed(self) -> Mask:
        return ~(self.empty | self.skipped)

    def reading(self, tosses: Tosses | None = None) -> Reading:
        """One toss for each cell, unless the tosses were counted up in some other way."""
        tosses = tosses or Tosses.of(self.column.among(self.sides.heads)[self.tossed])
        meanings = [
            f"{listed(spellings, most=4)} as {key}"
            for key, side in self.sides._asdict().items()
            if (spellings := [self.found[word] for word in self.found if word in side])
        ]
        remarks = (" and ".join(meanings),) if meanings else ()
        return Reading(tosses, int(self.empty.sum()), int(self.skipped.sum()), remarks)


def outcomes_of(column: Column, vocabulary: Vocabulary, context: Collection[str] = ()) -> Outcomes:
    missing = MISSING - vocabulary.named.both - vocabulary.skipped
    empty, skipped = column.among(missing), column.among(vocabulary.skipped)
    if len(empty) - empty.sum() - skipped.sum() > limits.SINGLE_TOSSES:
        raise too_many_tosses()
    no_tosses = missing | vocabulary.skipped
    found = {word: as_is for word, as_is in column.found().items() if word not in no_tosses}
    sides = vocabulary.sides(found, [*context, *USUAL_WORDS.intersection(column.words)])
    return Outcomes(column, sides, found, empty, skipped)


def stranger_doubt(outcomes: Outcomes, vocabulary: Vocabulary, skip: Sequence[str] | None) -> Doubt:
    """What may be done about the words that are neither heads nor tails.

    `skip` is the present value of that key, or None if adding to it must not be offered.
    """
    strangers = outcomes.strangers
    spelling = outcomes.column.spelling(outcomes.first_stranger)
    known = listed(as_is for word, as_is in outcomes.found.items() if word not in strangers)
    cause = f"{quoted(spelling)} is neither heads nor tails" + (f" ({known})" if known else "")
    remedy = "Correct it. If it is a toss, it can be listed under heads or tails."
    if len(strangers) > _MOST_VALUES_OFFERED:
        return Doubt(cause, remedy)
    ways = _ways_to_count(outcomes, vocabulary)
    is_rare = outcomes.column.among(strangers).sum() <= max(
        1, outcomes.tossed.sum() * _MOST_SKIPPED_SHARE
    )
    are_no_tosses = all(_is_no_toss(word, outcomes, vocabulary) for word in strangers)
    if skip is not None and is_rare and are_no_tosses:
        ways.append({"skip": [*skip, *strangers.values()]})
        remedy = "Correct it, or leave it out with the key skip if it is no toss."
    elif vocabulary.is_open and not is_rare:
        named = vocabulary.named
        other = frozenset(outcomes.found) - named.both
        ways.append(naming(Sides(named.heads or other, named.tails or other), outcomes.found))
    return Doubt(cause, remedy, ways)


def _is_no_toss(word: str, outcomes: Outcomes, vocabulary: Vocabulary) -> bool:
    """Whether a word could be skipped without losing a toss or hiding a number."""
    is_numeric = word.lstrip("-+.,")[:1].isdecimal()
    is_name = word in USUAL_WORDS or hints.TOSSES.fullmatch(word)
    return not (is_numeric or is_name or holds_tosses(word, outcomes, vocabulary))


def holds_tosses(word: str, outcomes: Outcomes, vocabulary: Vocabulary) -> bool:
    """Whether a stranger is a toss that is misspelt, or has tosses in it."""
    if _meant(word, outcomes, vocabulary):
        return True
    letters = [letter for letter in word if letter in outcomes.sides.both and letter.isalpha()]
    parts = word.replace(":", " ").split()
    has_one = len(parts) == 2 and not outcomes.sides.both.isdisjoint(parts)
    return len(letters) > len(word) / 2 or has_one


def _meant(word: str, outcomes: Outcomes, vocabulary: Vocabulary) -> str | None:
    """The outcome that a word is another spelling of, or a slip for."""
    words = sorted(outcomes.sides.both)
    same = [other for other in words if vocabulary.same_side(word, other)]
    same += [other for other in words if word.strip(".,!?*()") == other]
    same += [other for other in words if other.isalpha() and len(word) == 1 and other[0] == word]
    return next(iter(same or get_close_matches(word[:100], words, n=1, cutoff=0.75)), None)


def _ways_to_count(outcomes: Outcomes, vocabulary: Vocabulary) -> list[Way]:
    """The keys under which the strangers are tosses: as slips, or as the side that is absent."""
    sides, found = outcomes.sides, outcomes.found
    meant = {word: _meant(word, outcomes, vocabulary) for word in outcomes.strangers}
    if any(meant.values()):
        wider = (side | {word for word in meant if meant[word] in side} for side in sides)
        return [naming(Sides(*wider), found)]
    is_pair = len(found) == 2 and len(meant) == 1 and not any(map(is_error, found))
    if is_pair and not vocabulary.named.both:
        other = frozenset(meant)
        known = frozenset(found) - other
        first = Sides(known, other) if known <= sides.heads else Sides(other, known)
        return [naming(first, found), naming(Sides(first.tails, first.heads), found)]
    return []


def candidates(table: Table) -> list[int]:
    """The columns that hold outcomes or runs of them, and are not plainly something else."""
    # A cell that only a few lines have is a slip of the separator, not a column.
    width = np.median(table.grid.lengths[[*table.sample]]) - table.columns.start
    positions = [p for p in table.holding(*TOSS_CONTENTS) if p < width or table.names[p]]
    positions = [position for position in positions if position not in table.counting]
    if table.vocabulary.is_open:
        positions = sorted([*positions, *_of_the_other_side_only(table, positions)])
    if len(positions) > 1 and _numbers_rows(table, positions[0], positions[1]):
        del positions[0]
    values = {
        position: set(table.sampled(position)) - MISSING for position in positions[:_MOST_GUESSES]
    }
    # Beside heads and tails, a column of nothing but yes or 0 is a form's consent or score.
    if any(len(words & COIN.both) > 1 for words in values.values()):
        constant = [
            p for p in positions if len(values[p]) == 1 and values[p] <= GENERIC_WORDS - {"t"}
        ]
        positions = [position for position in positions if position not in constant]
    return [position for position in positions if position not in table.filtering] or positions


def _of_the_other_side_only(table: Table, known: Sequence[int]) -> list[int]:
    """With one side named, columns that happen to have only the other are outcomes too."""
    words = {word for position in known for word in table.sampled(position)} | MISSING
    return [p for p in table.holding(Content.TEXT) if words.issuperset(table.sampled(p))]


def _numbers_rows(table: Table, position: int, other: int) -> bool:
    words = table.sampled(position)
    if set(words) <= BITS.both and BITS.both.issuperset(table.sampled(other)):
        return False
    return counts_up(words[:3]) or words == ["1"]


def is_generic(table: Table, position: int) -> bool:
    """Whether a column has words such as yes or 1, which could answer any question."""
    words = set(table.sampled(position)) & table.vocabulary.words
    return bool(words - {"t"}) and words <= GENERIC_WORDS


def two_words(table: Table, position: int) -> dict[str, str]:
    """The one or two words that fill most of a column, with their spellings; else nothing."""
    is_text = table.contents[position] is Content.TEXT
    rows = [
        row
        for row, words in table.sample.items()
        if words[position] not in MISSING and not (is_text and is_number(words[position]))
    ]
    column = Column.of(table.cells(row)[position] for row in rows)
    found = column.found()
    commonest = dict(islice(found.items(), 2))
    if letters := letters_of(found):
        return letters
    if len(found) == len(rows) > 2:  # names, unless this is a tally with a sum or two under it
        return commonest if len(rows) <= _LONGEST_TALLY and _ends_in_sum(table, rows) else {}
    others = len(rows) - column.among(commonest).sum()
    return commonest if others <= len(rows) * _MOST_SKIPPED_SHARE else {}


def _ends_in_sum(table: Table, rows: Sequence[int]) -> bool:
    first, second, last = (map(count_in, table.words(rows[index])) for index in (0, 1, -1))
    return any(a + b == total > 0 for a, b, total in zip(first, second, last, strict=True))


def guesses(table: Table) -> list[Way]:
    """Each column of known outcomes: heads and tails first, then a name such as "result"."""
    positions = sorted(
        candidates(table),
        key=lambda p: (is_generic(table, p), not hints.OUTCOMES.search(table.names[p])),
    )
    return [{"column": safe_reference(table, position)} for position in positions[:_MOST_GUESSES]]


def guesses_in_other_words(table: Table) -> list[Way]:
    """Each column of two unknown words, both ways round. The rightmost comes first."""
    if table.vocabulary.named.both:
        return []
    pairs = {p: two_words(table, p) for p in reversed(table.holding(Content.TEXT))}
    positions = [p for p in pairs if len(pairs[p]) == 2] or [p for p in pairs if pairs[p]]
    positions.sort(key=lambda p: bool(hints.GROUPS.fullmatch(table.names[p])))
    positions.sort(key=lambda p: not hints.suggest(hints.OUTCOMES, [table.names[p], *pairs[p]]))
    positions += [p for p in table.holding(Content.NUMBERS) if _is_coded(table.sampled(p))]
    ways = {
        position: both_ways(two_words(table, position)) for position in positions[:_MOST_GUESSES]
    }
    return [
        {"column": safe_reference(table, position), **way}
        for turn in range(2)
        for position in ways
        for way in ways[position][turn : turn + 1]
    ]


def _is_coded(words: Sequence[str]) -> bool:
    """Whether numbers other than 1 and 0 seem to stand for two sides."""
    return len(words) > 2 and set(words) in ({"1", "2"}, {"1", "-1"})
