"""What every encoder takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]


@dataclass(frozen=True)
class Clip:
    """A stream of RGBA pictures, each with the number of frames that it lasts.

    A picture is valid only until the next is asked for. `samples` and `colors` serve palettes.
    """

    size: tuple[int, int]
    fps: float
    pictures: Iterable[tuple[Picture, int]]
    samples: Iterable[Picture] = ()
    colors: Sequence[str] = ()
    loop: bool = True

    @property
    def geometry(self) -> str:
        """The size and frame rate as ffmpeg's options."""
        return f"-s {self.size[0]}x{self.size[1]} -r {self.fps}"
