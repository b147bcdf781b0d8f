"""The toss axis of the panels that show a run's history."""

import numpy as np

from coinviz.drawing.camera import AxisRange
from coinviz.drawing.look import Look
from coinviz.drawing.marks import xy
from coinviz.drawing.playback import Playback
from coinviz.drawing.plotting.plot import Axis
from coinviz.drawing.plotting.scales import AcrossScale, DecadeScale
from coinviz.inference.numerics import Floats

_POINTS = 300
_LINEAR_UP_TO = 1000


class History:
    """A sample of the run's steps, placed by toss number: logarithmically, for a long run."""

    def __init__(self, playback: Playback, look: Look) -> None:
        run, say = playback.run, look.say
        logarithmic = run.steps > _LINEAR_UP_TO
        spaced = np.geomspace if logarithmic else np.linspace
        steps = np.unique(np.r_[0, np.round(spaced(1, max(1, run.steps), _POINTS))])
        self.steps = steps[steps <= run.steps]
        self.standings = run.at(self.steps)
        tosses = AxisRange.fixed(
            (0, max(1, *(one.tosses.total for one in run.series))), len(playback)
        )
        self.axis = Axis(tosses, AcrossScale(say.number, look.face, whole=True), say("toss"))
        if logarithmic:
            title = f"{say('toss')} ({say('log_scale')})"
            self.axis = Axis(tosses, DecadeScale(say.number, look.face), title, logarithmic=True)

    def so_far(
        self, series: int, values: Floats, position: float, now: float, tosses: float
    ) -> Floats:
        """The points of a line through the sampled steps before `position`, ending on `now`."""
        summary, count = self.standings.series[series], int(np.searchsorted(self.steps, position))
        return xy(np.append(summary.tosses[:count], tosses), np.append(values[:count], now))
