"""Videos, figures and blog snippets of a Bayesian posterior changing toss by toss."""

from importlib import import_module
from typing import TYPE_CHECKING

from coinviz.errors import InputError, OutputError

__version__ = "0.1.0"
__all__ = [
    "Beta",
    "InputError",
    "OutputError",
    "Rendered",
    "Scenario",
    "embed",
    "figure",
    "load",
    "render",
    "table",
]

if TYPE_CHECKING:
    from coinviz.api import Rendered, embed, figure, render, table
    from coinviz.inference.beta import Beta
    from coinviz.scenario.loading import load
    from coinviz.scenario.model import Scenario
else:
    _HOMES = {"Beta": "inference.beta", "load": "scenario.loading", "Scenario": "scenario.model"}

    # Imported on first use, so that a command pays only for the libraries it needs.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'coinviz' has no attribute {name!r}")
        return getattr(import_module(f"coinviz.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return __all__
