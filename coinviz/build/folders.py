"""Many scenarios at once: found in folders, rendered on all cores, and shown in a gallery."""

import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from coinviz.build.job import Job
from coinviz.build.progress import Progress, on_terminal
from coinviz.cli import terminal as messages
from coinviz.errors import InputError, OutputError, Problem, listed

_MOST_WORKERS = 61  # a process pool on Windows takes no more
T = TypeVar("T")
Failure = InputError | OutputError


class Result(NamedTuple):
    """What became of one output of a scenario. No paths and no error means nothing to do."""

    scenario: Path
    paths: Sequence[Path] = ()
    error: Failure | None = None


def inputs_of(job: Job) -> list[Path]:
    """The scenario, and the data of it and of its variants, as far as they can be known."""
    inputs = [job.scenario]
    with suppress(InputError):
        for each in job.to_render():
            with suppress(InputError):
                inputs += each.load().data_files()
    return inputs


def build_all(jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    """One failure stops no other scenario."""
    stale: list[Job] = []
    owners: dict[str, Path] = {}
    for job in jobs:
        try:
            if (owner := owners.setdefault(job.home.name.casefold(), job.scenario)) != job.scenario:
                cause = f"{owner} has the same name, and so the same output folder"
                raise InputError(Problem(cause, "Rename one of them.", file=str(job.scenario)))
            if due := [each for each in job.to_render() if not each.is_current()]:
                stale += due
            else:
                yield Result(job.scenario)
        except InputError as error:
            yield Result(job.scenario, error=error)
    if stale and max(len(jobs), len(stale)) > 1:
        inputs = tuple(path for job in jobs for path in inputs_of(job))
        stale = [replace(job, other_inputs=inputs) for job in stale]
    if (workers := min(workers, len(stale), _MOST_WORKERS)) > 1:
        yield from _in_parallel(stale, workers)
    else:
        for job in stale:
            yield from _results(job, on_terminal())


def _results(job: Job, progress: Progress) -> Iterator[Result]:
    try:
        for paths in job.build(progress):
            yield Result(job.scenario, paths)
    except InputError as error:
        yield Result(job.scenario, error=_with_its_variant(error, job))
    except OutputError as error:
        yield Result(job.scenario, error=error)


def _with_its_variant(error: InputError, job: Job) -> InputError:
    """Say where settings that this command was not given come from."""
    if not (job.only_embedded and job.overrides):
        return error
    cause = f"these files were embedded with --set {listed(job.overrides)}, and are out of date"
    remedy = "Mend the mistake above, or delete this folder if no post shows it."
    return InputError(*error.problems, Problem(cause, remedy, file=str(job.folder)))


def _in_parallel(jobs: list[Job], workers: int) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    with ProcessPoolExecutor(workers, context, _start_worker, (stop,)) as pool:
        try:
            # Workers inherit this, so Ctrl-C cannot catch one while it starts. They obey `stop`.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            futures = {pool.submit(_work, job): job.scenario for job in jobs}
            signal.signal(signal.SIGINT, handler)
            done = on_terminal()(as_completed(futures), "scenarios", len(jobs), lambda _: 1)
            for future in done:
                try:
                    yield from future.result()
                except BrokenExecutor:
                    error = OutputError(f"{futures[future]} was not rendered: a worker was killed")
                    yield Result(futures[future], error=error)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


_stop: Any = None


def _start_worker(stop: Any) -> None:
    global _stop
    _stop = stop
    messages.start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(job: Job) -> list[Result]:
    return [] if _stop.is_set() else list(_results(job, _until_stopped))


def _until_stopped(
    items: Iterable[T], name: str, total: int, weight: Callable[[T], int]
) -> Iterator[T]:
    for item in items:
        if _stop.is_set():
            raise KeyboardInterrupt
        yield item
