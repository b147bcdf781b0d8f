"""The skeleton that every panel shares."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from coinviz.drawing.marks import Mark, Marks, Window
from coinviz.drawing.playback import Moment
from coinviz.drawing.plotting.plot import Plot


class Panel(ABC):
    """A part that is one plot. A subclass plans its axes, and says what is drawn on them."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.box = plot, plot.slot.box
        self.motion = [plot.x.range.lows, plot.x.range.highs, plot.y.range.lows, plot.y.range.highs]
        self._backdrop = lru_cache(maxsize=1)(self._new_backdrop)

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        window = self.plot.window(moment.frame)
        backdrop = self._backdrop(window, self.backdrop_state(moment))
        return backdrop, tuple(self.moving_marks(moment, window))

    def backdrop_state(self, moment: Moment) -> Hashable:
        """Whatever the still marks depend on besides the window."""
        return None

    @abstractmethod
    def still_marks(self, window: Window, state: Any, /) -> Iterable[Mark]:
        """The axes, and all else that stays while the window and the state do."""

    @abstractmethod
    def moving_marks(self, moment: Moment, window: Window) -> Iterable[Mark]: ...

    def _new_backdrop(self, window: Window, state: Hashable) -> Marks:
        return tuple(self.still_marks(window, state))
