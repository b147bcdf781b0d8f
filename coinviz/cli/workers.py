"""Refreshing several output folders, on all cores. Only the command starts processes."""

import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from dataclasses import replace
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import TypeVar

from coinviz.build.job import Job
from coinviz.build.progress import Progress
from coinviz.build.refresh import inputs_of, refresh
from coinviz.cli import terminal
from coinviz.errors import InputError, OutputError, Problem, listed

T = TypeVar("T")
Outcome = list[Path] | InputError | OutputError  # one output's files, or why a job ended early
_MOST_WORKERS = 61  # a process pool on Windows takes no more


def refresh_all(due: Sequence[Job], all_jobs: Sequence[Job], workers: int) -> Iterator[Outcome]:
    """One failure stops no other job. No input of `all_jobs` is overwritten."""
    if max(len(due), len(all_jobs)) > 1:
        inputs = tuple(path for job in all_jobs for path in inputs_of(job))
        due = [replace(job, other_inputs=inputs) for job in due]
    if (workers := min(workers, len(due), _MOST_WORKERS)) > 1:
        yield from _in_parallel(due, workers)
    else:
        for job in due:
            yield from _outcomes(job, terminal.on_terminal())


def _outcomes(job: Job, progress: Progress) -> Iterator[Outcome]:
    try:
        yield from refresh(job, progress)
    except InputError as error:
        yield _with_its_variant(error, job)
    except OutputError as error:
        yield error


def _with_its_variant(error: InputError, job: Job) -> InputError:
    """Say where settings that this command was not given come from."""
    if not (job.only_embedded and job.settings):
        return error
    cause = f"these files were embedded with --set {listed(job.settings)}, and are out of date"
    remedy = "Mend the mistake above, or delete this folder if no post shows it."
    return InputError(*error.problems, Problem(cause, remedy, file=str(job.folder)))


def _in_parallel(jobs: Sequence[Job], workers: int) -> Iterator[Outcome]:
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    with ProcessPoolExecutor(workers, context, _start_worker, (stop,)) as pool:
        try:
            # Workers inherit this, so Ctrl-C cannot catch one while it starts. They obey `stop`.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            futures = {pool.submit(_work, job): job.scenario for job in jobs}
            signal.signal(signal.SIGINT, handler)
            progress = terminal.on_terminal()
            for future in progress(as_completed(futures), "scenarios", len(jobs), lambda _: 1):
                try:
                    yield from future.result()
                except BrokenExecutor:
                    yield OutputError(f"{futures[future]} was not rendered: a worker was killed")
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


_stop: Event  # set in each worker


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    terminal.start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(job: Job) -> list[Outcome]:
    return [] if _stop.is_set() else list(_outcomes(job, _until_stopped))


def _until_stopped(
    items: Iterable[T], name: str, total: int, weight: Callable[[T], int]
) -> Iterator[T]:
    for item in items:
        if _stop.is_set():
            raise KeyboardInterrupt
        yield item
