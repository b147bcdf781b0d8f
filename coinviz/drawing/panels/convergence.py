"""The estimate and its interval against the toss number."""

from collections.abc import Iterator

import numpy as np

from coinviz.drawing.camera import WHOLE_AXIS, AxisRange, Framing
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Mark, Shape, Span, Stamps, Window, xy
from coinviz.drawing.panels.history import History, Track
from coinviz.drawing.panels.interval_band import IntervalBand, padded_ends
from coinviz.drawing.panels.panel import Panel
from coinviz.drawing.playback import Moment, Playback
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.plotting.legend import LegendKey, interval_key, rows_for
from coinviz.drawing.plotting.plot import Plot, Slot, upward_axis
from coinviz.inference.numerics import Floats, floats
from coinviz.inference.run import Standings

_WIDER_THAN_LAMBDA_AXIS = 2.5  # it zooms with that axis, but keeps some of the funnel in view
_MOST_SHARES = 2
_SHARE_WIDTH = 1.1
# A batch's share of heads is a short piece of the line, which sticks out from under the mean.
_SHARE_DASH, _DASH_FOR_RADIUS = floats([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]), 2.2


class Convergence(Panel):
    """If it stands alone, its legend names the lines that the posterior panel would."""

    def __init__(
        self, playback: Playback, look: Look, framing: Framing, slot: Slot, stands_alone: bool
    ) -> None:
        run, history = playback.run, History(playback, look)
        self._look, self._tracks, self._stands_alone = look, history.tracks, stands_alone
        self._landmarks = Landmarks(run, look)
        self._means, self._shares, self._bands = [], [], []
        for track, (mean, share, *ends) in zip(
            self._tracks, history.measured(_estimates), strict=True
        ):
            self._means.append(mean)
            self._bands.append(IntervalBand(track, floats(ends)))
            if track.style.number < len(run.coins) <= _MOST_SHARES:
                self._shares.append((track, share))
        y = upward_axis(look, _widened(framing.lambdas), look.say("symbol"))
        rows = rows_for(look, self._legend(WHOLE_AXIS), slot.box.width)
        super().__init__(Plot(look, slot, history.axis, y, rows))

    def still_marks(self, window: Window, _: None) -> Iterator[Mark]:
        yield from self._landmarks.level_band(window)
        yield self.plot.axes(window)
        yield from self._landmarks.level_lines(window)
        yield from self.plot.legend(self._legend(window.ys))

    def moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        for band in self._bands:
            yield from band.marks(moment, window)
        for track, share in self._shares:
            yield self._share(track, share, moment, window)
        for track, mean, now in zip(
            self._tracks, self._means, moment.block.whole.series, strict=True
        ):
            yield from track.marks(moment, window, mean, now.mean[moment.row], "mean")

    def _share(self, track: Track, share: Floats, moment: Moment, window: Window) -> Mark:
        """Before the first toss there is none."""
        color, tosses, share = self._look.theme.muted, track.tosses[1:], share[1:]
        if not track.in_batches:
            points = track.until(track.reach(moment), tosses, share)
            return Shape(points, color, _SHARE_WIDTH, window=window, name="share")
        count = track.passed(moment) - 1
        dash = _SHARE_DASH * [_DASH_FOR_RADIUS * track.radius(window), _SHARE_WIDTH / 2]
        return Stamps(xy(tosses[:count], share[:count]), dash, color, window, "share")

    def _legend(self, view: Span) -> list[LegendKey]:
        look, say, first = self._look, self._look.say, self._look.styles[0]
        keys = [LegendKey("mean", say("mean"), look.shared_color)]
        if all(track.in_batches for track in self._tracks):
            keys[0] = keys[0]._replace(form="symbol", style=first._replace(name=""))
        if first.shade:
            keys.append(interval_key(look, say.mass))
        if self._shares:
            keys.append(LegendKey("share", say("share"), look.theme.muted, _SHARE_WIDTH))
        if self._stands_alone:
            keys += self._landmarks.line_keys(view)
        return keys + self._landmarks.region_keys(view)


def _estimates(standings: Standings) -> Floats:
    """For each series: the mean, the share of heads, and the ends of the credible set."""
    return floats(
        [
            [one.mean, one.heads / np.maximum(one.tosses, 1), *padded_ends(one.pieces)]
            for one in standings.series
        ]
    )


def _widened(lambdas: AxisRange) -> AxisRange:
    widths = np.minimum(1, _WIDER_THAN_LAMBDA_AXIS * lambdas.widths)
    lows = np.clip((lambdas.lows + lambdas.highs - widths) / 2, 0, 1 - widths)
    return AxisRange(lows, lows + widths)
