"""A text file with several tosses to a line, told apart from a table."""

from collections import Counter
from difflib import get_close_matches
from itertools import dropwhile, islice

from coinviz.errors import InputError, Problem
from coinviz.readers.column import Reading
from coinviz.readers.headers import counts_up
from coinviz.readers.sequence import Notation, read_text
from coinviz.readers.sheets import TextSheet
from coinviz.readers.spelling import MISSING, plain
from coinviz.scenario.data import Data


def read_sequence(sheet: TextSheet, data: Data) -> Reading | None:
    """None if the file is a table."""
    notation = Notation(data)
    filled = ((n, line) for n, line in enumerate(sheet.lines()) if line.strip(' \t\n,;"'))
    lines = {n: [plain(c) for c in notation.cells(line[:500])] for n, line in islice(filled, 100)}
    lines = {number: cells for number, cells in lines.items() if cells}
    known = notation.words
    if bool(data.heads) != bool(data.tails):
        strangers = Counter(cell for line in lines.values() for cell in line if cell not in known)
        known |= {cell for cell, count in strangers.most_common(1) if count > 1}
    body = list(dropwhile(lambda number: _is_heading(lines[number], known), lines))
    words_first = len(body) > 1 and all(len(cell) > 1 and cell.isalpha() for cell in lines[body[0]])
    if words_first and lines[body[1]][0].isdecimal():
        del body[0]  # names such as heads,tails above numbers
    cells = [cell for number in body for cell in lines[number] if cell not in MISSING]
    spaced = sheet.is_aligned or not sheet.separator
    one_outcome = 3 if notation.whole_words and spaced else 1  # it may be a few words
    several_to_a_line = 2 * sum(len(lines[n]) > one_outcome for n in body) >= len(body) > 0
    if not several_to_a_line or sum(cell in known for cell in cells) <= 0.7 * len(cells):
        return None
    if _has_columns(sheet, body[0], len(lines[body[0]])):
        return None
    text = sheet.text.split("\n", body[0])[-1]

    def complain(index: int, cause: str, remedy: str) -> InputError:
        line = 1 + body[0] + notation.line_of(text.split("\n"), index)
        return InputError(Problem(cause, remedy, file=str(sheet.path), line=line))

    return read_text(text, data, complain)._replace(remarks=sheet.heading(body[0]))


def _is_heading(cells: list[str], known: frozenset[str]) -> bool:
    """A line with real words in it, as opposed to tosses with a slip."""
    strangers = [cell for cell in cells if cell not in known]
    spelled = [cell for cell in cells if cell in known]
    if len(cells) == 1:
        mistyped_run = len(cells[0]) > 4 and len(set(cells[0])) <= 3 and known & set(cells[0])
        return bool(strangers) and not mistyped_run
    if len(spelled) >= 6 and len(strangers) <= 2:
        return False
    return not spelled or any(len(s) > 1 and not get_close_matches(s, spelled) for s in strangers)


def _has_columns(sheet: TextSheet, start: int, tosses_in_first_row: int) -> bool:
    above = [row for number, row in sheet.sample.items() if number < start]
    rows = [row for number, row in sheet.sample.items() if number >= start]
    if not sheet.separator or not rows:
        return False
    if counts_up([row[0] for row in rows]):
        return True
    # A header has a name for each column; a title's words rarely match the tosses in number.
    regular = len({len(row) for row in rows}) == 1
    regular &= not sheet.is_aligned or tosses_in_first_row <= len(rows[0])
    if above and regular and len(above[-1]) == len(rows[0]) and all(above[-1][1:]):
        return True
    if sheet.separator == "," and len(rows) > 1 and all(row[1:] in (["0"], ["00"]) for row in rows):
        remedy = "If they are 1.0 and 0.0, write 1 and 0. If they are columns, add the key column."
        raise sheet.error(start, "the commas could be decimal commas or separators", remedy)
    # A few columns of digits, all the way down, may as well be ids and groups as tosses.
    narrow = regular and len(rows) > len(rows[0]) and 1 < len(rows[0]) <= 3
    return narrow and all(len(row[-1]) == 1 and row[0].isdecimal() for row in rows)
