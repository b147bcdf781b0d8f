"""The two ways a run fails: the request is at fault, or a file could not be written."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    """One mistake in the input. `key` is the scenario key, from which the line is found."""

    cause: str
    remedy: str
    key: KeyPath = ()
    file: str = ""
    line: int = 0
    column: int = 0
    source: str = ""
    offers: tuple[str, ...] = ()
    """Lines to paste into the scenario, one for each way out."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        name = ".".join(str(part + 1 if isinstance(part, int) else part) for part in self.key)
        lines = [": ".join(part for part in (place, name, self.cause) if part)]
        if self.source:
            start = max(0, self.column - 60)
            excerpt = self.source[start : start + 100].replace("\t", " ")
            lines += [f"    {excerpt}", "    " + " " * (self.column - start) + "^"]
        lines += [f"  {advice}" for advice in (self.remedy, *self.offers) if advice]
        return "\n".join(map(printable, lines))


class InputError(ValueError):
    """The scenario, its data or the arguments are at fault."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class OutputError(RuntimeError):
    """A file could not be written. Any earlier file of that name is untouched."""


def refusal(cause: str, remedy: str, *key: str | int, line: int = 0) -> InputError:
    return InputError(Problem(cause, remedy, key, line=line))


@contextmanager
def under(*key: str | int) -> Iterator[None]:
    """Place the problems raised inside beneath a scenario key."""
    try:
        yield
    except InputError as error:
        placed = (p if p.file else replace(p, key=(*key, *p.key)) for p in error.problems)
        raise InputError(*placed) from None


def printable(text: str) -> str:
    """Keep users' text from steering the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    text = str(value)
    return f"'{text if len(text) <= 40 else text[:39] + '…'}'"


def listed(values: Iterable[object], most: int = 12) -> str:
    shown = [quoted(value) for value in islice(values, most + 1)]
    if len(shown) > most:
        shown[most] = "…"
    return ", ".join(shown)


def suggestion(word: str, choices: Iterable[str]) -> str:
    by_spelling = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(word.casefold()[:100], by_spelling, n=1, cutoff=0.7):
        return f"Did you mean '{by_spelling[close[0]]}'?"
    return f"Use one of {listed(by_spelling.values(), most=24)}."
