"""Tosses given in the scenario itself, or from Python: outcomes, totals or batches."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from coinviz.errors import quoted, refusal
from coinviz.readers.column import Column
from coinviz.readers.findings import Doubt, Reading
from coinviz.readers.layouts import batches, counts, running, sequence
from coinviz.readers.layouts.outcomes import outcomes_of, stranger_doubt
from coinviz.readers.notation import Notation
from coinviz.readers.vocabulary import Vocabulary
from coinviz.scenario.data import Data, Totals


def read_totals(listed: Sequence[Totals], cumulative: bool | None) -> Reading:
    pairs = []
    for index, totals in enumerate(listed):
        given = {key: np.array([count]) for key, count in totals if count is not None}
        heads, tosses, wrong = batches.heads_and_tosses(given)
        if wrong.any():
            doubt = batches.contradiction(given, 0)
            raise refusal(doubt.cause, doubt.remedy, *([index] if len(listed) > 1 else []))
        pairs.append((heads, tosses))
    heads, tosses = np.concatenate(pairs, axis=1)
    if cumulative:
        order = running.order_of(tosses)
        heads, tosses = heads[order], tosses[order]
        if (wrong := running.impossible_steps(heads, tosses)).any():
            raise running.contradiction(heads, tosses, int(wrong.argmax()))
        return running.increments(heads, tosses)
    if cumulative is None and running.look_running(heads, tosses):
        remedy = (
            "Say whether they are: data: {values: [...], batches: {cumulative: true}}, or false."
        )
        raise Doubt(running.CAUSE, remedy, [{"batches": {"cumulative": c}} for c in (True, False)])
    warnings = running.warnings(heads, tosses) if cumulative is None else ()
    return Reading(counts.batched(heads, tosses), warnings=warnings)


def read_values(data: Data, vocabulary: Vocabulary) -> Reading:
    values = data.values
    if isinstance(values, str) and re.search(r"(?i)\.(csv|tsv|txt|xlsx|ods)\s*$", values[-20:]):
        remedy = f"Write data: {{file: {quoted(values)}}}."
        raise refusal(f"{quoted(values)} is a file name, not tosses", remedy)
    try:
        # Someone who types only T means tails.
        outcomes = outcomes_of(_column_of(values, vocabulary), vocabulary, context=["h"])
        if outcomes.strangers:
            doubt = stranger_doubt(outcomes, vocabulary, data.skip)
            raise Doubt(
                f"item {outcomes.first_stranger + 1:,}: {doubt.cause}", doubt.remedy, doubt.ways
            )
    except Doubt as doubt:
        doubt.remedy += " Keys go beside the tosses: data: {values: ..., key: ...}."
        if isinstance(values, str) and not vocabulary.named.both:
            doubt.ways = sequence.guesses_in_other_words(values, "", vocabulary) or doubt.ways
        raise
    return outcomes.reading()


def _column_of(values: Any, vocabulary: Vocabulary) -> Column:
    if isinstance(values, str):
        return Notation(vocabulary, values).column()
    if isinstance(getattr(values, "dtype", None), np.dtype) and values.dtype.kind in "biuf":
        array = np.asarray(values)
        if np.ma.is_masked(values):
            array = np.where(values.mask, np.nan, array)
        distinct = np.unique(array)
        return Column.coded(np.searchsorted(distinct, array), distinct.tolist())
    try:
        return Column.of(values)
    except TypeError:
        raise refusal(
            "the list has lists or mappings in it", "Give one outcome per item."
        ) from None
