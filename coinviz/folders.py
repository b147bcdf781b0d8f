"""Many scenarios at once: found in folders, rendered on all cores, and shown in a gallery."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from coinviz import messages
from coinviz.build import Job
from coinviz.errors import InputError, OutputError, Problem
from coinviz.progress import Progress, on_terminal

T = TypeVar("T")
Failure = InputError | OutputError


class Result(NamedTuple):
    """What became of one output of a scenario. No paths and no error means nothing to do."""

    scenario: Path
    paths: Sequence[Path] = ()
    error: Failure | None = None


def scenario_files(places: Iterable[Path], out_dir: Path | None = None) -> list[Path]:
    found = []
    for place in places:
        inside = sorted(_yaml_under(place, out_dir)) if place.is_dir() else [place]
        if not inside:
            remedy = "Scenario files end in .yaml or .yml. `coinviz new FILE` makes one."
            raise InputError(
                Problem("there is no scenario in this folder", remedy, file=str(place))
            )
        found += inside
    return list({path.absolute(): path for path in found}.values())


def _yaml_under(place: Path, out_dir: Path | None) -> Iterator[Path]:
    for parent, folders, files in os.walk(place):
        outputs = out_dir and out_dir.resolve()
        folders[:] = [f for f in folders if f[0] != "." and Path(parent, f).resolve() != outputs]
        yield from (
            Path(parent, f) for f in files if f[0] != "." and f.lower().endswith((".yaml", ".yml"))
        )


def inputs_of(job: Job) -> list[Path]:
    with suppress(InputError):
        return [job.scenario, *job.load().data_files()]
    return [job.scenario]


def build_all(jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    """One failure stops no other scenario."""
    stale: list[Job] = []
    owners: dict[str, Path] = {}
    for job in jobs:
        try:
            if (
                owner := owners.setdefault(job.folder.name.casefold(), job.scenario)
            ) != job.scenario:
                cause = f"{owner} has the same name, and so the same output folder"
                raise InputError(Problem(cause, "Rename one of them.", file=str(job.scenario)))
            if job.is_current():
                yield Result(job.scenario)
            else:
                stale.append(job)
        except InputError as error:
            yield Result(job.scenario, error=error)
    if stale and len(jobs) > 1:
        inputs = tuple(path for job in jobs for path in inputs_of(job))
        stale = [replace(job, other_inputs=inputs) for job in stale]
    if min(workers, len(stale)) > 1:
        yield from _in_parallel(stale, min(workers, len(stale)))
    else:
        for job in stale:
            yield from _results(job, on_terminal())


def _results(job: Job, progress: Progress) -> Iterator[Result]:
    try:
        for paths in job.build(progress):
            yield Result(job.scenario, paths)
    except (InputError, OutputError) as error:
        yield Result(job.scenario, error=error)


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
