"""One printed number, as the list and the table of numbers both show it."""

from typing import NamedTuple

from coinviz.drawing.look import Look, SeriesStyle
from coinviz.drawing.marks import Label
from coinviz.drawing.playback import Moment
from coinviz.report.quantities import Quantity


class Printed(NamedTuple):
    quantity: Quantity
    style: SeriesStyle
    blank: Label
    room: float

    def label(self, look: Look, moment: Moment) -> Label:
        text = moment.text_of(self.quantity, self.style.number)
        label = self.blank._replace(text=text, name=self.quantity.name, series=self.style.name)
        if self.quantity.is_inferred and moment.is_amid_slow_batch:
            label = label._replace(color=look.theme.muted)
        return look.face.fitted(label, self.room)
