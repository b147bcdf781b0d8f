"""Tosses known only as counts: totals, a batch per row, or running totals."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from coinviz import limits
from coinviz.data.column import Complain, Mask, Reading
from coinviz.data.headers import Header
from coinviz.data.spelling import MISSING, plain_set
from coinviz.data.table import Table, read_table
from coinviz.errors import InputError, Problem, quoted, refusal
from coinviz.inference.numerics import Ints
from coinviz.inference.tosses import Tosses
from coinviz.scenario.data import Data, Totals

_COUNTS = ("heads", "tails", "tosses")
_SUM_LABEL = re.compile(r"((grand|sub|class) ?)?(totals?|sums?|summe|gesamt|overall|average):?")
_EMPTY, _UNREADABLE = -1, -2


def read_totals(batches: Sequence[Totals]) -> Reading:
    counts = []
    for index, totals in enumerate(batches):

        def complain(_: int, cause: str, remedy: str, index: int = index) -> InputError:
            return refusal(cause, remedy, *[index] * (len(batches) > 1))

        given = {name: np.array([getattr(totals, name)]) for name in totals.given(*_COUNTS)}
        counts.append(_heads_and_tosses(given, complain))
    return Reading(_batched(*np.concatenate(counts, axis=1)))


def read_batches(header: Header, data: Data) -> tuple[Reading, Table]:
    assert data.batches
    names = {count: getattr(data.batches, count) for count in data.batches.given(*_COUNTS)}
    positions = {count: header.position(name) for count, name in names.items()}
    if len(set(positions.values())) < len(positions):
        raise refusal("one column is named twice", "Give each count its own column.", "batches")
    # The first other column names the row, and so tells a sum from a batch.
    labels = [p for p in range(header.width) if p not in positions.values()]
    labels = [p for p in labels if any(row[p:] and row[p] for row in header.body)][:1]
    table = read_table(header, [*positions.values(), *labels], data)
    skipped = table.rows & np.any(
        [c.among(plain_set(data.skip)) for c in table.columns.values()], 0
    )
    counts = {count: _counts(table, position) for count, position in positions.items()}
    empty = table.rows & ~skipped & np.all([values == _EMPTY for values in counts.values()], axis=0)
    rows = table.rows & ~skipped & ~empty
    for count, values in counts.items():
        _check_readable(table, positions[count], rows & (values < 0), names[count])
    kept = np.flatnonzero(rows)

    def complain(index: int, cause: str, remedy: str) -> InputError:
        return table.complain(int(kept[index]), cause, remedy)

    heads, tosses = _heads_and_tosses({k: values[kept] for k, values in counts.items()}, complain)
    if data.batches.cumulative:
        heads, tosses = _increments(heads, tosses, complain)
    else:
        _refuse_sum_rows(table, labels, kept, heads, tosses)
    reading = Reading(_batched(heads, tosses), int(empty.sum()) * len(counts), int(skipped.sum()))
    return reading, table


def _counts(table: Table, position: int) -> Ints:
    # Where semicolons separate, a comma in a number is a decimal comma.
    marks = "[ _’']" if table.header.sheet.separator == ";" else "[ _’',]"
    whole = re.compile(rf"\d{{1,15}}|\d{{1,3}}({marks}\d{{3}}){{1,4}}")
    column = table.columns[position]
    values = [
        int(re.sub(r"\D", "", word)) if whole.fullmatch(word) else _other_count(word)
        for word in column.words
    ]
    return np.array(values, dtype=np.int64)[column.codes]


def _other_count(word: str) -> int:
    if re.fullmatch(r"\d(\.\d+)?e\+?(0?\d|1[0-2])", word) and float(word).is_integer():
        return int(float(word))  # R writes 100000 as 1e+05
    return _EMPTY if word in MISSING else _UNREADABLE


def _check_readable(table: Table, position: int, bad: Mask, name: str) -> None:
    problems: list[Problem] = []
    for row in np.flatnonzero(bad)[:10].tolist():
        found = table.columns[position].spelling(row)
        cause = f"{quoted(found)} in column {quoted(name)} is not a count"
        remedy = f"Write plain digits, or leave the row out with skip: [{quoted(found)}]."
        if not found:
            cause, remedy = f"column {quoted(name)} is empty", "Fill it in, or clear the whole row."
        problems += table.complain(row, cause, remedy).problems
    if problems:
        raise InputError(*problems)


def _heads_and_tosses(counts: Mapping[str, Ints], complain: Complain) -> tuple[Ints, Ints]:
    tosses = counts["tosses"] if "tosses" in counts else counts["heads"] + counts["tails"]
    heads = counts["heads"] if "heads" in counts else tosses - counts["tails"]
    tails = counts.get("tails", tosses - heads)
    if (wrong := (heads < 0) | (tails < 0) | (heads + tails != tosses)).any():
        row = int(wrong.argmax())
        found = " and ".join(f"{counts[k][row]:,} {k}" for k in ("heads", "tails") if k in counts)
        raise complain(
            row, f"{found} cannot come from {tosses[row]:,} tosses", "Correct the count."
        )
    return heads, tosses


def _increments(heads: Ints, tosses: Ints, complain: Complain) -> tuple[Ints, Ints]:
    more_heads, more_tosses = np.diff(heads, prepend=0), np.diff(tosses, prepend=0)
    if (wrong := (more_heads < 0) | (more_heads > more_tosses)).any():
        row = int(wrong.argmax())
        now, before = (f"{heads[r]:,} heads in {tosses[r]:,}" for r in (row, row - 1))
        remedy = "Correct it, or remove cumulative if each row is a batch of its own."
        raise complain(row, f"a running total of {now} cannot follow {before}", remedy)
    return more_heads, more_tosses


def _refuse_sum_rows(
    table: Table, labels: list[int], kept: Ints, heads: Ints, tosses: Ints
) -> None:
    """A spreadsheet's row of totals would count every toss twice."""
    named = np.ones(len(kept), dtype=bool)
    for column in (table.columns[position] for position in labels):
        if (sums := column.among(filter(_SUM_LABEL.fullmatch, column.words))[kept]).any():
            row = int(kept[sums.argmax()])
            label = quoted(column.spelling(row))
            remedy = f"Leave it out with skip: [{label}]."
            raise table.complain(row, f"{label} looks like a summary of other rows", remedy)
        named = ~column.among([""])[kept]
    is_sum = len(kept) > 2 and 2 * heads[-1] == heads.sum() and 2 * tosses[-1] == tosses.sum()
    even_batches = len(kept) > 3 and np.ptp(tosses[:-1]) == 0
    if is_sum and tosses[-1] and (not named[-1] or even_batches or len(kept) > 8):
        remedy = "Remove it, or list its name under skip. If it is a real batch, split it in two."
        raise table.complain(int(kept[-1]), "this row is the sum of the rows above", remedy)


def _batched(heads: Ints, tosses: Ints) -> Tosses:
    if (total := tosses.sum(dtype=float)) > limits.TOTAL_TOSSES:
        raise refusal(f"there are {total:,.0f} tosses", f"The limit is {limits.TOTAL_TOSSES:,}.")
    return Tosses.batched(heads, tosses)
