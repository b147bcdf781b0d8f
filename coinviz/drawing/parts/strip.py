"""One coin's tosses: coins while they can be followed, and something still when they cannot."""

from functools import lru_cache

import numpy as np

from coinviz.drawing.camera import eased
from coinviz.drawing.look import Look, SeriesStyle
from coinviz.drawing.marks import Box, Label, Marks
from coinviz.drawing.parts.tosses import Coins, Dots, ShareBar
from coinviz.drawing.playback import Moment, Playback
from coinviz.drawing.plotting.plot import EDGE
from coinviz.drawing.theme import SMALL
from coinviz.inference.numerics import floats

ROW_HEIGHT = 42
_FOLLOWABLE = 5  # steps a second; any faster, and sliding coins would strobe
_NEARLY_FULL = 0.8  # coins do not slide until their row is full, so until then any speed will do
_DOTS_IN_A_BLOCK = 16  # so many at a time join the backdrop
_SYMBOL_CENTRE, _SYMBOL_ROOM = 8, 24
_NAME_BASELINE, _NAME_GAP, _WIDEST_NAME = 28, 12, 0.2


class Strip:
    """Shows the latest coins or batch up close, and at speed an overview of all tosses so far."""

    def __init__(self, playback: Playback, look: Look, box: Box, coin: int) -> None:
        coins, style = playback.run.coins, look.styles[coin]
        self.box, self._tosses = box, coins[coin].tosses
        room, color, name = box.inset(left=EDGE, right=EDGE), look.shared_color, ""
        self._name: Marks = ()
        if len(coins) > 1:
            self._name, room = _name_beside(look, style, room)
            color, name = style.color, style.name
        shared = (self._tosses, look, room, color, name)
        self._coins, self._dots, self._bar = Coins(*shared), Dots(*shared), ShareBar(*shared)
        self._overview_is_a_bar = self._tosses.in_batches or not self._dots.rows
        self._overview = eased(floats(self._needs_overview(playback)), playback.timeline.fps)
        self.motion = [self._overview]
        self._earlier_dots = lru_cache(maxsize=1)(self._backdrop_of_dots)

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        overview, step = float(self._overview[moment.frame]), min(moment.step, self._tosses.steps)
        strength = abs(2 * overview - 1)  # one form fades out before the other fades in
        if overview <= 0.5 and self._tosses.in_batches:
            return self._name, tuple(self._bar.marks(step - 1, step, strength))
        if overview <= 0.5:
            return self._name, tuple(self._coins.marks(moment, strength))
        if self._overview_is_a_bar:
            return self._name, tuple(self._bar.marks(0, step, strength))
        earlier = step - step % _DOTS_IN_A_BLOCK
        return self._earlier_dots(earlier, strength), tuple(
            self._dots.marks(earlier, step, strength)
        )

    def _backdrop_of_dots(self, step: int, strength: float) -> Marks:
        return (
            *self._name,
            self._dots.waiting(step, strength),
            *self._dots.marks(0, step, strength),
        )

    def _needs_overview(self, playback: Playback) -> np.typing.NDArray[np.bool_]:
        timeline, tosses = playback.timeline, self._tosses
        if not tosses.steps:
            return np.zeros(len(timeline), dtype=bool)
        # The last few coins of a long run say little, so it ends on the bar of all its tosses.
        ends_on_bar = (timeline.step == playback.run.steps) & self._overview_is_a_bar
        needed = (timeline.speed > _FOLLOWABLE) & (ends_on_bar | ~timeline.resting)
        if not tosses.in_batches:
            needed &= timeline.step > _NEARLY_FULL * self._coins.slots
        elif tosses.steps > 1:
            needed |= ends_on_bar & timeline.resting
        return np.asarray(needed)


def _name_beside(look: Look, style: SeriesStyle, room: Box) -> tuple[Marks, Box]:
    """The coin's symbol, with its name if all names are short, and the room that is left."""
    symbol = style.symbol(room.left + _SYMBOL_CENTRE, room.top + ROW_HEIGHT / 2)
    widest = max(look.face.width(look.say.brief(other.name), SMALL) for other in look.styles)
    rest = room.inset(left=_SYMBOL_ROOM)
    if widest >= _WIDEST_NAME * (room.width + 2 * EDGE):
        return (symbol,), rest
    text, ink = look.say.brief(style.name), look.theme.ink(style.color)
    name = Label(
        text, rest.left, room.top + _NAME_BASELINE, SMALL, ink, name="name", series=style.name
    )
    return (symbol, name), rest.inset(left=widest + _NAME_GAP)
