"""Which step of a run each frame shows. It knows nothing of coins or axes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from coinviz import limits
from coinviz.errors import refusal
from coinviz.inference.numerics import Floats, Ints, floats
from coinviz.scenario.presentation import Video

_OPENING_SECONDS = 1.0
_MOVING_SHARE = 0.7  # of a slow step; for the rest of it the new posterior stands still


def ease(fraction: Floats) -> Floats:
    t = np.clip(fraction, 0, 1)
    return t * t * (3 - 2 * t)


@dataclass(frozen=True)
class Pacing:
    """What a run asks of its video: `rests` maps steps to seconds."""

    steps: int
    rests: Mapping[int, float]
    slow_step_seconds: float


@dataclass(frozen=True, eq=False)
class Timeline:
    """Arrays with one entry per frame.

    `step` is the step being taken or just taken, and `phase` how far along it is, up to 1.
    `position` is the eased fractional step, and `speed` the most steps a second so far.
    """

    fps: float
    step: Ints
    phase: Floats
    position: Floats
    speed: Floats
    resting: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.step)

    @classmethod
    def stills(cls, steps: Sequence[int]) -> Self:
        """Unrelated pictures, with no motion between them."""
        ones = np.ones(len(steps))
        return cls(0, np.array(steps), ones, floats(steps), 0 * ones, ones > 0)

    @classmethod
    def film(cls, pacing: Pacing, video: Video, fps: float) -> Self:
        opening, moving, rests = _budget(pacing, video, fps)
        stops, frames = _schedule(pacing, moving, video.pace, fps)
        stops, frames = np.r_[0, stops], np.r_[0, frames]
        pauses = np.zeros_like(frames)
        for step, count in rests.items():
            pauses[np.searchsorted(stops, step)] += count
        pauses[0] += opening
        stop = np.repeat(np.arange(len(stops)), frames + pauses)
        tick = np.arange(len(stop)) - np.searchsorted(stop, stop) + 1
        length = np.maximum(frames[stop], 1)
        slowness = np.clip((length / fps - 0.1) / 0.3, 0, 1)
        phase = np.minimum(1, tick / np.ceil(length * (1 - (1 - _MOVING_SHARE) * slowness)))
        position = stops[stop] - 1 + phase + slowness * (ease(phase) - phase)
        speed = np.maximum.accumulate(np.diff(stops, prepend=0)[stop] * fps / length)
        return cls(fps, stops[stop], phase, position, speed, tick > frames[stop])


def default_duration(pacing: Pacing, video: Video) -> float:
    """20 s for 250 tosses. Up to 600, each toss keeps a frame and the first ones stay slow."""
    steps, slow = pacing.steps, pacing.slow_step_seconds
    moving = min(steps * slow * 1.2, 7 * slow + steps / 25) if steps <= 600 else 10 + 7 * slow
    return math.ceil(_OPENING_SECONDS + moving) + video.hold + sum(pacing.rests.values())


def _budget(pacing: Pacing, video: Video, fps: float) -> tuple[int, int, dict[int, int]]:
    """Frames for the prior, for motion, and for each rest."""
    rests = {step: round(seconds * fps) for step, seconds in pacing.rests.items()}
    rests[pacing.steps] = rests.get(pacing.steps, 0) + round(video.hold * fps)
    if video.pace == "step":
        total = 1 + pacing.steps + sum(rests.values())
    else:
        total = max(1, round((video.duration or default_duration(pacing, video)) * fps))
    if total > round(limits.SECONDS * fps):
        remedy = "Shorten its pauses, or choose another pace."
        cause = f"the video would last {total / fps / 60:,.1f} minutes, and the limit is 30"
        raise refusal(cause, remedy, "video", "pace")
    if not pacing.steps:
        return total, 0, {}
    if video.pace == "step":
        return 1, pacing.steps, rests
    free, fewest = total - sum(rests.values()), len(rests.keys() - {0})
    if free <= fewest and "hold" not in video.model_fields_set and not pacing.rests:
        rests[pacing.steps] = total // 4  # a hold that nobody asked for gives way
        free = total - total // 4
    if free <= fewest:
        needed = math.ceil(10 * (total - free + fewest + 1) / fps) / 10
        cause = f"{total / fps:.3g} s leave no time for the tosses after the hold and pauses"
        raise refusal(cause, f"Make it at least {needed:g}, or shorten those.", "video", "duration")
    opening = max(1, min(round(_OPENING_SECONDS * fps), free // 4, free - fewest))
    if free - opening < pacing.steps < free:
        opening = free - pacing.steps  # showing every toss matters more
    return opening, free - opening, rests


def _schedule(pacing: Pacing, moving: int, pace: str, fps: float) -> tuple[Ints, Ints]:
    """The steps that are shown, and how many frames each takes."""
    steps, slow = pacing.steps, max(1.0, pacing.slow_step_seconds * fps)
    if moving >= steps:
        extra = np.ones(steps)
        if pace == "accelerate" and steps < moving < steps * slow:
            extra = _dying_away(slow - 1, moving - steps, steps)
        return np.arange(1, steps + 1), 1 + _shared(moving - steps, extra)
    first = moving // 8 if pace == "accelerate" else 0
    spare = min(moving // 4, round(7 * slow)) if first else 0
    first = min(first, round(25 * spare / (7 * slow)) + 1)
    if moving - spare < first + 2 * len(pacing.rests) + 2:
        first = spare = 0
    count = moving - spare - first
    if pace == "accelerate":
        strides = 1 + _shared(steps - first - count, _growing(steps - first, count) - 1)
    else:
        strides = _shared(steps, np.ones(count))
    stops = np.r_[np.arange(1, first + 1), first + np.cumsum(strides)]
    frames = np.r_[1 + _shared(spare, _dying_away(slow - 1, spare, first)), np.ones(count, int)]
    return _through(stops, sorted(pacing.rests.keys() - {0, steps})), frames


def _through(stops: Ints, wanted: list[int]) -> Ints:
    """Move the nearest stops onto the wanted steps."""
    for step in wanted:
        if step not in stops:
            movable = np.flatnonzero(~np.isin(stops[:-1], wanted))
            stops[movable[np.abs(stops[movable] - step).argmin()]] = step
    return np.sort(stops)


def _shared(total: int, weights: Floats) -> Ints:
    """Whole numbers in proportion to the weights that add up to `total`."""
    edges = np.cumsum(weights + 1e-12)
    return np.diff(np.round(total * edges / edges[-1:]), prepend=0).astype(np.int64)


def _dying_away(first: float, total: int, count: int) -> Floats:
    """A falling series of `count` terms that starts at about `first` and sums to `total`."""
    first = min(first, max(total / 4, total / max(count, 1)))
    scales = np.geomspace(0.5, 1e7, 200)
    sums = first * scales * (1 - scales / (scales + count))
    return floats((1 + np.arange(count) / np.interp(total, sums, scales)) ** -2)


def _growing(total: int, count: int) -> Floats:
    """A geometric series of `count` terms from 1 that sums to about `total`."""
    rates = np.geomspace(1e-7, 25, 200) / count
    sums = np.expm1(rates * count) / np.expm1(rates)
    return floats(np.exp(np.interp(total, sums, rates) * np.arange(count)))
