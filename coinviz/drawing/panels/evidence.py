"""The Bayes factor against the hypothesis, or how well each prior explains the data."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from coinviz.drawing.marks import Box, Label, Mark, Marks, Shape, Window, rule, symbol
from coinviz.drawing.panels.history import History
from coinviz.drawing.playback import Moment, Stage
from coinviz.drawing.plotting.plot import Plot, Ticks, multiples, round_step
from coinviz.drawing.theme import SMALL
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Standings

_NAME_ROW = 26  # kept clear above and below the lines, for the names of the two directions


class Evidence:
    def __init__(self, stage: Stage, box: Box, titled: bool) -> None:
        self.box, self._stage, self._history = box, stage, History(stage)
        self.motion: list[Floats] = []
        self._hypothesis = stage.run.questions.hypothesis
        self._logs = lru_cache(maxsize=2)(self._log10_ratios)
        self._past = self._log10_ratios(self._history.standings)
        logs = np.concatenate(
            [self._past, stage.survey(lambda block: self._logs(block.whole))], axis=1
        )
        finite = logs[np.isfinite(logs)]
        low = min(finite.min(), -1.0)
        high = 0.0 if self._hypothesis is None else max(finite.max(), 1.0)
        # An infinite factor is drawn at a place of its own, above all finite ones.
        self._infinity = high + 0.35 * (high - low) if np.isinf(logs).any() else math.inf
        self._plot = plot = Plot(stage, box, titled)
        ticks = self._ticks(low, high)
        high = max(value for value in (high, self._infinity) if value < math.inf)
        margin = 6 if self._hypothesis is None else _NAME_ROW
        pad = (high - low) * margin / (plot.box.height - 2 * margin)
        plot.make_room(text for _, text in ticks)
        self._window = Window(plot.box, self._history.span, (low - pad, high + pad))
        self._backdrop = tuple(self._still_marks(ticks))

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        return self._backdrop, tuple(self._moving_marks(moment))

    def _log10_ratios(self, standings: Standings) -> Floats:
        if self._hypothesis is not None:
            return floats([summary.log10_bayes_factor for summary in standings.series])
        logs = floats([summary.log_evidence for summary in standings.series])
        return floats((logs - logs.max(axis=0)) / np.log(10))

    def _ticks(self, low: float, high: float) -> Ticks:
        say = self._stage.say
        step = round_step(
            max(1, (high - low) / max(1.5, (self._plot.box.height - 2 * _NAME_ROW) / 42))
        )

        def name(power: int) -> str:
            return (
                say.fixed(10.0**power, max(0, -power))
                if abs(power) <= 3
                else say.power_of_ten(power)
            )

        ticks = [(value, name(round(value))) for value in multiples((low, high), step)]
        return [*ticks, (self._infinity, "∞")] if self._infinity < math.inf else ticks

    def _still_marks(self, ticks: Ticks) -> Iterator[Mark]:
        stage, plot, say, box = self._stage, self._plot, self._stage.say, self._plot.box
        yield from plot.axes(self._window, self._history.ticks(plot), ticks, self._history.title)
        even = self._window.y(0.0)
        yield rule((box.left, even), (box.right, even), stage.theme.hypothesis, 1.5, (1.5, 2))
        if self._hypothesis is None:
            yield from plot.legend([say("relative_evidence")])
            return
        value = say.exact(self._hypothesis)
        yield from plot.legend([say("against", value=value)])
        sides = (
            ("↑", say("the_prior"), box.top + 16),
            ("↓", f"{say('symbol')} = {value}", box.bottom - 7),
        )
        for arrow, name, y in sides:
            text = f"{arrow} {say('favours', name=name)}"
            yield stage.face.fitted(
                Label(text, box.left + 8, y, SMALL - 2, stage.theme.muted), box.width - 8
            )

    def _moving_marks(self, moment: Moment) -> Iterator[Mark]:
        theme, window, row = self._stage.theme, self._window, moment.row
        whole = moment.block.whole
        for index, summary in enumerate(whole.series):
            # Evidence exists only for whole counts, so between steps the line is only extended.
            tosses, now = summary.heads[row] + summary.tails[row], self._logs(whole)[index, row]
            points = self._history.so_far(index, self._past[index], moment.step, now, tosses)
            points[:, 1] = np.minimum(points[:, 1], self._infinity)
            if len(points) > 1 and moment.position < moment.step:
                moving = moment.block.moving.series[index]
                reached = float(self._history.place(moving.heads[row] + moving.tails[row]))
                points[-1] = reached, np.interp(reached, *points[-2:].T)
            color = theme.series[index]
            yield Shape(
                points, color, 2.4, dashes=theme.dashes[index], window=window, name="evidence"
            )
            yield symbol(
                index, window.x(float(points[-1, 0])), window.y(float(points[-1, 1])), color, 5
            )
