"""`coinviz embed`."""

from argparse import Namespace

from coinviz.build.embed import snippet_for
from coinviz.build.job import Job
from coinviz.cli import terminal
from coinviz.scenario.settings import read_settings


def run(options: Namespace) -> int:
    job = Job(options.scenario, options.out_dir, read_settings(options.set), options.force)
    print(snippet_for(job, options.platform, options.base_url, terminal.on_terminal()))
    return 0
