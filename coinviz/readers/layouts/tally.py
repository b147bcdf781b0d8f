"""Outcomes beside how often they came. The tosses then have no order."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from coinviz.errors import quoted
from coinviz.inference.numerics import Ints
from coinviz.readers import hints, sums
from coinviz.readers.findings import Reading, Way
from coinviz.readers.layouts import counts
from coinviz.readers.layouts.outcomes import Outcomes
from coinviz.readers.spelling import MISSING, count_in, stem
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import BITS

_SHORTEST_ALTERNATION, _SHORTEST_BARE_ALTERNATION = 8, 4
_LONGEST_TALLIED = 3
_FEWEST_PAIRED = 1 / 6
_SMALLEST_CROSS = 4  # two groups, with two outcomes each
_MOST_GROUPS_PER_ROW = 3 / 4
# 27, 0.54, 54%, 27 times, 27/50, 27 (54%), or tally marks
_AMOUNT = re.compile(r"\d[\d.,' ]*(%|[^\W\d]+|(/|of) ?\d+|\(.*\))?|[il|/\\ ]{2,}|[|卌正丨 ]+")


def read(table: Table, outcomes: Outcomes, row_of_cell: Ints) -> Reading:
    """`row_of_cell` says in which of the table's rows each of the outcomes stands."""
    tossed, is_heads = outcomes.tossed, outcomes.column.among(outcomes.sides.heads)
    tosses = np.bincount(row_of_cell[tossed], minlength=len(table.rows))
    heads = np.bincount(row_of_cell[tossed & is_heads], minlength=len(table.rows))
    weights = counts.weights_of(table, tosses > 0)
    # A margin is a group whose rows, one for each side, are both sums of the other groups'.
    sides = [np.flatnonzero(heads), np.flatnonzero(tosses - heads)]
    if len(sides[0]) == len(sides[1]):
        groups = np.stack(sides)
        sums.question_sums(table, table.rows[groups], weights.times[groups])
    return weights.accounted_for(outcomes.reading(weights.total(heads, tosses)))


def check_not_totals(table: Table, position: int) -> None:
    """Refuse a row for one side with a row for all tosses. No key can read that rightly."""
    words = table.sampled(position)
    wholes = [word for word in words if hints.TOSSES.search(word) or hints.is_summary(word)]
    if len(words) == 2 and len(wholes) == 1 and counts.count_columns(table):
        cause = f"{quoted(wholes[0])} counts all the tosses, and not one side"
        remedy = "Write the two numbers in the scenario, as in data: {heads: 14, tosses: 25}."
        raise table.doubt(int(table.rows[words.index(wholes[0])]), cause, remedy)


def check_no_counts(table: Table, positions: Sequence[int]) -> None:
    """Refuse to take each row once while another column may say how often it came."""
    no_tosses = MISSING | table.vocabulary.skipped
    rows = [row for row, words in table.sample.items() if words[positions[0]] not in no_tosses]
    others = [position for position in table.filled if position not in positions]
    if not rows or not others:
        return
    table = table.keeping(np.array(rows))
    suspects = counts.named_as_counts(table, others) or _shaped_as_counts(table, positions, others)
    if suspects:
        ways = _ways(table, [p for p in suspects if p in counts.count_columns(table)])
        advice = "Name it with the key count" if ways else "Give the counts as whole numbers"
        cause = f"{table.called(suspects[:1])} looks like how often each outcome came"
        raise table.doubt(table.top, cause, f"{advice}, or add count: false if it is not.", ways)


def _shaped_as_counts(table: Table, positions: Sequence[int], others: Sequence[int]) -> list[int]:
    outcomes = [" ".join(words[p] for p in positions) for words in table.sample.values()]
    # Long sequences differ by chance, but there are few enough short ones to be tallied.
    longest = max(len(positions), *(len(table.vocabulary.run_in(word)) for word in outcomes))
    if longest > _LONGEST_TALLIED:
        return []
    possible = [position for position in others if _may_count(table, position, positions[0])]
    numbers = [p for p in counts.count_columns(table) if p in possible]
    if len(positions) > 1:
        return numbers if 2 ** len(positions) == len(set(outcomes)) == len(outcomes) else []
    if len(set(outcomes)) == len(outcomes):
        return [position for position in possible if _is_amount(table, position, positions[0])]
    beside = [position for position in numbers if position > positions[0]]
    if beside and (_take_turns(table, outcomes) or _is_sparse_tally(table, outcomes, *positions)):
        return beside
    return _beside_crossed_groups(table, outcomes, others, numbers) if numbers else []


def _beside_crossed_groups(
    table: Table, outcomes: Sequence[str], others: Sequence[int], numbers: Sequence[int]
) -> list[int]:
    """Those `numbers` without which every group has one row for each of its outcomes."""
    columns = {position: _filled_down(table, position) for position in others}
    factors = {p: labels for p, labels in columns.items() if _is_factor(labels, outcomes)}
    return [p for p in numbers if _all_differ(outcomes, [factors[f] for f in factors if f != p])]


def _is_sparse_tally(table: Table, outcomes: Sequence[str], position: int) -> bool:
    """Groups, an outcome and a number, where groups lack the row for what never came."""
    if table.filled[-2] != position or len(outcomes) < _SMALLEST_CROSS:
        return False
    groups = [tuple(words[:position]) for words in table.sample.values()]
    repeats = len(groups) - len(set(groups))
    return (
        len(set(zip(groups, outcomes, strict=True))) == len(groups)
        and repeats >= len(groups) * _FEWEST_PAIRED
    )


def _may_count(table: Table, position: int, outcome_position: int) -> bool:
    """False for a column that is plainly something else, such as an id or an age."""
    words = set(table.sampled(position)) - MISSING
    if words <= BITS.both or hints.GROUPS.fullmatch(table.names[position]):
        return False
    if position > outcome_position:  # 24 heads and 25 tails only seem to number the rows
        return len(table.sample) == 2 or not counts.numbers_rows(table, position)
    # A count seldom comes first, and in a short table with other columns much differs by chance.
    varied = [p for p in table.filled if len(set(table.sampled(p))) > 1]
    is_telling = set(varied) == {position, outcome_position} or len(table.sample) >= _SMALLEST_CROSS
    return is_telling and not counts.numbers_rows(table, position)


def _take_turns(table: Table, outcomes: Sequence[str]) -> bool:
    """Whether heads and tails alternate for too long to be chance, as in a list of runs."""
    fewest = _SHORTEST_BARE_ALTERNATION if len(table.filled) == 2 else _SHORTEST_ALTERNATION
    return len(outcomes) >= fewest and all(one != other for one, other in pairwise(outcomes))


def _is_amount(table: Table, position: int, outcome_position: int) -> bool:
    """Whether a column, in a table with one row for each outcome, holds a quantity in each."""
    words = [word for word in table.sampled(position) if word not in MISSING]
    if len(words) == 1:  # a pivot table has no count, or no row, for what never came
        return words[0].isdecimal() and table.filled == [outcome_position, position]
    # Outcomes that label the only other column say what it counts, however that is written.
    is_labelled = table.filled == [outcome_position, position] and not any(map(stem, words))
    return is_labelled or all(map(_AMOUNT.fullmatch, words))


def _filled_down(table: Table, position: int) -> list[str]:
    """A pivot table names each group only in its first row."""
    labels: list[str] = []
    for word in table.sampled(position):
        labels.append(word or "".join(labels[-1:]))
    return labels


def _is_factor(labels: Sequence[str], outcomes: Sequence[str]) -> bool:
    """Whether most of a column's values come with more than one outcome, as groups do."""
    seen = defaultdict(set)
    for label, outcome in zip(labels, outcomes, strict=True):
        seen[label].add(outcome)
    return sum(len(found) > 1 for found in seen.values()) >= len(seen) / 2


def _all_differ(outcomes: Sequence[str], factors: Sequence[Sequence[str]]) -> bool:
    """Whether no group has an outcome twice, though many have more than one row."""
    rows = set(zip(outcomes, *factors, strict=True))
    groups = {row[1:] for row in rows}
    return len(rows) == len(outcomes) and len(groups) <= len(rows) * _MOST_GROUPS_PER_ROW


def _ways(table: Table, positions: Sequence[int]) -> list[Way]:
    """Each column of counts; and all of them added up, as in a table with one for each pupil."""
    if not positions:
        return []
    totals = {p: sum(max(0, count_in(word)) for word in table.sampled(p)) for p in positions}
    summed = [p for p in positions if 2 * totals[p] == sum(totals.values()) and len(positions) > 2]
    ways: list[Way] = [{"count": table.reference(p)} for p in (*summed, *positions)]
    if len(positions) > 1 and not summed:
        has_percent = len(set(totals.values())) > 1 and any(t % 100 == 0 for t in totals.values())
        is_likely = len(table.filled) == len(positions) + 1 and not has_percent
        added = {"count": [table.reference(position) for position in positions]}
        ways = [added, *ways] if is_likely else [*ways, added]
    return [*ways, {"count": False}]
