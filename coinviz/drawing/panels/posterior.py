"""The posterior density, with its prior, its interval and the traces of earlier posteriors."""

from collections.abc import Iterator

import numpy as np

from coinviz.drawing.camera import Framing
from coinviz.drawing.look import Look, SeriesStyle
from coinviz.drawing.marks import Mark, Window, xy
from coinviz.drawing.panels.panel import Panel
from coinviz.drawing.panels.prior_label import PriorLabel
from coinviz.drawing.panels.traces import Traces
from coinviz.drawing.playback import Block, Moment, Playback
from coinviz.drawing.plotting.curves import area, curve, visible_peaks
from coinviz.drawing.plotting.intervals import interval_bars, rug_height
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.plotting.legend import prior_key
from coinviz.drawing.plotting.line_names import LineNames
from coinviz.drawing.plotting.plot import Plot, Slot, lambda_axis, upward_axis
from coinviz.inference.belief import ranges
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Summary

_HERO_WIDTH, _WIDTH = 4, 3
_LOWEST_PEAK = 1.6  # times a flat density, which would otherwise run along the top


class Posterior(Panel):
    def __init__(
        self, playback: Playback, look: Look, framing: Framing, slot: Slot, trail: bool
    ) -> None:
        run = playback.run
        self._look, self._lambdas = look, framing.lambdas
        self._priors = [series.prior.curve() for series in run.series]
        self._landmarks = Landmarks(run, look)
        is_hero = slot.titled and not look.compares
        self._width = _HERO_WIDTH if is_hero else _WIDTH
        self._traces = Traces(run, look) if is_hero and trail else None
        self._prior_label = (
            PriorLabel(run, look, self._landmarks) if is_hero and run.steps else None
        )
        heights = framing.camera.ceiling(playback.survey(self._peaks))
        x, y = lambda_axis(look, framing.lambdas), upward_axis(look, heights, look.say("density"))
        plot = Plot(look, slot, x, y, rug=rug_height(look))
        keys = [prior_key(look)] if look.compares and run.steps else []
        self._names = LineNames(look, self._landmarks, keys, plot) if slot.titled else None
        rows = self._names.rows if self._names else 1
        super().__init__(plot if rows == 1 else Plot(look, slot, x, y, rows, rug_height(look)))

    def backdrop_state(self, moment: Moment) -> int:
        return self._traces.passed(moment.position) if self._traces else 0

    def still_marks(self, window: Window, traces_passed: int) -> Iterator[Mark]:
        yield from self._landmarks.upright_band(window)
        yield self.plot.axes(window)
        if self._traces:
            yield from self._traces.marks(window, traces_passed)
        for prior, style in zip(self._priors, self._look.styles, strict=True):
            yield style.prior_line(curve(window, *prior), window)
        yield from self._landmarks.upright_lines(window)
        if self._names:
            yield from self._names.marks(self.plot, window)
        if self._prior_label:
            yield self._prior_label.label(window)

    def moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        series = list(zip(moment.block.moving.series, self._look.styles, strict=True))
        for summary, style in series:
            yield from self._interval(summary, moment.row, style, window)
        for summary, style in series:
            yield from self._density(summary, moment.row, style, window)

    def _interval(
        self, summary: Summary, row: int, style: SeriesStyle, window: Window
    ) -> Iterator[Mark]:
        pieces, density = summary.pieces[:, row], summary.curve_at(row)
        for piece in ranges(pieces):
            yield from area(window, density, piece, style.color, style.shade, "shade", style.name)
        yield from interval_bars(window, pieces, style, in_rug=self._look.compares)

    def _density(
        self, summary: Summary, row: int, style: SeriesStyle, window: Window
    ) -> Iterator[Mark]:
        points = curve(window, *summary.curve_at(row))
        yield style.line(points, window, "posterior", self._width)
        if self._look.compares:
            # The mean moves smoothly, where the highest point can jump from peak to peak.
            x = summary.mean[row] + summary.sd[row] * floats(self._look.theme.symbols_at)
            x = x[(x >= 0) & (x <= 1)]
            heights = np.minimum(np.interp(x, *points.T), window.ys[1])
            yield style.stamps(xy(x, heights), window, "symbol")

    def _peaks(self, block: Block) -> Floats:
        views = self._lambdas.during(block)
        densities = [*(summary.curve for summary in block.moving.series), *self._priors]
        peaks = [visible_peaks(density, views) for density in densities]
        return floats(np.max([*peaks, _LOWEST_PEAK / views.widths], axis=0))
