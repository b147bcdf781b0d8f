"""Which layout a table has when the keys do not say: the one that is plausible, or a doubt."""

import re
from itertools import pairwise

from coinviz.errors import listed
from coinviz.readers import hints
from coinviz.readers.findings import Doubt, Way
from coinviz.readers.heading import Content
from coinviz.readers.layouts import batches, counts, histogram, outcomes, several, ticks
from coinviz.readers.spelling import MISSING, count_in, stem
from coinviz.readers.table import Table
from coinviz.readers.vocabulary import BITS, GENERIC_WORDS

_REMEDY = "Name the outcomes with the key column, or the columns of counts with batches."
_USUAL_GROUPS = ({"a", "b"}, {"m", "f"}, {"male", "female"})
_SHORTEST_DESIGN = 10
_LARGEST_USUAL_BATCH = 20


def outcome_columns(table: Table) -> list[int]:
    """The column, or the block of columns, that is clearly the tosses."""
    candidates = outcomes.candidates(table)
    filled = [p for p, content in enumerate(table.contents) if content is not Content.NOTHING]
    if len(candidates) > 1 and several.is_block(table, candidates):
        return candidates
    if len(candidates) > 1:
        cause = f"several columns could be the tosses: {table.called(candidates)}"
        raise table.doubt(table.top, cause, _REMEDY, guesses(table))
    if candidates:
        _check_no_rival(table, candidates[0])
        return candidates
    if len(filled) <= 1:
        return filled or [0]
    names = listed(filter(None, table.spelled_names))
    cause = f"no column {f'of {names} ' if names else ''}is clearly the tosses"
    raise table.doubt(table.top, cause, _REMEDY, guesses(table))


def guesses(table: Table) -> list[Way]:
    """Every layout that the table may have, likeliest first."""
    wide, single = several.guesses(table), outcomes.guesses(table)
    is_wide = any(several.is_series(table, group) for group in several.groups(table))
    known = [*wide, *single] if is_wide else [*single, *wide]
    unknown = [*several.guesses_in_other_words(table), *outcomes.guesses_in_other_words(table)]
    counted = guesses_with_counts(table)
    if any(not _is_generic(table, position) for position in outcomes.candidates(table)):
        return [*ticks.guesses(table), *known]
    if hints.suggest(hints.HEADS, table.names) and counted:
        return [*counted, *known, *unknown]
    return [*ticks.guesses(table), *(wide if is_wide else ()), *unknown, *counted, *known]


def guesses_with_counts(table: Table) -> list[Way]:
    ways = [*ticks.guesses(table), *histogram.guesses(table), *batches.guesses(table)]
    return [{**dict.fromkeys(("column", "heads", "tails")), **way} for way in ways]


def check_holds_outcomes(table: Table, position: int) -> None:
    """A column of many different numbers is counts, not outcomes."""
    values = set(table.sampled(position)) - MISSING - table.vocabulary.skipped
    is_counts = table.contents[position] is Content.NUMBERS and len(values) > 2
    if is_counts and not table.vocabulary.named.both and len(values - BITS.both) > 1:
        raise _counts_doubt(table, position)


def _counts_doubt(table: Table, position: int) -> Doubt:
    remedy = (
        "If they count heads, use the key batches, as in batches: {heads: COLUMN, size: 10}. "
        "If they are outcomes, list them under heads and tails."
    )
    cause = f"{table.called([position])} holds other numbers than 0 and 1"
    return table.doubt(table.top, cause, remedy, guesses_with_counts(table))


def _is_generic(table: Table, position: int) -> bool:
    words = set(table.sampled(position)) & table.vocabulary.words
    return bool(words - {"t"}) and words <= GENERIC_WORDS


def _check_no_rival(table: Table, position: int) -> None:
    """Yes and no, or 1 and 0, may answer some other question than how the coin fell."""
    if table.vocabulary.named.both or not _is_generic(table, position):
        return
    data, name = table.data, table.names[position]
    used = [table.positions([key])[0] for key in (*data.where, *(data.count or ()))]
    others = [p for p in range(len(table.columns)) if p != position and p not in used]
    numbers = [p for p in counts.count_columns(table) if p in others]
    rivals = [p for p in numbers if _may_be_sizes(table, p)]
    if not hints.OUTCOMES.fullmatch(name.removeprefix("is_").strip("?")):
        rivals += [p for p in others if _may_be_outcomes(table, p)]
        rivals += [p for p in numbers if _may_count_heads(table, p, position)]
    if rivals:
        cause = f"the tosses could be in {table.called(rivals[:1])} as well as {table.called([position])}"
        raise table.doubt(table.top, cause, _REMEDY, guesses(table))


def _may_be_outcomes(table: Table, position: int) -> bool:
    """Whether a column has two unknown words, which do not seem to name groups."""
    if table.contents[position] is not Content.TEXT:
        return False
    pair = outcomes.two_words(table, position)
    if hints.suggest(hints.HEADS, pair) or hints.suggest(hints.TAILS, pair):
        return True
    words = [word for word in table.sampled(position) if word in pair]
    is_full = len(words) >= max(3, len(table.sample) * 3 / 4)
    if len(pair) < 2 or not is_full or any(map(stem, pair)) or set(pair) in _USUAL_GROUPS:
        return False
    # Groups that take turns, or follow each other, were not left to chance.
    changes = sum(earlier != later for earlier, later in pairwise(words))
    is_designed = len(words) >= _SHORTEST_DESIGN and not 1 < changes < len(words) - 2
    return not is_designed and not hints.GROUPS.fullmatch(table.names[position])


def _may_be_sizes(table: Table, position: int) -> bool:
    """Beside a column of tosses, 0 and 1 are small counts."""
    is_named = hints.TOSSES.search(table.names[position])
    return bool(is_named) and not counts.numbers_rows(table, position)


def _may_count_heads(table: Table, position: int, answers: int) -> bool:
    if counts.numbers_rows(table, position) and (position < answers or len(table.sample) > 4):
        return False
    name, most = table.names[position], max(map(count_in, table.sampled(position)))
    if hints.HEADS.search(name) or hints.TAILS.search(name):
        return True
    if re.search(r"\D \d", name) and hints.size_in(name, most):
        return True
    # A form asks its questions in words, and a class's counts are small.
    is_question = "?" in table.names[answers] or "？" in table.names[answers]
    is_worded = BITS.both.isdisjoint(table.sampled(answers))
    is_small = most <= _LARGEST_USUAL_BATCH and not hints.GROUPS.fullmatch(name)
    return (is_question and most <= 100) or (is_worded and is_small)
