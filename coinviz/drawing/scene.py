"""The whole frame. It is a pure function of its number, so frames can come in any order."""

from collections.abc import Iterator, Sequence

import numpy as np

from coinviz.drawing.backends.page import Page
from coinviz.drawing.backends.raster import Painter
from coinviz.drawing.camera import Camera, framing_for
from coinviz.drawing.layout import lay_out
from coinviz.drawing.look import look_of
from coinviz.drawing.playback import Playback
from coinviz.encoding.frames import Picture
from coinviz.inference.numerics import Ints
from coinviz.lesson.lesson import Lesson
from coinviz.lesson.timeline import Timeline
from coinviz.scenario.fields import Size


class Scene:
    def __init__(
        self, lesson: Lesson, timeline: Timeline, size: Size, for_print: bool = False
    ) -> None:
        self.timeline, self.size, self.look = timeline, size, look_of(lesson)
        self._playback = Playback(lesson.run, timeline)
        framing = framing_for(self._playback, Camera(timeline.fps, lesson.scenario.style.zoom))
        self.canvas, self.parts = lay_out(
            lesson, self._playback, self.look, framing, size, for_print
        )

    def __len__(self) -> int:
        return len(self.timeline)

    def pictures(self, frames: Ints | Sequence[int]) -> Iterator[Picture]:
        """Each picture is valid until the next is asked for."""
        painter = Painter(self.size, self.canvas, self.look.theme.background, self.look.face)
        for moment in self._playback.moments(frames):
            yield painter.paint((part.box, part.layers(moment)) for part in self.parts)

    def film(self) -> Iterator[tuple[Picture, int]]:
        """Every distinct picture in order, with the number of frames that it lasts."""
        motion = [values for part in self.parts for values in part.motion]
        changes = np.diff([self.timeline.step, self.timeline.phase, *motion]).any(axis=0)
        starts = np.flatnonzero(np.r_[True, changes])
        return zip(self.pictures(starts), np.diff(starts, append=len(self)).tolist(), strict=True)

    def pages(self, frames: Ints | Sequence[int]) -> Iterator[Page]:
        for moment in self._playback.moments(frames):
            groups = [sum(part.layers(moment), ()) for part in self.parts]
            yield Page(self.canvas, groups, self.look.theme.background, self.look.face, self.size)
