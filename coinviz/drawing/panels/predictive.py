"""How many heads to expect in the next tosses."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from matplotlib.path import Path

from coinviz.drawing import camera
from coinviz.drawing.marks import Box, Mark, Marks, Shape, Window, symbol, xy
from coinviz.drawing.playback import Block, Moment, Stage
from coinviz.drawing.plotting.plot import Plot, heights_up_to
from coinviz.inference.numerics import Floats, floats

_BAR = np.array([Path.MOVETO, Path.LINETO, Path.LINETO, Path.LINETO], dtype=np.uint8)


class Predictive:
    def __init__(self, stage: Stage, box: Box, titled: bool) -> None:
        self.box, self._stage, self._count = box, stage, stage.scenario.predict
        self._chances = lru_cache(maxsize=1)(self._chances_of)
        peaks = stage.survey(lambda block: self._chances(block).max(axis=(0, 1)))
        self._tops = np.minimum(camera.ceiling(peaks, stage.timeline.fps), 1.04)
        self.motion = [self._tops]
        self._plot = Plot(stage, box, titled)
        self._plot.make_room_for(heights_up_to(self._tops), stage.say("probability"))
        self._backdrop = lru_cache(maxsize=1)(lambda window: tuple(self._still_marks(window)))

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        span = (-0.6, self._count + 0.6)
        window = Window(self._plot.box, span, (0, float(self._tops[moment.frame])))
        return self._backdrop(window), tuple(self._moving_marks(moment, window))

    def _chances_of(self, block: Block) -> Floats:
        return floats([summary.belief.predictive(self._count) for summary in block.moving.series])

    def _still_marks(self, window: Window) -> Iterator[Mark]:
        plot, say = self._plot, self._stage.say
        title = (
            say("predictive", count=say.count(self._count))
            if self._count > 1
            else say("predictive_one")
        )
        return plot.axes(window, plot.x_ticks(window.xs, finest=1), plot.y_ticks(window.ys), title)

    def _moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        stage, theme, say = self._stage, self._stage.theme, self._stage.say
        heads = floats(np.arange(self._count + 1))
        for index, chances in enumerate(self._chances(moment.block)[..., moment.row]):
            color = theme.series[index]
            if stage.several:
                yield Shape(
                    xy(heads, chances), color, 2, 1, theme.dashes[index], window, name="predictive"
                )
                for at in range(0, self._count + 1, 1 + self._count // 13):
                    yield symbol(index, window.x(float(at)), window.y(float(chances[at])), color, 4)
            else:
                half = 0.4 if window.box.width / self._count > 6 else 0.5
                x = heads[:, np.newaxis] + [-half, -half, half, half]
                y = chances[:, np.newaxis] * [0, 1, 1, 0]
                codes = np.tile(_BAR, len(heads))
                yield Shape(
                    xy(x.ravel(), y.ravel()), color, window=window, codes=codes, name="predictive"
                )
        if not stage.several:
            chance = say.mean(float(moment.block.whole.series[0].mean[moment.row]))
            yield from self._plot.legend([f"{say('next')} = {chance}"])
