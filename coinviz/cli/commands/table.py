"""`coinviz table`."""

import sys
from argparse import Namespace

from coinviz.lesson.series import run_of
from coinviz.report.tables import chosen_steps, write_table
from coinviz.scenario.loading import load


def run(options: Namespace) -> int:
    tossed = run_of(load(options.scenario, options.set))
    write_table(tossed, chosen_steps(tossed, options.at), options.format, sys.stdout)
    return 0
