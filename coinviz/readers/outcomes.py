"""From a column of outcomes to single tosses."""

from collections.abc import Iterable

from coinviz import limits
from coinviz.inference.tosses import Tosses
from coinviz.readers.column import Column, Complain, Mask, Reading
from coinviz.readers.spelling import MISSING, UnclearError, plain_set, sides
from coinviz.scenario.data import Data, too_many_tosses


def read_outcomes(
    column: Column, rows: Mask, data: Data, complain: Complain, context: Iterable[str] = ()
) -> Reading:
    heads, tails = plain_set(data.heads), plain_set(data.tails)
    skipped = rows & column.among(plain_set(data.skip))
    empty = rows & ~skipped & column.among(MISSING - heads - tails)
    tossed = rows & ~skipped & ~empty
    if tossed.sum() > limits.SINGLE_TOSSES:
        raise too_many_tosses()
    try:
        heads, _ = sides(column.found(tossed), heads, tails, [*context, *column.words])
    except UnclearError as unclear:
        row = int((tossed & column.among([unclear.word])).argmax())
        raise complain(row, unclear.problem.cause, unclear.problem.remedy) from None
    return Reading(Tosses.of(column.among(heads)[tossed]), int(empty.sum()), int(skipped.sum()))
