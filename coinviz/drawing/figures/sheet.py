"""The heading, legend and size that the figures of many moments share."""

from typing import NamedTuple

from coinviz.drawing.marks import Box, Marks
from coinviz.drawing.page import Page
from coinviz.drawing.panels.keys import interval_key, line_keys, region_key
from coinviz.drawing.panels.landmarks import landmarks
from coinviz.drawing.parts.header import Header
from coinviz.drawing.playback import Stage
from coinviz.drawing.plotting.plot import Key, Plot
from coinviz.scenario.fields import Size

_WIDTH = 1060  # in units: at 6.5 inches, the smallest text is a little over 8 points
_PIXELS = 1950  # 300 to the inch
_LEGEND_ROW = 34
_KEYS_IN_A_ROW = 5


class Sheet(NamedTuple):
    stage: Stage
    canvas: Box
    size: Size
    heading: Marks
    body: Box

    def page(self, *groups: Marks) -> Page:
        stage = self.stage
        return Page(
            self.canvas, [self.heading, *groups], stage.theme.background, stage.face, self.size
        )


def sheet_for(
    stage: Stage, size: Size | None, keys: list[Key], height: float, least_width: float = 700
) -> Sheet:
    """A page whose body is this high, or, if its size is given, at least three quarters of that."""
    width = max(least_width, _WIDTH / stage.scenario.style.text_scale)
    rows = -(-len(keys) // _KEYS_IN_A_ROW)
    while True:
        header = Header(stage, Box(10, 8, width - 10, 8), {}, page=True)
        top = header.box.bottom + rows * _LEGEND_ROW + 10
        if size is None or width * size.height / size.width >= top + 0.75 * height:
            break
        width *= 1.04
    size = size or Size(_PIXELS, round(_PIXELS * (top + height) / width))
    canvas = Box(0, 0, width, width * size.height / size.width)
    heading = sum(header.layers(next(stage.moments([0]))), ())
    for row in range(rows):
        line = Box(10, header.box.bottom + 4 + row * _LEGEND_ROW, width - 10, top)
        each = -(-len(keys) // rows)
        heading += tuple(Plot(stage, line).legend(keys[row * each : (row + 1) * each]))
    return Sheet(stage, canvas, size, heading, canvas.inset(10, top, 10, 6))


def series_keys(stage: Stage) -> list[Key]:
    theme = stage.theme
    if not stage.several:
        return [Key(stage.say("posterior"), theme.series[0])]
    return [
        Key(series.name, theme.series[index], 3, theme.dashes[index], index)
        for index, series in enumerate(stage.run.series)
    ]


def landmark_keys(stage: Stage) -> list[Key]:
    say = stage.say
    keys = [interval_key(stage, say.interval_name), *line_keys(landmarks(stage))]
    if region := stage.run.questions.region:
        keys.append(region_key(stage, f"{say.exact(region[0])} {say('to')} {say.exact(region[1])}"))
    return keys
