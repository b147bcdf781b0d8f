"""Several columns of outcomes, read row by row: a column for each toss, or for each pupil."""

import re
from collections import defaultdict
from collections.abc import Sequence

from coinviz.readers.content import Content
from coinviz.readers.findings import Way
from coinviz.readers.layouts import outcomes
from coinviz.readers.spelling import MISSING, counts_up, stem
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import BITS, both_ways


def groups(table: Table) -> list[list[int]]:
    """The sets of two or more columns that use the same pair of words, largest first."""
    by_pair = defaultdict(list)
    for position in outcomes.candidates(table):
        words = table.sampled(position)
        words += [toss for word in set(words) for toss in table.vocabulary.run_in(word)]
        pairs = table.vocabulary.pairs
        pair = max(pairs, key=lambda pair: sum(word in pair.both for word in words))
        by_pair[None if table.vocabulary.named.both else pair].append(position)
    return sorted((group for group in by_pair.values() if len(group) > 1), key=len, reverse=True)


def is_series(table: Table, positions: Sequence[int]) -> bool:
    """Whether columns are likelier parts of one whole than a guess and its result."""
    return len(positions) > 2 or counts_up([re.sub(r"\D", "", table.names[p]) for p in positions])


def is_block(table: Table, positions: Sequence[int]) -> bool:
    """Whether there is nothing but these columns, and nothing to tell them apart."""
    if [list(positions)] != groups(table) or table.filled != list(positions):
        return False
    if table.bounds.left:  # the user has picked out these very cells
        return table.top != table.heading or is_series(table, positions)
    is_worded = BITS.both.isdisjoint(table.sampled(positions[0]))
    return table.heading is None and not table.titles and len(positions) > 2 and is_worded


def guesses(table: Table) -> list[Way]:
    ways: list[Way] = []
    for group in groups(table):
        # Beside t1, t2 and t3, a column called "guess" or "all heads?" is not a fourth toss.
        stems = [stem(table.names[position]) for position in group]
        commonest = max(stems, key=stems.count)
        numbered = [p for p, own in zip(group, stems, strict=True) if own == commonest]
        for positions in (numbered, group) if commonest and len(numbered) > 1 else (group,):
            ways.append({"column": [table.reference(position) for position in positions]})
    return ways


def guesses_in_other_words(table: Table) -> list[Way]:
    """Columns that share two unknown words, both ways round."""
    columns = {p: outcomes.two_words(table, p) for p in table.holding(Content.TEXT)}
    every = {word: as_is for found in columns.values() for word, as_is in found.items()}
    uses = {word: sum(word in found for found in columns.values()) for word in every}
    pair = {word: every[word] for word in sorted(every, key=lambda word: -uses[word])[:2]}
    positions = [
        p for p, found in columns.items() if found and found.keys() - MISSING <= pair.keys()
    ]
    if len(positions) < 2 or len(pair) < 2 or table.vocabulary.named.both:
        return []
    names = [table.reference(position) for position in positions]
    return [{"column": names, **way} for way in both_ways(pair)]
