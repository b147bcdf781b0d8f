"""The numbers of a lone series, each under its heading, in a column or a few rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Label, Mark, Marks
from coinviz.drawing.parts.printed import Printed
from coinviz.drawing.playback import Moment
from coinviz.drawing.plotting.legend import LegendKey
from coinviz.drawing.plotting.plot import EDGE
from coinviz.drawing.theme import SMALL
from coinviz.report.quantities import Quantity

CELL_HEIGHT = 64
_KEY_ROOM, _KEY_GAP, _WIDEST_CELL = 32, 8, 360
_LOOSEST_PITCH, _WIDEST_GAP, _MOST_ROOM_ABOVE = 88, 110, 22
_HEADING_BASELINE, _UNDER_HEADING = 20, 4


class ListItem(NamedTuple):
    quantity: Quantity
    color: str
    widest_text: float
    """At size 1, over the whole run."""
    key: LegendKey | None
    """A sample of the mark that it describes."""

    @property
    def key_room(self) -> float:
        return _KEY_ROOM if self.key else 0

    def width(self, look: Look, size: float) -> float:
        heading = look.face.width(self.quantity.heading, SMALL) + self.key_room
        return min(_WIDEST_CELL, max(heading, self.widest_text * size) + 2 * EDGE)


class NumberList:
    motion = ()

    def __init__(
        self,
        look: Look,
        rows: Sequence[Sequence[ListItem]],
        widths: Sequence[float],
        size: float,
        box: Box,
    ) -> None:
        self.box, self._look = box, look
        spare_height = box.height - CELL_HEIGHT
        pitch = min(_LOOSEST_PITCH, spare_height / max(1, len(rows) - 1))
        top = box.top + min(_MOST_ROOM_ABOVE, spare_height - pitch * (len(rows) - 1))
        gap = min(_WIDEST_GAP, (box.width - sum(widths)) / max(1, len(widths) - 1))
        self._headings: Marks = ()
        self._numbers = []
        for row, items in enumerate(rows):
            for column, item in enumerate(items):
                x = box.left + EDGE + sum(widths[:column]) + gap * column
                y, room = top + row * pitch + _HEADING_BASELINE, widths[column] - 2 * EDGE
                self._headings += tuple(self._heading(item, x, y, room))
                blank = Label("", x, y + size + _UNDER_HEADING, size, item.color)
                self._numbers.append(Printed(item.quantity, look.styles[0], blank, room))

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        return self._headings, tuple(number.label(self._look, moment) for number in self._numbers)

    def _heading(self, item: ListItem, x: float, y: float, room: float) -> Iterator[Mark]:
        face, name = self._look.face, f"heading of {item.quantity.name}"
        label = Label(item.quantity.heading, x, y, SMALL, self._look.theme.muted, name=name)
        yield (label := face.fitted(label, room - item.key_room))
        if item.key:
            yield from item.key.sample(x + face.width(label.text, label.size) + _KEY_GAP, y)
