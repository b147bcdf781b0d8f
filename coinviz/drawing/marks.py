"""What a picture is made of: shapes and labels, as plain values.

Lengths are in design units, from the top left. A unit is one pixel of a 1280×720 video.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

from coinviz.inference.numerics import Floats, floats

Span = tuple[float, float]
Dashes = tuple[float, ...]
Align = Literal["left", "center", "right"]
Coordinate = TypeVar("Coordinate", float, Floats)

DASHED: Dashes = (5, 3.5)
_CIRCLE = Path.unit_circle()


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def cells(self, count: int, columns: int, gap: Span) -> list["Box"]:
        rows = -(-count // columns)
        across, down = (self.width + gap[0]) / columns, (self.height + gap[1]) / rows
        corners = (
            (self.left + i % columns * across, self.top + i // columns * down) for i in range(count)
        )
        return [Box(x, y, x + across - gap[0], y + down - gap[1]) for x, y in corners]


class Window(NamedTuple):
    """A box that shows a range of data."""

    box: Box
    xs: Span
    ys: Span

    def x(self, value: Coordinate) -> Coordinate:
        return self.box.left + (value - self.xs[0]) * (self.box.width / (self.xs[1] - self.xs[0]))

    def y(self, value: Coordinate) -> Coordinate:
        return self.box.bottom - (value - self.ys[0]) * (
            self.box.height / (self.ys[1] - self.ys[0])
        )

    @property
    def placement(self) -> Floats:
        """The matrix that takes data to design units."""
        across = self.box.width / (self.xs[1] - self.xs[0])
        up = self.box.height / (self.ys[1] - self.ys[0])
        return floats([[across, 0, self.x(0.0)], [0, -up, self.y(0.0)], [0, 0, 1]])

    @property
    def clip(self) -> Box:
        """A little larger than the box, so that a line along its edge keeps its full width."""
        return self.box.inset(-2, -2, -2, -3)


@dataclass(frozen=True, eq=False)
class Shape:
    """A line of this `width`, or a filled outline if it is 0. With a window, points are data."""

    points: Floats
    color: str
    width: float = 0
    alpha: float = 1
    dashes: Dashes = ()
    window: Window | None = None
    codes: NDArray[np.uint8] | None = None
    crisp: bool = False
    name: str = ""


class Label(NamedTuple):
    """One line of text with its baseline at `y`. Turned text reads upwards, centred on `y`."""

    text: str
    x: float
    y: float
    size: float
    color: str
    align: Align = "left"
    bold: bool = False
    turned: bool = False


Mark = Shape | Label
Marks = tuple[Mark, ...]


def xy(x: Floats | Sequence[float], y: Floats | Sequence[float]) -> Floats:
    return floats([x, y]).T


def rule(start: Span, end: Span, color: str, width: float = 1, dashes: Dashes = ()) -> Shape:
    return Shape(floats([start, end]), color, width, dashes=dashes, crisp=True)


def rectangle(box: Box, color: str, alpha: float = 1) -> Shape:
    left, top, right, bottom = box
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return Shape(floats(corners), color, alpha=alpha)


def circles(centres: Floats, radii: Floats | float, color: str, width: float = 0) -> Shape:
    scaled = floats(_CIRCLE.vertices) * np.reshape(radii, (-1, 1, 1))
    points = (centres[:, np.newaxis] + scaled).reshape(-1, 2)
    return Shape(points, color, width, codes=np.tile(np.asarray(_CIRCLE.codes), len(centres)))


def _star(corners: int, turn: float, outer: float, inner: float | None = None) -> Floats:
    count = corners if inner is None else 2 * corners
    angles = 2 * np.pi * (np.arange(count + 1) / count + turn)
    radii = np.resize([outer, inner or outer], count + 1)
    return xy(radii * np.sin(angles), -radii * np.cos(angles))


_SYMBOLS = (
    _star(24, 0, 1),
    _star(4, 1 / 8, 1.25),
    _star(3, 0, 1.35),
    _star(4, 0, 1.25),
    _star(3, 1 / 2, 1.35),
    _star(5, 0, 1.45, 0.65),
    _star(4, 1 / 8, 1.5, 0.55),
    _star(3, 1 / 4, 1.35),
)


def symbol(series: int, x: float, y: float, color: str, radius: float = 6.5) -> Shape:
    """Each series has its own shape, so that it is never told by colour alone."""
    return Shape(_SYMBOLS[series] * radius + (x, y), color)
