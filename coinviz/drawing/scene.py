"""The whole frame. It is a pure function of its number, so frames can come in any order."""

from collections.abc import Iterator, Sequence

import numpy as np

from coinviz.drawing.backends.raster import Painter
from coinviz.drawing.layout import arrange
from coinviz.drawing.page import Page
from coinviz.drawing.playback import Stage
from coinviz.encoding.frames import Picture
from coinviz.inference.numerics import Ints
from coinviz.inference.run import Run
from coinviz.lesson.preparing import notes_of
from coinviz.lesson.timeline import Timeline
from coinviz.scenario.fields import Size
from coinviz.scenario.model import Scenario


class Scene:
    def __init__(
        self, scenario: Scenario, run: Run, timeline: Timeline, size: Size, page: bool = False
    ) -> None:
        self.stage, self.size = Stage(scenario, run, timeline), size
        notes = notes_of(scenario, run)
        captions = {step: note.text for step, note in notes.items() if step in timeline.step}
        self.canvas, self.parts = arrange(self.stage, size, captions, page)

    def __len__(self) -> int:
        return len(self.stage.timeline)

    def pictures(self, frames: Ints | Sequence[int]) -> Iterator[Picture]:
        """Each picture is valid until the next is asked for."""
        painter = Painter(self.size, self.canvas, self.stage.theme.background, self.stage.face)
        for moment in self.stage.moments(frames):
            yield painter.paint((part.box, part.layers(moment)) for part in self.parts)

    def film(self) -> Iterator[tuple[Picture, int]]:
        """Every distinct picture in order, with the number of frames that it lasts."""
        timeline = self.stage.timeline
        states = [timeline.step, timeline.phase, *(m for part in self.parts for m in part.motion)]
        starts = np.flatnonzero(np.r_[True, np.diff(states).any(axis=0)])
        return zip(self.pictures(starts), np.diff(starts, append=len(self)).tolist(), strict=True)

    def pages(self, frames: Ints | Sequence[int]) -> Iterator[Page]:
        stage = self.stage
        for moment in stage.moments(frames):
            groups = [sum(part.layers(moment), ()) for part in self.parts]
            yield Page(self.canvas, groups, stage.theme.background, stage.face, self.size)
