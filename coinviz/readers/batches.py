"""Tosses known only as counts: totals, a batch per row, or running totals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from coinviz import limits
from coinviz.errors import InputError, Problem, quoted, refusal
from coinviz.inference.numerics import Ints
from coinviz.inference.tosses import Tosses
from coinviz.readers import summaries
from coinviz.readers.column import Complain, Mask, Reading
from coinviz.readers.headers import Header
from coinviz.readers.spelling import MISSING, plain_set
from coinviz.readers.table import Table, read_table
from coinviz.scenario.data import Data, Totals

_COUNTS = ("heads", "tails", "tosses")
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
    table = read_table(header, [*positions.values()], data)
    # A number under skip names a row. Skipping rows by their count would bias the data.
    unreadable = [word for word in plain_set(data.skip) if not word.isdecimal()]
    skipped = table.rows & np.any(
        [table.columns[p].among(unreadable) for p in positions.values()], axis=0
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
    summaries.refuse_summary_labels(replace(table, rows=rows), min(positions.values()))
    remarks: tuple[str, ...] = ()
    if data.batches.cumulative:
        heads, tosses = _increments(heads, tosses, complain)
    else:
        summaries.refuse_sum_rows(table, kept, heads, tosses)
        if "cumulative" not in data.batches.model_fields_set:
            remarks = summaries.doubts_about_running_totals(table, heads, tosses)
    empty_cells = int(empty.sum()) * len(counts)
    return Reading(_batched(heads, tosses), empty_cells, int(skipped.sum()), remarks), table


def _counts(table: Table, position: int) -> Ints:
    # Where semicolons separate, a comma in a number is a decimal comma.
    marks = "[ _’']" if table.header.sheet.separator == ";" else "[ _’',]"
    grouped = re.compile(rf"\d{{1,3}}({marks}\d{{3}}){{1,4}}")
    column = table.columns[position]
    values = [
        int(word) if word.isdecimal() and len(word) < 16 else _spelled_count(word, grouped)
        for word in column.words
    ]
    return np.array(values, dtype=np.int64)[column.codes]


def _spelled_count(word: str, grouped: re.Pattern[str]) -> int:
    if grouped.fullmatch(word):
        return int(re.sub(r"\D", "", word))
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


def _batched(heads: Ints, tosses: Ints) -> Tosses:
    if (total := tosses.sum(dtype=float)) > limits.TOTAL_TOSSES:
        raise refusal(f"there are {total:,.0f} tosses", f"The limit is {limits.TOTAL_TOSSES:,}.")
    return Tosses.batched(heads, tosses)
