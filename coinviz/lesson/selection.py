"""From the toss numbers that a user names to the steps of a run."""

from collections.abc import Iterable, Sequence

from coinviz.errors import InputError, refusal
from coinviz.inference.run import Run
from coinviz.inference.tosses import Tosses
from coinviz.scenario.fields import Span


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


def steps_of(tosses: Tosses, spans: Iterable[Span]) -> list[range]:
    """The steps asked for, as ascending ranges that do not overlap."""
    return _merged(_ends(tosses, span) for span in spans)


def steps_by_series(run: Run, spans: Sequence[Span]) -> list[list[range]]:
    """Each series is asked by its own toss numbers, which differ when coins come in batches."""
    for span in spans:
        _check_known(run, span)
    return [_merged(_own_ends(run, series.tosses, span) for span in spans) for series in run.series]


def _check_known(run: Run, span: Span) -> None:
    errors = []
    for coin in sorted(run.coins, key=lambda coin: -coin.tosses.total):
        try:
            _ends(coin.tosses, span)
        except InputError as error:
            errors.append(error)
    if len(errors) == len(run.coins):
        raise errors[0]


def _ends(tosses: Tosses, span: Span) -> tuple[int, int]:
    first, last = step_of(tosses, span.first), step_of(tosses, span.last)
    if last < first:
        raise refusal("a range of tosses runs backwards", "Give the earlier toss first.")
    return first, last


def _own_ends(run: Run, tosses: Tosses, span: Span) -> tuple[int, int]:
    """A toss inside one of this coin's batches gives no step, and one past its end the run's."""

    def beyond(toss: int) -> int:
        return run.steps if tosses.in_batches or run.clock.in_batches else min(toss, run.steps)

    first, last = (tosses.total + run.steps + 1 if toss is None else toss for toss in span)
    return (
        beyond(first) if first > tosses.total else tosses.step_before(first - 1) + 1,
        beyond(last) if last > tosses.total else tosses.step_before(last),
    )


def _merged(pairs: Iterable[tuple[int, int]]) -> list[range]:
    ranges: list[range] = []
    for first, last in sorted(pairs):
        if fresh := range(max(first, ranges[-1].stop if ranges else 0), last + 1):
            ranges.append(fresh)
    return ranges
