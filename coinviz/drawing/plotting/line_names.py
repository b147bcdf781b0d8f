"""The names of the true λ and the hypothesis, in the row over a plot.

Each stands over its own line and over no other. Where one row cannot do that in every frame,
each name has a row of its own, and its line is carried up to it like a flagpole.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Label, Mark, Pin, Span, Window, rule
from coinviz.drawing.plotting.landmarks import NAMED_WIDTH, RISE, Landmark, Landmarks
from coinviz.drawing.plotting.legend import ROW_PITCH, LegendKey, legend, width_of
from coinviz.drawing.plotting.plot import EDGE, Plot
from coinviz.drawing.theme import BODY, SMALL

_GAP, _UNDER_NAME = 22, 7
_OVERHANG = 14  # past the left of the plot, short of the y axis's numbers
_LEAST_OVER_OWN_LINE, _CLEAR_OF_OTHER_LINES = 4, 10


class _Row(NamedTuple):
    names: Span
    keys: Box
    size: float


class LineNames:
    """`keys` are for other marks, and go at one end of the row."""

    def __init__(
        self, look: Look, landmarks: Landmarks, keys: Sequence[LegendKey], plot: Plot
    ) -> None:
        self._look, self._lines, self._keys = look, landmarks.lines, keys
        windows = [plot.window(0)._replace(xs=span) for span in plot.x.range.spans()]
        fitting = (
            row
            for row in self._rows(plot)
            if all(self._centres(row, one) is not None for one in windows)
        )
        self._row = next(fitting, None)

    @property
    def rows(self) -> int:
        return 1 if self._row else max(1, len(self._named))

    def marks(self, plot: Plot, window: Window) -> Iterator[Mark]:
        if not self._row:
            yield from self._flags(plot, window)
            return
        yield from legend(self._look, self._keys, self._row.keys)
        for line, x in zip(self._named, self._centres(self._row, window) or (), strict=True):
            yield self._label(line, window, self._row.size)._replace(x=x, y=plot.top_baseline)

    @property
    def _named(self) -> list[Landmark]:
        return [line for line in self._lines if line.text]

    def _label(self, line: Landmark, window: Window, size: float) -> Label:
        text, ink = _text(line, window.xs), self._look.theme.ink(line.color)
        pin = Pin(line.value) if line.is_in(window.xs) else Pin(is_about_view=True)
        return Label(text, 0, 0, size, ink, "center", name=line.name, series=line.series, pin=pin)

    def _flags(self, plot: Plot, window: Window) -> Iterator[Mark]:
        """The names fly towards the roomier side, and the one furthest from it is the highest."""
        keys_left, keys_right, *_ = self._rows(plot)
        first = plot.window(0)
        fly_right = sum(first.x(line.value) - first.box.centre_x for line in self._named) <= 0
        row = keys_right if fly_right else keys_left
        yield from legend(self._look, self._keys, row.keys)
        labels, spans = [], []
        lines = self._named if fly_right else self._named[::-1]
        for level, line in enumerate(lines):
            left, right = row.names if level == 0 else (keys_right.names[0], keys_left.names[1])
            label = self._look.face.fitted(self._label(line, window, SMALL), right - left)
            half = self._look.face.width(label.text, label.size) / 2
            shift = half - _LEAST_OVER_OWN_LINE
            x = window.x(line.value) + (shift if fly_right else -shift)
            x = _clamped(x, (left + half, right - half))
            labels.append(label._replace(x=x, y=plot.top_baseline + level * ROW_PITCH))
            spans.append((x - half, x + half))
        for level, (line, label) in enumerate(zip(lines, labels, strict=True)):
            yield label
            crosses_a_name = any(
                left < window.x(line.value) < right for left, right in spans[level + 1 :]
            )
            if not crosses_a_name:
                top, bottom = (
                    (line.value, label.y + _UNDER_NAME),
                    (line.value, window.box.top - RISE),
                )
                yield rule(top, bottom, line.color, NAMED_WIDTH, line.dashes, window.x_only)

    def _rows(self, plot: Plot) -> Iterator[_Row]:
        """From the best down: larger text first, and the keys on the left first."""
        row = plot.slot.box._replace(left=plot.box.left - _OVERHANG).inset(right=EDGE)
        width = width_of(self._look, self._keys) if self._keys else 0
        taken = width + _GAP if self._keys else 0
        for size in (BODY, SMALL):
            yield _Row((row.left + taken, row.right), row, size)
            yield _Row((row.left, row.right - taken), row._replace(left=row.right - width), size)

    def _centres(self, row: _Row, window: Window) -> list[float] | None:
        """As near their lines as they can be without touching, or None if there is no such way."""
        widths = [self._look.face.width(_text(line, window.xs), row.size) for line in self._named]
        limits = [
            self._limits(*pair, row, window) for pair in zip(self._named, widths, strict=True)
        ]
        centres, edge = [], row.names[0]
        for line, width, (least, most) in zip(self._named, widths, limits, strict=True):
            centres.append(max(min(window.x(line.value), most), least, edge + width / 2))
            edge = centres[-1] + width / 2 + _GAP
        edge = row.names[1]
        for index in reversed(range(len(centres))):
            least, most = limits[index]
            centres[index] = min(centres[index], most, edge - widths[index] / 2)
            if centres[index] < least:
                return None
            edge = centres[index] - widths[index] / 2 - _GAP
        return centres

    def _limits(self, line: Landmark, width: float, row: _Row, window: Window) -> Span:
        """The least and the greatest x for the centre of one name."""
        index, (left, right) = self._lines.index(line), row.names
        for other in self._lines[:index]:
            if other.is_in(window.xs):
                left = max(left, window.x(other.value) + _CLEAR_OF_OTHER_LINES)
        for other in self._lines[index + 1 :]:
            if other.is_in(window.xs):
                right = min(right, window.x(other.value) - _CLEAR_OF_OTHER_LINES)
        least, most = left + width / 2, right - width / 2
        if line.is_in(window.xs):
            x, reach = window.x(line.value), width / 2 - _LEAST_OVER_OWN_LINE
            least, most = max(least, x - reach), min(most, x + reach)
        return least, most


def _text(line: Landmark, view: Span) -> str:
    """With an arrow if the line is out of view."""
    if line.value < view[0]:
        return f"← {line.text}"
    return f"{line.text} →" if line.value > view[1] else line.text


def _clamped(value: float, span: Span) -> float:
    return min(max(value, span[0]), span[1])
