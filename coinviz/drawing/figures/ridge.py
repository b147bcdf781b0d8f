"""The whole run in one picture: a posterior to a row, from the prior down to the result."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from coinviz.drawing.backends.page import Page
from coinviz.drawing.camera import WHOLE_AXIS, AxisRange
from coinviz.drawing.figures.paper import landmark_keys, paper_for, series_keys, shared_framing
from coinviz.drawing.look import SHADE_ALPHA, Look, look_of
from coinviz.drawing.marks import Label, Mark, Pin, Shape, Span, Window, xy
from coinviz.drawing.playback import Moment, Playback
from coinviz.drawing.plotting.curves import Curve, area, curve, visible_peaks
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.plotting.plot import Axis, Plot, Slot, lambda_axis
from coinviz.drawing.plotting.scales import NamedScale
from coinviz.drawing.theme import MID_HEIGHT, SMALL
from coinviz.inference.belief import ranges
from coinviz.inference.numerics import Floats
from coinviz.lesson.lesson import Lesson
from coinviz.lesson.timeline import Timeline
from coinviz.report.quantities import Quantities
from coinviz.scenario.fields import Size

_ROW_HEIGHT, _LOWEST_PLOT, _AROUND_PLOT, _NARROWEST = 42, 300, 100, 700
# A curve's height, in rows. Several to a row are busy enough without reaching into the next.
_RISE_ALONE, _RISE_AMONG_OTHERS = 1.35, 0.92
_INTERVAL_SHADE, _WASH, _LINE_WIDTH, _SYMBOL_RADIUS = 1.3 * SHADE_ALPHA, 0.06, 2, 4.5
_BEFORE_INTERVALS = 14
_JUST_OVER = 1.001  # of the peak: where a climb to an infinite edge is cut off


def ridge(lesson: Lesson, stills: Timeline, size: Size | None) -> Page:
    look, run, say, style = look_of(lesson), lesson.run, lesson.say, lesson.scenario.style
    playback, landmarks, count = Playback(run, stills), Landmarks(run, look), len(stills)
    # A row's level is its height on the y axis. The first is at the top.
    rows = dict(zip(range(count - 1, -1, -1), playback.moments(range(count)), strict=True))
    height = max(_LOWEST_PLOT, _ROW_HEIGHT * (count + 1)) + _AROUND_PLOT
    x = lambda_axis(look, shared_framing(lesson, playback).lambdas)
    keys = series_keys(look) + landmark_keys(look, landmarks, x.range.at(0))
    paper = paper_for(look, style.text_scale, size, keys, (_NARROWEST, height))

    intervals = {} if look.compares else _intervals(lesson, rows)
    widths = (look.face.width(text, SMALL) + _BEFORE_INTERVALS for text in intervals.values())
    rise = _RISE_AMONG_OTHERS if look.compares else _RISE_ALONE
    tosses = {
        float(level): say.number.count(run.clock.toss_at(row.step)) for level, row in rows.items()
    }
    y = Axis(AxisRange.fixed((0, count - 1 + rise), count), NamedScale(tosses), say("toss"))
    plot = Plot(look, Slot(paper.body.inset(right=max(widths, default=0))), x, y)

    window = plot.window(0)
    marks = [*landmarks.upright_band(window), plot.axes(window)]
    for level, moment in rows.items():
        marks += _RidgeRow(look, window, level, rise).marks(moment)
    marks += landmarks.upright_lines(window)
    for level, text in intervals.items():
        baseline = window.y(float(level)) + MID_HEIGHT
        label = Label(text, paper.body.right, baseline, SMALL, look.theme.muted, "right")
        marks.append(label._replace(name="interval", pin=Pin(y=level)))
    return paper.page((*marks, *plot.legend([say("same_height")])))


def _intervals(lesson: Lesson, rows: dict[int, Moment]) -> dict[int, str]:
    interval = Quantities(lesson).interval
    return {
        level: interval.text(moment.block.whole, 0, moment.row) for level, moment in rows.items()
    }


class _RidgeRow:
    def __init__(self, look: Look, window: Window, level: int, rise: float) -> None:
        self._look, self._window, self._level, self._rise = look, window, level, rise

    def marks(self, moment: Moment) -> Iterator[Mark]:
        summaries, window = moment.block.whole.series, self._window
        curves = [self._scaled(summary.curve_at(moment.row)) for summary in summaries]
        for scaled in curves:  # this hides the rows behind
            yield from self._area(scaled, WHOLE_AXIS, self._look.theme.background, 1)
        for summary, scaled, style in zip(summaries, curves, self._look.styles, strict=True):
            for piece in ranges(summary.pieces[:, moment.row]):
                yield from self._area(
                    scaled, piece, style.color, _INTERVAL_SHADE, "shade", style.name
                )
            yield from self._area(scaled, WHOLE_AXIS, style.color, _WASH)
            points = self._outline(scaled)
            yield style.line(points, window, "posterior", _LINE_WIDTH)
            if self._look.compares:
                mean = summary.mean[moment.row : moment.row + 1]
                yield style.stamps(
                    xy(mean, np.interp(mean, *points.T)), window, "symbol", _SYMBOL_RADIUS
                )

    def _scaled(self, density: Curve) -> Curve:
        x, y = density
        (peak,) = visible_peaks(density, AxisRange.fixed(self._window.xs, 1))
        return x, np.minimum(y, _JUST_OVER * peak) / peak * self._rise

    def _area(
        self, scaled: Curve, span: Span, color: str, alpha: float, name: str = "", series: str = ""
    ) -> Iterator[Shape]:
        for shape in area(self._window, scaled, span, color, alpha, name, series):
            yield replace(shape, points=shape.points + np.array([0, self._level]))

    def _outline(self, scaled: Curve) -> Floats:
        """A climb to an infinite edge is left open, since a level top would look like a plateau."""
        points = curve(self._window, *scaled) + np.array([0, self._level])
        capped = scaled[1] > self._rise
        amid_capped = capped & np.r_[True, capped[:-1]] & np.r_[capped[1:], True]
        return np.asarray(points[~amid_capped])
