"""A column with one outcome in each cell. The layouts that hold outcomes otherwise build on it."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np

from coinviz import limits
from coinviz.errors import listed, quoted
from coinviz.inference.tosses import Tosses
from coinviz.readers import hints
from coinviz.readers.column import Column, Mask
from coinviz.readers.findings import Doubt, Reading, Way
from coinviz.readers.heading import TOSS_CONTENTS, Content
from coinviz.readers.names import safe_reference
from coinviz.readers.spelling import MISSING, UNCALCULATED, counts_up, is_error, plain
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import BITS, USUAL_WORDS, Sides, Vocabulary, both_ways, naming
from coinviz.scenario.data import too_many_tosses

_MOST_SKIPPED_SHARE = 1 / 3
_MOST_VALUES_OFFERED = 10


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
    if spelling == UNCALCULATED:
        return uncalculated()
    known = listed(as_is for word, as_is in outcomes.found.items() if word not in strangers)
    cause = f"{quoted(spelling)} is neither heads nor tails" + (f" ({known})" if known else "")
    remedy = "Correct it, or list it under heads or tails."
    if len(strangers) > _MOST_VALUES_OFFERED:
        return Doubt(cause, remedy)
    ways = _ways_to_count(outcomes, vocabulary)
    is_rare = outcomes.column.among(strangers).sum() <= max(
        1, outcomes.tossed.sum() * _MOST_SKIPPED_SHARE
    )
    may_be_tosses = any(_may_be_tosses(word, outcomes, vocabulary) for word in strangers)
    if skip is not None and is_rare and not may_be_tosses:
        ways.append({"skip": [*skip, *strangers.values()]})
        remedy = "Correct it, or leave it out with the key skip if it is no toss."
    elif vocabulary.is_open and not is_rare:
        named = vocabulary.named
        other = frozenset(outcomes.found) - named.both
        ways.append(naming(Sides(named.heads or other, named.tails or other), outcomes.found))
    return Doubt(cause, remedy, ways)


def uncalculated() -> Doubt:
    remedy = "Open the workbook in a spreadsheet program, and save it again."
    return Doubt("a formula here has never been calculated", remedy)


def _may_be_tosses(word: str, outcomes: Outcomes, vocabulary: Vocabulary) -> bool:
    """Whether skipping this word could lose tosses: a number, another spelling, or several."""
    if word.lstrip("-+.,")[:1].isdecimal() or word == plain(UNCALCULATED):
        return True
    parts = word.replace(":", " ").split()
    holds_tosses = any(part in outcomes.sides.both or vocabulary.run_in(part) for part in parts)
    return word in USUAL_WORDS or holds_tosses or bool(_meant(word, outcomes, vocabulary))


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
    """The columns that hold outcomes or runs of them, other than a column of row numbers."""
    data = table.data
    used = table.positions([*data.count]) if data.count else []
    # A cell that only a few lines have is a slip of the separator, not a column.
    width = np.median(table.grid.lengths[[*table.sample]]) - table.columns.start
    positions = [p for p in table.holding(*TOSS_CONTENTS) if p < width or table.names[p]]
    positions = [position for position in positions if position not in used]
    if len(positions) > 1 and _numbers_rows(table, positions[0], positions[1]):
        del positions[0]
    filters = [table.positions([name])[0] for name in data.where]
    return [position for position in positions if position not in filters] or positions


def _numbers_rows(table: Table, position: int, other: int) -> bool:
    words = table.sampled(position)
    if set(words) <= BITS.both and BITS.both.issuperset(table.sampled(other)):
        return False
    return counts_up(words[:3]) or words == ["1"]


def two_words(table: Table, position: int) -> dict[str, str]:
    """The one or two words that fill most of a column, with their spellings; else nothing."""
    rows = [row for row, words in table.sample.items() if words[position] not in MISSING]
    column = Column.of(table.cells(row)[position] for row in rows)
    found = dict(list(column.found().items())[:2])
    is_most = column.among(found).sum() >= len(rows) * (1 - _MOST_SKIPPED_SHARE) - 1e-9
    return found if is_most else {}


def guesses(table: Table) -> list[Way]:
    """Each column of known outcomes. Those whose name suggests a result come first."""
    positions = sorted(candidates(table), key=lambda p: not hints.OUTCOMES.search(table.names[p]))
    return [{"column": safe_reference(table, position)} for position in positions]


def guesses_in_other_words(table: Table) -> list[Way]:
    """Each column of two unknown words, both ways round. The rightmost comes first."""
    if table.vocabulary.named.both:
        return []
    pairs: Mapping[int, dict[str, str]] = {
        p: two_words(table, p) for p in reversed(table.holding(Content.TEXT))
    }
    positions = [p for p in pairs if len(pairs[p]) == 2] or [p for p in pairs if pairs[p]]
    positions.sort(key=lambda p: not hints.suggest(hints.OUTCOMES, [table.names[p], *pairs[p]]))
    coded = [p for p in table.holding(Content.NUMBERS) if set(table.sampled(p)) in _CODES]
    return [
        {"column": safe_reference(table, position), **way}
        for position in (*positions, *coded)
        for way in both_ways(two_words(table, position))
    ]


_CODES = ({"1", "2"}, {"1", "-1"})
