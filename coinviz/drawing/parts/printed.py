"""One printed number, as the list and the table of numbers both show it."""

from typing import NamedTuple

from coinviz.drawing.look import Look, SeriesStyle
from coinviz.drawing.marks import Label
from coinviz.drawing.playback import Moment
from coinviz.report.quantities import Quantity

_SLOW = 1  # steps a second


class Printed(NamedTuple):
    quantity: Quantity
    style: SeriesStyle
    blank: Label
    room: float

    def label(self, look: Look, moment: Moment) -> Label:
        """While the curve is still on its way through a slow batch, an arrow says so."""
        series, quantity = self.style.number, self.quantity
        text = quantity.text(moment.block.whole, series, moment.row)
        label = self.blank._replace(text=text, name=quantity.name, series=self.style.name)
        in_batches = moment.block.run.series[series].tosses.in_batches
        is_on_its_way = in_batches and moment.speed < _SLOW and moment.phase < 1
        if is_on_its_way and quantity.is_inferred:
            label = label._replace(text=f"→ {text}", color=look.theme.muted)
        return look.face.fitted(label, self.room)
