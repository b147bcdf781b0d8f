"""Figures for a page, drawn from the same lesson and panels as the video."""

from collections.abc import Iterator

from coinviz.drawing.backends.page import Page
from coinviz.drawing.figures.multiples import grid, priors
from coinviz.drawing.figures.paper import PIXELS_ACROSS
from coinviz.drawing.figures.ridge import ridge
from coinviz.drawing.scene import Scene
from coinviz.lesson.figure_steps import figure_steps
from coinviz.lesson.lesson import Lesson
from coinviz.lesson.timeline import Timeline
from coinviz.scenario.fields import Size
from coinviz.scenario.presentation import FigureRequest

_SLIDE = Size(1920, 1080)
_SLIDE_INCHES = 160 / 25.4  # Beamer's 16:9 page
# The height of a frame in pixels, by its number of panels.
_FRAME_HEIGHTS = {1: 1200, 2: 1500, 3: 1500, 4: 1500, 5: 1800, 6: 1800}


def pages_of(lesson: Lesson, figure: FigureRequest) -> Iterator[Page]:
    """One page, or for `steps` one for each step."""
    stills, size = Timeline.stills(figure_steps(lesson.run, figure)), figure.size
    match figure.figure:
        case "steps":
            slides = Scene(lesson, stills, size or _SLIDE).pages(range(len(stills)))
            yield from (slide._replace(inches=_SLIDE_INCHES) for slide in slides)
        case "frame":
            size = size or Size(PIXELS_ACROSS, _FRAME_HEIGHTS[len(lesson.scenario.panels)])
            yield from Scene(lesson, stills, size, for_print=True).pages([0])
        case "grid":
            yield grid(lesson, stills, size)
        case "ridge":
            yield ridge(lesson, stills, size)
        case "priors":
            yield priors(lesson, size)
