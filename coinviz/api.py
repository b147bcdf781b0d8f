"""The Python calls. The commands go through the same code."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coinviz.build.job import Job, video_changes
from coinviz.build.ownership import claim
from coinviz.build.plan import planned
from coinviz.build.progress import Progress, unseen
from coinviz.build.targets import Target, target_for, targets_of
from coinviz.errors import InputError, under
from coinviz.lesson.preparing import run_of
from coinviz.lesson.selection import steps_by_series
from coinviz.report import tables
from coinviz.scenario.fields import read_spans
from coinviz.scenario.loading import load
from coinviz.scenario.model import Scenario
from coinviz.scenario.presentation import Figure, FigureKind
from coinviz.scenario.problems import problems_of

if TYPE_CHECKING:
    import matplotlib.figure

    from coinviz.inference.run import Run
    from coinviz.publishing.snippets import Platform

FileName = str | os.PathLike[str]
At = int | str | Iterable[int | str] | None
Dimensions = str | tuple[int, int] | None


@dataclass(frozen=True)
class Rendered:
    """The files that were written. In a notebook, the result shows itself."""

    paths: tuple[Path, ...]
    description: str

    def _repr_html_(self) -> str | None:
        from coinviz.publishing.notebook import inline_html

        return inline_html(self.paths, self.description)


def render(
    scenario: Scenario | FileName,
    *paths: FileName,
    size: Dimensions = None,
    fps: float | None = None,
    duration: float | None = None,
    force: bool = False,
) -> Rendered:
    """Write each path in the format of its suffix; with none, the scenario's `outputs`.

    Those replace only files that coinviz wrote, unless `force` is set.
    """
    scenario, targets = _loaded(scenario), [target_named(Path(path), size) for path in paths]
    if changes := video_changes([target.path for target in targets], size, fps, duration):
        scenario = scenario.changed(**changes)
    if targets:
        return write(scenario, targets)
    name = scenario.path.stem if scenario.path else "scenario"
    folder = Path("outputs", name)
    targets = targets_of(scenario, folder, name)
    files = [target.path for target in targets]
    return write(scenario, targets, checked=lambda: claim(folder, files, scenario.settings, force))


def write(
    scenario: Scenario,
    targets: Sequence[Target],
    progress: Progress = unseen,
    announce: Callable[[list[Path]], object] = list,
    checked: Callable[[], object] = list,
) -> Rendered:
    """All targets are checked before the first is written."""
    with scenario.locating_errors():
        plan = planned(scenario, targets)
        checked()
        from coinviz.build.writers import Renderer
        from coinviz.report.description import alt_text

        renderer, written = Renderer(plan, progress), []
        for target in targets:
            announce(paths := renderer.write(target).paths)
            written += paths
        return Rendered(tuple(written), alt_text(scenario, plan.run))


def target_named(path: Path, size: Dimensions) -> Target:
    target = target_for(path)
    is_figure = isinstance(target.kind, Figure)
    return target._replace(kind=figure_request("frame", None, size)) if is_figure else target


def figure(
    scenario: Scenario | FileName,
    path: FileName | None = None,
    *,
    kind: FigureKind = "frame",
    at: At = None,
    size: Dimensions = None,
) -> "matplotlib.figure.Figure":
    """A Figure to carry on with, also saved if `path` is given. For `steps`, its first page."""
    from coinviz.build.writers import Renderer
    from coinviz.drawing.backends.figure import figure_of
    from coinviz.drawing.backends.settings import own_settings
    from coinviz.drawing.figures import pages_of

    scenario, request = _loaded(scenario), figure_request(kind, at, size)
    targets = [] if path is None else [Target(Path(path), request)]
    with scenario.locating_errors(), own_settings():
        plan = planned(scenario, targets)
        for target in targets:
            Renderer(plan).write(target)
        return figure_of(next(pages_of(scenario, plan.run, request, plan.figure_steps(request))))


def table(scenario: Scenario | FileName, at: At = None) -> list[dict[str, Any]]:
    """A dictionary for each series and toss, with None where a value does not exist."""
    return list(tables.rows(*run_and_steps(_loaded(scenario), at)))


def embed(
    scenario: FileName,
    platform: "Platform" = "html",
    *,
    base_url: str | None = None,
    out_dir: FileName = "outputs",
    overrides: Sequence[str] = (),
    force: bool = False,
) -> str:
    """A snippet for a scenario file. The files that it refers to are brought up to date first."""
    from coinviz.build.embed import snippet_for

    return snippet_for(
        Job(Path(scenario), Path(out_dir), tuple(overrides), force), platform, base_url
    )


def run_and_steps(scenario: Scenario, at: At) -> "tuple[Run, tables.Chosen]":
    with under("at"):
        spans = None if at is None else read_spans(at)
    with scenario.locating_errors():
        run = run_of(scenario)
    with under("at"):
        return run, None if spans is None else steps_by_series(run, spans)


def figure_request(kind: str, at: At, size: Dimensions) -> Figure:
    try:
        return Figure.model_validate({"figure": kind, "at": at, "size": size})
    except ValueError as error:
        raise InputError(*problems_of(error)) from None


def _loaded(scenario: Scenario | FileName) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load(scenario)
