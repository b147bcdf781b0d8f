"""`coinviz.table`."""

from typing import Any

from coinviz.api.arguments import At, FileName, loaded
from coinviz.lesson.series import run_of
from coinviz.report.tables import chosen_steps, rows
from coinviz.scenario.model import Scenario


def table(scenario: Scenario | FileName, at: At = None) -> list[dict[str, Any]]:
    """A dictionary for each series and toss, with None where a value does not exist."""
    run = run_of(loaded(scenario))
    return list(rows(run, chosen_steps(run, at)))
