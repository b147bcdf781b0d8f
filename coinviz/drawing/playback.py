"""A run played along a timeline: the numbers of any frame, computed many frames at once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from coinviz.inference.numerics import Floats, Ints
from coinviz.inference.run import Run, Standings
from coinviz.lesson.timeline import Timeline
from coinviz.report.quantities import Quantity

_BLOCK_FRAMES = 128
_SLOW = 1  # steps a second


@dataclass(frozen=True, eq=False)
class Block:
    """Frames whose numbers are computed together."""

    run: Run
    timeline: Timeline
    frames: Ints

    @cached_property
    def moving(self) -> Standings:
        """Between whole steps: for curves."""
        return self.run.at(self.timeline.position[self.frames])

    @cached_property
    def whole(self) -> Standings:
        """At whole steps: for printed numbers."""
        return self.run.at(self.timeline.step[self.frames])


class Moment(NamedTuple):
    """One frame, and its row in a block. `Timeline` explains step, position and phase."""

    frame: int
    block: Block
    row: int

    @property
    def step(self) -> int:
        return int(self.block.timeline.step[self.frame])

    @property
    def position(self) -> float:
        return float(self.block.timeline.position[self.frame])

    @property
    def phase(self) -> float:
        return float(self.block.timeline.phase[self.frame])

    @property
    def is_amid_slow_batch(self) -> bool:
        """Whether the curves are still visibly on their way to the printed numbers."""
        is_slow = self.block.timeline.speed[self.frame] < _SLOW and self.phase < 1
        return bool(is_slow) and any(coin.tosses.in_batches for coin in self.block.run.coins)

    def text_of(self, quantity: Quantity, series: int) -> str:
        """With an arrow, while the curves have yet to reach it."""
        text = quantity.text(self.block.whole, series, self.row)
        return f"→ {text}" if quantity.is_inferred and self.is_amid_slow_batch else text


@dataclass(frozen=True, eq=False)
class Playback:
    run: Run
    timeline: Timeline

    def __len__(self) -> int:
        return len(self.timeline)

    def block(self, frames: Ints | Sequence[int]) -> Block:
        return Block(self.run, self.timeline, np.asarray(frames))

    def moments(self, frames: Ints | Sequence[int]) -> Iterator[Moment]:
        for block in self._blocks(np.asarray(frames)):
            yield from (Moment(int(frame), block, row) for row, frame in enumerate(block.frames))

    def survey(self, measure: Callable[[Block], Floats]) -> Floats:
        """Measure every frame, so that axes can be planned before any is drawn."""
        return np.concatenate([*map(measure, self._blocks(np.arange(len(self))))], axis=-1)

    def _blocks(self, frames: Ints) -> Iterator[Block]:
        size = min(self.run.block_size, _BLOCK_FRAMES)
        return (self.block(frames[start : start + size]) for start in range(0, len(frames), size))
