"""Which files a request stands for."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from coinviz.errors import InputError, Key, Problem, quoted, refusal
from coinviz.files import NUMBERED, same_file
from coinviz.scenario.model import Scenario
from coinviz.scenario.presentation import Figure, FigureKind, Format

_BY_SUFFIX: dict[str, Format] = {
    ".mp4": "mp4",
    ".webm": "webm",
    ".gif": "gif",
    ".webp": "webp",
    ".png": "poster",
    ".html": "html",
    ".csv": "csv",
    ".json": "json",
}
_FIGURE_SUFFIXES = (".png", ".svg", ".pdf")


class Target(NamedTuple):
    """`key` is where the scenario asks for this file, if it does."""

    path: Path
    kind: Format | Figure
    key: Key = ()


def target_for(path: Path) -> Target:
    """The format follows from the suffix."""
    suffix = path.suffix.lower()
    if NUMBERED.search(path.name):
        return Target(path, "frames")
    if suffix in _BY_SUFFIX:
        return Target(path, _BY_SUFFIX[suffix])
    if suffix in _FIGURE_SUFFIXES:
        return Target(path, Figure())
    remedy = f"End its name in one of {', '.join(_BY_SUFFIX)}, .svg or .pdf."
    raise InputError(Problem("this is not a format that coinviz writes", remedy, file=str(path)))


def standard_target(kind: Format | Figure, folder: Path, name: str, key: Key = ()) -> Target:
    if isinstance(kind, Figure):
        return Target(folder / (kind.file or f"{name}-{kind.figure}.pdf"), kind, key)
    if kind == "frames":
        return Target(folder / "frames" / f"{name}-%06d.png", kind, key)
    return Target(folder / f"{name}.{'png' if kind == 'poster' else kind}", kind, key)


def targets_of(scenario: Scenario, folder: Path, name: str) -> list[Target]:
    """The scenario's `outputs`. The poster is first, being the quickest to look at."""
    if not name.strip(". "):
        raise refusal("this scenario's file name gives no output folder", "Rename the file.")
    listed = enumerate(scenario.outputs)
    targets = [standard_target(kind, folder, name, ("outputs", index)) for index, kind in listed]
    return sorted(targets, key=lambda target: target.kind != "poster")


def targets_for_snippet(
    platform: str, scenario: Scenario, listed: list[Target], folder: Path, name: str
) -> list[Target]:
    """The video, or a figure where the platform or the scenario has no use for one."""
    coins = scenario.each_coin().values()
    tossed = any(coin.simulated_tosses or coin.data is not None for coin in coins)
    suffixes = (".pdf",) if platform == "latex" else (".png", ".svg")
    figures = [t for t in listed if isinstance(t.kind, Figure) and t.kind.figure != "steps"]
    figures = [target for target in figures if target.path.suffix.lower() in suffixes]
    moving = any(target.kind in ("mp4", "webm", "gif", "webp", "html") for target in listed)
    kinds: list[Format | Figure] = ["gif"] if platform == "markdown" else ["poster", "mp4"]
    if platform == "latex" or not tossed or (figures and not moving):
        if figures:
            return figures[:1]
        kind: FigureKind = "frame" if tossed else "priors"
        kinds = [Figure.model_construct(figure=kind, file=f"{name}-{kind}{suffixes[0]}")]
    # A listed file of the same name serves in its place.
    by_path = {target.path: target for target in listed}
    return [by_path.get(t.path, t) for t in (standard_target(k, folder, name) for k in kinds)]


def check_paths(targets: Iterable[Target], inputs: Iterable[Path]) -> None:
    inputs, taken = list(inputs), set()
    for path, kind, key in targets:
        name = quoted(path.name)
        if isinstance(kind, Figure):
            allowed = (".pdf",) if kind.figure == "steps" else _FIGURE_SUFFIXES
            if path.suffix.lower() not in allowed:
                cause = f"a {kind.figure} figure cannot be written as {name}"
                raise refusal(cause, f"End the name in {' or '.join(allowed)}.", *key)
        if (spelling := str(path.absolute()).casefold()) in taken:
            raise refusal(f"two outputs are called {name}", "Rename or remove one.", *key)
        taken.add(spelling)
        if any(same_file(path, source) for source in inputs):
            remedy = "Choose another name or output folder."
            raise refusal(f"{path} is an input, and would be overwritten", remedy, *key)
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            raise refusal(f"{path} is a folder", "Give the name of a file.", *key)
