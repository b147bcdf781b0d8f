"""Faint copies of earlier posteriors."""

from collections.abc import Iterator

import numpy as np

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Shape, Window
from coinviz.drawing.plotting.curves import curve
from coinviz.inference.run import Run

# Traces stay where they are, at steps ever further apart: a still backdrop is a calm one.
_STEPS = np.unique(np.round(1.5 ** np.arange(45)))
_LATEST = 0.8  # of the run; a later trace would only blur the result
_SHOWN, _WIDTH = 5, 1.6
_NEWEST_STRENGTH, _FADING = 0.3, 0.045


class Traces:
    def __init__(self, run: Run, look: Look) -> None:
        self._look, self._steps = look, _STEPS[: _STEPS.searchsorted(_LATEST * run.steps)]
        self._summary = run.at(self._steps).series[0]

    def passed(self, position: float) -> int:
        """How many traces have been left by now."""
        return int(np.searchsorted(self._steps, position))

    def marks(self, window: Window, passed: int) -> Iterator[Shape]:
        theme, color = self._look.theme, self._look.styles[0].color
        for age in range(min(passed, _SHOWN)):
            points = curve(window, *self._summary.curve_at(passed - 1 - age))
            if points[:, 1].max() <= window.ys[1]:
                faint = theme.faded(color, _NEWEST_STRENGTH - _FADING * age)
                yield Shape(points, faint, _WIDTH, window=window, name="trace")
