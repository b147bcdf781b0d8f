"""A column for heads and one for tails, with a mark in one of them for each toss."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from coinviz.errors import quoted
from coinviz.inference.tosses import Tosses
from coinviz.readers import hints, summaries
from coinviz.readers.column import Mask
from coinviz.readers.findings import Reading, Way, as_batches
from coinviz.readers.layouts.outcomes import Outcomes
from coinviz.readers.spelling import MISSING
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import COIN, USUAL_WORDS
from coinviz.readers.ways import FOOTER_ROWS, ways_past

_MOST_COLUMNS_PAIRED = 12
_LONGEST_MARK = len("true")
_MOST_SUMS = 2  # other values under a column of marks
_DENIALS = frozenset({"0", "no", "n", "false", "-", "–", "?"})


def _mark(table: Table, position: int) -> str | None:
    """The one mark that a column has: "" if it is empty, and None if it holds no marks."""
    marks = Counter(word for word in table.sampled(position) if word not in MISSING)
    if not marks:
        return ""
    ((mark, uses),) = marks.most_common(1)
    is_count = mark.isdecimal() and mark != "1"
    if is_count or mark in _DENIALS or len(mark) > _LONGEST_MARK:
        return None
    return mark if marks.total() - uses <= min(_MOST_SUMS, uses) else None


def fits(table: Table, first: int, second: int) -> bool:
    """Whether both columns hold marks, and hardly any row has both."""
    marks = _mark(table, first), _mark(table, second)
    if None in marks or not any(marks):
        return False
    rows = [
        (words[first] not in MISSING, words[second] not in MISSING)
        for words in table.sample.values()
    ]
    return rows.count((True, True)) <= min(FOOTER_ROWS, len(rows) / 3)


def read(table: Table, positions: Mapping[str, int]) -> Reading:
    marked = {}
    for side, position in positions.items():
        column = table.values(position)
        marked[side] = ~column.among(MISSING)
        odd = marked[side] & ~column.among([_mark(table, position) or ""])
        _refuse(table, odd, f"this is not the usual mark in {table.called([position])}")
    _refuse(table, marked["heads"] & marked["tails"], "both heads and tails are marked")
    summaries.question_shapes(table, [*positions.values()])
    tossed = marked["heads"] | marked["tails"]
    remark = " and ".join(
        f"a mark in {table.called([p])} as {side}" for side, p in positions.items()
    )
    return Reading(Tosses.of(marked["heads"][tossed]), int((~tossed).sum()), remarks=(remark,))


def _refuse(table: Table, bad: Mask, cause: str) -> None:
    if bad.any():
        rows = table.rows[bad]
        raise table.doubt(int(rows[0]), cause, "Correct it, or clear it.", ways_past(table, rows))


def guesses(table: Table) -> list[Way]:
    ways: list[Way] = []
    named = [p for p, name in enumerate(table.names) if name or table.heading is None]
    for pair in combinations(named[:_MOST_COLUMNS_PAIRED], 2):
        if _is_partner(table, *pair):
            ways += _ways(table, *pair)
    return ways


def _is_partner(table: Table, first: int, second: int) -> bool:
    """Whether two columns of marks fill each other's gaps."""
    if not (fits(table, first, second) and _mark(table, first) and _mark(table, second)):
        return False
    gaps = sum({words[first], words[second]} <= MISSING for words in table.sample.values())
    return gaps <= len(table.sample) / 2 or bool(hints.HEADS.search(table.names[first]))


def _ways(table: Table, first: int, second: int) -> list[Way]:
    clues = [[table.clues[p], _mark(table, p) or ""] for p in (first, second)]
    is_backwards = hints.suggest(hints.FAILURES, clues[0]) or hints.suggest(
        hints.SUCCESSES, clues[1]
    )
    pairs = [(first, second), (second, first)]
    return [
        as_batches({"heads": table.reference(heads), "tails": table.reference(tails)})
        for heads, tails in (reversed(pairs) if is_backwards else pairs)
    ]


def check_gaps_are_no_tosses(table: Table, positions: Sequence[int], outcomes: Outcomes) -> None:
    """A column with one value and gaps may be marks, whose gaps are the other side."""
    named = table.vocabulary.named
    if len(outcomes.found) != 1 or "" in named.both or not outcomes.column.among([""]).any():
        return
    ((word, spelling),) = outcomes.found.items()
    partners = [
        p for p in table.filled if p not in positions and _is_partner(table, positions[0], p)
    ]
    is_outcome = word in COIN.both or (word in USUAL_WORDS and len(table.columns) == 1)
    if not partners and (is_outcome or (named.heads and named.tails)):
        return
    own, other = ("heads", "tails") if word in outcomes.sides.heads else ("tails", "heads")
    pairs = ({own: table.reference(positions[0]), other: table.reference(p)} for p in partners)
    ways = [*(as_batches(pair) for pair in pairs), {own: spelling, other: ""}]
    cause = f"{table.called(positions)} has only {quoted(spelling)} and empty cells"
    remedy = f'If an empty cell is {other}, add {other}: "". If not, name both heads and tails.'
    raise table.doubt(table.top, cause, remedy, ways)
