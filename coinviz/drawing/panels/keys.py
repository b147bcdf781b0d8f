"""Legend keys for the marks that several panels and figures share."""

from coinviz.drawing.panels.landmarks import REGION_ALPHA, Landmark
from coinviz.drawing.panels.posterior import SHADE_ALPHA
from coinviz.drawing.playback import Stage
from coinviz.drawing.plotting.plot import Key


def interval_key(stage: Stage, text: str = "") -> Key:
    return Key(text, stage.theme.faded(stage.shared_color, 1.3 * SHADE_ALPHA), 0)


def region_key(stage: Stage, text: str = "") -> Key:
    return Key(text, stage.theme.faded(stage.theme.hypothesis, 1.5 * REGION_ALPHA), 0)


def line_keys(marks: list[Landmark]) -> list[Key]:
    return [Key(mark.text, mark.color, 2, mark.dashes) for mark in marks if mark.text]
