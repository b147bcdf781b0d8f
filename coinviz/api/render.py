"""`coinviz.render`."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from coinviz.api.arguments import Dimensions, FileName, loaded
from coinviz.build.ownership import (
    claim,
    manifest_or_blank,
    record,
    refuse_embedded_files,
    refuse_foreign_files,
)
from coinviz.build.plan import planned
from coinviz.build.targets import listed_targets, named_target
from coinviz.publishing.notebook import inline_html
from coinviz.report.description import alt_text
from coinviz.scenario.model import Scenario
from coinviz.scenario.settings import video_changes


@dataclass(frozen=True)
class Rendered:
    """The files that were written. In a notebook, the result shows itself."""

    paths: tuple[Path, ...]
    description: str

    def _repr_html_(self) -> str | None:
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
    scenario, targets = loaded(scenario), [named_target(Path(path), size) for path in paths]
    animated = any(target.is_animation for target in targets)
    if changes := video_changes(size, fps, duration, animated):
        scenario = scenario.changed(**changes)
    if not targets:
        return _render_outputs(scenario, force)
    plan = planned(scenario, targets)
    files = [path for _, written in plan.write() for path in written.paths]
    return Rendered(tuple(files), alt_text(plan.lesson))


def _render_outputs(scenario: Scenario, force: bool) -> Rendered:
    name = scenario.path.stem if scenario.path else "scenario"
    folder = Path("outputs", name)
    plan = planned(scenario, listed_targets(scenario, folder, name))
    if not force:
        paths = [target.path for target in plan.targets]
        refuse_foreign_files(folder, paths, "pass force=True")
        refuse_embedded_files(folder, paths, scenario.settings)
    manifest, files = manifest_or_blank(folder), []
    for target, written in plan.write(before=partial(claim, folder, manifest)):
        record(folder, manifest, target.path)
        files += written.paths
    return Rendered(tuple(files), alt_text(plan.lesson))
