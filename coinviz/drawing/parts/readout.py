"""The printed numbers: a list for one series, a table for several."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from coinviz.drawing.marks import Box, Label, Mark, Marks, rule, symbol
from coinviz.drawing.panels.keys import interval_key, region_key
from coinviz.drawing.playback import Moment, Part, Stage
from coinviz.drawing.plotting.plot import Key
from coinviz.drawing.theme import BODY, LARGE, SMALL
from coinviz.inference.numerics import Floats
from coinviz.report.quantities import Quantity, quantities

_CELL_HEIGHT, _ROW_HEIGHT, _GAP, _KEY_WIDTH = 64, 31, 26, 32
_WIDEST_NAME, _WIDEST_CELL = 380, 360


class Form(NamedTuple):
    """One way to lay the numbers out. `merit` above 1 marks those that say more or read better."""

    width: float
    height: float
    place: Callable[[Box], Part]
    merit: float = 1


class Readout:
    """Measures the numbers over the whole run, and offers the forms that they can take."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._quantities = quantities(stage.scenario, stage.run, stage.say)
        steps = stage.run.milestones(10)
        sample = stage.run.at(steps)
        cells = [(i, row) for i in range(len(stage.run.series)) for row in range(len(steps))]
        self._widths = {
            quantity: max(stage.face.width(quantity.text(sample, *cell), 1) for cell in cells)
            for quantity in self._quantities
        }

    def beside(self) -> list[Form]:
        if self._stage.several:
            return self._tables()
        width = max(self._cell_width(quantity, LARGE) for quantity in self._quantities)
        place = partial(_List, self._stage, [[q] for q in self._quantities], [width], LARGE)
        return [Form(width, _CELL_HEIGHT * len(self._quantities), place, 1.15)]

    def across(self, width: float) -> list[Form]:
        if self._stage.several:
            return [form for form in self._tables() if form.width <= width]
        count = len(self._quantities)
        for rows, size in product(range(1, count + 1), (LARGE - 4, BODY + 1)):
            columns = -(-count // rows)
            grid = [self._quantities[start : start + columns] for start in range(0, count, columns)]
            widths = [
                max(self._cell_width(q, size) for q in self._quantities[c::columns])
                for c in range(columns)
            ]
            if sum(widths) + _GAP * (columns - 1) <= width:
                return [
                    Form(
                        width,
                        _CELL_HEIGHT * len(grid),
                        partial(_List, self._stage, grid, widths, size),
                    )
                ]
        return []

    def _cell_width(self, quantity: Quantity, size: float) -> float:
        heading = self._stage.face.width(quantity.heading, SMALL) + _KEY_WIDTH * bool(
            _key(self._stage, quantity)
        )
        return min(_WIDEST_CELL, max(heading, self._widths[quantity] * size) + 4)

    def _tables(self) -> list[Form]:
        stage, face = self._stage, self._stage.face
        above = [q for q in self._quantities if q.name in ("toss", "seen")]
        names = min(_WIDEST_NAME, max(face.width(series.name, BODY) for series in stage.run.series))
        names = max(names + 24, min(_WIDEST_NAME, face.width(stage.say("posterior"), SMALL)))
        status = sum(face.width(q.heading, BODY) + self._widths[q] * BODY for q in above)
        height = _ROW_HEIGHT * (len(stage.run.series) + 1) + 8 + 38 * bool(above)
        forms = []
        for left_out, merit in (((), 1.08), (("posterior",), 1)):
            columns = {
                q: min(
                    _WIDEST_CELL,
                    max(self._widths[q] * BODY, min(face.width(q.heading, SMALL), 220)),
                )
                for q in self._quantities
                if q not in above and q.name not in left_out
            }
            width = max(
                names + sum(columns.values()) + (_GAP - 4) * len(columns) + 4, min(status, 500)
            )
            forms.append(Form(width, height, partial(_Table, stage, above, columns, names), merit))
        return forms


def _key(stage: Stage, quantity: Quantity) -> Key | None:
    """A sample of the mark in the posterior panel that this number describes."""
    theme = stage.theme
    keys = {
        "posterior": Key("", theme.series[0], 4),
        "interval": interval_key(stage),
        "region": region_key(stage),
    }
    return keys.get(quantity.name) if "posterior" in stage.scenario.panels else None


def _filled(label: Label, quantity: Quantity, series: int, moment: Moment) -> Label:
    """While the curve is still on its way through a batch, an arrow says so."""
    stage, text = moment.block.stage, quantity.text(moment.block.whole, series, moment.row)
    slow = stage.run.series[series].tosses.in_batches and stage.timeline.speed[moment.frame] < 1
    if slow and moment.phase < 1 and quantity.name not in ("toss", "seen", "heads", "truth"):
        return label._replace(text=f"→ {text}", color=stage.theme.muted)
    return label._replace(text=text)


class _List:
    def __init__(
        self, stage: Stage, grid: list[list[Quantity]], widths: list[float], size: float, box: Box
    ) -> None:
        self.box, self._stage = box, stage
        self.motion: list[Floats] = []
        theme = stage.theme
        pitch = min(88, (box.height - _CELL_HEIGHT) / max(1, len(grid) - 1))
        top = box.top + min(22, box.height - _CELL_HEIGHT - pitch * (len(grid) - 1))
        gap = min(110, (box.width - sum(widths)) / max(1, len(widths) - 1))
        headings: list[Mark] = []
        self._values = []
        for row, line in enumerate(grid):
            for column, quantity in enumerate(line):
                x, y = box.left + 2 + sum(widths[:column]) + gap * column, top + row * pitch + 20
                key, room = _key(stage, quantity), widths[column] - 4
                heading = Label(quantity.heading, x, y, SMALL, theme.muted)
                headings.append(
                    heading := stage.face.fitted(heading, room - _KEY_WIDTH * bool(key))
                )
                if key:
                    headings.append(
                        key.sample(x + stage.face.width(heading.text, heading.size) + 8, y - 6)
                    )
                color = (
                    theme.ink(theme.series[0])
                    if quantity.name in ("posterior", "interval")
                    else theme.text
                )
                self._values.append((quantity, Label("", x, y + size + 4, size, color), room))
        self._headings = tuple(headings)

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        return self._headings, tuple(
            self._stage.face.fitted(_filled(label, quantity, 0, moment), room)
            for quantity, label, room in self._values
        )


class _Table:
    def __init__(
        self,
        stage: Stage,
        above: list[Quantity],
        columns: dict[Quantity, float],
        names: float,
        box: Box,
    ) -> None:
        self.box, self._stage, self._above, self._columns = box, stage, above, columns
        self.motion: list[Floats] = []
        gap = min(70, (box.width - 4 - names - sum(columns.values())) / len(columns))
        self._rights = (
            box.left + 2 + names + np.cumsum([width + gap for width in columns.values()])
        ).tolist()
        self._top = box.top + 21 + 38 * bool(above)
        self._pitch = min(37, (box.bottom - self._top - 14) / len(stage.run.series))
        self._headings = tuple(self._still_marks(names))

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        return self._headings, tuple(self._numbers(moment))

    def _baseline(self, series: int) -> float:
        return self._top + 5 + self._pitch * (series + 1)

    def _still_marks(self, names: float) -> Iterator[Mark]:
        stage, theme, face, left = (
            self._stage,
            self._stage.theme,
            self._stage.face,
            self.box.left + 2,
        )
        if all(quantity.name != "posterior" for quantity in self._columns):
            yield face.fitted(
                Label(stage.say("posterior"), left, self._top, SMALL, theme.muted), names
            )
        for (quantity, width), right in zip(self._columns.items(), self._rights, strict=True):
            yield face.fitted(
                Label(quantity.heading, right, self._top, SMALL, theme.muted, "right"), width
            )
        yield rule((left, self._top + 10), (self._rights[-1], self._top + 10), theme.grid)
        for index, series in enumerate(stage.run.series):
            y, color = self._baseline(index), theme.series[index]
            yield symbol(index, left + 8, y - 7, color)
            yield face.fitted(Label(series.name, left + 24, y, BODY, theme.ink(color)), names - 24)

    def _numbers(self, moment: Moment) -> Iterator[Mark]:
        stage, whole, row, color = (
            self._stage,
            moment.block.whole,
            moment.row,
            self._stage.theme.text,
        )
        if self._above:
            toss, seen = self._above
            text = f"{toss.heading} {toss.text(whole, 0, row)}: {seen.text(whole, 0, row)}"
            yield stage.face.fitted(
                Label(text, self.box.left + 2, self.box.top + 21, BODY, color), self.box.width - 4
            )
        for index in range(len(whole.series)):
            for (quantity, width), right in zip(self._columns.items(), self._rights, strict=True):
                label = Label("", right, self._baseline(index), BODY, color, "right")
                yield stage.face.fitted(_filled(label, quantity, index, moment), width + 12)
