"""Where a table starts, what its columns are called, and which one holds the outcomes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise
from statistics import median_low

from coinviz.errors import listed, quoted, suggestion
from coinviz.readers.sheets import Sheet
from coinviz.readers.spelling import MISSING, OUTCOME_WORDS, is_number, plain, plain_set, same_pair
from coinviz.scenario.data import Data

_NAME_IT = "If it is the column's name, say so with the key column. If it is a toss, correct it."


@dataclass(frozen=True)
class Header:
    """`names` is empty if the table has none. `start` is the first row after them."""

    sheet: Sheet
    start: int
    names: Sequence[str] = ()

    @property
    def body(self) -> list[list[str]]:
        return [row for number, row in self.sheet.sample.items() if number >= self.start]

    @property
    def width(self) -> int:
        rows = [self.names] if self.names else self.body
        return max(map(_filled_width, rows), default=0)

    def position(self, name: str) -> int:
        word = plain(name)
        if self.names.count(word) > 1:
            cause = f"several columns are called {quoted(name)}"
            raise self.sheet.error(self.start - 1, cause, "Rename one, or give its number.")
        if word in self.names:
            return self.names.index(word)
        if _is_position(word) and int(word) <= self.width:
            return int(word) - 1
        named = [name for name in self.names if name]
        remedy = suggestion(name, named) if named else "Give its number: the table has no header."
        row = self.start - 1 if named else None
        raise self.sheet.error(row, f"there is no column {quoted(name)}", remedy)


def header_with(sheet: Sheet, names: Sequence[str]) -> Header | None:
    """The row that has the most of these column names; None if they are all numbers of columns."""
    words = {plain(name) for name in names}
    labels = {word for word in words if not _is_position(word)}
    rows = sheet.sample
    if not labels:
        # A name such as 2024 counts only in a row that is a header on other grounds.
        rows = {n: row for n, row in rows.items() if any(int(w) > len(row) for w in words & {*row})}
    matches = {number: len(words.intersection(row)) for number, row in rows.items()}
    if any(matches.values()):
        best = [number for number, count in matches.items() if count == max(matches.values())]
        # A title can repeat a column's name, but it is narrower than the header.
        filled = {number: sum(map(bool, rows[number])) for number in best}
        return _named(sheet, next((n for n in best[:2] if filled[n] > 1), best[0]))
    if not labels:
        return None
    # No name matches. The likeliest header serves to say which names there are.
    return _named(sheet, max(rows, key=lambda number: min(2, sum(map(bool, rows[number])))))


def header_above_counts(sheet: Sheet, positions: Sequence[int]) -> Header:
    """For columns given by number: the table starts at the first row with a count in them."""
    above = None
    for number, row in sheet.sample.items():
        if any(is_number(_cell(row, position)) for position in positions):
            return Header(sheet, number) if above is None else _named(sheet, above)
        above = number
    raise sheet.error(None, "these columns hold no counts", "Check the numbers under batches.")


def outcome_column(header: Header, data: Data) -> int:
    """The only column that is mostly outcomes."""
    words, body = outcome_words(data), header.body
    # The first row with an outcome in it may be a header, such as "n" or "heads".
    first = next((index for index, row in enumerate(body) if words.intersection(row)), 0)
    rows = body[first + 1 :] or body[first:]
    candidates = []
    for position in range(median_low(map(len, rows)) if rows else 0):
        cells = [cell for row in rows if (cell := _cell(row, position)) not in MISSING]
        own = [*cells, _cell(body[first], position)]
        known = sum(cell in words for cell in cells)
        two_valued = bool(data.heads or data.tails) and len({*cells}) <= 3
        if words.intersection(own) and (two_valued or 2 * known >= len(cells)):
            candidates.append(position)
    if len(candidates) > 1 and counts_up([row[0] for row in body[first:]]):
        candidates = [position for position in candidates if position]
    filled = {position for row in body for position, cell in enumerate(row) if cell}
    if len(candidates) == 1 or len(filled) == 1:
        return (candidates or list(filled))[0]
    names = header.names or next((row for row in body if sum(map(bool, row)) > 1), [])
    if candidates:
        shown = listed(_cell(names, position) or position + 1 for position in candidates)
        cause = f"several columns could be the tosses: {shown}"
    else:
        cause = f"no column of {listed(filter(None, names))} is clearly the tosses"
    remedy = (
        "Name one with the key column, and its value for heads with heads. For counts, use batches."
    )
    raise header.sheet.error(next(iter(header.sheet.sample)), cause, remedy)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are row numbers, perhaps under a name."""
    numbers = [int(cell) for cell in cells[:4] if re.fullmatch(r"0|[1-9]\d{0,8}", cell)]
    steady = all(b == a + 1 for a, b in pairwise(numbers))
    return (
        steady and len(numbers) >= max(2, len(cells[:4]) - 1) and numbers not in ([0, 1], [10, 11])
    )


def outcome_words(data: Data) -> frozenset[str]:
    return (plain_set(data.heads) | plain_set(data.tails)) or OUTCOME_WORDS


def header_above_outcomes(sheet: Sheet, position: int, data: Data) -> Header:
    """Tell a header and titles from first tosses, which must never be lost."""
    numbers, rows = list(sheet.sample), list(sheet.sample.values())
    cells = [_cell(row, position) for row in rows]
    words = outcome_words(data) | plain_set(data.skip)
    first = next(
        (i for i, cell in enumerate(cells) if cell in words or (cell and cell in cells[i + 1 :])),
        min(1, len(rows) - 1),
    )
    if not (data.heads or data.tails) and _is_a_name(sheet, numbers[first], rows[first:], position):
        return _named(sheet, numbers[first])
    # Rows with an empty cell for their outcome belong to the table too.
    start = first
    while first and cells[first - 1] in MISSING:
        first -= 1
        if cells[first] or _alike(rows[first], rows[start]):
            start = first
    if not first:
        return Header(sheet, numbers[start])
    name, below = cells[first - 1], set(cells[first:]) - MISSING
    under_a_header = (
        first > 1
        and numbers[first - 2] == numbers[first - 1] - 1
        and cells[first - 2]
        and " " not in rows[first - 2][0]
        and _filled_width(rows[first - 2]) == _filled_width(rows[first])
    )
    could_be_the_other_side = bool(data.heads) != bool(data.tails) and below <= words
    if (
        under_a_header
        or is_number(name)
        or re.fullmatch(r"#\S+[!?]|-?inf", name)
        or (name.count(" ") == 1 and name.split()[1] in below)
        or _alike(rows[first - 1], rows[first])
        or get_close_matches(name, below, cutoff=0.6)
        or (first == 1 and could_be_the_other_side)
    ):
        raise sheet.error(numbers[first - 1], f"{quoted(name)} is not a known outcome", _NAME_IT)
    return _named(sheet, numbers[first - 1])


def _is_a_name(sheet: Sheet, number: int, rows: list[list[str]], position: int) -> bool:
    """Whether a first cell that reads as an outcome is a name, like heads above 0 and 1."""
    cell, below = _cell(rows[0], position), {_cell(row, position) for row in rows[1:]} - MISSING
    if rows[0] == ["", "0"] and rows[1:] and rows[1][0] == "0":
        return True  # what pandas writes above an unnamed series
    if cell in below or not below or cell not in OUTCOME_WORDS or is_number(cell):
        return False
    if _alike(rows[0], rows[1]):
        return False
    if any(is_number(other) for index, other in enumerate(rows[1]) if index != position):
        return True
    if not any(same_pair({cell, other}) for other in below):
        return True
    if len(cell) > 1 and all(len(other) == 1 for other in below):
        cause = f"{quoted(cell)} could be the column's name or the first toss"
        raise sheet.error(number, cause, f"Add column: {cell}, or spell it like the other tosses.")
    return False


def _named(sheet: Sheet, number: int) -> Header:
    header = Header(sheet, number + 1, sheet.sample[number])
    # R's write.table leaves the column of row names without a name.
    body = header.body
    longer = body and all(len(row) == len(header.names) + 1 for row in body)
    if longer and any(row[-1] for row in body) and len({row[0] for row in body}) == len(body):
        return Header(sheet, number + 1, ["", *header.names])
    return header


def _alike(row: Sequence[str], other: Sequence[str]) -> bool:
    """Two rows with a number in the same column are both data."""
    return any(is_number(a) and is_number(b) for a, b in zip(row, other, strict=False))


def _is_position(word: str) -> bool:
    return word.isdecimal() and len(word) < 9 and int(word) > 0


def _cell(row: Sequence[str], position: int) -> str:
    return row[position] if position < len(row) else ""


def _filled_width(row: Sequence[str]) -> int:
    return max((index + 1 for index, cell in enumerate(row) if cell), default=0)
