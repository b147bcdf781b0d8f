"""The estimate and its interval against the toss number."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from matplotlib.path import Path

from coinviz.drawing.camera import AxisRange, Framing
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Mark, Shape, Window
from coinviz.drawing.panels.history import History
from coinviz.drawing.panels.panel import Panel
from coinviz.drawing.playback import Moment, Playback
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.plotting.legend import LegendKey, interval_key
from coinviz.drawing.plotting.plot import Plot, Slot, upward_axis
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Summary

_MOST_GAPS = 4


class Convergence(Panel):
    def __init__(self, playback: Playback, look: Look, framing: Framing, slot: Slot) -> None:
        self._look, self._history, self._coins = (
            look,
            History(playback, look),
            len(playback.run.coins),
        )
        self._landmarks = Landmarks(playback.run, look)
        # It zooms with the λ axis, but less, to keep some of the funnel in view.
        width = np.minimum(1, 2.5 * framing.lambdas.widths)
        start = np.clip((framing.lambdas.lows + framing.lambdas.highs - width) / 2, 0, 1 - width)
        y = upward_axis(look, AxisRange(start, start + width), look.say("symbol"))
        super().__init__(Plot(look, slot, self._history.axis, y, self._keys()))
        self._past = [_occurring(_estimates(one)) for one in self._history.standings.series]
        self._now = lru_cache(maxsize=8)(_estimates)

    def still_marks(self, window: Window, _: None) -> Iterator[Mark]:
        yield self.plot.axes(window)
        yield from self._landmarks.level_lines(window)
        yield from self.plot.legend(self._keys())

    def _keys(self) -> list[LegendKey]:
        look, say = self._look, self._look.say
        keys = [LegendKey("mean", say("mean"), look.shared_color)]
        if look.styles[0].shade:
            keys.append(interval_key(look, say.mass))
        if self._coins <= 2:
            keys.append(LegendKey("share", say("share"), look.theme.text, 1.6, (1, 1.5)))
        return keys

    def moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        lines: list[Mark] = []
        for index, (summary, style) in enumerate(
            zip(moment.block.moving.series, self._look.styles, strict=True)
        ):
            now = self._now(summary)[: len(self._past[index]), moment.row]
            mean, share, lower, upper, *gaps = (
                self._history.so_far(
                    index, past, moment.position, value, summary.tosses[moment.row]
                )
                for past, value in zip(self._past[index], now, strict=True)
            )
            if style.shade:
                yield _band(window, lower, upper, gaps, style.color, style.shade)
            mean, share = _since_in_view(window, mean), _since_in_view(window, share[1:])
            if index < self._coins <= 2:
                lines.append(
                    Shape(
                        share,
                        self._look.theme.text,
                        1.3,
                        dashes=(1, 1.6),
                        window=window,
                        name="share",
                    )
                )
            lines += [
                style.line(mean, window, "mean", 2.4),
                style.stamps(mean[-1:], window, "symbol", 5),
            ]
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
