"""The toss axis of the panels that show a run's history."""

import math

import numpy as np

from coinviz.drawing.marks import xy
from coinviz.drawing.playback import Stage
from coinviz.drawing.plotting.plot import Plot, Ticks
from coinviz.drawing.theme import SMALL
from coinviz.inference.numerics import Floats, floats

_POINTS = 300
_LINEAR_UP_TO = 1000


class History:
    """A sample of the run's steps, placed by toss number: logarithmically, for a long run."""

    def __init__(self, stage: Stage) -> None:
        self._stage, run = stage, stage.run
        self._total = max(1, *(series.tosses.total for series in run.series))
        self._logarithmic = run.steps > _LINEAR_UP_TO
        spaced = np.geomspace if self._logarithmic else np.linspace
        steps = np.unique(np.r_[0, np.round(spaced(1, max(1, run.steps), _POINTS))])
        self.steps = steps[steps <= run.steps]
        self.standings = run.at(self.steps)
        self.span = (0.0, float(self.place(floats(self._total))))

    def place(self, tosses: Floats) -> Floats:
        return np.log10(1 + tosses) if self._logarithmic else tosses

    def so_far(
        self, series: int, values: Floats, position: float, now: float, tosses: float
    ) -> Floats:
        """The points of a line through the sampled steps before `position`, ending on `now`."""
        summary, count = self.standings.series[series], int(np.searchsorted(self.steps, position))
        seen = np.append(summary.heads[:count] + summary.tails[:count], tosses)
        return xy(self.place(seen), np.append(values[:count], now))

    def ticks(self, plot: Plot) -> Ticks:
        say = self._stage.say
        if not self._logarithmic:
            return plot.x_ticks(self.span, finest=1)
        powers = range(1, math.floor(math.log10(self._total)) + 1)
        names = {
            power: say.count(10**power) if power < 4 else say.power_of_ten(power)
            for power in powers
        }
        room = plot.box.width / self.span[1]
        every = math.ceil((self._stage.face.width("1,000", SMALL) + 10) / room)
        return [(0, "0"), *((math.log10(1 + 10**p), names[p]) for p in powers if not p % every)]

    @property
    def title(self) -> str:
        say = self._stage.say
        return f"{say('toss')} ({say('log_scale')})" if self._logarithmic else say("toss")
