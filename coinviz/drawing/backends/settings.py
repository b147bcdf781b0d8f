"""Drawing under matplotlib's own defaults, whatever the user's settings are."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib

_LOCK = threading.RLock()  # matplotlib's settings and fonts are shared by all threads


@contextmanager
def own_settings() -> Iterator[None]:
    settings: dict[Any, Any] = {
        key: matplotlib.rcParamsDefault[key]
        for key in matplotlib.rcParamsDefault
        if key != "backend"
    }
    with _LOCK, matplotlib.rc_context(settings | {"svg.hashsalt": "coinviz"}), _quiet_fonts():
        yield


@contextmanager
def _quiet_fonts() -> Iterator[None]:
    """matplotlib would remark on every fallback font that has no bold."""
    log = logging.getLogger("matplotlib.font_manager")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)
