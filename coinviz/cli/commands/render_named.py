"""`coinviz render -o FILE`."""

from argparse import Namespace

from coinviz.build.job import Job
from coinviz.build.plan import planned
from coinviz.build.targets import named_target
from coinviz.cli import terminal
from coinviz.scenario.loading import load_with
from coinviz.scenario.settings import video_changes


def render_named(options: Namespace, jobs: list[Job]) -> int:
    (job,) = jobs
    scenario = load_with(job.scenario, job.settings)
    targets = [named_target(path, options.size) for path in options.output]
    if any(target.is_animation for target in targets):
        changes = video_changes(options.size, options.fps, options.duration, animated=True)
        scenario = scenario.changed(**changes)
    for _, written in planned(scenario, targets).write(terminal.on_terminal()):
        terminal.report_files(written.paths)
    return 0
