"""The thin bar along the bottom of a video."""

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Marks, rectangle
from coinviz.drawing.playback import Moment
from coinviz.inference.run import Run

_HEIGHT = 6


class ProgressBar:
    motion = ()

    def __init__(self, run: Run, look: Look, canvas: Box) -> None:
        self.box, self._color = canvas._replace(top=canvas.bottom - _HEIGHT), look.shared_color
        self._total = sum(series.tosses.total for series in run.series)
        self._track = (rectangle(self.box, look.theme.grid),)

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        done = sum(float(summary.tosses[moment.row]) for summary in moment.block.moving.series)
        bar = self.box._replace(right=self.box.width * (done / self._total))
        return self._track, (rectangle(bar, self._color, name="progress"),)
