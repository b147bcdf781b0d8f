"""The heading, legend and size that the figures of many moments share."""

from collections.abc import Iterator
from typing import NamedTuple

from coinviz.drawing.backends.page import Page
from coinviz.drawing.camera import Camera, Framing, framing_for
from coinviz.drawing.layout import GROWTH, PRINT_MARGINS
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Mark, Marks, Shape, Span
from coinviz.drawing.parts.header import Header
from coinviz.drawing.playback import Playback
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.plotting.legend import LegendKey, interval_key, legend
from coinviz.drawing.plotting.plot import EDGE
from coinviz.lesson.lesson import Lesson
from coinviz.scenario.fields import Size

PIXELS_ACROSS = 1950  # 300 to the inch
_WIDTH = 1060  # in units: at 6.5 inches, the smallest text is a little over 8 points
_LEGEND_ROW, _KEYS_IN_A_ROW, _OVER_LEGEND, _OVER_BODY = 34, 5, 4, 10
_BAR_HEIGHT = 4
_MOST_SQUEEZED = 0.75  # of its height, when a body has to fit a given size


class Paper(NamedTuple):
    look: Look
    canvas: Box
    size: Size
    header: Header
    keys: list[LegendKey]
    body: Box

    def page(self, *groups: Marks) -> Page:
        """With the keys to those marks that the groups have."""
        names = {mark.name for marks in groups for mark in marks if isinstance(mark, Shape)}
        keys = [key for key in self.keys if key.name in names]
        heading = (*self.header.without_notes, *self._legend(keys))
        background, face = self.look.theme.background, self.look.face
        return Page(self.canvas, [heading, *groups], background, face, self.size)

    def _legend(self, keys: list[LegendKey]) -> Iterator[Mark]:
        rows, top = _rows_for(keys), self.header.box.bottom + _OVER_LEGEND
        room = self.body.inset(left=EDGE, right=EDGE)
        for row in range(rows):
            each, line = -(-len(keys) // rows), room._replace(top=top + row * _LEGEND_ROW)
            yield from legend(self.look, keys[row * each : (row + 1) * each], line)


def paper_for(
    look: Look,
    text_scale: float,
    size: Size | None,
    keys: list[LegendKey],
    least_body: tuple[float, float],
) -> Paper:
    """A page whose body has this width and height, or, if its size is given, nearly."""
    least_width, height = least_body
    left, top, right, bottom = PRINT_MARGINS
    width, rows = max(least_width, _WIDTH / text_scale), _rows_for(keys)
    while True:
        header = Header(look, Box(left, top, width - right, top), {}, for_print=True)
        above = header.box.bottom + rows * _LEGEND_ROW + _OVER_BODY
        if size is None or width * size.height / size.width >= above + _MOST_SQUEEZED * height:
            break
        width *= GROWTH
    size = size or Size(PIXELS_ACROSS, round(PIXELS_ACROSS * (above + height) / width))
    canvas = Box(0, 0, width, width * size.height / size.width)
    return Paper(look, canvas, size, header, keys, canvas.inset(left, above, right, bottom))


def _rows_for(keys: list[LegendKey]) -> int:
    return -(-len(keys) // _KEYS_IN_A_ROW)


def shared_framing(lesson: Lesson, playback: Playback) -> Framing:
    """One λ axis for all the moments on a page, so that a narrower curve looks narrower."""
    return framing_for(playback, Camera(0, lesson.scenario.style.zoom, one_view=True))


def series_keys(look: Look) -> list[LegendKey]:
    """None for a lone series."""
    if not look.compares:
        return []
    return [LegendKey("posterior", one.name, one.color, style=one) for one in look.styles]


def landmark_keys(
    look: Look, landmarks: Landmarks, view: Span, shaded: bool = True
) -> list[LegendKey]:
    """Intervals that are not shaded are only bars."""
    interval = interval_key(look, look.say.interval_name)
    if not shaded:
        interval = LegendKey("interval", interval.text, look.shared_color, _BAR_HEIGHT)
    return [interval, *landmarks.line_keys(view), *landmarks.region_keys(view)]
