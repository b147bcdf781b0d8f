"""The panels. Each plans its axes from the whole run, and then gives the marks of any moment."""

from collections.abc import Callable

from coinviz.drawing.marks import Box
from coinviz.drawing.panels.convergence import Convergence
from coinviz.drawing.panels.difference import Difference
from coinviz.drawing.panels.evidence import Evidence
from coinviz.drawing.panels.posterior import Posterior
from coinviz.drawing.panels.predictive import Predictive
from coinviz.drawing.panels.update import Update
from coinviz.drawing.playback import Part, Stage

# Each takes the stage, its box, and whether its axes have titles.
PANELS: dict[str, Callable[[Stage, Box, bool], Part]] = {
    "posterior": Posterior,
    "update": Update,
    "convergence": Convergence,
    "predictive": Predictive,
    "evidence": Evidence,
    "difference": Difference,
}
