"""What the Python calls take."""

import os
from collections.abc import Iterable

from coinviz.scenario.loading import load
from coinviz.scenario.model import Scenario

FileName = str | os.PathLike[str]
At = int | str | Iterable[int | str] | None
Dimensions = str | tuple[int, int] | None


def loaded(scenario: Scenario | FileName) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load(scenario)
