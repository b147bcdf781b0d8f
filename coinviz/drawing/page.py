"""A finished still picture, ready to be painted or turned into a Figure."""

from collections.abc import Sequence
from typing import NamedTuple

from coinviz.drawing.backends.raster import Painter
from coinviz.drawing.marks import Box, Marks
from coinviz.drawing.text.typeface import Typeface
from coinviz.encoding.frames import Picture
from coinviz.scenario.fields import Size


class Page(NamedTuple):
    """Each group of marks has at most one window."""

    canvas: Box
    groups: Sequence[Marks]
    background: str
    face: Typeface
    size: Size
    inches: float = 6.5  # the width of the text on a letter or A4 page

    def picture(self) -> Picture:
        painter = Painter(self.size, self.canvas, self.background, self.face)
        return painter.paint([(self.canvas, ((), sum(self.groups, ())))])
