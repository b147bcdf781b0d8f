"""The ways to give one's own tosses."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import PlainValidator, TypeAdapter, model_validator

from coinviz import limits
from coinviz.errors import quoted, refusal
from coinviz.scenario.fields import Count, Section, or_just_one


def _read_cell(value: object) -> str:
    if not isinstance(value, str) and hasattr(value, "__len__"):
        raise refusal(f"{quoted(value)} is not a single value", "Give one word or number.")
    return str(value)


def _read_values(value: Any) -> Any:
    """Take a copy, so that the scenario does not change when the caller's array does."""
    if isinstance(value, str):
        return value
    if isinstance(value, set | frozenset | Mapping | bytes) or not hasattr(value, "__iter__"):
        raise refusal(f"{quoted(value)} is not a sequence of tosses", 'Give a list, or "HHTH".')
    if getattr(value, "ndim", 1) != 1:
        raise refusal("these tosses have more than one dimension", "Give one column.")
    values: Any = value if hasattr(value, "__len__") else tuple(value)
    if len(values) > limits.SINGLE_TOSSES:
        raise too_many_tosses()
    return values.copy() if hasattr(values, "dtype") else tuple(values)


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
_Values = Annotated[Any, PlainValidator(_read_values, json_schema_input_type=str | list[Cell])]


def _two_of_three(section: Section) -> None:
    if len(section.given("heads", "tails", "tosses")) < 2:
        raise refusal("these counts are incomplete", "Give two of heads, tails and tosses.")


class Totals(Section):
    heads: Count | None = None
    """How many heads."""
    tails: Count | None = None
    """How many tails."""
    tosses: Count | None = None
    """How many tosses."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        _two_of_three(self)
        return self


class Batches(Section):
    heads: Cell | None = None
    """The column that counts heads."""
    tails: Cell | None = None
    """The column that counts tails."""
    tosses: Cell | None = None
    """The column that counts tosses."""
    cumulative: bool = False
    """The counts are running totals."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        _two_of_three(self)
        return self


class Data(Section):
    file: Annotated[Path, PlainValidator(_read_path, json_schema_input_type=str)] | None = None
    """A .csv, .tsv, .txt, .xlsx or .ods file, relative to the scenario."""
    values: _Values = None
    """Outcomes written here, in place of a file."""
    sheet: Cell | None = None
    """The sheet of a workbook, by name or number."""
    column: Cell | None = None
    """The column of outcomes, by name or number."""
    heads: Cells | None = None
    """The value, or values, that mean heads."""
    tails: Cells | None = None
    """The value, or values, that mean tails."""
    skip: Cells = ()
    """Values that are no toss."""
    where: dict[Cell, Cells] = {}  # noqa: RUF012 (pydantic copies defaults)
    """Keep only the rows in which these columns have these values."""
    batches: Batches | None = None
    """The columns of counts, when each row is a batch of tosses."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.given("file", "values")) != 1:
            raise refusal("the data need one source", "Give either file or values.")
        clashes = {
            "values": ("sheet", "column", "where", "batches"),
            "batches": ("column", "heads", "tails"),
        }
        for key in self.given(*clashes):
            for other in clashes[key]:
                if getattr(self, other):
                    raise refusal(f"{other} has no meaning beside {key}", "Remove it.", other)
        return self


def _read_data(value: Any) -> Data | tuple[Totals, ...]:
    if isinstance(value, Data):
        return value
    if isinstance(value, Mapping):
        if set(value) & set(Data.model_fields) - set(Totals.model_fields):
            return Data.model_validate(value)
        return (Totals.model_validate(value),)
    if isinstance(value, list | tuple) and value and isinstance(value[0], Mapping | Totals):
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
