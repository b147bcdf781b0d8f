"""Whether the top of a column of outcomes is its name or a toss, and what the name implies."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from coinviz.errors import quoted
from coinviz.readers import hints
from coinviz.readers.findings import Way
from coinviz.readers.heading import Likeness, is_unnamed_frame, likeness
from coinviz.readers.spelling import MISSING, counts_up, is_error, is_number, plain_set
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import GENERIC_WORDS, Sides, inverted
from coinviz.readers.ways import doubt_about

_HEADING_ROWS = 3
_LONGEST_RUN_IN_NAME = 3
_NAME_IT = "If it is the column's name, say so with the key column. If it is a toss, correct it."


def check_top(table: Table, positions: Sequence[int]) -> None:
    """No toss may be taken as a heading or a title, and no heading as a toss."""
    check_titles(table, positions)
    if table.heading is None:
        _check_first_toss(table, positions)
        return
    if _has_second_row(table, positions[0]):
        cause = "this row could be a toss, or the second row of the heading"
        table.question(doubt_about(table, [int(table.rows[0])], cause))
    is_numbered = len(positions) > 2 and counts_up([table.names[p] for p in positions])
    if table.heading == table.top and not _is_named(table) and not is_numbered:
        for position in positions:
            _check_name(table, position, positions)


def _has_second_row(table: Table, position: int) -> bool:
    """Whether the first row has a word such as "heads", but not the label that the rest have."""
    first, *rest = table.sample.values()
    word, label = first[position], table.filled[0] if table.filled else position
    if label == position or len(rest) < 2 or table.rows[0] - 1 != table.heading:
        return False
    is_wordy = len(word) > 1 and word in table.vocabulary.words - GENERIC_WORDS
    lacks_label = first[label] in ("", table.names[label]) and all(row[label] for row in rest)
    return is_wordy and lacks_label


def _check_name(table: Table, position: int, positions: Sequence[int]) -> None:
    spelled = quoted(table.spelled_names[position])
    if _has_tosses_in_name(table, position):
        remedy = "Put the words on a line of their own, or remove them."
        raise table.doubt(table.heading, f"{spelled} has both words and tosses", remedy)
    if _could_be_a_toss(table, position):
        ways: list[Way] = [{"column": [table.reference(p) for p in positions]}]
        if _could_be_other_side(table, position):
            side = "tails" if table.vocabulary.named.heads else "heads"
            ways.insert(0, {side: table.spelled_names[position]})
        elif upper := _name_above_heading(table, position):
            ways.append({"column": upper})
        raise table.doubt(table.heading, f"{spelled} could be a name or a toss", _NAME_IT, ways)


def safe_reference(table: Table, position: int) -> str:
    """A column's name, or its number if using the name would hide a doubt about that."""
    if table.heading is None or _is_named(table) or _is_shown_by_others(table, position):
        return table.reference(position)
    is_sure = len(_values(table, position)) > 1 and not _could_be_a_toss(table, position)
    return table.reference(position) if is_sure else str(position + 1)


def _is_named(table: Table) -> bool:
    """Whether the user, or the format, has said which row is the heading."""
    given = plain_set([*(table.data.column or ()), *table.data.where, *(table.data.count or ())])
    if table.grid.traits.heading is not None or not given.isdisjoint(table.names):
        return True
    return is_unnamed_frame([table.names, *table.sample.values()])


def _values(table: Table, position: int) -> set[str]:
    return set(table.sampled(position)) - MISSING


def _compared(table: Table, row: int) -> Likeness:
    below = [words for number, words in table.sample.items() if number > row]
    return likeness(table.words(row), below, table.vocabulary)


def _is_shown_by_others(table: Table, position: int) -> bool:
    """Whether the heading also stands out in another column, as "id" does above numbers."""
    return table.heading is not None and bool(_compared(table, table.heading).unlike - {position})


def _has_tosses_in_name(table: Table, position: int) -> bool:
    """As in "Tosses: H", where the first toss shares its line with a label."""
    name = table.names[position]
    parts = name.replace(":", " ").split()
    if len(parts) < 2 or _is_shown_by_others(table, position):
        return False
    is_label = ":" in name or (len(parts) == 2 and not parts[-1].isdecimal())
    is_run = len(table.vocabulary.run_in(parts[-1])) > _LONGEST_RUN_IN_NAME
    return is_run or (is_label and parts[-1] in _values(table, position))


def _could_be_a_toss(table: Table, position: int) -> bool:
    name, values = table.names[position], _values(table, position)
    if name in values and (name in table.vocabulary.words or table.vocabulary.is_open):
        return True
    if not name or _is_shown_by_others(table, position):
        return False
    if is_number(name) or is_error(name) or _could_be_other_side(table, position):
        return True
    is_slip = get_close_matches(name[:100], [value[:100] for value in values], cutoff=0.6)
    return bool(is_slip or _name_above_heading(table, position))


def _could_be_other_side(table: Table, position: int) -> bool:
    """With one side named and no other below, the top cell may be the only toss of the other."""
    name = table.names[position]
    is_usual_name = hints.OUTCOMES.fullmatch(name) and not hints.HEADS.search(name)
    if is_usual_name:
        return False
    return table.vocabulary.is_open and _values(table, position) <= table.vocabulary.named.both


def _name_above_heading(table: Table, position: int) -> str:
    """The cell over a column's name, if its row looks as much like a heading."""
    if not table.titles or table.titles[-1] + 1 != table.heading:
        return ""
    upper = table.cells(table.titles[-1])
    same_cells = [*map(bool, upper)] == [*map(bool, table.words(table.heading))]
    return upper[position] if same_cells and " " not in upper[0] else ""


def check_titles(table: Table, positions: Sequence[int]) -> None:
    """Refuse to pass over rows above the heading that look like the rows under it."""
    if not table.titles or not table.sample:
        return
    values = set[str]().union(*(_values(table, position) for position in positions))
    cells = {row: [table.words(row)[p] for p in positions] for row in table.titles}
    numbers = [row for row, words in cells.items() if all(map(is_number, words))]
    worded = {word for word in values & table.vocabulary.words if not is_number(word)}
    suspects = [row for row, words in cells.items() if not worded.isdisjoint(words)]
    # One number above a heading is more likely a date or a class than data.
    if len(numbers) > 1 and any(map(is_number, values)):
        suspects += [r for r in numbers if table.data.batches or values.issuperset(cells[r])]
    if table.names[positions[0]] in worded and _name_above_heading(table, positions[0]):
        cause = f"{quoted(table.names[positions[0]])} is a toss here, not a column's name"
        raise table.doubt(table.heading, cause, "Give the name above it, or the column's number.")
    if suspects:
        ways = [table.spanning(table.top, int(table.rows[-1]))]
        remedy = "Move it under the heading, or leave it out with the key range."
        raise table.doubt(
            min(suspects), "this row is above the heading, but has data", remedy, ways
        )


def _check_first_toss(table: Table, positions: Sequence[int]) -> None:
    row = int(table.rows[0])
    if _first_row_is_settled(table, positions):
        return
    if all(_could_be_a_name(table, position) for position in positions):
        names = [table.cells(row)[position] for position in positions]
        as_toss = {**table.spanning(row, int(table.rows[-1]), positions), "column": None}
        cause = f"{quoted(names[0])} could be the column's name or the first toss"
        remedy = "If it is the name, say so with the key column. If not, add a heading."
        ways: list[Way] = [{"column": names}, as_toss]
        first, *rest = table.sampled(positions[0])
        if first in table.vocabulary.named.both and first not in rest:
            ways.reverse()  # the user would not name a side that never came
        raise table.doubt(row, cause, remedy, ways)


def _first_row_is_settled(table: Table, positions: Sequence[int]) -> bool:
    """Whether a range gives exactly the cells of the tosses, or leaves out the cell above them."""
    row, bounds = int(table.rows[0]), table.bounds
    if bounds.top and bounds.left and len(table.columns) == len(positions):
        return True
    return bool(bounds.top and row and not table.titles and table.words(row - 1)[positions[0]])


def _could_be_a_name(table: Table, position: int) -> bool:
    """Whether the first outcome of a table with no heading is that heading."""
    word = table.sampled(position)[0]
    if word not in table.vocabulary.words or is_number(word):
        return False
    found = _compared(table, int(table.rows[0]))
    if found.unlike or found.alike - found.tosses:
        words = table.words(int(table.rows[0]))
        names = [other for other in found.unlike if not is_number(words[other])]
        return len(names) > len(found.alike - found.tosses)
    beside = found.filled - found.tosses
    if any(hints.GROUPS.fullmatch(table.sampled(p)[0]) or _stands_out(table, p) for p in beside):
        return True
    if len(word) == 1 or word in GENERIC_WORDS or len(table.sample) == 1:
        return False
    is_declared = word in table.vocabulary.named.both
    return bool(beside) or (_stands_out(table, position) and not is_declared)


def _stands_out(table: Table, position: int) -> bool:
    """Whether a column's first cell alone is a whole word, or alone has or lacks a capital."""
    first, *rest = (table.cells(row)[position] for row in table.sample)
    rest = [cell for cell in rest if cell]
    if rest and len(first) > 1 and all(len(cell) == 1 for cell in rest):
        return True
    return len(rest) > 2 and all(cell.islower() != first.islower() for cell in rest)


def check_not_inverted(
    table: Table, positions: Sequence[int], sides: Sides, found: Mapping[str, str]
) -> None:
    """Under a name such as "Tails?", 1 and yes do not mean heads."""
    if table.vocabulary.named.both or not found.keys() <= GENERIC_WORDS or "t" in sides.tails:
        return
    first = int(table.rows[0])
    heading = first if table.heading is None else table.heading
    rows = [*range(max(0, heading - 1), first)[:_HEADING_ROWS]]
    legends = [word for row in (*table.titles, *rows) for word in table.words(row)]
    names = [_over(table, row, position) for row in rows for position in positions]
    is_called_t = "t" not in sides.heads and any(name.strip("?") == "t" for name in names)
    if is_called_t or hints.say_one_is_tails(legends) or any(_says_tails(table, n) for n in names):
        doubt = inverted(sides, found)
        raise table.doubt(table.heading, doubt.cause, doubt.remedy, doubt.ways)


def _over(table: Table, row: int, position: int) -> str:
    """A heading's cell. In the upper of two rows, one cell stands over the gap to its right."""
    words = table.words(row)
    if row != table.heading and sum(map(bool, words)) > 1:
        return next(filter(None, reversed(words[: position + 1])), "")
    return words[position]


def _says_tails(table: Table, name: str) -> bool:
    labelled = table.vocabulary.labelled
    parts = {name.strip("?"), *name.replace("_", " ").replace("?", " ").split()}
    parts = {part for part in parts if len(part) > 1}
    if parts & labelled.heads or hints.HEADS.search(name):
        return False
    return bool(parts & labelled.tails or hints.TAILS.search(name))
