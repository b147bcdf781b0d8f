"""The size and frame rate of a moving picture."""

import math
from typing import NamedTuple

from coinviz import limits
from coinviz.scenario.fields import Size
from coinviz.scenario.model import Scenario

_ANIMATION_SIDE, _ANIMATION_FPS = 800, 25
_SMALLEST_SIDE, _SLOWEST_FPS = 320, 5
_MARGIN = 0.95  # aim a little low, since each miss costs a whole render
_SAVING_FROM_FPS = 0.6  # the rest comes from the size


class Reel(NamedTuple):
    size: Size
    fps: float


def video_reel(scenario: Scenario) -> Reel:
    return Reel(scenario.video.size, scenario.video.fps)


def animation_reel(scenario: Scenario) -> Reel:
    """For GIF and WebP."""
    gif, video = scenario.gif, scenario.video
    size = gif.size or _shrunk(video.size, _ANIMATION_SIDE / max(video.size))
    return Reel(size, gif.fps or min(_ANIMATION_FPS, video.fps))


def lighter(reel: Reel, share: float, keep_fps: bool) -> Reel:
    """A reel likely to give this share of a GIF's bytes, which go roughly as fps × width."""
    share *= _MARGIN
    fps = reel.fps
    if not keep_fps:
        fps = min(fps, max(_SLOWEST_FPS, math.floor(fps * share**_SAVING_FROM_FPS)))
    factor = max(min(_MARGIN, share * reel.fps / fps), _SMALLEST_SIDE / max(reel.size))
    return Reel(_shrunk(reel.size, factor), fps)


def _shrunk(size: Size, factor: float) -> Size:
    """The same shape, never larger, and never below the smallest size."""
    factor = min(1, max(factor, limits.SHORTEST_SIDE / min(size)))
    return Size(round(size.width * factor), round(size.height * factor))
