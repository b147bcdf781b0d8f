"""The Bayes factor against the hypothesis, or how well each prior explains the data."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from coinviz.drawing.camera import AxisRange
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Label, Mark, Pin, Window, rule
from coinviz.drawing.panels.history import History
from coinviz.drawing.panels.panel import Panel
from coinviz.drawing.playback import Moment, Playback
from coinviz.drawing.plotting.plot import Axis, Plot, Slot
from coinviz.drawing.plotting.scales import RatioScale
from coinviz.drawing.theme import SMALL
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Standings

# Kept clear over and under the lines: for the names of the two directions, or just for a symbol.
_NAME_ROW, _PLAIN_MARGIN = 26, 6
_NAME_SIZE, _NAME_INDENT, _UPPER_BASELINE, _LOWER_BASELINE = SMALL - 2, 8, 16, 7
_INFINITY_BEYOND = 0.35  # of the finite range: an infinite factor has a place of its own
_EVEN_WIDTH = 1.2


class Evidence(Panel):
    """Its y values are logarithms to base 10."""

    def __init__(self, playback: Playback, look: Look, slot: Slot) -> None:
        history = History(playback, look)
        self._look, self._tracks = look, history.tracks
        self._hypothesis = playback.run.questions.hypothesis
        self._logs = lru_cache(maxsize=1)(self._log10_ratios)
        recorded = history.measured(self._log10_ratios)
        shown = playback.survey(lambda block: self._logs(block.whole))
        self._scale = self._scale_for(np.concatenate([recorded, shown], axis=1))
        self._recorded = np.minimum(recorded, self._scale.infinity)
        y = Axis(AxisRange.fixed(self._padded_range(slot), len(playback)), self._scale)
        super().__init__(Plot(look, slot, history.axis, y))

    def still_marks(self, window: Window, _: None) -> Iterator[Mark]:
        say, (start, end) = self._look.say, window.xs
        yield self.plot.axes(window)
        yield rule(
            (start, 0), (end, 0), self._look.theme.muted, _EVEN_WIDTH, window=window, name="even"
        )
        if self._hypothesis is None:
            yield from self.plot.legend([say("relative_evidence")])
            return
        value, box = say.number.exact(self._hypothesis), window.box
        yield from self.plot.legend([say("against", value=value)])
        yield self._direction("↑", say("the_prior"), box.top + _UPPER_BASELINE)
        yield self._direction("↓", f"{say('symbol')} = {value}", box.bottom - _LOWER_BASELINE)

    def moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        latest = np.minimum(self._logs(moment.block.whole)[:, moment.row], self._scale.infinity)
        for track, recorded, now in zip(self._tracks, self._recorded, latest, strict=True):
            yield from track.marks(moment, window, recorded, now, "evidence")

    def _log10_ratios(self, standings: Standings) -> Floats:
        if self._hypothesis is not None:
            return floats([summary.log10_bayes_factor for summary in standings.series])
        logs = floats([summary.log_evidence for summary in standings.series])
        return floats((logs - logs.max(axis=0)) / np.log(10))

    def _scale_for(self, logs: Floats) -> RatioScale:
        """It reaches at least a factor of ten each way that a ratio can go."""
        finite = logs[np.isfinite(logs)]
        low = min(float(finite.min()), -1)
        high = 0 if self._hypothesis is None else max(float(finite.max()), 1)
        infinity = high + _INFINITY_BEYOND * (high - low) if np.isinf(logs).any() else math.inf
        margin = _PLAIN_MARGIN if self._hypothesis is None else _NAME_ROW
        return RatioScale(self._look.say.number, (low, high), infinity, margin)

    def _padded_range(self, slot: Slot) -> tuple[float, float]:
        (low, high), margin = self._scale.ticked, self._scale.margin
        if math.isfinite(self._scale.infinity):
            high = self._scale.infinity
        padding = (high - low) * margin / (slot.data_box.height - 2 * margin)
        return low - padding, high + padding

    def _direction(self, arrow: str, favoured: str, baseline: float) -> Label:
        look, box = self._look, self.plot.box
        text = f"{arrow} {look.say('favours', name=favoured)}"
        label = Label(
            text, box.left + _NAME_INDENT, baseline, _NAME_SIZE, look.theme.muted, name="direction"
        )
        window = self.plot.window(0)
        height = np.interp(baseline, [box.top, box.bottom], window.ys[::-1])
        return look.face.fitted(label._replace(pin=Pin(y=float(height))), box.width - _NAME_INDENT)
