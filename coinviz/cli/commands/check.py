"""`coinviz check`."""

from argparse import Namespace
from pathlib import Path

from coinviz.build.finding import find_scenarios
from coinviz.build.plan import planned
from coinviz.build.targets import listed_targets
from coinviz.cli import terminal
from coinviz.errors import InputError, printable
from coinviz.scenario.loading import load


def run(options: Namespace) -> int:
    files, passed_over = find_scenarios(options.scenarios)
    terminal.report_passed_over(passed_over)
    status = 0
    for file in files:
        try:
            scenario = load(file, options.set)
            planned(scenario, listed_targets(scenario, Path("outputs", file.stem), file.stem))
            print(f"{printable(str(file))}: ok")
        except InputError as error:
            status = terminal.report_error(error)
    return status
