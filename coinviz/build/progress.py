"""Watching a long piece of work go by."""

from collections.abc import Callable, Iterable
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
