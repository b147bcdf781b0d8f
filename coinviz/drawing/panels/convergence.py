"""The estimate and its interval against the toss number."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from coinviz.drawing.marks import Box, Mark, Marks, Shape, Window, rule, symbol
from coinviz.drawing.panels.history import History
from coinviz.drawing.panels.landmarks import landmarks
from coinviz.drawing.panels.posterior import SHADE_ALPHA
from coinviz.drawing.plot import Key, Plot
from coinviz.drawing.stage import Moment, Stage
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Summary

_MOST_BANDS = 4


class Convergence:
    def __init__(self, stage: Stage, box: Box, titled: bool) -> None:
        self.box, self._stage, self._history = box, stage, History(stage)
        # It zooms with the λ axis, but less, to keep some of the funnel in view.
        low, high = stage.views
        width = np.minimum(1, 2.5 * (high - low))
        start = np.clip((low + high - width) / 2, 0, 1 - width)
        self.motion = [start, start + width]
        self._plot = Plot(stage, box, titled)
        self._plot.make_room_above(self._keys())
        spans = np.unique(np.stack(self.motion, axis=1), axis=0)
        self._plot.make_room_for(
            spans[:: max(1, len(spans) // 30)].tolist() + spans[-1:].tolist(), stage.say("symbol")
        )
        self._past = [_estimates(summary) for summary in self._history.standings.series]
        self._now = lru_cache(maxsize=8)(_estimates)
        self._backdrop = lru_cache(maxsize=1)(lambda window: tuple(self._still_marks(window)))

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        low, high = (float(ends[moment.frame]) for ends in self.motion)
        window = Window(self._plot.box, self._history.span, (low, high))
        return self._backdrop(window), tuple(self._moving_marks(moment, window))

    def _still_marks(self, window: Window) -> Iterator[Mark]:
        stage, plot = self._stage, self._plot
        yield from plot.axes(
            window, self._history.ticks(plot), plot.y_ticks(window.ys), self._history.title
        )
        for mark in landmarks(stage):
            if window.ys[0] <= mark.value <= window.ys[1]:
                y = window.y(mark.value)
                yield rule((plot.box.left, y), (plot.box.right, y), mark.color, 1.5, mark.dashes)
        yield from plot.legend(self._keys())

    def _keys(self) -> list[Key]:
        stage, theme, say = self._stage, self._stage.theme, self._stage.say
        color = theme.muted if stage.several else theme.series[0]
        keys = [Key(say("mean"), color)]
        if len(stage.run.series) <= _MOST_BANDS:
            keys.append(Key(say.mass, theme.faded(color, 1.3 * SHADE_ALPHA), 0))
        if len(stage.run.coins) <= 2:
            keys.append(Key(say("share"), theme.text, 1.6, (1, 1.5)))
        return keys

    def _moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        stage, theme = self._stage, self._stage.theme
        lines: list[Mark] = []
        for index, summary in enumerate(moment.block.moving.series):
            tosses = float(summary.heads[moment.row] + summary.tails[moment.row])
            mean, lower, upper, share = (
                self._history.so_far(index, past, moment.position, now[moment.row], tosses)
                for past, now in zip(self._past[index], self._now(summary), strict=True)
            )
            color = theme.series[index]
            if len(stage.run.series) <= _MOST_BANDS:
                band = np.concatenate([lower, upper[::-1]])
                alpha = SHADE_ALPHA * (0.7 if stage.several else 1)
                yield Shape(band[~np.isnan(band[:, 1])], color, alpha=alpha, window=window)
            if index < len(stage.run.coins) <= 2:
                lines.append(
                    Shape(share[1:], theme.text, 1.3, dashes=(1, 1.6), window=window, name="share")
                )
            lines.append(
                Shape(mean, color, 2.4, dashes=theme.dashes[index], window=window, name="mean")
            )
            if window.ys[0] <= mean[-1, 1] <= window.ys[1]:
                tip = window.x(float(mean[-1, 0])), window.y(float(mean[-1, 1]))
                lines.append(symbol(index, *tip, color, 5))
        yield from lines


def _estimates(summary: Summary) -> Floats:
    """The mean, the outer ends of the credible set, and the share of heads."""
    tosses = summary.heads + summary.tails
    share = summary.heads / np.maximum(tosses, 1e-12)
    return floats([summary.mean, summary.pieces[0], np.fmax.reduce(summary.pieces), share])
