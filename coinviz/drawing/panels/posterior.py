"""The posterior density, with its prior, its interval and the traces of earlier posteriors."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from coinviz.drawing import camera
from coinviz.drawing.marks import (
    DASHED,
    Box,
    Label,
    Mark,
    Marks,
    Shape,
    Span,
    Window,
    rectangle,
    symbol,
)
from coinviz.drawing.panels import landmarks
from coinviz.drawing.playback import Block, Moment, Stage
from coinviz.drawing.plotting.plot import Plot, area, curve, heights_up_to
from coinviz.drawing.theme import BODY, SMALL
from coinviz.inference.belief import ranges
from coinviz.inference.numerics import Floats, floats

SHADE_ALPHA = 0.2
_TRACES = 5
_BAR_PITCH = 6


def interval_bar(window: Window, piece: Span, color: str, row: int | None = None) -> Shape:
    """On the axis, or in one of several rows beneath it."""
    box = window.box
    left, right = (min(max(window.x(end), box.left), box.right) for end in piece)
    top, height = (-4, 9) if row is None else (4 + _BAR_PITCH * row, 4)
    return rectangle(
        Box(left, box.bottom + top, max(right, left + 1.5), box.bottom + top + height), color
    )


class Posterior:
    def __init__(self, stage: Stage, box: Box, titled: bool) -> None:
        self.box, self._stage, self._titled = box, stage, titled
        run = stage.run
        self._priors = [series.prior.curve() for series in run.series]
        self._tops = camera.ceiling(stage.survey(self._peaks), stage.timeline.fps)
        self.motion = [self._tops, *stage.views]
        self._plot = Plot(
            stage, box, titled, rug=(_BAR_PITCH * len(run.series) + 3) * stage.several
        )
        self._plot.make_room_for(heights_up_to(self._tops), stage.say("density"))
        self._landmarks = landmarks.landmarks(stage)
        # Traces stay where they are, at steps ever further apart: a still backdrop is a calm one.
        steps = np.unique(np.round(1.5 ** np.arange(45)))
        trailing = stage.scenario.style.trail and not stage.several and titled
        self._traced = steps[steps < 0.8 * run.steps] if trailing else steps[:0]
        self._traces = run.at(self._traced).series[0].curve if len(self._traced) else None
        self._prior_label_at = self._place_for_prior_label()
        self._backdrop = lru_cache(maxsize=1)(lambda *key: tuple(self._still_marks(*key)))

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        top = float(self._tops[moment.frame])
        window = Window(self._plot.box, self._stage.view(moment.frame), (0, top))
        passed = int(np.searchsorted(self._traced, moment.position))
        return self._backdrop(window, passed), tuple(self._moving_marks(moment, window))

    def _peaks(self, block: Block) -> Floats:
        views = self._stage.views[:, block.frames]
        curves = [*(summary.curve for summary in block.moving.series), *self._priors]
        peaks = [camera.visible_peaks(x, y, views) for x, y in curves]
        return floats(np.max([*peaks, 1.6 / (views[1] - views[0])], axis=0))

    def _still_marks(self, window: Window, passed: int) -> Iterator[Mark]:
        stage, plot, theme = self._stage, self._plot, self._stage.theme
        yield from landmarks.region(stage, window)
        yield from plot.lambda_axes(window, plot.y_ticks(window.ys))
        for age, index in enumerate(reversed(range(max(0, passed - _TRACES), passed))):
            assert self._traces
            points = curve(window, self._traces[0][:, index], self._traces[1][:, index])
            if points[:, 1].max() <= window.ys[1]:
                color = theme.faded(theme.series[0], 0.3 - 0.045 * age)
                yield Shape(points, color, 1.6, window=window, name="trace")
        for index, prior in enumerate(self._priors):
            color = theme.faded(theme.series[index], 0.7) if stage.several else theme.prior
            width = 1.4 if stage.several else 2.2
            yield Shape(
                curve(window, *prior), color, width, dashes=DASHED, window=window, name="prior"
            )
        yield from landmarks.lines(self._landmarks, window)
        if self._titled:
            yield from landmarks.names(stage, self._landmarks, plot, window, self.box.right - 2)
        if not stage.several and stage.run.steps and self._titled:
            yield self._prior_label(window)

    def _moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        stage, theme, row = self._stage, self._stage.theme, moment.row
        summaries = moment.block.moving.series
        curves = [(summary.curve[0][:, row], summary.curve[1][:, row]) for summary in summaries]
        for index, (summary, (x, y)) in enumerate(zip(summaries, curves, strict=True)):
            for piece in ranges(summary.pieces[:, row]):
                if len(summaries) <= 4:
                    alpha = SHADE_ALPHA * (0.7 if stage.several else 1)
                    yield from area(window, x, y, piece, theme.series[index], alpha)
                yield interval_bar(
                    window, piece, theme.series[index], index if stage.several else None
                )
        for index, (x, y) in enumerate(curves):
            points, color = curve(window, x, y), theme.series[index]
            width = 4 if len(curves) == 1 and self._titled else 3
            name = stage.run.series[index].name
            yield Shape(points, color, width, dashes=theme.dashes[index], window=window, name=name)
            if stage.several:
                # The mean moves smoothly, where the highest point can jump from peak to peak.
                at = float(np.clip(summaries[index].mean[row], *window.xs))
                height = min(float(np.interp(at, *points.T)), window.ys[1])
                yield symbol(index, window.x(at), window.y(height), color)

    def _place_for_prior_label(self) -> float:
        """A λ where the prior stands clear of the axis, the last posterior and the lines."""
        run = self._stage.run
        x = np.linspace(0.03, 0.97, 189)
        height = np.interp(x, self._priors[0][0], np.minimum(self._priors[0][1], 1e9))
        last = run.at([run.steps]).series[0].belief
        room = np.minimum(np.abs(x - last.mean) - 2 * last.sd, 0.3)
        for mark in self._landmarks:
            room = np.minimum(room, np.abs(x - mark.value) + 0.1 * (np.abs(x - mark.value) > 0.12))
        clear = -np.abs(height / max(height.max(), 1e-9) - 0.7)
        return float(x[np.argmax(clear + 2 * room - 0.01 * np.abs(np.abs(x - 0.5) - 0.42))])

    def _prior_label(self, window: Window) -> Label:
        stage, box = self._stage, window.box
        label = Label(
            stage.say("prior"),
            0,
            0,
            BODY if box.height > 250 else SMALL,
            stage.theme.ink(stage.theme.prior),
        )
        label = stage.face.fitted(label, box.width / 2)
        width = stage.face.width(label.text, label.size)
        points = curve(window, *self._priors[0])
        xs, ys = window.x(points[:, 0]), window.y(points[:, 1])
        anchor = window.x(self._prior_label_at)
        before, after = np.interp([anchor - 5, anchor + 5], xs, ys)
        left = anchor + 14 if after >= before else anchor - 14 - width
        left = min(max(left, box.left + 14), box.right - width - 14)
        under = np.interp(np.linspace(left - 4, left + width + 4, 30), xs, ys).min()
        return label._replace(x=left, y=max(under - 11, box.top + 22))
