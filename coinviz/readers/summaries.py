"""Rows whose label or place suggests that they sum up the others, or are unused."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from coinviz.errors import quoted
from coinviz.readers import hints
from coinviz.readers.spelling import MISSING, count_in, is_number, stem
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import BITS
from coinviz.readers.ways import FOOTER_ROWS, NAMING_COLUMNS, doubt_about, follows_gap

_MOST_ROWS_AFTER_GAP = 3
_FEWEST_WITH_COUNTS = 4  # two tosses, and a row for each side
_MOST_UNNUMBERED = 1 / 5


class Suspects(NamedTuple):
    rows: Sequence[int]
    cause: str


class Line(NamedTuple):
    """A row of the sample, in two parts."""

    row: int
    read: list[str]
    beside: list[str]


def question_shapes(table: Table, positions: Sequence[int]) -> None:
    """Doubt the rows whose labels or place set them apart from the others."""
    beside = _columns_beside(table, positions)
    no_tosses = MISSING | table.vocabulary.skipped
    lines = [
        Line(row, [words[p] for p in positions], [words[p] for p in beside])
        for row, words in table.sample.items()
        if not no_tosses.issuperset(words[p] for p in positions)
    ]
    if len(lines) < 2:
        return
    naming = [i for i, p in enumerate(beside) if _may_name_rows(lines, i, p < max(positions))]
    labels = [index for index in naming if lines[0].beside[index] or lines[1].beside[index]]
    near = [index for index in naming if beside[index] < max(NAMING_COLUMNS, *positions)]
    for suspects in (
        *_called_summaries(lines, near),
        *_counts_of_sides(table, lines),
        *_out_of_step(lines, labels),
        *_without_label(table, lines, labels),
        *_after_gap(table, lines, labels),
    ):
        table.question(doubt_about(table, *suspects))


def _columns_beside(table: Table, positions: Sequence[int]) -> list[int]:
    """The columns that no key uses. What lies beyond an empty column is a table of its own."""
    used, filled = {*positions, *table.filtering, *table.counting}, table.filled
    end = next(position for position in count(max(used) + 1) if position not in filled)
    return [position for position in filled if position < end and position not in used]


def _may_name_rows(lines: Sequence[Line], index: int, is_on_the_left: bool) -> bool:
    """To the right of the tosses, a column that is mostly empty holds comments."""
    return is_on_the_left or sum(bool(line.beside[index]) for line in lines) >= len(lines) / 2


def _called_summaries(lines: Sequence[Line], naming: Sequence[int]) -> Iterator[Suspects]:
    found = {
        line.row: line.beside[index]
        for line in lines
        for index in naming
        if hints.is_summary(line.beside[index])
    }
    if 0 < len(found) < len(lines):
        label = next(iter(found.values()))
        yield Suspects([*found], f"{quoted(label)} looks like a summary of other rows")


def _counts_of_sides(table: Table, lines: Sequence[Line]) -> Iterator[Suspects]:
    """Rows such as "Heads, 4" and "Tails, 1" at an end of a column of outcomes."""
    is_one_column = len(lines[0].read) == 1 and not (table.data.batches or table.data.count)
    if not is_one_column or len(lines) < _FEWEST_WITH_COUNTS:
        return
    # The last two rows, the first two, and the last alone.
    for size, step in ((2, 1), (2, -1), (1, 1)):
        rest, summary = lines[::step][:-size], lines[::step][-size:]
        if _could_count(table, summary, rest) and _do_count(summary, rest, is_last=step == 1):
            yield Suspects([line.row for line in summary], "this row counts the other rows")
            return


def _could_count(table: Table, summary: Sequence[Line], rest: Sequence[Line]) -> bool:
    """Whether these rows each name a different side, and are no part of a table alongside."""
    outcomes = table.vocabulary.words.union(*(line.read for line in rest))
    sides = {word for line in summary for word in line.read}
    alongside = any(w in outcomes and not w.isdecimal() for line in summary for w in line.beside)
    return len(sides) == len(summary) and sides <= outcomes and not alongside


def _do_count(summary: Sequence[Line], rest: Sequence[Line], is_last: bool) -> bool:
    """Whether each has a number beside it, and there is some other sign that this is a count."""
    uses = [sum(other.read == line.read for other in rest) for line in summary]
    respelled = not any(uses)
    for index in range(len(rest[0].beside)):
        words = [line.beside[index] for line in summary]
        if not all(word[:1].isdecimal() for word in words):
            continue
        only_numbers = not any(line.beside[index][:1].isdecimal() for line in rest)
        adds_up = [*map(count_in, words)] == uses
        if len(summary) == 1:
            return only_numbers and respelled
        if only_numbers and (is_last or adds_up):
            return True
        # In a short table, row numbers can equal the counts by chance.
        if (respelled and len(rest) > len(summary)) or (adds_up and len(rest) > FOOTER_ROWS):
            return True
    return False


def _out_of_step(lines: Sequence[Line], labels: Sequence[int]) -> Iterator[Suspects]:
    """A few rows with a word where all the others are numbered."""
    if not labels:
        return
    names = {line.row: name for line in lines if (name := line.beside[labels[0]]) not in MISSING}
    stems = [stem(name) for name in names.values() if stem(name)]
    odd = [row for row, name in names.items() if not stem(name)]
    are_numbered = len(set(stems)) == 1 and len(stems) >= max(2, len(odd))
    if are_numbered and 0 < len(odd) <= max(FOOTER_ROWS, len(lines) * _MOST_UNNUMBERED):
        yield Suspects(odd, f"{quoted(names[odd[0]])} is not numbered like the others")


def _without_label(
    table: Table, lines: Sequence[Line], labels: Sequence[int]
) -> Iterator[Suspects]:
    """Rows of numbers with no name: a sum, or a template's formulas."""
    # A template may number its rows in advance, and then the names come second.
    is_numbered = labels and all(is_number(line.beside[labels[0]]) for line in lines)
    for index in labels[1:2] if is_numbered else labels[:1]:
        bare = [line for line in lines if not line.beside[index]]
        # Gaps higher up show that a name is typed once for several rows, or is optional.
        at_the_end = bool(bare) and bare == lines[-len(bare) :]
        are_zeros = all("0" in line.read for line in bare)
        if table.data.batches:
            are_names = len({line.beside[index] for line in lines}) > 2 and not is_numbered
            is_suspect = are_zeros or (at_the_end and are_names)
        else:
            are_bits = all(BITS.both.issuperset(line.read) for line in bare)
            is_suspect = at_the_end and are_bits and (are_zeros or len(bare) == 1)
        if bare and is_suspect:
            yield Suspects([line.row for line in bare], "this row lacks the others' label")


def _after_gap(table: Table, lines: Sequence[Line], labels: Sequence[int]) -> Iterator[Suspects]:
    """A few rows under the only empty row, unless their labels carry on from above."""
    gaps = [index for index, line in enumerate(lines) if index and follows_gap(table, line.row)]
    if not gaps:
        return
    above, below = lines[: gaps[0]], lines[gaps[0] :]
    if len(below) > _MOST_ROWS_AFTER_GAP or len(below) >= len(above):
        return
    if not table.data.batches and len(below) > 1 and not any(map(_has_number, below)):
        return  # a summary has numbers, unless it is one line such as "commonest, H"
    if labels:
        is_apart = not all(_carries_on(line, above, labels[0]) for line in below)
    else:
        is_apart = bool(table.data.batches) or any(any(line.beside) for line in below)
    if is_apart:
        yield Suspects([line.row for line in below], "this row comes after a gap")


def _has_number(line: Line) -> bool:
    return any(word[:1].isdecimal() for word in (*line.read, *line.beside))


def _carries_on(line: Line, above: Sequence[Line], index: int) -> bool:
    """Whether a row's label is numbered like those above, or is one of them."""
    label, others = line.beside[index], [other.beside[index] for other in above]
    return label in others or (bool(stem(label)) and stem(label) in map(stem, others))
