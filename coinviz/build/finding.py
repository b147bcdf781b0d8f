"""Finding the scenarios in a folder that may hold a whole site, with YAML files of its own."""

import os
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import yaml

from coinviz.errors import InputError, Problem
from coinviz.scenario.yaml_text import TEXT_LOADER

SUFFIXES = (".yaml", ".yml")
# Keys that no site's settings have, unlike title or outputs.
_TELLING_KEYS = (
    "true_lambda",
    "lambda",
    "tosses",
    "data",
    "prior",
    "priors",
    "coins",
    "panels",
    "hypothesis",
)
_MISSPELT = 0.85  # a scenario with a slip in its key is still found, and its mistake reported
_FOLDERS_OF_COPIES = ("_site", "node_modules")


class Found(NamedTuple):
    scenarios: list[Path]
    passed_over: list[Path]
    """YAML files in the folders that are something else."""


def find_scenarios(places: Iterable[Path], out_dir: Path | None = None) -> Found:
    """A file that is named counts as a scenario, whatever is in it."""
    scenarios: dict[Path, Path] = {}
    passed_over = []
    for place in places:
        inside = [place]
        if place.is_dir():
            verdicts = {path: _is_scenario(path) for path in sorted(_yaml_under(place, out_dir))}
            inside = [path for path in verdicts if verdicts[path]]
            passed_over += [path for path in verdicts if not verdicts[path]]
        if not inside:
            remedy = (
                "A scenario's name ends in .yaml or .yml, and it has tosses, data or a prior."
                " `coinviz new FILE` makes one."
            )
            raise InputError(
                Problem("there is no scenario in this folder", remedy, file=str(place))
            )
        scenarios |= {path.absolute(): path for path in inside}
    return Found([*scenarios.values()], [p for p in passed_over if p.absolute() not in scenarios])


def searched_folders(place: Path, out_dir: Path | None) -> Iterator[Path]:
    """The place, if it is a folder, and those under it in which scenarios are looked for."""
    outputs = out_dir and out_dir.resolve()
    for parent, folders, _ in os.walk(place):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".")
            and name not in _FOLDERS_OF_COPIES
            and Path(parent, name).resolve() != outputs
        ]
        yield Path(parent)


def _yaml_under(place: Path, out_dir: Path | None) -> Iterator[Path]:
    for folder in searched_folders(place, out_dir):
        for path in folder.iterdir():
            if (
                path.suffix.lower() in SUFFIXES
                and not path.name.startswith(".")
                and not path.is_dir()
            ):
                yield path


def _is_scenario(path: Path) -> bool:
    if path.stem == "_config":  # a Jekyll site's settings can have any keys
        return False
    try:
        return any(
            get_close_matches(key.casefold()[:40], _TELLING_KEYS, cutoff=_MISSPELT)
            for key in _top_level_keys(path)
        )
    except (OSError, yaml.YAMLError):
        return True  # loading it will say what is wrong


def _top_level_keys(path: Path) -> Iterator[str]:
    """They are read one by one, so that a scenario's long list of tosses need not be."""
    depth, items = 0, 0
    with path.open("rb") as file:
        for event in yaml.parse(file, TEXT_LOADER):
            if depth == 0 and isinstance(event, yaml.SequenceStartEvent):
                return
            if depth == 1 and isinstance(event, yaml.NodeEvent):
                items += 1  # keys and values alternate
                if items % 2 and isinstance(event, yaml.ScalarEvent):
                    yield event.value
            if isinstance(event, yaml.CollectionStartEvent):
                depth += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
