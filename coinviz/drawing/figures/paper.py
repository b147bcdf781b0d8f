"""The heading, legend and size that the figures of many moments share."""

from typing import NamedTuple

from coinviz.drawing.backends.page import Page
from coinviz.drawing.layout import GROWTH, PRINT_MARGINS
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Marks
from coinviz.drawing.parts.header import Header
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.plotting.legend import LegendKey, interval_key, legend
from coinviz.drawing.plotting.plot import EDGE
from coinviz.scenario.fields import Size

PIXELS_ACROSS = 1950  # 300 to the inch
_WIDTH = 1060  # in units: at 6.5 inches, the smallest text is a little over 8 points
_LEGEND_ROW, _KEYS_IN_A_ROW, _OVER_LEGEND, _OVER_BODY = 34, 5, 4, 10
_MOST_SQUEEZED = 0.75  # of its height, when a body has to fit a given size


class Paper(NamedTuple):
    look: Look
    canvas: Box
    size: Size
    heading: Marks
    body: Box

    def page(self, *groups: Marks) -> Page:
        background, face = self.look.theme.background, self.look.face
        return Page(self.canvas, [self.heading, *groups], background, face, self.size)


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
    width, rows = max(least_width, _WIDTH / text_scale), -(-len(keys) // _KEYS_IN_A_ROW)
    while True:
        header = Header(look, Box(left, top, width - right, top), {}, for_print=True)
        above = header.box.bottom + rows * _LEGEND_ROW + _OVER_BODY
        if size is None or width * size.height / size.width >= above + _MOST_SQUEEZED * height:
            break
        width *= GROWTH
    size = size or Size(PIXELS_ACROSS, round(PIXELS_ACROSS * (above + height) / width))
    canvas = Box(0, 0, width, width * size.height / size.width)
    heading = header.without_notes
    for row in range(rows):
        each, start = -(-len(keys) // rows), header.box.bottom + _OVER_LEGEND + row * _LEGEND_ROW
        line = Box(left + EDGE, start, width - right - EDGE, above)
        heading += tuple(legend(look, keys[row * each : (row + 1) * each], line))
    return Paper(look, canvas, size, heading, canvas.inset(left, above, right, bottom))


def series_keys(look: Look) -> list[LegendKey]:
    """None for a lone series."""
    if not look.compares:
        return []
    return [
        LegendKey("posterior", one.name, one.color, dashes=one.dashes, style=one)
        for one in look.styles
    ]


def landmark_keys(look: Look, landmarks: Landmarks) -> list[LegendKey]:
    interval = interval_key(look, look.say.interval_name)
    return [interval, *landmarks.line_keys(), *landmarks.region_keys()]
