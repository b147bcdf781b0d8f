"""How a command talks to the person at the terminal."""

import atexit
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from coinviz.errors import InputError, OutputError, printable
from coinviz.files import readable_size


def start() -> None:
    """Set up a process of the command. A program that imports coinviz is left alone."""
    os.environ.pop("MPLBACKEND", None)  # a notebook's can crash matplotlib, and none is needed
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would slow the start
    # Importing and exiting would otherwise spend a tenth of a second looking for garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("coinviz")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)


def say(text: str) -> None:
    print(text, file=sys.stderr)


def report_files(paths: Sequence[Path]) -> None:
    size = readable_size(sum(path.stat().st_size for path in paths))
    span = f"{paths[0]} to {paths[-1].name}" if len(paths) > 1 else str(paths[0])
    _clear_bar()
    try:
        print(f"{printable(span)}  {size}", flush=True)
    except BrokenPipeError:
        close_output()  # nobody is reading, but the other files are still wanted


def close_output() -> None:
    """Python would otherwise try a broken stream again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def report_error(error: InputError | OutputError) -> int:
    """Returns the exit status that the error calls for."""
    _clear_bar()
    if isinstance(error, InputError):
        for problem in error.problems[:50]:
            say(f"error: {problem}")
        return 2
    say(f"error: {printable(str(error))}")
    return 1


def _clear_bar() -> None:
    if sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
