"""The two ends of an attempt to read: the tosses with an account of them, or a doubt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from coinviz.inference.tosses import Tosses

# Keys to put under `data`, as a user would write them. A key whose value is None is removed.
Way = Mapping[str, Any]


class Doubt(Exception):
    """Why the data cannot be read as asked, and the ways to settle it, likeliest first."""

    def __init__(self, cause: str, remedy: str, ways: Iterable[Way] = (), line: int = 0) -> None:
        super().__init__(cause)
        self.cause, self.remedy, self.ways, self.line = cause, remedy, list(ways), line


@dataclass(frozen=True)
class Reading:
    """The tosses, and an account of all that was not a toss."""

    tosses: Tosses
    empty: int = 0
    skipped: int = 0
    remarks: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    overruled: tuple[Doubt, ...] = ()
    """Doubts about rows that were read all the same, since `range` includes them."""

    def remarking(self, *remarks: str) -> Self:
        return replace(self, remarks=(*self.remarks, *remarks))

    @property
    def counts(self) -> tuple[int, int]:
        heads, tails = self.tosses.counts(self.tosses.steps)
        return int(heads), int(tails)

    @property
    def needs_attention(self) -> bool:
        return bool(self.empty or self.warnings or self.overruled)

    @property
    def report(self) -> str:
        heads, tails = self.counts
        sides = f"{counted(heads, 'head')}, {counted(tails, 'tail')}"
        parts = [f"read {sides} and {counted(self.empty, 'empty cell')}"]
        if self.tosses.in_batches and self.tosses.steps > 1:
            parts.append(f"{self.tosses.steps:,} batches")
        if self.skipped:
            parts.append(f"{self.skipped:,} skipped")
        doubted = (f"line {d.line} is in the range, though {d.cause}" for d in self.overruled)
        return "; ".join([*parts, *self.remarks, *self.warnings, *doubted])


def as_batches(batches: Way) -> Way:
    """The key `batches`, in place of the keys that it clashes with."""
    return {"batches": batches, "column": None, "heads": None, "tails": None}


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
