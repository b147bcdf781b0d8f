"""Noticing that a scenario or its data have been saved."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from coinviz.build.folders import inputs_of
from coinviz.build.job import Job
from coinviz.errors import InputError

_POLL_SECONDS = 0.2
_Stamps = dict[Path, tuple[int, int] | None]


def saved(find_jobs: Callable[[], list[Job]]) -> Iterator[list[Job]]:
    """All jobs at first; then, for ever, those whose files have changed."""
    seen: dict[Path, _Stamps] = {}
    while True:
        try:
            jobs = find_jobs()
        except InputError:
            if not seen:
                raise
            jobs = []  # a folder can be empty for a moment, while an editor saves by renaming
        changed = [job for job in jobs if job.scenario not in seen or _differs(seen[job.scenario])]
        if changed and seen:
            time.sleep(_POLL_SECONDS / 2)  # an editor may save in two steps
        for job in changed:
            own = {job.scenario: _stamp(job.scenario)}
            seen[job.scenario] = {path: _stamp(path) for path in inputs_of(job)} | own
        if changed:
            yield changed
        time.sleep(_POLL_SECONDS)


def _differs(stamps: _Stamps) -> bool:
    return any(_stamp(path) != stamp for path, stamp in stamps.items())


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
