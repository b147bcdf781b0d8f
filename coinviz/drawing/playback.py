"""What all the parts of a picture share: the run, its timeline, the look and the view of λ."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from coinviz.drawing import camera
from coinviz.drawing.marks import Box, Marks, Span
from coinviz.drawing.text.typeface import Typeface
from coinviz.drawing.theme import theme_of
from coinviz.inference.numerics import Floats, Ints, floats
from coinviz.inference.run import Run, Standings
from coinviz.lesson.timeline import Timeline
from coinviz.lesson.wording import Wording
from coinviz.scenario.model import Scenario

_BLOCK_FRAMES = 128


@dataclass(frozen=True, eq=False)
class Block:
    """Frames whose numbers are computed together."""

    stage: "Stage"
    frames: Ints

    @cached_property
    def moving(self) -> Standings:
        """Between whole steps: for curves."""
        return self.stage.run.at(self.stage.timeline.position[self.frames])

    @cached_property
    def whole(self) -> Standings:
        """At whole steps: for printed numbers."""
        return self.stage.run.at(self.stage.timeline.step[self.frames])


class Moment(NamedTuple):
    """One frame, and its row in a block."""

    frame: int
    block: Block
    row: int

    @property
    def step(self) -> int:
        return int(self.block.stage.timeline.step[self.frame])

    @property
    def position(self) -> float:
        return float(self.block.stage.timeline.position[self.frame])

    @property
    def phase(self) -> float:
        return float(self.block.stage.timeline.phase[self.frame])


class Part(Protocol):
    """A region of the frame that shares no pixel with another."""

    box: Box
    motion: list[Floats]
    """Per-frame values, beyond the timeline's, on which the marks depend."""

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        """A backdrop, drawn again only when it differs from the last one, and what goes on top."""
        ...


class Stage:
    def __init__(self, scenario: Scenario, run: Run, timeline: Timeline) -> None:
        self.scenario, self.run, self.timeline = scenario, run, timeline
        self.say = Wording(scenario, run)
        self.face = Typeface(scenario)
        self.theme = theme_of(scenario.style, len(run.series))

    @property
    def several(self) -> bool:
        return len(self.run.series) > 1

    @property
    def shared_color(self) -> str:
        """For a mark that stands for every series at once."""
        return self.theme.muted if self.several else self.theme.series[0]

    def blocks(self, frames: Ints) -> Iterator[Block]:
        size = min(self.run.block, _BLOCK_FRAMES)
        return (Block(self, frames[start : start + size]) for start in range(0, len(frames), size))

    def moments(self, frames: Ints | Sequence[int]) -> Iterator[Moment]:
        for block in self.blocks(np.asarray(frames)):
            yield from (Moment(int(frame), block, row) for row, frame in enumerate(block.frames))

    def survey(self, measure: Callable[[Block], Floats]) -> Floats:
        """Measure every frame, so that axes can be planned before any is drawn."""
        return np.concatenate([*map(measure, self.blocks(np.arange(len(self.timeline))))], axis=-1)

    @cached_property
    def views(self) -> Floats:
        """The two ends of the λ axis in each frame."""

        def extent(block: Block) -> Floats:
            beliefs = [summary.belief for summary in block.moving.series]
            lows, highs = ([b.quantile(q) for b in beliefs] for q in (0.0005, 0.9995))
            return floats([np.min(lows, axis=0), np.max(highs, axis=0)])

        count, asked = len(self.timeline), self.run.questions
        last = extent(Block(self, np.array([count - 1])))[:, 0]
        if not (self.scenario.style.zoom and last[1] - last[0] < camera.TOO_NARROW):
            return np.repeat([[0.0], [1.0]], count, axis=1)
        marks = [*(s.true_lambda for s in self.run.series), asked.hypothesis, *(asked.region or ())]
        landmarks = [mark for mark in marks if mark is not None]
        lows, highs = self.survey(extent)
        return camera.zoomed(lows, highs, (0, 1), landmarks, self.timeline.fps)

    def view(self, frame: int) -> Span:
        return float(self.views[0, frame]), float(self.views[1, frame])
