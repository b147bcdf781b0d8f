"""The density of the second coin's λ minus the first's, with the mass on each side of zero."""

from collections.abc import Iterator

import numpy as np

from coinviz.drawing.camera import UNSEEN_TAIL, AxisRange, Framing
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Label, Mark, Shape, Window, rule
from coinviz.drawing.panels.panel import Panel
from coinviz.drawing.playback import Block, Moment, Playback
from coinviz.drawing.plotting.curves import area, curve
from coinviz.drawing.plotting.plot import EDGE, Axis, Plot, Slot, upward_axis
from coinviz.drawing.plotting.scales import AcrossScale
from coinviz.drawing.theme import MID_HEIGHT, SMALL
from coinviz.inference.numerics import Floats, floats
from coinviz.report.quantities import Quantity

_BOUNDS, _TOO_NARROW = (-1, 1), 0.2
_WHERE_EACH_IS_HIGHER = ((-1, 0), (0, 1))
_SHADE, _CURVE_WIDTH, _ZERO_WIDTH = 0.35, 3, 1.5
_SYMBOL_OFFSET, _SYMBOL_ROOM, _GAP = 12, 20, 38
_LONGEST_CHANCE = "> 0.000"


class Difference(Panel):
    def __init__(
        self, playback: Playback, look: Look, framing: Framing, slot: Slot, prob_best: Quantity
    ) -> None:
        self._look, self._prob_best, say = look, prob_best, look.say
        lows, highs, peaks = playback.survey(_measures)
        # Zero stays in view, since the question is which side of it the mass is on.
        mass = AxisRange(np.minimum(lows, 0), np.maximum(highs, 0))
        first, second = (say.brief(style.name) for style in look.styles)
        x = Axis(
            framing.camera.following(mass, _BOUNDS, too_narrow=_TOO_NARROW),
            AcrossScale(say.number, look.face),
            say("difference", first=first, second=second),
        )
        y = upward_axis(look, framing.camera.ceiling(peaks), say("density"))
        super().__init__(Plot(look, slot, x, y))
        in_batches = any(coin.tosses.in_batches for coin in playback.run.coins)
        longest = f"→ {_LONGEST_CHANCE}" if in_batches else _LONGEST_CHANCE
        headings = [say("higher", name=name) for name in (first, second)]
        self._headings = self._place_headings(headings, longest)

    def still_marks(self, window: Window, _: None) -> Iterator[Mark]:
        yield self.plot.axes(window)
        top, bottom = (0, window.box.top), (0, window.box.bottom)
        yield rule(
            top, bottom, self._look.theme.muted, _ZERO_WIDTH, window=window.x_only, name="zero"
        )

    def moving_marks(self, moment: Moment, window: Window) -> Iterator[Mark]:
        styles, row = self._look.styles, moment.row
        x, y = (values[:, row] for values in moment.block.moving.difference)
        for style, side in zip(styles, _WHERE_EACH_IS_HIGHER, strict=True):
            yield from area(window, (x, y), side, style.color, _SHADE, "higher", style.name)
        color = self._look.theme.text
        yield Shape(curve(window, x, y), color, _CURVE_WIDTH, window=window, name="difference")
        for style, heading in zip(styles, self._headings, strict=True):
            chance = moment.text_of(self._prob_best, style.number)
            yield style.symbol(heading.x - _SYMBOL_OFFSET, heading.y - MID_HEIGHT)
            yield heading._replace(
                text=f"{heading.text}: {chance}", name="higher", series=style.name
            )

    def _place_headings(self, texts: list[str], longest_number: str) -> list[Label]:
        """They are sized for the longest number that can follow them, so that they do not pulse."""
        look, box = self._look, self.box
        widths = [look.face.width(f"{text}: {longest_number}", SMALL) for text in texts]
        shrink = min(1, (box.width - _SYMBOL_ROOM - _GAP - EDGE) / sum(widths))
        second = box.right - EDGE - shrink * widths[1]
        first = min(self.plot.box.left + _SYMBOL_ROOM, second - _GAP - shrink * widths[0])
        return [
            Label(text, x, self.plot.top_baseline, SMALL * shrink, look.theme.text)
            for text, x in zip(texts, (first, second), strict=True)
        ]


def _measures(block: Block) -> Floats:
    """Where the mass starts and ends, and the peak."""
    x, y = block.moving.difference
    below, columns = np.cumsum(y, axis=0) / y.sum(axis=0), np.arange(x.shape[1])
    low, high = (
        x[(below < share).sum(axis=0), columns] for share in (UNSEEN_TAIL, 1 - UNSEEN_TAIL)
    )
    return floats([*np.clip([low, high], *_BOUNDS), y.max(axis=0)])
