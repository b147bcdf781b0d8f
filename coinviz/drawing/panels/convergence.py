"""The estimate and its interval against the toss number."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from matplotlib.path import Path

from coinviz.drawing.marks import Box, Mark, Marks, Shape, Window, rule, symbol
from coinviz.drawing.panels.history import History
from coinviz.drawing.panels.keys import interval_key
from coinviz.drawing.panels.landmarks import landmarks
from coinviz.drawing.panels.posterior import SHADE_ALPHA
from coinviz.drawing.playback import Moment, Stage
from coinviz.drawing.plotting.plot import Key, Plot
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Summary

_MOST_BANDS = 4
_MOST_GAPS = 4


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
        self._past = [_occurring(_estimates(one)) for one in self._history.standings.series]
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
        keys = [Key(say("mean"), stage.shared_color)]
        if len(stage.run.series) <= _MOST_BANDS:
            keys.append(interval_key(stage, say.mass))
        if len(stage.run.coins) <= 2:
            keys.append(Key(say("share"), theme.text, 1.6, (1, 1.5)))
        return keys

    def _moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        stage, theme = self._stage, self._stage.theme
        lines: list[Mark] = []
        for index, summary in enumerate(moment.block.moving.series):
            tosses = float(summary.heads[moment.row] + summary.tails[moment.row])
            now = self._now(summary)[: len(self._past[index]), moment.row]
            mean, share, lower, upper, *gaps = (
                self._history.so_far(index, past, moment.position, value, tosses)
                for past, value in zip(self._past[index], now, strict=True)
            )
            color = theme.series[index]
            if len(stage.run.series) <= _MOST_BANDS:
                alpha = SHADE_ALPHA * (0.7 if stage.several else 1)
                yield _band(window, lower, upper, gaps, color, alpha)
            mean, share = _since_in_view(window, mean), _since_in_view(window, share[1:])
            if index < len(stage.run.coins) <= 2:
                lines.append(
                    Shape(share, theme.text, 1.3, dashes=(1, 1.6), window=window, name="share")
                )
            lines.append(
                Shape(mean, color, 2.4, dashes=theme.dashes[index], window=window, name="mean")
            )
            if window.ys[0] <= mean[-1, 1] <= window.ys[1]:
                tip = window.x(float(mean[-1, 0])), window.y(float(mean[-1, 1]))
                lines.append(symbol(index, *tip, color, 5))
        yield from lines


def _estimates(summary: Summary) -> Floats:
    """The mean, the share of heads, the credible set's outer ends, and the ends of its gaps."""
    share = summary.heads / np.maximum(summary.heads + summary.tails, 1e-12)
    pieces = summary.pieces
    upper = np.fmax.reduce(pieces)
    gaps = np.full((2 * _MOST_GAPS, len(share)), np.nan)
    inner = pieces[1:-1][: len(gaps)]
    gaps[: len(inner)] = inner
    return floats([summary.mean, share, pieces[0], upper, *gaps])


def _occurring(estimates: Floats) -> Floats:
    """Without the gaps that a run never has, which would otherwise be traced in every frame."""
    gaps = int((~np.isnan(estimates[5::2])).any(axis=1).sum())
    return estimates[: 4 + 2 * gaps]


def _band(
    window: Window, lower: Floats, upper: Floats, gaps: list[Floats], color: str, alpha: float
) -> Shape:
    """Outlines that run the other way round cut the gaps of a split HDI out of the band."""
    known = ~np.isnan(lower[:, 1])
    outlines = [np.concatenate([lower[known], upper[known][::-1]])]
    for start, end in zip(gaps[::2], gaps[1::2], strict=True):
        split = ~np.isnan(end[:, 1])
        for first, last in np.flatnonzero(np.diff(np.r_[False, split, False])).reshape(-1, 2):
            outlines.append(np.concatenate([end[first:last], start[first:last][::-1]]))
    codes = np.concatenate(
        [np.where(np.arange(len(o)), Path.LINETO, Path.MOVETO) for o in outlines]
    )
    return Shape(
        np.concatenate(outlines),
        color,
        alpha=alpha,
        window=window,
        codes=codes.astype(np.uint8),
        name="band",
    )


def _since_in_view(window: Window, points: Floats) -> Floats:
    """Zoomed in, the wild early swings would be only upright stripes."""
    outside = np.flatnonzero((points[:, 1] < window.ys[0]) | (points[:, 1] > window.ys[1]))
    return points[outside[-1] :] if len(outside) else points
