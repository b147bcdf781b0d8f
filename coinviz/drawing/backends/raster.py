"""The fast path: marks go straight to matplotlib's Agg renderer, and only where they changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from coinviz.drawing.marks import Box, Dashes, Label, Marks
from coinviz.drawing.text.typeface import Typeface
from coinviz.drawing.theme import rgb
from coinviz.encoding.frames import Picture
from coinviz.inference.numerics import Floats, floats
from coinviz.scenario.fields import Size


@dataclass
class _Painted:
    blank: Any
    backdrop: Marks | None = None
    saved: Any = None
    top: Marks | None = None


class Painter:
    def __init__(self, size: Size, canvas: Box, background: str, face: Typeface) -> None:
        self._face, self._height, self._scale = face, size.height, size.width / canvas.width
        self._renderer = RendererAgg(*size, 72)  # type: ignore[no-untyped-call]
        self._picture: Picture = np.asarray(self._renderer.buffer_rgba())  # type: ignore[no-untyped-call]
        self._picture.view(np.uint32)[:] = np.frombuffer(
            bytes.fromhex(f"{background[1:]}ff"), np.uint32
        )
        self._to_pixels = floats([[self._scale, 0, 0], [0, -self._scale, size.height], [0, 0, 1]])
        self._painted: dict[Box, _Painted] = {}
        self._pen = lru_cache(maxsize=256)(self._new_pen)
        self._lettering = lru_cache(maxsize=256)(self._new_lettering)
        self._view = lru_cache(maxsize=16)(lambda w: (w.clip, self._to_pixels @ w.placement))

    def paint(self, parts: Iterable[tuple[Box, tuple[Marks, Marks]]]) -> Picture:
        """The same buffer every time, with the new frame in it."""
        renderer: Any = self._renderer
        for box, (backdrop, top) in parts:
            if box not in self._painted:
                self._painted[box] = _Painted(renderer.copy_from_bbox(self._bounds(box)))
            painted = self._painted[box]
            if backdrop != painted.backdrop:
                renderer.restore_region(painted.blank)
                self._draw(backdrop, box)
                painted.backdrop, painted.saved = (
                    backdrop,
                    renderer.copy_from_bbox(self._bounds(box)),
                )
            elif top == painted.top:
                continue
            else:
                renderer.restore_region(painted.saved)
            self._draw(top, box)
            painted.top = top
        return self._picture

    def _draw(self, marks: Marks, box: Box) -> None:
        draw: Any = self._renderer.draw_path
        for mark in marks:
            if isinstance(mark, Label):
                draw(self._pen(box, mark.color), *self._lettering(mark), rgb(mark.color))
            elif len(mark.points) > 1:
                clip, matrix = self._view(mark.window) if mark.window else (box, self._to_pixels)
                pen = self._pen(clip, mark.color, mark.width, mark.alpha, mark.dashes, mark.crisp)
                draw(
                    pen,
                    Path(mark.points, mark.codes),
                    matrix,
                    None if mark.width else rgb(mark.color),
                )

    def _new_lettering(self, label: Label) -> tuple[Path, Floats]:
        outline = self._face.outline(label.text, label.bold)
        matrix = self._to_pixels @ self._face.placement(label)
        # A baseline on a pixel's edge keeps the letters' tops and feet sharp.
        across = int(not label.turned)
        matrix[across, 2] = round(matrix[across, 2])
        return Path(outline.points, outline.codes), matrix

    def _new_pen(
        self,
        clip: Box,
        color: str,
        width: float = 0,
        alpha: float = 1,
        dashes: Dashes = (),
        crisp: bool = False,
    ) -> GraphicsContextBase:
        pen = GraphicsContextBase()
        pen.set_foreground(rgb(color))
        pen.set_alpha(alpha)
        pen.set_linewidth(width * self._scale)
        pen.set_dashes(0, [dash * width * self._scale for dash in dashes] or None)
        pen.set_snap(crisp)
        pen.set_clip_rectangle(self._bounds(clip))
        return pen

    def _bounds(self, box: Box) -> Bbox:
        left, top, right, bottom = (round(edge * self._scale) for edge in box)
        return Bbox([[left, self._height - bottom], [right, self._height - top]])
