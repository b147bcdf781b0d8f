"""Watching a long piece of work go by."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(
        self, items: Iterable[T], name: str, total: int, weight: Callable[[T], int]
    ) -> Iterable[T]:
        """Pass the items through. Their weights add up to `total`."""
        ...


def unseen(items: Iterable[T], name: str, total: int, weight: Callable[[T], int]) -> Iterable[T]:
    return items


def on_terminal() -> Progress:
    return _bar if sys.stderr.isatty() else unseen


def _bar(items: Iterable[T], name: str, total: int, weight: Callable[[T], int]) -> Iterator[T]:
    from tqdm import tqdm

    with tqdm(desc=name, total=total, leave=False) as bar:
        for item in items:
            yield item
            bar.update(weight(item))
