"""The keys that would leave certain rows of a table out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from coinviz.inference.numerics import Ints
from coinviz.readers.findings import Doubt, Way
from coinviz.readers.heading import likeness
from coinviz.readers.spelling import MISSING, is_number
from coinviz.readers.table import Table

NAMING_COLUMNS = 4  # `skip` looks for a row's name this far from the left
FOOTER_ROWS = 6  # the most rows of sums and notes that are looked for at a table's end
MOST_ROWS_EXAMINED = 1000  # one by one, outside the sample
_MOST_NAMES_OFFERED = 40


def follows_gap(table: Table, row: int) -> bool:
    return row > table.rows[0] and not table.grid.filled[row - 1]


def ways_without(table: Table, unwanted: Ints) -> list[Way]:
    """The keys that leave out just these rows: a range for the ends, and names in between."""
    kept = table.rows[~np.isin(table.rows, unwanted) & table.grid.filled[table.rows]]
    if not len(kept):
        return []
    inner = unwanted[(unwanted > kept[0]) & (unwanted < kept[-1])]
    way: Way = {}
    if len(inner) < len(unwanted):
        way = table.spanning(kept[0] if unwanted.min() < kept[0] else table.top, kept[-1])
    if not len(inner):
        return [way]
    by_name = _way_by_name(table, inner, kept)
    return [{**way, **by_name}] if by_name else []


def doubt_about(table: Table, suspects: Sequence[int], cause: str) -> Doubt:
    """For rows that can be read but may be no data: offers the table without them, and with."""
    rows = np.array(sorted(suspects))
    ways = ways_without(table, rows)
    # What follows a sum at the foot of a table is most often worked out from it.
    footer = table.rows[table.rows > rows[-1]]
    if 0 < len(footer) <= FOOTER_ROWS and rows[0] > table.rows[0]:
        without_footer = ways_without(table, np.concatenate([rows, footer]))
        ways = [*ways, *without_footer] if len(rows) > 1 else [*without_footer, *ways]
    ways.append(table.spanning(table.top, int(table.rows[-1])))
    remedy = "If it is no data, remove it, or give the other rows with the key range."
    return table.doubt(int(rows[0]), cause, remedy, ways)


def _way_by_name(table: Table, unwanted: Ints, kept: Ints) -> Way | None:
    """`skip` with the names of the unwanted rows, or else `where` with those of the others."""
    if len(unwanted) > MOST_ROWS_EXAMINED:
        return None
    for position in range(len(table.columns))[:NAMING_COLUMNS]:
        names = table.keeping(unwanted).labels(position).found()
        others = table.keeping(kept).labels(position)
        if others.among(names).any():
            continue
        if all(name not in MISSING and not name[0].isdecimal() for name in names):
            return {"skip": [*table.data.skip, *names.values()]}
        wanted = others.found()
        if len(wanted) <= _MOST_NAMES_OFFERED and not any(map(is_number, wanted)):
            return {"where": {**table.data.where, table.reference(position): [*wanted.values()]}}
    return None


def ways_past(table: Table, bad: Ints) -> list[Way]:
    """Ranges that avoid rows which cannot be read, if those are at an end or start a new table."""
    rows = table.rows[table.grid.filled[table.rows]]
    places = np.flatnonzero(np.isin(rows, bad))
    if len(places) in (0, len(rows)):
        return []
    place = int(places[0])
    if place == 0:
        leading = int((places == np.arange(len(places))).sum())
        return ways_without(table, rows[:leading]) if leading <= FOOTER_ROWS else []
    is_footer = len(places) == len(rows) - place <= FOOTER_ROWS
    ways = [table.spanning(table.top, rows[place - 1])] if is_footer else []
    if start := _start_of_part(table, rows, place):
        before = table.spanning(table.top, rows[start - 1])
        return [before, *ways, table.spanning(rows[start], rows[-1])]
    return ways


def _start_of_part(table: Table, rows: Ints, place: int) -> int | None:
    """Where among `rows` a new part of the sheet begins, at this place or a little above it."""
    nearby = range(place, max(0, place - FOOTER_ROWS), -1)
    if after_gap := [at for at in nearby if follows_gap(table, rows[at])]:
        return after_gap[0]
    return place if is_heading(table, int(rows[place])) else None


def is_heading(table: Table, row: int) -> bool:
    """Whether a row has several different words where the others have numbers or outcomes."""
    words = table.words(row)
    others = [other for other in table.sample.values() if other != words]
    found = likeness(words, others, replace(table.vocabulary, skipped=frozenset()))
    names = {words[position] for position in found.unlike}
    return found.is_heading and (len(names) > 1 or not names.isdisjoint(table.names))
