"""Legends: a few rows of keys and plain text."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from coinviz.drawing.look import PRIOR_DASHES, REGION_ALPHA, SHADE_ALPHA, Look, SeriesStyle
from coinviz.drawing.marks import Box, Dashes, Label, Mark, Shape, rectangle, xy
from coinviz.drawing.theme import SMALL

ROW_PITCH, BASELINE = 25, 21
SAMPLE_RISE = 6  # from the baseline to the middle of a sample
_SAMPLE_LENGTH, _SAMPLE_ROOM, _SWATCH_HEIGHT, _GAP = 24, 31, 14, 18
_PRIOR_WIDTH = 1.8
_CROWDED, _MOST_ROWS = 1.1, 3  # text may shrink by about this much before it gets another row
# A small patch of a pale colour needs to be stronger to look the same.
_SMALL_SHADE, _SMALL_REGION = 1.3 * SHADE_ALPHA, 1.5 * REGION_ALPHA


class LegendKey(NamedTuple):
    """A sample of the marks with this name, and what they are called."""

    name: str
    text: str
    color: str
    width: float = 3
    dashes: Dashes = ()
    form: Literal["line", "fill", "symbol"] = "line"
    style: SeriesStyle | None = None
    """The series whose symbol the sample has, on its line or alone."""

    @property
    def series(self) -> str:
        return self.style.name if self.style else ""

    def sample(self, x: float, baseline: float) -> Iterator[Shape]:
        y, name = baseline - SAMPLE_RISE, f"key to {self.name}"
        box = Box(x, y - _SWATCH_HEIGHT / 2, x + _SAMPLE_LENGTH, y + _SWATCH_HEIGHT / 2)
        if self.form == "fill":
            yield rectangle(box, self.color, name=name)
        elif self.form == "line":
            points = xy([box.left, box.right], [y, y])
            yield Shape(
                points, self.color, self.width, dashes=self.dashes, name=name, series=self.series
            )
        if self.style:
            yield replace(self.style.symbol(box.centre_x, y), color=self.color)


Entry = LegendKey | str


def interval_key(look: Look, text: str = "") -> LegendKey:
    return LegendKey("shade", text, look.theme.faded(look.shared_color, _SMALL_SHADE), form="fill")


def region_key(look: Look, text: str = "") -> LegendKey:
    return LegendKey(
        "region", text, look.theme.faded(look.theme.hypothesis, _SMALL_REGION), form="fill"
    )


def prior_key(look: Look) -> LegendKey:
    text = look.say("priors" if look.compares else "prior")
    return LegendKey("prior", text, look.theme.prior, _PRIOR_WIDTH, PRIOR_DASHES)


def width_of(look: Look, entries: Sequence[Entry]) -> float:
    return sum(_widths(look, entries))


def rows_for(look: Look, entries: Sequence[Entry], width: float) -> int:
    return min(_MOST_ROWS, math.ceil(width_of(look, entries) / (_CROWDED * width)))


def legend(
    look: Look, entries: Sequence[Entry], room: Box, indent: float = 0, rows: int = 1
) -> Iterator[Mark]:
    """Fill the top of `room`, starting `indent` from its left if that fits, as large as fits."""
    if not entries:
        return
    each = -(-len(entries) // rows)
    lines = [entries[start : start + each] for start in range(0, len(entries), each)]
    widths = [_widths(look, line) for line in lines]
    left = max(room.left, min(room.left + indent, room.right - max(map(sum, widths))))
    shrink = min((room.right - left - fixed) / max(text, 1) for fixed, text in widths)
    size = SMALL * min(1, shrink)
    for number, line in enumerate(lines):
        x, y = left, room.top + BASELINE + number * ROW_PITCH
        for entry in line:
            label = Label(_text_of(entry), x, y, size, look.theme.muted, name="legend")
            if isinstance(entry, LegendKey):
                yield from entry.sample(x, y)
                label = label._replace(
                    x=x + _SAMPLE_ROOM, name=f"key to {entry.name}", series=entry.series
                )
            yield label
            x = label.x + look.face.width(label.text, size) + _GAP


def _widths(look: Look, entries: Sequence[Entry]) -> tuple[float, float]:
    """Of the samples and gaps, and of the text."""
    keys = [entry for entry in entries if isinstance(entry, LegendKey)]
    fixed = _SAMPLE_ROOM * len(keys) + _GAP * (len(entries) - 1)
    return fixed, sum(look.face.width(_text_of(entry), SMALL) for entry in entries)


def _text_of(entry: Entry) -> str:
    return entry if isinstance(entry, str) else entry.text
