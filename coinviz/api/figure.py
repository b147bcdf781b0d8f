"""`coinviz.figure`."""

from pathlib import Path

from coinviz.api.arguments import At, Dimensions, FileName, loaded
from coinviz.build.plan import planned
from coinviz.build.targets import Target, figure_request
from coinviz.drawing.backends.figure import Figure, figure_of
from coinviz.drawing.backends.settings import own_settings
from coinviz.drawing.figures import pages_of
from coinviz.drawing.text.typeface import check_lettering
from coinviz.scenario.choices import FigureKind
from coinviz.scenario.model import Scenario


def figure(
    scenario: Scenario | FileName,
    path: FileName | None = None,
    *,
    kind: FigureKind = "frame",
    at: At = None,
    size: Dimensions = None,
) -> Figure:
    """A matplotlib Figure to carry on with, also saved if `path` is given.

    For `steps`, it is the first page.
    """
    scenario, request = loaded(scenario), figure_request(kind, at, size)
    plan = planned(scenario, [] if path is None else [Target(Path(path), request)])
    list(plan.write())
    with scenario.locating_errors(), own_settings():
        check_lettering(scenario)
        return figure_of(next(pages_of(plan.lesson, request)))
