"""Which of many scenarios have outputs that are due to be made."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from coinviz.build.job import Job
from coinviz.errors import InputError, Problem


class Backlog(NamedTuple):
    due: list[Job]
    current: list[Path]
    """The scenarios with nothing to do."""
    errors: list[InputError]


def backlog_of(jobs: Sequence[Job]) -> Backlog:
    """A mistake in one scenario stops no other."""
    backlog = Backlog([], [], [])
    owners: dict[str, Path] = {}
    for job in jobs:
        try:
            if (owner := owners.setdefault(job.home.name.casefold(), job.scenario)) != job.scenario:
                cause = f"{owner} has the same name, and so the same output folder"
                raise InputError(Problem(cause, "Rename one of them.", file=str(job.scenario)))
            if due := [each for each in job.to_render() if not each.is_current()]:
                backlog.due.extend(due)
            else:
                backlog.current.append(job.scenario)
        except InputError as error:
            backlog.errors.append(error)
    return backlog
