"""`coinviz new`."""

from argparse import Namespace
from importlib import resources
from pathlib import Path

from coinviz.cli import terminal
from coinviz.errors import InputError, Problem


def run(options: Namespace) -> int:
    path: Path = options.file
    starter = resources.files("coinviz.cli").joinpath("starter.yaml").read_bytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(starter)
    except FileExistsError:
        problem = Problem("this file exists already", "Choose another name.", file=str(path))
        raise InputError(problem) from None
    terminal.report_files([path])
    return 0
