"""Which layout a table has when the keys do not say: the one that is plausible, or a doubt."""

import re
from itertools import pairwise

import numpy as np

from coinviz.errors import listed
from coinviz.readers import hints
from coinviz.readers.content import Content
from coinviz.readers.findings import Way, as_batches
from coinviz.readers.layouts import (
    batches,
    counts,
    histogram,
    outcomes,
    running,
    runs,
    several,
    ticks,
)
from coinviz.readers.rows import check_calculated
from coinviz.readers.spelling import MISSING, count_in, stem
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import BITS

_IF_COUNTS = "For counts of heads, use the key batches, with tosses or size."
_REMEDY = f"Name the outcomes with the key column. {_IF_COUNTS}"
_USUAL_GROUPS = ({"a", "b"}, {"m", "f"}, {"male", "female"})
_SHORTEST_DESIGN, _SHORTEST_ROUNDS = 10, 5
_LEAST_SHARE = 0.8
_LARGEST_USUAL_BATCH, _LARGEST_BATCH = 20, 100


def outcome_columns(table: Table) -> list[int]:
    """The column, or the block of columns, that is clearly the tosses."""
    candidates = outcomes.candidates(table)
    if len(candidates) > 1 and several.is_block(table, candidates):
        return candidates
    if len(candidates) > 1:
        cause = f"several columns could be the tosses: {table.called(candidates)}"
        raise table.doubt(table.top, cause, _REMEDY, guesses(table))
    if candidates:
        _check_no_rival(table, candidates[0])
        return candidates
    check_calculated(table, table.filled)
    if len(table.filled) <= 1:
        return table.filled or [0]
    names = listed(filter(None, table.spelled_names))
    cause = f"no column {f'of {names} ' if names else ''}is clearly the tosses"
    raise table.doubt(table.top, cause, _REMEDY, guesses(table))


def guesses(table: Table) -> list[Way]:
    """Every layout that the table may have, likeliest first."""
    candidates = outcomes.candidates(table)
    wide, single = several.guesses(table), outcomes.guesses(table)
    is_wide = any(several.is_series(table, group) for group in several.groups(table))
    known = [*wide, *single] if is_wide else [*single, *wide]
    if is_wide or not all(outcomes.is_generic(table, position) for position in candidates):
        return [*ticks.guesses(table), *known]
    unknown = [*several.guesses_in_other_words(table), *outcomes.guesses_in_other_words(table)]
    counted = guesses_with_counts(table)
    if counted and hints.suggest(hints.HEADS, table.names):
        # Beside a count of heads, words that never recur are names and not outcomes.
        unknown = [way for way in unknown if _has_repeats(table, way["column"])]
    if hints.suggest(hints.HEADS, table.names) or _are_pairs_of_counts(table):
        return [*counted, *known, *unknown]
    if len(candidates) > 1:
        return [*known, *unknown, *counted]
    return [*ticks.guesses(table), *unknown, *counted, *known]


def _has_repeats(table: Table, names: str | list[str]) -> bool:
    positions = table.positions([names] if isinstance(names, str) else names)
    words = [word for position in positions for word in table.sampled(position)]
    return len(set(words)) < len(words)


def _are_pairs_of_counts(table: Table) -> bool:
    """Whether there are two columns of counts, and no cell speaks of heads."""
    numbers = [p for p in counts.count_columns(table) if not _is_id(table, p)]
    words = {word for row in table.sample.values() for word in row}
    is_bare = not outcomes.candidates(table) and not hints.suggest(hints.HEADS, words)
    return len(numbers) > 1 and is_bare


def guesses_with_counts(table: Table) -> list[Way]:
    """The layouts that the key `batches` reads."""
    ways = (way for layout in (ticks, histogram, running, batches) for way in layout.guesses(table))
    return [{**way, **as_batches(way["batches"])} for way in ways]


def check_holds_outcomes(table: Table, position: int) -> None:
    """A column of many different numbers is counts, not outcomes."""
    if table.contents[position] is not Content.NUMBERS or table.vocabulary.named.both:
        return
    values = set(table.sampled(position)) - MISSING - table.vocabulary.skipped
    if len(values) > 2 and len(values - BITS.both) > 1 and not runs.fits(table, position):
        cause = f"{table.called([position])} holds other numbers than 0 and 1"
        remedy = f"If they are outcomes, list them under heads and tails. {_IF_COUNTS}"
        raise table.doubt(table.top, cause, remedy, guesses_with_counts(table))


def _check_no_rival(table: Table, position: int) -> None:
    """Yes and no, or 1 and 0, may answer some other question than how the coin fell."""
    if table.vocabulary.named.both or not outcomes.is_generic(table, position):
        return
    others = [p for p in table.filled if p not in (position, *table.filtering, *table.counting)]
    numbers = [p for p in counts.count_columns(table) if p in others and not _is_id(table, p)]
    rivals = [p for p in numbers if hints.TOSSES.search(table.names[p])]
    if not hints.OUTCOMES.fullmatch(table.names[position].removeprefix("is_").strip("?")):
        rivals += [p for p in others if _may_be_outcomes(table, p, position)]
        rivals += [p for p in numbers if _may_be_batches(table, p, position)]
    if rivals:
        own, other = table.called([position]), table.called(rivals[:1])
        cause = f"{own} could be the tosses, but {other} could tell of them too"
        raise table.doubt(table.top, cause, _REMEDY, guesses(table))


def _is_id(table: Table, position: int) -> bool:
    is_first = position == table.filled[0]
    return counts.numbers_rows(table, position) and (is_first or len(table.sample) > 3)


def _may_be_outcomes(table: Table, position: int, answers: int) -> bool:
    """Whether a column has two unknown words, which do not seem to name groups."""
    if table.contents[position] is not Content.TEXT:
        return False
    pair = outcomes.two_words(table, position)
    if hints.suggest(hints.HEADS, pair) or hints.suggest(hints.TAILS, pair):
        return True
    words = [word for word in table.sampled(position) if word in pair]
    if len(pair) == 2 and not words:  # the letters of runs
        return True
    if len(pair) < 2 or len(words) < max(3, len(table.sample) * _LEAST_SHARE):
        return False
    # A program that writes its results as 1 and 0 puts them after the groups.
    is_export = (
        position < answers and _are_bits(table, answers) and not _is_question(table, answers)
    )
    return not (
        is_export
        or hints.GROUPS.fullmatch(table.names[position])
        or _are_groups(words, position < answers)
    )


def _are_groups(words: list[str], come_first: bool) -> bool:
    """Whether two words are labels such as A and B, or come in an order that was planned."""
    if (come_first and set(words) in _USUAL_GROUPS) or any(map(stem, set(words))):
        return True
    changes = sum(earlier != later for earlier, later in pairwise(words))
    # One follows the other, or they take turns but for the sample's leap to the last rows.
    return len(words) >= _SHORTEST_DESIGN and not 1 < changes < len(words) - 2


def _are_bits(table: Table, position: int) -> bool:
    return not BITS.both.isdisjoint(table.sampled(position))


def _is_question(table: Table, position: int) -> bool:
    return bool(re.search("[?？]", table.names[position]))


def _may_be_batches(table: Table, position: int, answers: int) -> bool:
    """Whether a column of numbers may count each row's heads, or its tosses."""
    name, values = table.names[position], [*map(count_in, table.sampled(position))]
    if hints.HEADS.search(name) or hints.TAILS.search(name):
        return True
    if re.search(r"\D \d", name) and hints.size_in(name, max(values)):
        return True
    if hints.GROUPS.fullmatch(name) or max(values) > _LARGEST_BATCH:
        return False
    if _is_question(table, answers):
        return True
    if len(values) > _SHORTEST_ROUNDS and values == sorted(values) and values[0] < values[-1]:
        return False  # it numbers rounds or days
    are_bits = _are_bits(table, answers)
    if are_bits and len(values) > 2 and counts.is_even(np.array(values)) and min(values) > 1:
        return True
    is_small, comes_after = max(values) <= _LARGEST_USUAL_BATCH, position > answers
    return (is_small and comes_after) if are_bits else (is_small or comes_after)
