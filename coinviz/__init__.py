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
    from coinviz.api.embed import embed
    from coinviz.api.figure import figure
    from coinviz.api.render import Rendered, render
    from coinviz.api.table import table
    from coinviz.inference.beta import Beta
    from coinviz.scenario.loading import load
    from coinviz.scenario.model import Scenario
else:
    _HOMES = {
        "Beta": "inference.beta",
        "Rendered": "api.render",
        "Scenario": "scenario.model",
        "embed": "api.embed",
        "figure": "api.figure",
        "load": "scenario.loading",
        "render": "api.render",
        "table": "api.table",
    }

    # Imported on first use, so that a command pays only for the libraries it needs.
    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'coinviz' has no attribute {name!r}")
        return getattr(import_module(f"coinviz.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
