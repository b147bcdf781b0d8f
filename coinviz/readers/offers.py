"""The lines that a refusal offers. Each has been tried, so it gives the counts beside it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from coinviz.readers.findings import Doubt, Reading, Way, counted
from coinviz.scenario.data import CellRange, Data, is_data_frame

_MOST_OFFERS = 10
_MOST_PER_WAY = 4
_MOST_VALUES_SHOWN = 400
_PLAIN_TEXT = re.compile(r"[^\W\d](?:[\w ./-]*\w)?|0|[1-9]\d{0,14}")
_YAML_WORDS = frozenset({"null", "true", "false", "yes", "no", "on", "off"})


class Search:
    """Follows the ways out of a doubt, and of the doubts that they lead to, to clean readings."""

    def __init__(self, data: Data, attempt: Callable[[Data], Reading], attempts: int) -> None:
        self._data, self._attempt, self._attempts_left = data, attempt, attempts
        self._tried: list[Way] = []

    def offers(self, doubt: Doubt) -> tuple[str, ...]:
        if not _can_be_shown(self._data.values):
            return ()
        found: dict[object, tuple[Way, Reading]] = {}
        own = _keys_of(self._data)
        self._tried = [own]
        for way in doubt.ways:
            for keys, reading in islice(self._readings(own, [way]), _MOST_PER_WAY):
                # Two ways to leave out the same rows are one reading.
                same = repr([keys.get(key) for key in ("sheet", "column", "count")])
                found.setdefault((same, reading.counts), (keys, reading))
            if len(found) >= 2 * _MOST_OFFERS:
                break
        # Where a column looks like a count, it most likely is one.
        likeliest = sorted(found.values(), key=lambda pair: pair[0].get("count") is False)
        return tuple(_line(*pair) for pair in likeliest[:_MOST_OFFERS])

    def _readings(self, base: Way, ways: Iterable[Way]) -> Iterator[tuple[Way, Reading]]:
        for way in ways:
            keys = {key: _simplest(v) for key, v in {**base, **way}.items() if v is not None}
            if self._attempts_left <= 0 or _has_been_tried(keys, self._tried):
                continue
            self._tried.append(keys)
            self._attempts_left -= 1
            try:
                reading = self._attempt(Data.model_validate(keys))
            except Doubt as doubt:
                yield from self._readings(keys, doubt.ways)
            except ValueError:
                continue  # the keys clash, or a limit is passed
            else:
                # A range that was added for one reason must not hide the doubts about other rows.
                for overruled in reading.overruled:
                    yield from self._readings(keys, overruled.ways)
                yield keys, reading


def _has_been_tried(keys: Way, tried: Iterable[Way]) -> bool:
    def settings(way: Way) -> Way:
        return {key: value for key, value in way.items() if key != "values"}

    return settings(keys) in map(settings, tried)


def _can_be_shown(values: Any) -> bool:
    if values is None or is_data_frame(values):
        return True
    return isinstance(values, str | tuple) and len(values) <= _MOST_VALUES_SHOWN


def _keys_of(data: Data) -> Way:
    """The keys as a user would write them."""
    given = {key: value for key, value in data if key in data.model_fields_set}
    return {key: _simplest(value) for key, value in given.items() if value is not None}


def _simplest(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_none=True)
    if isinstance(value, CellRange):
        return str(value)
    if isinstance(value, Path):
        return value.as_posix()
    if isinstance(value, Mapping):
        return {key: _simplest(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_simplest(item) for item in value]
    return value


def _line(keys: Way, reading: Reading) -> str:
    ordered = {key: keys[key] for key in Data.model_fields if key in keys}
    for key in ("column", "count", "heads", "tails"):
        if isinstance(ordered.get(key), list) and len(ordered[key]) == 1:
            ordered[key] = ordered[key][0]
    heads, tails = reading.counts
    comment = f"  # {counted(heads, 'head')}, {counted(tails, 'tail')}"
    if is_data_frame(keys.get("values")):
        rest = {key: value for key, value in ordered.items() if key != "values"}
        return f"data={{'values': frame, {repr(rest)[1:]}{comment}"
    return f"data: {_yaml(ordered)}{comment}"


def _yaml(value: Any) -> str:
    """YAML on one line. Text is quoted unless nothing could misread it."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_yaml(k)}: {_yaml(item)}" for k, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_yaml, value)) + "]"
    if isinstance(value, bool):
        return json.dumps(value)
    text = "" if value is None else str(value)
    if _PLAIN_TEXT.fullmatch(text) and text.casefold() not in _YAML_WORDS:
        return text
    return json.dumps(text, ensure_ascii=False)
