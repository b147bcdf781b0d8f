"""From the toss numbers that a user names to the steps of a run."""

from collections.abc import Iterable, Sequence

from coinviz.errors import InputError, refusal
from coinviz.inference.run import Run
from coinviz.inference.tosses import Tosses
from coinviz.scenario.fields import TossRange


def step_of(tosses: Tosses, toss: int | None) -> int:
    """The step that ends on this toss; None is the last."""
    if toss is None:
        return tosses.steps
    if toss > tosses.total:
        cause = f"there is no toss {toss:,}: the last is {tosses.total:,}"
        raise refusal(cause, "Name an earlier toss, or last.")
    step = tosses.step_before(toss)
    if tosses.toss_at(step) != toss:
        raise refusal(
            f"toss {toss:,} is inside a batch, where the order of tosses is unknown",
            f"The nearest batch ends are {tosses.toss_at(step)} and {tosses.toss_at(step + 1)}.",
        )
    return step


def steps_of(tosses: Tosses, wanted: Iterable[TossRange]) -> list[range]:
    """The steps asked for, as ascending ranges that do not overlap."""
    return _merged(_first_and_last_step(tosses, one) for one in wanted)


def steps_by_series(run: Run, wanted: Sequence[TossRange]) -> list[list[range]]:
    """Each series is asked by its own toss numbers, which differ when coins come in batches."""
    for one in wanted:
        _check_some_coin_has(run, one)
    return [
        _merged(_steps_within(run, series.tosses, one) for one in wanted) for series in run.series
    ]


def _check_some_coin_has(run: Run, wanted: TossRange) -> None:
    """If none has, the error is that of the coin with the most tosses."""
    errors = []
    for coin in sorted(run.coins, key=lambda coin: -coin.tosses.total):
        try:
            _first_and_last_step(coin.tosses, wanted)
        except InputError as error:
            errors.append(error)
    if len(errors) == len(run.coins):
        raise errors[0]


def _first_and_last_step(tosses: Tosses, wanted: TossRange) -> tuple[int, int]:
    first, last = step_of(tosses, wanted.first), step_of(tosses, wanted.last)
    if last < first:
        raise refusal("a range of tosses runs backwards", "Give the earlier toss first.")
    return first, last


def _steps_within(run: Run, tosses: Tosses, wanted: TossRange) -> tuple[int, int]:
    """The first and last of one coin's steps that end within a range of tosses.

    If the range is inside one of the coin's batches, there are none, and the first is the greater.
    """
    first, last = wanted
    if first is not None and first <= tosses.total:
        start = tosses.step_before(first - 1) + 1
    else:
        start = _step_after_its_end(run, tosses, first)
    if last is not None and last <= tosses.total:
        return start, tosses.step_before(last)
    return start, _step_after_its_end(run, tosses, last)


def _step_after_its_end(run: Run, tosses: Tosses, toss: int | None) -> int:
    """A coin that has ended waits, and is compared with the others as they are at this toss.

    With batches, toss numbers do not say where the others are, so they are taken at their end.
    """
    if toss is None or tosses.in_batches or run.clock.in_batches:
        return run.steps
    return min(toss, run.steps)


def _merged(firsts_and_lasts: Iterable[tuple[int, int]]) -> list[range]:
    ranges: list[range] = []
    covered = 0
    for first, last in sorted(firsts_and_lasts):
        if fresh := range(max(first, covered), last + 1):
            ranges.append(fresh)
            covered = fresh.stop
    return ranges
