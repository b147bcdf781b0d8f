"""`coinviz render`. What draws is imported only once something has to be drawn."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from coinviz.build.finding import Found, find_scenarios
from coinviz.build.folders import backlog_of
from coinviz.build.index import refresh_gallery
from coinviz.build.job import Job
from coinviz.cli import terminal
from coinviz.errors import printable, refusal
from coinviz.scenario.settings import Setting, read_settings, video_changes


def run(options: Namespace) -> int:
    if options.output and (len(options.scenarios) > 1 or options.scenarios[0].is_dir()):
        raise refusal("-o takes one scenario file", "For several, use --out-dir instead.")
    find = partial(find_scenarios, options.scenarios, options.out_dir)
    found = find()
    terminal.report_passed_over(found.passed_over)
    make: Callable[[list[Job]], int] = partial(_render_folders, options)
    if options.output:
        from coinviz.cli.commands.render_named import render_named

        make = partial(render_named, options)
    if options.watch:
        from coinviz.cli.watch import make_on_each_save

        make_on_each_save(make, lambda: _jobs(options, find()), options.scenarios, options.out_dir)
    return make(_jobs(options, found))


def _jobs(options: Namespace, found: Found) -> list[Job]:
    settings = read_settings(options.set)
    for section, keys in video_changes(options.size, options.fps, options.duration).items():
        settings += tuple(Setting((section, key), str(value)) for key, value in keys.items())
    return [Job(file, options.out_dir, settings, options.force) for file in found.scenarios]


def _render_folders(options: Namespace, jobs: list[Job]) -> int:
    due, current, errors = backlog_of(jobs)
    statuses = {terminal.report_error(error) for error in errors}
    if not options.watch:
        for scenario in current:
            terminal.say(f"{printable(str(scenario))} is up to date")
    if due:
        from coinviz.cli.workers import refresh_all

        for outcome in refresh_all(due, jobs, options.jobs):
            if isinstance(outcome, list):
                terminal.report_files(outcome)
            else:
                statuses.add(terminal.report_error(outcome))
    names_a_folder = any(place.is_dir() for place in options.scenarios)
    if page := refresh_gallery(options.out_dir, create=names_a_folder):
        terminal.report_files([page])
    return min(statuses, default=0)
