"""The density of the second coin's λ minus the first's, with the mass on each side of zero."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from coinviz.drawing import camera
from coinviz.drawing.marks import Box, Label, Mark, Marks, Shape, Window, rule, symbol
from coinviz.drawing.playback import Block, Moment, Stage
from coinviz.drawing.plotting.plot import Plot, area, curve, heights_up_to
from coinviz.drawing.theme import SMALL
from coinviz.inference.numerics import Floats, floats


class Difference:
    def __init__(self, stage: Stage, box: Box, titled: bool) -> None:
        self.box, self._stage, fps = box, stage, stage.timeline.fps
        lows, highs, peaks = stage.survey(_measures)
        self._views = np.repeat([[-1.0], [1.0]], len(peaks), axis=1)
        if stage.scenario.style.zoom:
            # Zero stays in view, since the question is which side of it the mass is on.
            self._views = camera.zoomed(
                np.minimum(lows, 0), np.maximum(highs, 0), (-1, 1), [], fps, 0.2
            )
        self._tops = camera.ceiling(peaks, fps)
        self.motion = [self._tops, *self._views]
        self._plot = Plot(stage, box, titled)
        self._plot.make_room_for(heights_up_to(self._tops), stage.say("density"))
        self._backdrop = lru_cache(maxsize=1)(lambda window: tuple(self._still_marks(window)))

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        low, high = self._views[:, moment.frame].tolist()
        window = Window(self._plot.box, (low, high), (0, float(self._tops[moment.frame])))
        return self._backdrop(window), tuple(self._moving_marks(moment, window))

    def _still_marks(self, window: Window) -> Iterator[Mark]:
        plot, say, (first, second) = self._plot, self._stage.say, self._stage.run.series
        title = say("difference", first=say.brief(first.name), second=say.brief(second.name))
        yield from plot.axes(window, plot.x_ticks(window.xs), plot.y_ticks(window.ys), title)
        zero = window.x(0.0)
        yield rule((zero, plot.box.top), (zero, plot.box.bottom), self._stage.theme.muted, 1.5)

    def _moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        stage, theme, say = self._stage, self._stage.theme, self._stage.say
        x, y = (values[:, moment.row] for values in moment.block.moving.difference)
        for index, side in enumerate([(-1, 0), (0, 1)]):
            yield from area(window, x, y, side, theme.series[index], 0.35)
        yield Shape(curve(window, x, y), theme.text, 3, window=window, name="difference")
        chances = moment.block.whole.prob_best[:, moment.row]
        texts = [
            f"{say('higher', name=say.brief(series.name))}: {say.probability(float(chance))}"
            for series, chance in zip(stage.run.series, chances, strict=True)
        ]
        # Sized for the longest that they can be, so that they do not pulse.
        longest = [
            stage.face.width(f"{say('higher', name=say.brief(s.name))}: > 0.000", SMALL)
            for s in stage.run.series
        ]
        size = SMALL * min(1, (self.box.width - 60) / sum(longest))
        second = self.box.right - 2 - longest[1] * size / SMALL
        first = max(
            self.box.left + 20, min(window.box.left + 20, second - 38 - longest[0] * size / SMALL)
        )
        for index, left in enumerate([first, second]):
            yield symbol(index, left - 12, self._plot.top_row - 6.5, theme.series[index])
            yield Label(texts[index], left, self._plot.top_row, size, theme.text)


def _measures(block: Block) -> Floats:
    """Where the mass starts and ends, and the peak."""
    x, y = block.moving.difference
    below, columns = np.cumsum(y, axis=0) / y.sum(axis=0), np.arange(x.shape[1])
    low, high = (x[(below < share).sum(axis=0), columns] for share in (0.0005, 0.9995))
    return floats([np.maximum(low, -1), np.minimum(high, 1), y.max(axis=0)])
