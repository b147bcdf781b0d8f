"""Which step of a run each frame shows. It knows nothing of coins or axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from coinviz.inference.numerics import Floats, Ints, floats
from coinviz.lesson.schedule import Pacing, schedule
from coinviz.scenario.presentation import Video

# A quick step moves evenly, into the next. A slow one is eased, and ends by standing still.
_QUICK_SECONDS, _MORE_SECONDS_TO_BE_SLOW = 0.1, 0.3
_MOVING_SHARE_WHEN_SLOW = 0.7


def ease(fraction: Floats) -> Floats:
    """From 0 to 1, starting and stopping gently."""
    t = np.clip(fraction, 0, 1)
    return t * t * (3 - 2 * t)


@dataclass(frozen=True, eq=False)
class Timeline:
    """Arrays with one entry for each frame."""

    fps: float
    step: Ints
    """The step that is being taken, or was just taken."""
    phase: Floats
    """How far along that step is, up to 1."""
    position: Floats
    """The same as a fractional step, eased."""
    speed: Floats
    """The most steps a second so far."""
    resting: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.step)

    @classmethod
    def stills(cls, steps: Sequence[int]) -> Self:
        """Unrelated pictures, with no motion between them."""
        count = len(steps)
        return cls(
            fps=0,
            step=np.array(steps),
            phase=np.ones(count),
            position=floats(steps),
            speed=np.zeros(count),
            resting=np.ones(count, dtype=bool),
        )

    @classmethod
    def film(cls, pacing: Pacing, video: Video, fps: float) -> Self:
        stops, moving, resting = schedule(pacing, video, fps)
        # For each frame: the index of its stop, and its own number, from 1, among that stop's.
        stop = np.repeat(np.arange(len(stops)), moving + resting)
        tick = np.arange(len(stop)) - np.searchsorted(stop, stop) + 1
        length = np.maximum(moving[stop], 1)
        slowness = np.clip((length / fps - _QUICK_SECONDS) / _MORE_SECONDS_TO_BE_SLOW, 0, 1)
        moving_share = 1 - (1 - _MOVING_SHARE_WHEN_SLOW) * slowness
        phase = np.minimum(1, tick / np.ceil(length * moving_share))
        position = stops[stop] - 1 + phase + slowness * (ease(phase) - phase)
        stride = np.diff(stops, prepend=0)[stop]
        speed = np.maximum.accumulate(stride * fps / length)
        return cls(fps, stops[stop], phase, position, speed, resting=tick > moving[stop])
