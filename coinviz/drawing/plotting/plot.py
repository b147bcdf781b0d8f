"""A plot: a row on top for names or a legend, margins for the axes, and a box for the data."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coinviz.drawing.camera import WHOLE_AXIS, AxisRange
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Label, Mark, PlotAxes, Scale, Shape, Span, Window, rule
from coinviz.drawing.plotting import legend
from coinviz.drawing.plotting.legend import Entry
from coinviz.drawing.plotting.scales import AcrossScale, UpwardScale
from coinviz.drawing.theme import BODY, MID_HEIGHT, SMALL

EDGE = 2  # text keeps this far inside its part
_TOP_ROW, _TICK_ROW, _X_TITLE_ROW, _Y_TITLE_COLUMN, _RIGHT_MARGIN = 36, 30, 31, 28, 22
_TICK_LENGTH, _Y_TICK_GAP, _Y_TICK_ROOM = 6, 9, 12
# From the x axis, or from the left of the slot, to the baseline of the text.
_X_TICK_BASELINE, _X_TITLE_BASELINE, _Y_TITLE_BASELINE = 26, 54, 18
_DIGIT_HEIGHT = 14.5
_FURTHEST_NUDGE = 16  # a tick's text may be moved this far to stay inside the slot


class Slot(NamedTuple):
    """The place that a panel is given. Among small multiples, its axes have no titles."""

    box: Box
    titled: bool = True

    @property
    def data_box(self) -> Box:
        """Before the room for the y axis, a second row of legend and a rug is taken off."""
        below = _TICK_ROW + _X_TITLE_ROW if self.titled else _TICK_ROW
        return self.box.inset(top=_TOP_ROW, right=_RIGHT_MARGIN, bottom=below)


class Axis(NamedTuple):
    range: AxisRange
    scale: Scale
    title: str = ""
    zoomed_title: str = ""
    """The title when the axis shows less than 0 to 1, if it has another then."""
    logarithmic: bool = False

    def title_for(self, span: Span) -> str:
        return self.zoomed_title if self.zoomed_title and span != WHOLE_AXIS else self.title


def lambda_axis(look: Look, lambdas: AxisRange) -> Axis:
    say = look.say
    scale = AcrossScale(say.number, look.face)
    return Axis(lambdas, scale, say("axis"), f"{say('axis')} ({say('zoomed')})")


def upward_axis(look: Look, heights: AxisRange, title: str) -> Axis:
    return Axis(heights, UpwardScale(look.say.number), title)


class Plot:
    """Its margins are fixed once, for the widest ticks that any frame will have.

    `top_rows` is how many rows of text go over it, and `rug` is room under the x axis.
    """

    def __init__(
        self,
        look: Look,
        slot: Slot,
        x: Axis,
        y: Axis,
        top_rows: int = 1,
        rug: float = 0,
    ) -> None:
        self._look, self.slot, self.x, self.y, self._rug = look, slot, x, y, rug
        self._top_rows = top_rows
        box = slot.data_box.inset(top=legend.ROW_PITCH * (self._top_rows - 1), bottom=rug)
        ticks = (y.scale.texts(y.scale.values(span, box.height)) for span in y.range.spans())
        widest = max((look.face.width(text, SMALL) for texts in ticks for text in texts), default=0)
        title_column = _Y_TITLE_COLUMN if slot.titled and y.title else 0
        self.box = box.inset(left=widest + _Y_TICK_ROOM + title_column)

    @property
    def top_baseline(self) -> float:
        return self.slot.box.top + legend.BASELINE

    def window(self, frame: int) -> Window:
        return Window(self.box, self.x.range.at(frame), self.y.range.at(frame), self.x.logarithmic)

    def legend(self, entries: Sequence[Entry]) -> Iterator[Mark]:
        room = self.slot.box.inset(left=EDGE, right=EDGE)
        return legend.legend(self._look, entries, room, self.box.left - room.left, self._top_rows)

    def axes(self, window: Window) -> PlotAxes:
        theme, box = self._look.theme, self.box
        tick = Label("", 0, 0, SMALL, theme.muted)
        x_title, y_title = self._x_title(window.xs), self._y_title()
        drawn = (
            *self._y_ticks(window, tick),
            rule((box.left, box.bottom), (box.right, box.bottom), theme.muted),
            *self._x_ticks(window, tick),
            x_title,
            y_title,
        )
        return PlotAxes(
            window=window,
            x_scale=self.x.scale,
            y_scale=self.y.scale,
            x_title=x_title,
            unzoomed_x_title=self.x.title if self.slot.titled else "",
            y_title=y_title,
            tick_label=tick,
            grid_color=theme.grid,
            tick_length=_TICK_LENGTH,
            x_tick_gap=self._rug + _X_TICK_BASELINE - _DIGIT_HEIGHT - _TICK_LENGTH,
            y_tick_gap=_Y_TICK_GAP,
            drawn=drawn,
        )

    def _y_ticks(self, window: Window, tick: Label) -> Iterator[Shape | Label]:
        box, values = self.box, self.y.scale.values(window.ys, self.box.height)
        for value, text in zip(values, self.y.scale.texts(values), strict=True):
            y = window.y(value)
            yield rule((box.left, y), (box.right, y), self._look.theme.grid)
            x = box.left - _Y_TICK_GAP
            yield tick._replace(text=text, x=x, y=y + MID_HEIGHT, align="right", name="y tick")

    def _x_ticks(self, window: Window, tick: Label) -> Iterator[Shape | Label]:
        outer, base = self.slot.box, self.box.bottom + self._rug
        values = self.x.scale.values(window.xs, self.box.width)
        for value, text in zip(values, self.x.scale.texts(values), strict=True):
            x, half = window.x(value), self._look.face.width(text, SMALL) / 2
            yield rule((x, base), (x, base + _TICK_LENGTH), tick.color)
            nudged = min(max(x, outer.left + half), outer.right - half)
            if abs(nudged - x) < _FURTHEST_NUDGE:
                y = base + _X_TICK_BASELINE
                yield tick._replace(text=text, x=nudged, y=y, align="center", name="x tick")

    def _x_title(self, span: Span) -> Label:
        face, outer = self._look.face, self.slot.box
        text = self.x.title_for(span) if self.slot.titled else ""
        x = (self.box if face.width(text, BODY) <= self.box.width else outer).centre_x
        y = self.box.bottom + self._rug + _X_TITLE_BASELINE
        label = Label(text, x, y, BODY, self._look.theme.muted, "center", name="x title")
        return face.fitted(label, outer.width - 2 * EDGE)

    def _y_title(self) -> Label:
        text, color = self.y.title if self.slot.titled else "", self._look.theme.muted
        x, y = self.slot.box.left + _Y_TITLE_BASELINE, self.box.centre_y
        label = Label(text, x, y, SMALL, color, "center", turned=True, name="y title")
        return self._look.face.fitted(label, self.box.height)
