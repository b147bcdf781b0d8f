"""Figures for a page, drawn from the same scenario and panels as the video."""

from collections.abc import Iterator

from coinviz.drawing.figures.multiples import grid, priors
from coinviz.drawing.figures.ridge import ridge
from coinviz.drawing.page import Page
from coinviz.drawing.playback import Stage
from coinviz.drawing.scene import Scene
from coinviz.inference.run import Run
from coinviz.lesson.timeline import Timeline
from coinviz.scenario.fields import Size
from coinviz.scenario.model import Scenario
from coinviz.scenario.presentation import Figure

_SLIDE = Size(1920, 1080)
_SLIDE_INCHES = 160 / 25.4  # Beamer's 16:9 page


def pages_of(scenario: Scenario, run: Run, figure: Figure, steps: list[int]) -> Iterator[Page]:
    """One page, or for `steps` one for each step."""
    timeline, size = Timeline.stills(steps), figure.size
    if figure.figure == "steps":
        slides = Scene(scenario, run, timeline, size or _SLIDE).pages(range(len(steps)))
        yield from (slide._replace(inches=_SLIDE_INCHES) for slide in slides)
    elif figure.figure == "frame":
        size = size or Size(1950, 1200 + 300 * ((len(scenario.panels) + 1) // 3))
        yield from Scene(scenario, run, timeline, size, page=True).pages([0])
    else:
        draw = {"grid": grid, "ridge": ridge, "priors": priors}[figure.figure]
        yield draw(Stage(scenario, run, timeline), size)
