"""Bayes' rule as a picture: prior × likelihood, renormalised."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from coinviz.drawing.camera import WHOLE_AXIS, Framing
from coinviz.drawing.look import PRIOR_DASHES, SHADE_ALPHA, Look
from coinviz.drawing.marks import Mark, Shape, Span, Window, xy
from coinviz.drawing.panels.panel import Panel
from coinviz.drawing.playback import Block, Moment, Playback
from coinviz.drawing.plotting.curves import Curve, area, curve, visible_peaks
from coinviz.drawing.plotting.intervals import interval_bars
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.plotting.legend import Entry, LegendKey, rows_for
from coinviz.drawing.plotting.plot import Plot, Slot, lambda_axis, upward_axis
from coinviz.inference.beta import Beta
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Summary
from coinviz.lesson.timeline import ease

Factor = Literal["heads", "tails", "batch"]

# Past this many steps a second, single likelihoods would flicker, so all tosses form one batch.
_READABLE_SPEED = 2.0
# The phases of a toss during which each of its three beats happens.
_APPEARING_UNTIL, _MULTIPLYING, _RENORMALISING = 0.15, (0.15, 0.5), (0.64, 1.0)
# While the axis is low, the likelihood is drawn unscaled, so that the curves multiply as seen.
_UNSCALED_UP_TO, _SCALED_HEIGHT = 6, 0.9
_LOWEST_PEAK = 2  # times a flat density
_PRODUCT_STRENGTH = 0.6
_PRIOR_WIDTH, _PRODUCT_WIDTH, _POSTERIOR_WIDTH = 2.2, 2, 4
_LIKELIHOOD_WIDTH = 2.5
# A batch's likelihood can lie exactly on the posterior, so it is a broad, pale line behind that.
_BATCH_WIDTH, _BATCH_STRENGTH = 9, 0.45
_FINITE = 1e300  # stands in for an infinite density that is to be multiplied by 0


class _Inputs(NamedTuple):
    """What is multiplied, in each frame of a block."""

    prior: Summary
    batch_likelihood: Curve


class Update(Panel):
    """Of several series it shows the first. If it stands alone, it has the landmarks too."""

    def __init__(
        self, playback: Playback, look: Look, framing: Framing, slot: Slot, stands_alone: bool
    ) -> None:
        timeline, self._tosses = playback.timeline, playback.run.series[0].tosses
        self._look, self._style, self._lambdas = look, look.styles[0], framing.lambdas
        self._landmarks = Landmarks(playback.run, look) if stands_alone else None
        # For each frame: whether it shows all tosses so far as one batch, and whether one toss.
        self._all_at_once = (timeline.speed > _READABLE_SPEED) | (
            timeline.step > self._tosses.steps
        )
        self._one_toss = ~self._all_at_once & (timeline.step > 0) & (not self._tosses.in_batches)
        self._inputs = lru_cache(maxsize=1)(self._inputs_of)
        heights = framing.camera.ceiling(playback.survey(self._peaks))
        self._unscaled = heights.highs[self._one_toss].max(initial=0) <= _UNSCALED_UP_TO
        x, y = lambda_axis(look, framing.lambdas), upward_axis(look, heights, look.say("density"))
        longest = self._legend("tails" if self._one_toss.any() else "batch", WHOLE_AXIS)
        super().__init__(Plot(look, slot, x, y, rows_for(look, longest, slot.box.width)))

    def backdrop_state(self, moment: Moment) -> Factor:
        if not self._one_toss[moment.frame]:
            return "batch"
        before, after = self._tosses.heads[moment.step - 1 : moment.step + 1]
        return "heads" if after > before else "tails"

    def still_marks(self, window: Window, factor: Factor) -> Iterator[Mark]:
        yield self.plot.axes(window)
        yield from self.plot.legend(self._legend(factor, window.xs))
        if self._landmarks:
            yield from self._landmarks.upright_band(window)
            yield from self._landmarks.upright_lines(window)

    def moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        if (factor := self.backdrop_state(moment)) == "batch":
            yield from self._batch(moment, window)
        else:
            yield from self._toss(moment, window, factor)
        if self._landmarks:
            pieces = moment.block.moving.series[0].pieces[:, moment.row]
            yield from interval_bars(window, pieces, self._style, in_rug=False)

    def _inputs_of(self, block: Block) -> _Inputs:
        step_before = np.maximum(block.timeline.step[block.frames] - 1, 0)
        before = block.run.at(np.where(self._all_at_once[block.frames], 0, step_before)).series[0]
        now = block.moving.series[0]
        # The likelihood with an area of 1 is the posterior that a uniform prior would give.
        likelihood = Beta(1 + now.heads - before.heads, 1 + now.tails - before.tails)
        return _Inputs(before, likelihood.curve())

    def _peaks(self, block: Block) -> Floats:
        views, (prior, likelihood) = self._lambdas.during(block), self._inputs(block)
        densities = (prior.curve, likelihood, block.moving.series[0].curve)
        peaks = [visible_peaks(density, views) for density in densities]
        # A single toss needs room for its result from the start.
        result = visible_peaks(block.whole.series[0].curve, views)
        peaks += [np.where(self._one_toss[block.frames], result, 0), _LOWEST_PEAK / views.widths]
        return floats(np.max(peaks, axis=0))

    def _legend(self, factor: Factor, view: Span) -> list[Entry]:
        say, theme, style = self._look.say, self._look.theme, self._style
        entries: list[Entry] = [f"{say.brief(style.name)}:"] if style.name else []
        entries.append(LegendKey("prior", say("prior"), theme.prior, _PRIOR_WIDTH, PRIOR_DASHES))
        if factor != "batch":
            entries.append(LegendKey("product", say("product"), self._color(0), _PRODUCT_WIDTH))
        entries.append(LegendKey("posterior", say("posterior"), style.color, _POSTERIOR_WIDTH))
        if self._landmarks:
            entries += self._landmarks.line_keys(view) + self._landmarks.region_keys(view)
        text = self._likelihood_text(factor)
        return [*entries, LegendKey("likelihood", text, *self._likelihood_pen(factor))]

    def _likelihood_text(self, factor: Factor) -> str:
        say = self._look.say
        if factor == "batch":
            return say("scaled")
        formula = say("symbol") if factor == "heads" else f"1 − {say('symbol')}"
        return f"{say('likelihood')} {'=' if self._unscaled else '∝'} {formula}"

    def _batch(self, moment: Moment, window: Window) -> Iterator[Mark]:
        prior, (x, y) = self._inputs(moment.block)
        points = curve(window, x[:, moment.row], y[:, moment.row])
        yield self._likelihood(window, points, "batch", min(1, moment.step))
        yield from self._result(window, moment.block.moving.series[0].curve_at(moment.row), 1)
        yield self._prior(window, prior.curve_at(moment.row))

    def _toss(self, moment: Moment, window: Window, factor: Factor) -> Iterator[Mark]:
        def chance(values: Floats) -> Floats:
            return values if factor == "heads" else 1 - values

        before = self._inputs(moment.block).prior
        x, prior = before.curve_at(moment.row)
        multiplied, renormalised = (
            _progress(moment, beat) for beat in (_MULTIPLYING, _RENORMALISING)
        )
        if multiplied < 1:
            partly = np.minimum(prior, _FINITE) * (1 + multiplied * (chance(x) - 1))
            yield from self._result(window, (x, partly), 1 - multiplied)
        else:
            # The product is the posterior times the chance that the prior gave this toss.
            evidence = float(chance(before.mean)[moment.row])
            after_x, after = moment.block.whole.series[0].curve_at(moment.row)
            product = curve(window, after_x, after * evidence)
            yield Shape(product, self._color(0), _PRODUCT_WIDTH, window=window, name="product")
            yield from self._result(
                window, (after_x, after * evidence ** (1 - renormalised)), renormalised
            )
        yield self._prior(window, (x, prior))
        scale = (
            1 if self._unscaled else _SCALED_HEIGHT * window.ys[1] / chance(floats(window.xs)).max()
        )
        line = xy(WHOLE_AXIS, scale * chance(floats(WHOLE_AXIS)))
        yield self._likelihood(window, line, factor, min(1, moment.phase / _APPEARING_UNTIL))

    def _result(self, window: Window, density: Curve, normalised: float) -> Iterator[Mark]:
        """The curve is thin and faint for as long as its area is not 1."""
        color = self._color(normalised)
        width = _PRODUCT_WIDTH + (_POSTERIOR_WIDTH - _PRODUCT_WIDTH) * normalised
        yield from area(window, density, WHOLE_AXIS, color, SHADE_ALPHA / 2)
        yield Shape(curve(window, *density), color, width, window=window, name="posterior")

    def _color(self, normalised: float) -> str:
        strength = _PRODUCT_STRENGTH + (1 - _PRODUCT_STRENGTH) * normalised
        return self._look.theme.faded(self._style.color, strength)

    def _prior(self, window: Window, density: Curve) -> Shape:
        points, color = curve(window, *density), self._look.theme.prior
        return Shape(points, color, _PRIOR_WIDTH, 1, PRIOR_DASHES, window, name="prior")

    def _likelihood(self, window: Window, points: Floats, factor: Factor, alpha: float) -> Shape:
        return Shape(points, *self._likelihood_pen(factor), alpha, window=window, name="likelihood")

    def _likelihood_pen(self, factor: Factor) -> tuple[str, float]:
        theme = self._look.theme
        if factor == "batch":
            return theme.faded(theme.likelihood, _BATCH_STRENGTH), _BATCH_WIDTH
        return theme.likelihood, _LIKELIHOOD_WIDTH


def _progress(moment: Moment, beat: tuple[float, float]) -> float:
    start, end = beat
    return float(ease(floats((moment.phase - start) / (end - start))))
