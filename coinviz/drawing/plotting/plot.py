"""The furniture that panels share: axes, ticks, titles, legends and curves."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from coinviz.drawing.marks import (
    Box,
    Dashes,
    Label,
    Mark,
    Shape,
    Span,
    Window,
    rectangle,
    rule,
    symbol,
    xy,
)
from coinviz.drawing.playback import Stage
from coinviz.drawing.theme import BODY, SMALL
from coinviz.inference.numerics import Floats

Ticks = list[tuple[float, str]]
_TOP_ROW, _TICK_ROW, _TITLE_ROW = 36, 30, 31
_LEGEND_PITCH = 25


class Key(NamedTuple):
    """A legend entry: a sample of line, or of fill if `width` is 0, and its name."""

    text: str
    color: str
    width: float = 3
    dashes: Dashes = ()
    series: int | None = None

    def sample(self, x: float, y: float) -> Shape:
        if self.width:
            return Shape(xy([x, x + 24], [y, y]), self.color, self.width, dashes=self.dashes)
        return rectangle(Box(x, y - 7, x + 24, y + 7), self.color)


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 … (or a tenth, and so on) that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(k * power for k in (1, 2, 5, 10) if k * power >= least * (1 - 1e-9))


def multiples(span: Span, step: float) -> list[float]:
    return [
        k * step
        for k in range(math.ceil(span[0] / step - 1e-6), math.floor(span[1] / step + 1e-6) + 1)
    ]


class Plot:
    """A panel's box, divided into a row on top, margins for the axes, and the plotting area."""

    def __init__(self, stage: Stage, box: Box, titled: bool = True, rug: float = 0) -> None:
        self._stage, self._outer, self._titled, self._rug = stage, box, titled, rug
        self.box = box.inset(0, _TOP_ROW, 22, _TICK_ROW + _TITLE_ROW * titled + rug)
        self.top_row = box.top + 21
        self._y_title, self._legend_rows = "", 1

    def make_room(self, labels: Iterable[str], title: str = "") -> None:
        """Fix the left margin once, for the widest tick label that any frame will have."""
        self._y_title = title if self._titled else ""
        widest = max((self._stage.face.width(label, SMALL) for label in labels), default=8)
        margin = widest + 12 + 28 * bool(self._y_title)
        self.box = self.box._replace(left=self._outer.left + margin)

    def make_room_for(self, spans: Iterable[Span], title: str = "") -> None:
        self.make_room((text for span in spans for _, text in self.y_ticks(span)), title)

    def number_ticks(self, span: Span, step: float) -> Ticks:
        say, decimals = self._stage.say, max(0, -math.floor(math.log10(step) + 1e-9))
        if step < 1e5:
            return [(value, say.fixed(value, decimals)) for value in multiples(span, step)]
        power = math.floor(math.log10(step) + 1e-9)
        return [
            (value, f"{value / 10**power:.0f}×{say.power_of_ten(power)}" if value else "0")
            for value in multiples(span, step)
        ]

    def y_ticks(self, span: Span) -> Ticks:
        return self.number_ticks(
            span, round_step((span[1] - span[0]) / min(7, max(4, self.box.height / 64)))
        )

    def x_ticks(self, span: Span, finest: float = 0) -> Ticks:
        size = span[1] - span[0]
        step = round_step(
            max(finest, size / max(2.0 if span == (0, 1) else 5.0, self.box.width / 72))
        )
        finer = ticks = self.number_ticks(span, step)
        while True:
            widest = max((self._stage.face.width(text, SMALL) for _, text in ticks), default=0)
            if step / size * self.box.width > widest + 20:
                # One tick alone would not give the scale.
                return ticks if len(ticks) > 1 or len(finer) < 2 else [finer[0], finer[-1]]
            step = round_step(1.5 * step)
            ticks = self.number_ticks(span, step)

    def axes(self, window: Window, xs: Ticks, ys: Ticks, title: str) -> Iterator[Mark]:
        theme, face, box = self._stage.theme, self._stage.face, self.box
        for value, text in ys:
            y = window.y(value)
            yield rule((box.left, y), (box.right, y), theme.grid)
            yield Label(text, box.left - 9, y + 6.5, SMALL, theme.muted, "right")
        yield rule((box.left, box.bottom), (box.right, box.bottom), theme.muted)
        base = box.bottom + self._rug
        for value, text in xs:
            x, half = window.x(value), face.width(text, SMALL) / 2
            yield rule((x, base), (x, base + 6), theme.muted)
            inside = min(max(x, self._outer.left + half), self._outer.right - half)
            if abs(inside - x) < 16:
                yield Label(text, inside, base + 26, SMALL, theme.muted, "center")
        if self._titled:
            label = Label(title, (box.left + box.right) / 2, base + 54, BODY, theme.muted, "center")
            if face.width(title, BODY) > box.width:
                label = label._replace(x=(self._outer.left + self._outer.right) / 2)
            yield face.fitted(label, self._outer.width - 4)
        if self._y_title:
            x, y = self._outer.left + 18, (box.top + box.bottom) / 2
            label = Label(self._y_title, x, y, SMALL, theme.muted, "center", turned=True)
            yield face.fitted(label, box.height)

    def lambda_axes(self, window: Window, ys: Ticks) -> Iterator[Mark]:
        say = self._stage.say
        title = say("axis") if window.xs == (0, 1) else f"{say('axis')} ({say('zoomed')})"
        return self.axes(window, self.x_ticks(window.xs), ys, title)

    def make_room_above(self, keys: Sequence[Key | str]) -> None:
        """Give a legend that is far too long for one row a second."""
        if sum(self._legend_widths(keys)) > 1.1 * self._outer.width:
            self._legend_rows, self.box = 2, self.box.inset(top=_LEGEND_PITCH)

    def legend(self, keys: Sequence[Key | str]) -> Iterator[Mark]:
        """Fill the top row with keys and plain text, as large as fits."""
        each = -(-len(keys) // self._legend_rows)
        rows = [keys[start : start + each] for start in range(0, len(keys), each)]
        widths, right = [self._legend_widths(row) for row in rows], self._outer.right - 2
        left = max(self._outer.left + 2, min(self.box.left, right - max(map(sum, widths))))
        size = SMALL * min(1, *((right - left - fixed) / max(text, 1) for fixed, text in widths))
        for number, row in enumerate(rows):
            x, y = left, self.top_row + number * _LEGEND_PITCH
            for key in row:
                if isinstance(key, Key):
                    yield key.sample(x, y - 6)
                    if key.series is not None:
                        yield symbol(key.series, x + 12, y - 6, key.color)
                    x += 31
                yield Label(_text_of(key), x, y, size, self._stage.theme.muted)
                x += self._stage.face.width(_text_of(key), size) + 18

    def _legend_widths(self, keys: Sequence[Key | str]) -> tuple[float, float]:
        """Of the samples and gaps, and of the text."""
        fixed = 31 * sum(isinstance(key, Key) for key in keys) + 18 * (len(keys) - 1)
        return fixed, sum(self._stage.face.width(_text_of(key), SMALL) for key in keys)


def _text_of(key: Key | str) -> str:
    return key if isinstance(key, str) else key.text


def cropped(x: Floats, y: Floats, span: Span, top: float) -> Floats:
    """A curve from one x to another, with infinity brought down to far above the top."""
    y = np.minimum(y, 20 * top)
    first, last = int(x.searchsorted(span[0], "right")), int(x.searchsorted(span[1], "left"))
    points = np.empty((max(0, last - first) + 2, 2))
    points[1:-1, 0], points[1:-1, 1] = x[first:last], y[first:last]
    points[[0, -1], 0], points[[0, -1], 1] = span, np.interp(span, x, y)
    return points


def curve(window: Window, x: Floats, y: Floats) -> Floats:
    return cropped(x, y, window.xs, window.ys[1])


def area(
    window: Window, x: Floats, y: Floats, span: Span, color: str, alpha: float
) -> Iterator[Shape]:
    low, high = max(span[0], window.xs[0]), min(span[1], window.xs[1])
    if low < high:
        points = np.concatenate([[[low, 0]], cropped(x, y, (low, high), window.ys[1]), [[high, 0]]])
        yield Shape(points, color, alpha=alpha, window=window)


def spread(
    centres: Sequence[float], widths: Sequence[float], bounds: Span, gap: float
) -> list[float]:
    """Move labels, given in ascending order, just enough to part them within the bounds."""
    placed, edge = [], bounds[0]
    for centre, width in zip(centres, widths, strict=True):
        placed.append(max(centre, edge + width / 2))
        edge = placed[-1] + width / 2 + gap
    edge = bounds[1]
    for index in reversed(range(len(placed))):
        placed[index] = min(placed[index], edge - widths[index] / 2)
        edge = placed[index] - widths[index] / 2 - gap
    return placed


def heights_up_to(tops: Floats) -> list[Span]:
    """A sample of the ranges through which an axis with these tops will pass."""
    return [(0, float(top)) for top in np.geomspace(tops.min(), tops.max(), 24)]
