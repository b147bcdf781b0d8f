"""The Bayes factor against the hypothesis, or how well each prior explains the data."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from coinviz.drawing.camera import AxisRange
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Label, Mark, Window, rule
from coinviz.drawing.panels.history import History
from coinviz.drawing.panels.panel import Panel
from coinviz.drawing.playback import Moment, Playback
from coinviz.drawing.plotting.plot import Axis, Plot, Slot
from coinviz.drawing.plotting.scales import RatioScale
from coinviz.drawing.theme import SMALL
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Standings

_NAME_ROW = 26  # kept clear above and below the lines, for the names of the two directions


class Evidence(Panel):
    def __init__(self, playback: Playback, look: Look, slot: Slot) -> None:
        self._look, self._history = look, History(playback, look)
        self._hypothesis = playback.run.questions.hypothesis
        self._logs = lru_cache(maxsize=2)(self._log10_ratios)
        self._past = self._log10_ratios(self._history.standings)
        logs = np.concatenate(
            [self._past, playback.survey(lambda block: self._logs(block.whole))], axis=1
        )
        finite = logs[np.isfinite(logs)]
        low = min(finite.min(), -1.0)
        high = 0.0 if self._hypothesis is None else max(finite.max(), 1.0)
        # An infinite factor is drawn at a place of its own, above all finite ones.
        self._infinity = high + 0.35 * (high - low) if np.isinf(logs).any() else math.inf
        scale = RatioScale(look.say.number, (low, high), self._infinity, _NAME_ROW)
        high = max(value for value in (high, self._infinity) if value < math.inf)
        margin = 6 if self._hypothesis is None else _NAME_ROW
        pad = (high - low) * margin / (slot.data_box.height - 2 * margin)
        y = Axis(AxisRange.fixed((low - pad, high + pad), len(playback)), scale)
        super().__init__(Plot(look, slot, self._history.axis, y))

    def _log10_ratios(self, standings: Standings) -> Floats:
        if self._hypothesis is not None:
            return floats([summary.log10_bayes_factor for summary in standings.series])
        logs = floats([summary.log_evidence for summary in standings.series])
        return floats((logs - logs.max(axis=0)) / np.log(10))

    def still_marks(self, window: Window, _: None) -> Iterator[Mark]:
        look, plot, say, box = self._look, self.plot, self._look.say, window.box
        yield plot.axes(window)
        yield rule((0, 0), (window.xs[1], 0), look.theme.hypothesis, 1.5, (1.5, 2), window, "even")
        if self._hypothesis is None:
            yield from plot.legend([say("relative_evidence")])
            return
        value = say.number.exact(self._hypothesis)
        yield from plot.legend([say("against", value=value)])
        sides = (
            ("↑", say("the_prior"), box.top + 16),
            ("↓", f"{say('symbol')} = {value}", box.bottom - 7),
        )
        for arrow, name, y in sides:
            text = f"{arrow} {say('favours', name=name)}"
            yield look.face.fitted(
                Label(text, box.left + 8, y, SMALL - 2, look.theme.muted), box.width - 8
            )

    def moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        row, whole = moment.row, moment.block.whole
        for index, (summary, style) in enumerate(zip(whole.series, self._look.styles, strict=True)):
            # Evidence exists only for whole counts, so between steps the line is only extended.
            now = self._logs(whole)[index, row]
            points = self._history.so_far(
                index, self._past[index], moment.step, now, summary.tosses[row]
            )
            points[:, 1] = np.minimum(points[:, 1], self._infinity)
            if len(points) > 1 and moment.position < moment.step:
                reached = moment.block.moving.series[index].tosses[row]
                points[-1] = (
                    reached,
                    np.interp(window.x(reached), window.x(points[-2:, 0]), points[-2:, 1]),
                )
            yield style.line(points, window, "evidence", 2.4)
            yield style.stamps(points[-1:], window, "symbol", 5)
