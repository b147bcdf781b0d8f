"""The ways to give one's own tosses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated, Any, Literal, Self

from pydantic import PlainValidator, TypeAdapter, model_validator

from coinviz import limits
from coinviz.errors import quoted, refusal
from coinviz.scenario.fields import Count, Section, as_list, counted, number, or_just_one

_CORNER = r"\$?([A-Z]{0,3})\$?([1-9]\d{0,8})?"
_RANGE = re.compile(rf"{_CORNER} *: *{_CORNER}")


@dataclass(frozen=True)
class CellRange:
    """Rows and columns count from 1, and both ends are included. None is an open end."""

    top: int | None = None
    bottom: int | None = None
    left: int | None = None
    right: int | None = None

    def __str__(self) -> str:
        return f"{_letters(self.left)}{self.top or ''}:{_letters(self.right)}{self.bottom or ''}"


def _letters(column: int | None) -> str:
    """A spreadsheet's name for a column: A for 1, AA for 27."""
    if not column:
        return ""
    before, last = divmod(column - 1, len(ascii_uppercase))
    return _letters(before) + ascii_uppercase[last]


def column_number(letters: str) -> int:
    if not letters:
        return 0
    last = ascii_uppercase.index(letters[-1]) + 1
    return column_number(letters[:-1]) * len(ascii_uppercase) + last


def _read_range(value: object) -> CellRange:
    match = _RANGE.fullmatch(str(value).strip().upper())
    if not match or not (match[1] or match[2]) or bool(match[1]) != bool(match[3]):
        remedy = 'Write "B3:K32" for a block of cells, or "3:32" for whole rows.'
        raise refusal(f"{quoted(value)} is not a range", remedy)
    top, bottom = (int(row) if row else None for row in (match[2], match[4]))
    left, right = (column_number(letters) or None for letters in (match[1], match[3]))
    for start, end in ((top, bottom), (left, right)):
        if start and end and start > end:
            raise refusal(f"{quoted(value)} runs backwards", "Give the top left corner first.")
    return CellRange(top, bottom, left, right)


def is_data_frame(value: object) -> bool:
    """Recognised by its methods, so that pandas need not be installed."""
    return hasattr(value, "columns") and hasattr(value, "reset_index")


def _lists_batches(value: object) -> bool:
    if not isinstance(value, list | tuple) or not value:
        return False
    return isinstance(value[0], Mapping | Totals)


def _read_cell(value: object) -> str:
    if not isinstance(value, str) and hasattr(value, "__len__"):
        raise refusal(f"{quoted(value)} is not a single value", "Give one word or number.")
    return str(value)


def _read_values(value: Any) -> Any:
    """Take a copy, so that the scenario does not change when the caller's array does."""
    if isinstance(value, str):
        return value
    if is_data_frame(value):
        return value.copy()
    if _lists_batches(value):
        return TypeAdapter(tuple[Totals, ...]).validate_python(value)
    if isinstance(value, set | frozenset | Mapping | bytes) or not hasattr(value, "__iter__"):
        raise refusal(f"{quoted(value)} is not a sequence of tosses", 'Give a list, or "HHTH".')
    if getattr(value, "ndim", 1) != 1:
        raise refusal("these tosses have more than one dimension", "Give one column.")
    values: Any = value if hasattr(value, "__len__") else tuple(value)
    if len(values) > limits.SINGLE_TOSSES:
        raise too_many_tosses()
    return values.copy() if hasattr(values, "dtype") else tuple(values)


def _read_columns(value: object) -> tuple[str, ...]:
    if not (names := tuple(map(_read_cell, as_list(value)))):
        raise refusal("no column is named", "Name one, or remove the key.")
    return names


def _read_count(value: object) -> tuple[str, ...] | Literal[False]:
    answer = str(value).casefold()
    if answer == "true":
        raise refusal("true does not say which column", "Name the column of counts.")
    return False if answer == "false" else _read_columns(value)


def _read_path(value: object) -> Path:
    if not isinstance(value, str | Path) or "\0" in str(value):
        raise refusal(f"{quoted(value)} is not a file name", "Give a path, as in tosses.csv.")
    return Path(value)


def too_many_tosses(*key: str) -> ValueError:
    return refusal(
        f"there are more tosses than the limit of {limits.SINGLE_TOSSES:,} one by one",
        "Give fewer, or give them as totals or batches.",
        *key,
    )


Cell = Annotated[str, PlainValidator(_read_cell, json_schema_input_type=str | float | bool)]
Cells = Annotated[tuple[Cell, ...], or_just_one(Cell)]
_Columns = Annotated[
    tuple[str, ...], PlainValidator(_read_columns, json_schema_input_type=Cell | list[Cell])
]
_CountColumns = Annotated[
    tuple[str, ...] | Literal[False],
    PlainValidator(_read_count, json_schema_input_type=Cell | list[Cell]),
]


def _two_of_three(counts: list[str], *key: str) -> None:
    if len(counts) < 2:
        raise refusal("these counts are incomplete", "Give two of heads, tails and tosses.", *key)


class Totals(Section):
    heads: Count | None = None
    """How many heads."""
    tails: Count | None = None
    """How many tails."""
    tosses: Count | None = None
    """How many tosses."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        _two_of_three(self.given("heads", "tails", "tosses"))
        return self


_Values = Annotated[
    Any, PlainValidator(_read_values, json_schema_input_type=str | list[Cell] | list[Totals])
]


class Batches(Section):
    heads: Cell | None = None
    """The column that counts heads."""
    tails: Cell | None = None
    """The column that counts tails."""
    tosses: Cell | None = None
    """The column that counts tosses."""
    size: Annotated[int, number(1, limits.TOTAL_TOSSES, whole_as=counted)] | None = None
    """How many tosses every batch has, in place of a column."""
    cumulative: bool | None = None
    """Whether the counts are running totals. It is asked for if they look so."""

    @property
    def columns(self) -> dict[str, str]:
        """The name of the column for each of heads, tails and tosses that has one."""
        return {count: getattr(self, count) for count in self.given("heads", "tails", "tosses")}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.size and self.tosses:
            raise refusal("size and tosses both say how many tosses", "Keep one of them.", "size")
        return self


class Data(Section):
    file: Annotated[Path, PlainValidator(_read_path, json_schema_input_type=str)] | None = None
    """A .csv, .tsv, .txt, .xlsx or .ods file, relative to the scenario."""
    values: _Values = None
    """Outcomes or batches written here, or a DataFrame, in place of a file."""
    sheet: Cell | None = None
    """The sheet of a workbook, by name or number."""
    range: Annotated[CellRange, PlainValidator(_read_range, json_schema_input_type=str)] | None = (
        None
    )
    """Read only these cells, such as B3:K32, or these rows, such as 3:32."""
    column: _Columns | None = None
    """The column of outcomes, by name or number. A list of them is read row by row."""
    batches: Batches | None = None
    """The columns of counts, when each row is a batch of tosses."""
    count: _CountColumns | None = None
    """The column that says how many times each row happened, or false if none does."""
    heads: Cells | None = None
    """The value, or values, that mean heads."""
    tails: Cells | None = None
    """The value, or values, that mean tails."""
    skip: Cells = ()
    """Values that are no toss, or names of rows to leave out."""
    where: dict[Cell, Cells] = {}  # noqa: RUF012 (pydantic copies defaults)
    """Keep only the rows in which these columns have these values."""
    hidden: bool | None = None
    """Whether a workbook's hidden rows are read. It is asked for if there are any."""

    @property
    def lists_batches(self) -> bool:
        """Whether `values` holds batches, not single outcomes."""
        return _lists_batches(self.values)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.given("file", "values")) != 1:
            raise refusal("the data need one source", "Give either file or values.")
        if self.values is not None:
            self._refuse_beside("values", *self._keys_that_values_lack())
        if self.batches:
            self._refuse_beside("batches", "column", "heads", "tails")
            if not self.lists_batches:
                _two_of_three(self.batches.given("heads", "tails", "tosses", "size"), "batches")
            elif self.batches.columns or self.batches.size:
                raise refusal("these batches have no columns", "Keep only cumulative.", "batches")
            if self.batches.cumulative:
                self._refuse_beside("running totals", "count")
        return self

    def _keys_that_values_lack(self) -> tuple[str, ...]:
        if is_data_frame(self.values):
            return ("sheet", "hidden")
        of_tables = ("sheet", "hidden", "range", "column", "count", "where")
        if self.lists_batches:
            return (*of_tables, "heads", "tails", "skip")
        return (*of_tables, "batches")

    def _refuse_beside(self, given: str, *others: str) -> None:
        for other in others:
            if getattr(self, other):
                raise refusal(f"{other} has no meaning beside {given}", "Remove it.", other)


def _read_data(value: Any) -> Data | tuple[Totals, ...]:
    if isinstance(value, Data):
        return value
    if isinstance(value, Mapping):
        if set(value) & set(Data.model_fields) - set(Totals.model_fields):
            return Data.model_validate(value)
        return (Totals.model_validate(value),)
    if _lists_batches(value):
        return TypeAdapter(tuple[Totals, ...]).validate_python(value)
    if isinstance(value, Path):
        return Data(file=value)
    return Data.model_construct(values=_read_values(value))


AnyData = Annotated[
    Data | tuple[Totals, ...],
    PlainValidator(
        _read_data, json_schema_input_type=Data | Totals | list[Totals] | str | int | list[Cell]
    ),
]
