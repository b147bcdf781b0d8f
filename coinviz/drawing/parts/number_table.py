"""The numbers of several series: a row for each, under a line with the counts that they share."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Label, Mark, Marks, rule
from coinviz.drawing.parts.printed import Printed
from coinviz.drawing.playback import Moment
from coinviz.drawing.plotting.plot import EDGE
from coinviz.drawing.theme import BODY, SMALL
from coinviz.report.quantities import Quantity

SYMBOL_ROOM = 24
_ROW_HEIGHT, _LOOSEST_PITCH, _TALLY_HEIGHT = 31, 37, 38
_COLUMN_GAP, _WIDEST_GAP, _OVERHANG = 22, 70, 12
_FIRST_BASELINE, _RULE_DROP, _UNDER_HEADINGS, _UNDER_ROWS = 21, 10, 5, 9
_PADDING = 8
_SYMBOL_CENTRE = (8, -7)  # from the start of its row's baseline


class TableColumns(NamedTuple):
    tally: list[Quantity]
    """The toss and what was seen, or nothing if each coin has its own."""
    names_heading: str
    names_width: float
    widths: Mapping[Quantity, float]

    @property
    def width(self) -> float:
        columns = sum(self.widths.values()) + _COLUMN_GAP * len(self.widths)
        return self.names_width + columns + 2 * EDGE

    @property
    def tally_height(self) -> float:
        return _TALLY_HEIGHT if self.tally else 0

    def height(self, series: int) -> float:
        return self.tally_height + _ROW_HEIGHT * (series + 1) + _PADDING


class NumberTable:
    motion = ()

    def __init__(self, look: Look, columns: TableColumns, box: Box) -> None:
        self.box, self._look, self._columns = box, look, columns
        widths, self._left = columns.widths, box.left + EDGE
        spare = box.width - 2 * EDGE - columns.names_width - sum(widths.values())
        gap, start = min(_WIDEST_GAP, spare / len(widths)), self._left + columns.names_width
        ends = accumulate(width + gap for width in widths.values())
        self._rights = {one: start + end for one, end in zip(widths, ends, strict=True)}
        self._top = box.top + _FIRST_BASELINE + columns.tally_height
        room = box.bottom - self._top - _UNDER_HEADINGS - _UNDER_ROWS
        self._pitch = min(_LOOSEST_PITCH, room / len(look.styles))
        self._still = (*self._headings(), *self._names())
        self._numbers = [
            Printed(
                quantity,
                style,
                Label("", right, self._baseline(style.number), BODY, look.theme.text, "right"),
                widths[quantity] + _OVERHANG,
            )
            for style in look.styles
            for quantity, right in self._rights.items()
        ]

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        numbers = (number.label(self._look, moment) for number in self._numbers)
        return self._still, (*self._tally(moment), *numbers)

    def _baseline(self, series: int) -> float:
        return self._top + _UNDER_HEADINGS + self._pitch * (series + 1)

    def _headings(self) -> Iterator[Mark]:
        face, theme, columns = self._look.face, self._look.theme, self._columns
        heading = Label(columns.names_heading, self._left, self._top, SMALL, theme.muted)
        yield face.fitted(heading, columns.names_width)
        for quantity, right in self._rights.items():
            name = f"heading of {quantity.name}"
            label = heading._replace(text=quantity.heading, x=right, align="right", name=name)
            yield face.fitted(label, columns.widths[quantity])
        y = self._top + _RULE_DROP
        yield rule((self._left, y), (max(self._rights.values()), y), theme.grid)

    def _names(self) -> Iterator[Mark]:
        look, (across, down) = self._look, _SYMBOL_CENTRE
        for style in look.styles:
            y, ink = self._baseline(style.number), look.theme.ink(style.color)
            yield style.symbol(self._left + across, y + down)
            label = Label(
                style.name, self._left + SYMBOL_ROOM, y, BODY, ink, name="name", series=style.name
            )
            yield look.face.fitted(label, self._columns.names_width - SYMBOL_ROOM)

    def _tally(self, moment: Moment) -> Iterator[Mark]:
        if self._columns.tally:
            (toss, seen), at = self._columns.tally, (moment.block.whole, 0, moment.row)
            text = f"{toss.heading} {toss.text(*at)}: {seen.text(*at)}"
            y, color = self.box.top + _FIRST_BASELINE, self._look.theme.text
            label = Label(text, self._left, y, BODY, color, name="tally")
            yield self._look.face.fitted(label, self.box.width - 2 * EDGE)
