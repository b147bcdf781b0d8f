"""What each command does. Imports wait until they are needed, to keep the start quick."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from coinviz.build import folders
from coinviz.build.finding import find_scenarios
from coinviz.build.job import Job, video_changes
from coinviz.build.progress import on_terminal
from coinviz.cli import terminal as messages
from coinviz.errors import InputError, OutputError, Problem, listed, printable, refusal


def render(options: Namespace) -> int:
    changes = video_changes(options.output or [], options.size, options.fps, options.duration)
    settings = (
        f"{section}.{key}={value}" for section in changes for key, value in changes[section].items()
    )
    overrides = (*options.set, *settings)
    if options.output and (len(options.scenarios) > 1 or options.scenarios[0].is_dir()):
        raise refusal("-o takes one scenario file", "For several, use --out-dir instead.")

    def find_jobs() -> list[Job]:
        files = find_scenarios(options.scenarios, options.out_dir).scenarios
        return [Job(file, options.out_dir, overrides, options.force) for file in files]

    def make(jobs: list[Job]) -> int:
        return _render_named(jobs[0], options) if options.output else _render_folders(jobs, options)

    _scenarios_in(options.scenarios, options.out_dir)
    if not options.watch:
        return make(find_jobs())
    from coinviz.cli.watch import saved

    for changed in saved(find_jobs):
        try:
            # The others come along, to be protected and checked for clashing names.
            paths = {job.scenario for job in changed}
            make([replace(job, force=job.force and job.scenario in paths) for job in find_jobs()])
        except (InputError, OutputError) as error:
            messages.report_error(error)
        messages.say("watching for changes; Ctrl-C stops")
    return 0


def _scenarios_in(places: list[Path], out_dir: Path | None = None) -> list[Path]:
    scenarios, others = find_scenarios(places, out_dir)
    if others:
        messages.say(
            printable(f"passed over, having no tosses, data or prior: {listed(others, 5)}")
        )
    return scenarios


def _render_named(job: Job, options: Namespace) -> int:
    from coinviz import api

    targets = [api.target_named(path, options.size) for path in options.output]
    api.write(job.load(), targets, on_terminal(), messages.report_files)
    return 0


def _render_folders(jobs: list[Job], options: Namespace) -> int:
    from coinviz.publishing import gallery

    statuses = set()
    for scenario, paths, error in folders.build_all(jobs, options.jobs):
        if error:
            statuses.add(messages.report_error(error))
        elif paths:
            messages.report_files(paths)
        elif not options.watch:
            messages.say(f"{printable(str(scenario))} is up to date")
    wanted = any(place.is_dir() for place in options.scenarios)
    if page := gallery.refresh(options.out_dir, create=wanted):
        messages.report_files([page])
    return min(statuses, default=0)


def figure(options: Namespace) -> int:
    from coinviz import api
    from coinviz.build.targets import Target
    from coinviz.scenario.loading import load

    target = Target(options.output, api.figure_request(options.kind, options.at, options.size))
    api.write(load(options.scenario, options.set), [target], on_terminal(), messages.report_files)
    return 0


def table(options: Namespace) -> int:
    from coinviz import api, load
    from coinviz.report import tables

    run, steps = api.run_and_steps(load(options.scenario, options.set), options.at)
    tables.write_table(run, steps, options.format, sys.stdout)
    return 0


def embed(options: Namespace) -> int:
    from coinviz.build.embed import snippet_for

    job = Job(options.scenario, options.out_dir, tuple(options.set), options.force)
    print(snippet_for(job, options.platform, options.base_url, on_terminal()))
    return 0


def check(options: Namespace) -> int:
    from coinviz.build.plan import planned
    from coinviz.build.targets import targets_of
    from coinviz.scenario.loading import load

    status = 0
    for file in _scenarios_in(options.scenarios):
        try:
            scenario = load(file, options.set)
            with scenario.locating_errors():
                planned(scenario, targets_of(scenario, Path("outputs", file.stem), file.stem))
            print(f"{printable(str(file))}: ok")
        except InputError as error:
            status = messages.report_error(error)
    return status


def new(options: Namespace) -> int:
    path: Path = options.file
    starter = Path(__file__).with_name("starter.yaml").read_bytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(starter)
    except FileExistsError:
        raise InputError(
            Problem("this file exists already", "Choose another name.", file=str(path))
        ) from None
    messages.report_files([path])
    return 0


def schema(_: Namespace) -> int:
    from coinviz.scenario.model import Scenario

    print(json.dumps(Scenario.model_json_schema(), indent=2))
    return 0
