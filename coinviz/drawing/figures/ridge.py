"""The whole run in one picture: a posterior to a row, from the prior down to the result."""

from collections.abc import Iterator

import numpy as np

from coinviz.drawing import camera
from coinviz.drawing.figures.sheet import landmark_keys, series_keys, sheet_for
from coinviz.drawing.marks import Label, Mark, Shape, Window, symbol
from coinviz.drawing.page import Page
from coinviz.drawing.panels import landmarks
from coinviz.drawing.panels.posterior import SHADE_ALPHA
from coinviz.drawing.playback import Moment, Stage
from coinviz.drawing.plotting.plot import Plot, area, curve
from coinviz.drawing.theme import SMALL
from coinviz.inference.belief import ranges
from coinviz.scenario.fields import Size

_ROW = 42


def ridge(stage: Stage, size: Size | None) -> Page:
    say, theme, count = stage.say, stage.theme, len(stage.timeline)
    moments = list(stage.moments(range(count)))
    keys = series_keys(stage) * stage.several + landmark_keys(stage)
    sheet = sheet_for(stage, size, keys, max(300, _ROW * (count + 1)) + 100)
    tosses = [say.count(stage.run.clock.toss_at(moment.step)) for moment in moments]
    intervals = (
        []
        if stage.several
        else [say.interval(m.block.whole.series[0].pieces[:, m.row]) for m in moments]
    )
    right = max((stage.face.width(text, SMALL) + 14 for text in intervals), default=0)
    plot = Plot(stage, sheet.body.inset(right=right))
    plot.make_room(tosses, say("toss"))
    window = Window(plot.box, stage.view(0), (0, count - 1 + _rise(stage)))
    levels = range(count - 1, -1, -1)
    marks = [
        *landmarks.region(stage, window),
        *plot.lambda_axes(window, [*zip(levels, tosses, strict=True)]),
    ]
    for moment, level in zip(moments, levels, strict=True):
        marks += _row(stage, moment, window, level)
    marks += landmarks.lines(landmarks.landmarks(stage), window)
    marks += [
        Label(text, sheet.body.right, window.y(float(level)) + 6.5, SMALL, theme.muted, "right")
        for text, level in zip(intervals, levels, strict=False)
    ]
    marks += plot.legend([say("same_height")])
    return sheet.page(tuple(marks))


def _rise(stage: Stage) -> float:
    """In rows. Several curves to a row are busy enough without reaching into the next."""
    return 0.92 if stage.several else 1.35


def _row(stage: Stage, moment: Moment, window: Window, level: int) -> Iterator[Mark]:
    theme, summaries = stage.theme, moment.block.whole.series
    curves = [
        (summary.curve[0][:, moment.row], summary.curve[1][:, moment.row]) for summary in summaries
    ]
    view = np.reshape(window.xs, (2, 1))
    peak = max(
        2 / float(np.diff(window.xs)[0]),
        *(float(camera.visible_peaks(x, y, view)[0]) for x, y in curves),
    )
    curves = [(x, np.minimum(y / peak, 1) * _rise(stage)) for x, y in curves]

    def raised(shapes: Iterator[Shape]) -> Iterator[Shape]:
        return (
            Shape(s.points + np.array([0, level]), s.color, alpha=s.alpha, window=window)
            for s in shapes
        )

    for x, y in curves:  # hides the rows behind
        yield from raised(area(window, x, y, (0, 1), theme.background, 1))
    for index, (x, y) in enumerate(curves):
        color, ends = theme.series[index], summaries[index].pieces[:, moment.row]
        for piece in ranges(ends):
            yield from raised(area(window, x, y, piece, color, 1.3 * SHADE_ALPHA))
        yield from raised(area(window, x, y, (0, 1), color, 0.06))
        points = curve(window, x, y) + np.array([0, level])
        # A climb to an infinite edge is left open, since a level top would look like a plateau.
        capped = points[:, 1] >= level + _rise(stage)
        points = points[~(capped & np.r_[True, capped[:-1]] & np.r_[capped[1:], True])]
        yield Shape(
            points,
            color,
            2,
            dashes=theme.dashes[index],
            window=window,
            name=stage.run.series[index].name,
        )
        if stage.several:
            mean = float(summaries[index].mean[moment.row])
            yield symbol(
                index, window.x(mean), window.y(float(np.interp(mean, *points.T))), color, 4.5
            )
