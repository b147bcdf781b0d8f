"""Bayes' rule as a picture: prior × likelihood, renormalised."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coinviz.drawing import camera
from coinviz.drawing.marks import DASHED, Box, Dashes, Mark, Marks, Shape, Window, xy
from coinviz.drawing.panels import landmarks
from coinviz.drawing.panels.keys import line_keys
from coinviz.drawing.panels.posterior import SHADE_ALPHA, interval_bar
from coinviz.drawing.playback import Block, Moment, Stage
from coinviz.drawing.plotting.plot import Key, Plot, area, curve, heights_up_to
from coinviz.inference.belief import ranges
from coinviz.inference.beta import Beta
from coinviz.inference.numerics import Floats, floats
from coinviz.lesson.timeline import ease

# Past this many steps a second, single likelihoods would flicker, so all tosses form one batch.
_READABLE_SPEED = 2.0
_MULTIPLYING, _RENORMALISING = (0.15, 0.5), (0.64, 1.0)
_LIKELIHOOD_HEIGHT = 0.9
_UNSCALED_UP_TO = 6
_FAINT = 0.6
_DOTTED = (1.5, 1.2)  # a batch's likelihood can lie exactly on the posterior


class _Curves(NamedTuple):
    prior: tuple[Floats, Floats]
    likelihood: tuple[Floats, Floats]
    posterior: tuple[Floats, Floats]
    prior_mean: Floats


class Update:
    """Of several series it shows the first."""

    def __init__(self, stage: Stage, box: Box, titled: bool) -> None:
        self.box, self._stage = box, stage
        timeline, self._series = stage.timeline, stage.run.series[0]
        self._at_once = (timeline.speed > _READABLE_SPEED) | (
            timeline.step > self._series.tosses.steps
        )
        self._single = ~self._at_once & (timeline.step > 0) & (not self._series.tosses.in_batches)
        self._curves = lru_cache(maxsize=1)(self._curves_of)
        self._tops = camera.ceiling(stage.survey(self._peaks), timeline.fps)
        self.motion = [self._tops, *stage.views]
        # While the axis is low, the likelihood is drawn unscaled, so the curves multiply as seen.
        self._unscaled = self._tops[self._single].max(initial=0) <= _UNSCALED_UP_TO
        self._alone = "posterior" not in stage.scenario.panels
        self._landmarks = landmarks.landmarks(stage) if self._alone else []
        self._plot = Plot(stage, box, titled)
        self._plot.make_room_above(
            self._keys(f"1 − {stage.say('symbol')}" * bool(self._single.any()))
        )
        self._plot.make_room_for(heights_up_to(self._tops), stage.say("density"))
        self._backdrop = lru_cache(maxsize=1)(lambda *key: tuple(self._still_marks(*key)))

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        say, tosses, frame = self._stage.say, self._series.tosses, moment.frame
        window = Window(self._plot.box, self._stage.view(frame), (0, float(self._tops[frame])))
        curves = self._curves(moment.block)
        pieces = ranges(moment.block.moving.series[0].pieces[:, moment.row]) if self._alone else []
        bars = [interval_bar(window, piece, self._stage.theme.series[0]) for piece in pieces]
        if not self._single[frame]:
            return self._backdrop(window, ""), (*self._batch(moment, window, curves), *bars)
        heads = bool(tosses.heads[moment.step] > tosses.heads[moment.step - 1])
        formula = say("symbol") if heads else f"1 − {say('symbol')}"
        return self._backdrop(window, formula), (*self._toss(moment, window, curves, heads), *bars)

    def _curves_of(self, block: Block) -> _Curves:
        frames, now = block.frames, block.moving.series[0]
        start = np.where(
            self._at_once[frames], 0, np.maximum(self._stage.timeline.step[frames] - 1, 0)
        )
        before = self._stage.run.at(start).series[0]
        # The likelihood with an area of 1 is the posterior that a uniform prior would give.
        likelihood = Beta(1 + now.heads - before.heads, 1 + now.tails - before.tails)
        return _Curves(before.curve, likelihood.curve(), now.curve, before.mean)

    def _peaks(self, block: Block) -> Floats:
        views = self._stage.views[:, block.frames]
        curves = (*self._curves(block)[:3], block.whole.series[0].curve)
        peaks = [camera.visible_peaks(x, y, views) for x, y in curves]
        peaks[3] *= self._single[block.frames]
        return floats(np.max([*peaks, 2 / (views[1] - views[0])], axis=0))

    def _still_marks(self, window: Window, formula: str) -> Iterator[Mark]:
        yield from self._plot.lambda_axes(window, self._plot.y_ticks(window.ys))
        yield from self._plot.legend(self._keys(formula))
        if self._alone:
            yield from landmarks.region(self._stage, window)
        yield from landmarks.lines(self._landmarks, window)

    def _keys(self, formula: str) -> list[Key | str]:
        """With a formula, for a single toss; without, for a batch."""
        say, theme = self._stage.say, self._stage.theme
        relation = "=" if self._unscaled else "∝"
        likelihood = f"{say('likelihood')} {relation} {formula}" if formula else say("scaled")
        return [
            *[f"{say.brief(self._series.name)}:"] * self._stage.several,
            Key(say("prior"), theme.prior, 2.2, (3, 2)),
            *[Key(say("product"), theme.faded(theme.series[0], _FAINT), 2)] * bool(formula),
            Key(say("posterior"), theme.series[0], 4),
            *line_keys(self._landmarks),
            Key(likelihood, theme.hypothesis, 2.5, () if formula else _DOTTED),
        ]

    def _batch(self, moment: Moment, window: Window, curves: _Curves) -> Iterator[Mark]:
        prior, likelihood, posterior = ((x[:, moment.row], y[:, moment.row]) for x, y in curves[:3])
        yield from self._result(window, *posterior)
        yield from self._factors(
            window, prior, curve(window, *likelihood), min(1, moment.step), _DOTTED
        )

    def _toss(self, moment: Moment, window: Window, curves: _Curves, heads: bool) -> Iterator[Mark]:
        x, prior = (values[:, moment.row] for values in curves.prior)
        chance = x if heads else 1 - x
        mean = float(curves.prior_mean[moment.row])
        multiplied, renormalised = (
            float(ease(floats((moment.phase - start) / (end - start))))
            for start, end in (_MULTIPLYING, _RENORMALISING)
        )
        after_x, after = (values[:, moment.row] for values in moment.block.whole.series[0].curve)
        product = after * (mean if heads else 1 - mean)
        if multiplied < 1:
            yield from self._result(
                window,
                x,
                np.minimum(prior, 1e300) * (1 + multiplied * (chance - 1)),
                1 - multiplied,
            )
        else:
            faint = self._stage.theme.faded(self._stage.theme.series[0], _FAINT)
            yield Shape(curve(window, after_x, product), faint, 2, window=window, name="product")
            scale = (mean if heads else 1 - mean) ** (1 - renormalised)
            yield from self._result(window, after_x, after * scale, renormalised)
        ends = floats(window.xs) if heads else 1 - floats(window.xs)
        line = xy(
            window.xs,
            ends * (1 if self._unscaled else _LIKELIHOOD_HEIGHT * window.ys[1] / ends.max()),
        )
        yield from self._factors(window, (x, prior), line, min(1, moment.phase / _MULTIPLYING[0]))

    def _result(self, window: Window, x: Floats, y: Floats, whole: float = 1) -> Iterator[Mark]:
        """The curve is thin and faint for as long as its area is not 1."""
        theme = self._stage.theme
        color = theme.faded(theme.series[0], _FAINT + (1 - _FAINT) * whole)
        yield from area(window, x, y, (0, 1), color, SHADE_ALPHA / 2)
        yield Shape(curve(window, x, y), color, 2 + 2 * whole, window=window, name="posterior")

    def _factors(
        self,
        window: Window,
        prior: tuple[Floats, Floats],
        likelihood: Floats,
        shown: float,
        dashes: Dashes = (),
    ) -> Iterator[Mark]:
        theme = self._stage.theme
        yield Shape(
            curve(window, *prior), theme.prior, 2.2, dashes=DASHED, window=window, name="prior"
        )
        yield Shape(likelihood, theme.hypothesis, 2.5, shown, dashes, window, name="likelihood")
