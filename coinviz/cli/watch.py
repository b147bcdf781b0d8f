"""Doing something again whenever a scenario or its data are saved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import watchfiles

from coinviz.build.finding import SUFFIXES, searched_folders
from coinviz.build.job import Job
from coinviz.build.refresh import inputs_of
from coinviz.cli import terminal
from coinviz.errors import InputError, OutputError

_WAKE_MILLISECONDS = 50


def make_on_each_save(
    make: Callable[[list[Job]], int],
    find_jobs: Callable[[], list[Job]],
    places: Sequence[Path],
    out_dir: Path,
) -> NoReturn:
    jobs = find_jobs()
    while True:
        inputs = {path for job in jobs for path in inputs_of(job)}
        searched = {folder for place in places for folder in searched_folders(place, out_dir)}
        with _then_waiting_for_a_save(inputs, searched):
            try:
                make(jobs)
            except (InputError, OutputError) as error:
                terminal.report_error(error)
            terminal.say("watching for changes; Ctrl-C stops")
        try:
            jobs = [replace(job, force=False) for job in find_jobs()]
        except InputError as error:  # a folder can be empty for a moment, while an editor saves
            terminal.report_error(error)
            jobs = []


@contextmanager
def _then_waiting_for_a_save(inputs: set[Path], searched: set[Path]) -> Iterator[None]:
    """Wait after the block until an input changes, or a searched folder gains a scenario.

    A save during the block counts too. Folders are watched, since editors save by renaming.
    """
    # An input may be a link, or be in a folder that does not exist yet.
    files = {path.parent.resolve() / path.name for path in inputs} | {p.resolve() for p in inputs}
    awaited = {
        part
        for path in files
        for part in (path, *path.parents)
        if part in files or not part.exists()
    }
    searched = {folder.resolve() for folder in searched}

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if path.parent in searched and not path.name.startswith("."):
            return path in awaited or path.suffix.lower() in SUFFIXES or path.is_dir()
        return path in awaited

    folders = searched | {path.parent for path in awaited if path.parent.is_dir()}
    changes = watchfiles.watch(
        *folders,
        watch_filter=matters,
        recursive=False,
        rust_timeout=_WAKE_MILLISECONDS,
        yield_on_timeout=True,
    )
    with closing(changes):
        saved = next(changes)  # this starts the watch
        yield
        while not saved:
            saved = next(changes)
