"""The forms that the printed numbers can take, for the layout to choose from."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box
from coinviz.drawing.parts.number_list import CELL_HEIGHT, ListItem, NumberList
from coinviz.drawing.parts.number_table import SYMBOL_ROOM, NumberTable, TableColumns
from coinviz.drawing.parts.part import Part
from coinviz.drawing.plotting.legend import LegendKey, interval_key, region_key
from coinviz.drawing.theme import BODY, LARGE, SMALL
from coinviz.inference.run import Run
from coinviz.report.quantities import Quantities, Quantity

_MEASURED_STEPS = 10
_SIZES_IN_ROWS, _GAP_IN_ROWS = (LARGE - 4, BODY + 1), 26
_WIDEST_NAME, _WIDEST_COLUMN, _WIDEST_HEADING, _WIDEST_TALLY = 380, 360, 220, 500
_MERIT_OF_LARGE_TEXT, _MERIT_OF_ALL_COLUMNS = 1.15, 1.08
_POSTERIOR_KEY_WIDTH = 4


class Form(NamedTuple):
    """One way to lay the numbers out. `merit` above 1 marks those that say more or read better."""

    width: float
    height: float
    place: Callable[[Box], Part]
    merit: float = 1


def readout_for(
    run: Run, look: Look, quantities: Quantities, keyed: bool
) -> "ListForms | TableForms":
    """With `keyed`, a heading has a sample of the posterior panel's mark that it describes."""
    widths = _widest_texts(run, look, quantities)
    if look.compares:
        return TableForms(look, quantities, widths)
    return ListForms(look, quantities, widths, keyed)


class ListForms:
    def __init__(
        self, look: Look, quantities: Quantities, widths: dict[Quantity, float], keyed: bool
    ) -> None:
        self._look, color = look, look.styles[0].color
        curve_key = LegendKey("posterior", "", color, _POSTERIOR_KEY_WIDTH)
        of_the_curve = {
            quantities.posterior: curve_key,
            quantities.weights: curve_key,
            quantities.interval: interval_key(look),
        }
        keys = of_the_curve | {quantities.region_mass: region_key(look)} if keyed else {}
        colors = dict.fromkeys(of_the_curve, look.theme.ink(color))
        self._items = [
            ListItem(quantity, colors.get(quantity, look.theme.text), width, keys.get(quantity))
            for quantity, width in widths.items()
        ]

    def beside(self) -> list[Form]:
        width = max(item.width(self._look, LARGE) for item in self._items)
        place = partial(NumberList, self._look, [[item] for item in self._items], [width], LARGE)
        return [Form(width, CELL_HEIGHT * len(self._items), place, _MERIT_OF_LARGE_TEXT)]

    def across(self, width: float) -> list[Form]:
        """In as few rows as fit, and then as large as fits."""
        items = self._items
        for count, size in product(range(1, len(items) + 1), _SIZES_IN_ROWS):
            columns = -(-len(items) // count)
            widths = [
                max(item.width(self._look, size) for item in items[c::columns])
                for c in range(columns)
            ]
            if sum(widths) + _GAP_IN_ROWS * (columns - 1) <= width:
                rows = [items[start : start + columns] for start in range(0, len(items), columns)]
                place = partial(NumberList, self._look, rows, widths, size)
                return [Form(width, CELL_HEIGHT * len(rows), place)]
        return []


class TableForms:
    def __init__(self, look: Look, quantities: Quantities, widths: dict[Quantity, float]) -> None:
        self._look, self._tally, self._widths = look, quantities.tally, widths
        posterior = quantities.posterior
        longest_name = min(
            _WIDEST_NAME, max(look.face.width(style.name, BODY) for style in look.styles)
        )
        heading = min(_WIDEST_NAME, look.face.width(posterior.heading, SMALL))
        self._names_width = max(longest_name + SYMBOL_ROOM, heading)
        # Without the posterior's column, its heading goes over the names.
        fewer = [quantity for quantity in quantities.of_each if quantity != posterior]
        self._forms = [
            self._form(quantities.of_each, "", _MERIT_OF_ALL_COLUMNS),
            self._form(fewer, posterior.heading, 1),
        ]

    def beside(self) -> list[Form]:
        return self._forms

    def across(self, width: float) -> list[Form]:
        return [form for form in self._forms if form.width <= width]

    def _form(self, shown: list[Quantity], names_heading: str, merit: float) -> Form:
        look, widths = self._look, {quantity: self._column_width(quantity) for quantity in shown}
        columns = TableColumns(self._tally, names_heading, self._names_width, widths)
        tally = sum(
            look.face.width(one.heading, BODY) + self._widths[one] * BODY for one in self._tally
        )
        width = max(columns.width, min(tally, _WIDEST_TALLY))
        return Form(
            width, columns.height(len(look.styles)), partial(NumberTable, look, columns), merit
        )

    def _column_width(self, quantity: Quantity) -> float:
        heading = min(self._look.face.width(quantity.heading, SMALL), _WIDEST_HEADING)
        return min(_WIDEST_COLUMN, max(self._widths[quantity] * BODY, heading))


def _widest_texts(run: Run, look: Look, quantities: Quantities) -> dict[Quantity, float]:
    """At size 1, over a sample of the run, so that the layout need never change."""
    steps = run.milestones(_MEASURED_STEPS)
    sample, cells = run.at(steps), list(product(range(len(run.series)), range(len(steps))))
    return {
        quantity: max(look.face.width(quantity.text(sample, *cell), 1) for cell in cells)
        for quantity in quantities.printed
    }
