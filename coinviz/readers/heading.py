"""Where a table starts, and what its columns are called."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from coinviz.readers.content import TOSS_CONTENTS, Content, content_of, is_numeric
from coinviz.readers.spelling import MISSING, stem
from coinviz.readers.vocabulary import BITS, Vocabulary

# Rows of plain words, by their number in the grid, from top to bottom.
Rows = dict[int, Sequence[str]]
_COMPARED_ROWS = 40
_NO_VALUES = (Content.NOTHING, Content.TEXT)


@dataclass
class Likeness:
    """How a row compares with the rows under it. Each set holds positions of columns."""

    filled: set[int] = field(default_factory=set)
    used: set[int] = field(default_factory=set)
    """The columns that hold anything further down."""
    tosses: set[int] = field(default_factory=set)
    """The columns that hold outcomes or runs further down."""
    telling: set[int] = field(default_factory=set)
    """Those, and the columns of numbers: where a name would stand out."""
    alike: set[int] = field(default_factory=set)
    unlike: set[int] = field(default_factory=set)

    def note(self, position: int, below: Content) -> None:
        if below is not Content.NOTHING:
            self.used.add(position)
        if below in TOSS_CONTENTS:
            self.tosses.add(position)
        if below in (*TOSS_CONTENTS, Content.NUMBERS):
            self.telling.add(position)

    @property
    def is_data(self) -> bool:
        return len(self.alike) >= max(1, len(self.unlike))

    @property
    def is_surely_data(self) -> bool:
        """A title can have a number in the right place, but hardly in most places."""
        if self.alike & self.tosses or not self.telling:
            return self.is_data
        in_most = len(self.alike & self.telling) > len(self.telling) / 2
        return self.is_data and in_most and len(self.filled) >= min(2, len(self.used))

    @property
    def is_heading(self) -> bool:
        """Unlike a title, a heading reaches over the columns that matter."""
        if self.is_data:
            return False
        if self.tosses:
            return bool(self.filled & self.tosses)
        return len(self.filled) > 1 or self.filled >= self.telling or 0 not in self.filled


def likeness(
    row: Sequence[str], below: Sequence[Sequence[str]], vocabulary: Vocabulary
) -> Likeness:
    found = Likeness()
    for position, word in enumerate(row):
        column = [other[position] for other in below[:_COMPARED_ROWS]]
        content = content_of(column, vocabulary)
        found.note(position, content)
        if word in MISSING:
            continue
        found.filled.add(position)
        # The unnamed side may be so rare that it comes again only much further down.
        is_other_side = vocabulary.is_open and content is Content.OUTCOMES
        recurs = is_other_side and any(word == other[position] for other in below)
        if recurs or _belongs(word, column, content, vocabulary):
            found.alike.add(position)
        elif position in found.telling:
            found.unlike.add(position)
    if not all(is_numeric(row[position]) for position in found.unlike):
        found.alike -= _outcomes_as_names(row, below, vocabulary) & found.tosses
    return found


def _outcomes_as_names(
    row: Sequence[str], below: Sequence[Sequence[str]], vocabulary: Vocabulary
) -> set[int]:
    """Beside a name, "heads" is a name too, unless its column has that very word again."""
    words = vocabulary.words - BITS.both
    worded = [position for position, word in enumerate(row) if word in words]
    return {p for p in worded if all(row[p] != other[p] for other in below)}


def _belongs(word: str, column: Sequence[str], content: Content, vocabulary: Vocabulary) -> bool:
    """Whether a cell is of a piece with the cells under it."""
    if word in vocabulary.skipped and content is not Content.TEXT:
        return word not in column or content in TOSS_CONTENTS
    if content is Content.NUMBERS:
        return is_numeric(word)
    if word in vocabulary.named.both:
        return True
    if content is Content.RUNS:
        return bool(vocabulary.run_in(word)) or word in vocabulary.words
    if word in vocabulary.words and any(vocabulary.same_pair(word, other) for other in column):
        return True
    if content is Content.OUTCOMES:
        return False
    return word in column or (bool(stem(word)) and stem(word) in map(stem, column))


def heading_by_shape(rows: Rows, vocabulary: Vocabulary) -> tuple[int | None, int]:
    """The row of names if there is one, and the first row of data."""
    numbers, cells = list(rows), list(rows.values())
    if is_unnamed_frame(cells):
        return numbers[0], numbers[1]
    seen: list[Likeness] = []
    for index, row in enumerate(cells):
        seen.append(likeness(row, cells[index + 1 :], vocabulary))
        if seen[-1].is_surely_data:
            break
    else:  # so few rows that none has its like below
        del seen[_first_with_a_value(cells, seen, vocabulary) + 1 :]
    start = len(seen) - 1
    for index in reversed(range(start)):
        if seen[index].is_heading and seen[index].filled:
            return numbers[index], numbers[index] + 1
        if seen[index].is_data or not seen[index].filled:
            start = index
    return None, numbers[start]


def _first_with_a_value(
    cells: Sequence[Sequence[str]], seen: Sequence[Likeness], vocabulary: Vocabulary
) -> int:
    for index, row in enumerate(cells):
        has_value = any(content_of([word], vocabulary) not in _NO_VALUES for word in row)
        if has_value and not seen[index].unlike:
            return index
    return min(1, len(cells) - 1)


def is_unnamed_frame(cells: Sequence[Sequence[str]]) -> bool:
    """Whether the rows start as pandas writes them when it numbers both rows and columns."""
    names = ["", *map(str, range(len(cells[0]) - 1))]
    return len(cells) > 1 and len(names) > 1 and list(cells[0]) == names and cells[1][0] == "0"


def heading_by_names(rows: Rows, names: frozenset[str], top: int) -> int | None:
    """The row with the most of these names: the nearest one from `top` up, or else down."""
    matches = {number: len(names.intersection(row)) for number, row in rows.items()}
    if not (most := max(matches.values(), default=0)):
        return None
    best = [number for number, count in matches.items() if count == most]
    best = [n for n in reversed(best) if n <= top] + [n for n in best if n > top]
    # A title can repeat a column's name, but it is narrower than the heading.
    return next((number for number in best[:2] if sum(map(bool, rows[number])) > 1), best[0])


def heading_above(above: Rows, body: Rows, vocabulary: Vocabulary) -> int | None:
    """The nearest heading over rows that a range has cut off from it."""
    below = list(body.values())
    for number in reversed(above):
        if likeness(above[number], below, vocabulary).is_heading:
            return number
    return None
