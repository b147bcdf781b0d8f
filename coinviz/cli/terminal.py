"""How a command talks to the person at the terminal."""

import atexit
import errno
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from coinviz.build.progress import Progress, unseen
from coinviz.errors import InputError, OutputError, listed, printable
from coinviz.files import readable_size

T = TypeVar("T")


def start() -> None:
    """Set up a process of the command. A program that imports coinviz is left alone."""
    os.environ.pop("MPLBACKEND", None)  # a notebook's can crash matplotlib, and none is needed
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would slow the start
    # Importing and exiting would otherwise spend a tenth of a second looking for garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    _clean_up_on_signals()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("coinviz")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)


def _clean_up_on_signals() -> None:
    """Treat a polite stop or a closed terminal as Ctrl-C, unless told to ignore it, as by nohup."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number is not None and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


def say(text: str) -> None:
    with suppress(OSError):  # the terminal may be gone
        print(text, file=sys.stderr)


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def report_files(paths: Sequence[Path]) -> None:
    size = readable_size(sum(path.stat().st_size for path in paths))
    span = f"{paths[0]} to {paths[-1].name}" if len(paths) > 1 else str(paths[0])
    _clear_bar()
    try:
        print(f"{printable(span)}  {size}", flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        close_output()  # nobody is reading, but the other files are still wanted


def report_passed_over(paths: Sequence[Path]) -> None:
    if paths:
        say(printable(f"passed over, having no tosses, data or prior: {listed(paths, most=5)}"))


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


def on_terminal() -> Progress:
    return _bar if sys.stderr.isatty() else unseen


def _bar(items: Iterable[T], name: str, total: int, weight: Callable[[T], int]) -> Iterator[T]:
    from tqdm import tqdm

    with tqdm(desc=name, total=total, leave=False) as bar:
        for item in items:
            yield item
            bar.update(weight(item))
