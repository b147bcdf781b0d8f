"""A scenario file's output folder, kept up to date."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from coinviz.errors import InputError, Problem
from coinviz.files import same_file
from coinviz.manifest import Made, Manifest, digest, read_manifest, recipe_of, relative
from coinviz.progress import Progress, unseen

if TYPE_CHECKING:
    from coinviz.scenario.model import Scenario
    from coinviz.targets import Target

_LIBRARIES = ("numpy", "scipy", "matplotlib", "imageio-ffmpeg")


@dataclass(frozen=True)
class Job:
    scenario: Path
    out_dir: Path
    overrides: tuple[str, ...] = ()
    force: bool = False
    other_inputs: tuple[Path, ...] = ()

    @property
    def folder(self) -> Path:
        return self.out_dir / self.scenario.stem

    def load(self) -> "Scenario":
        from coinviz.scenario.loading import load

        return load(self.scenario, self.overrides)

    def current(self) -> Manifest | None:
        """The manifest, if nothing needs to be made."""
        manifest = self._reusable()
        return (
            manifest
            if manifest and all(manifest.has(self.folder, n) for n in manifest.wanted)
            else None
        )

    def build(
        self, progress: Progress = unseen, choose: "Callable[[list[Target]], list[Target]]" = list
    ) -> Iterator[list[Path]]:
        """Make what is missing or stale, and yield each output's files as they are finished."""
        from importlib.metadata import version

        from coinviz.plan import planned
        from coinviz.publishing.description import alt_text
        from coinviz.targets import targets_of
        from coinviz.wording import Wording

        # Inputs are fingerprinted before they are read, so an edit meanwhile is never missed.
        recipe, earlier = recipe_of(self.scenario, self.overrides), self._reusable()
        scenario = self.load()
        data = {
            relative(path, self.scenario.parent): digest(path) for path in scenario.data_files()
        }
        with scenario.locating_errors():
            listed = targets_of(scenario, self.folder, self.scenario.stem)
            plan = planned(scenario, targets := choose(listed), self.other_inputs)
            manifest = Manifest(
                relative(self.scenario, self.folder),
                recipe,
                data,
                scenario.source_text,
                Wording(scenario, plan.run).title,
                alt_text(scenario, plan.run),
                {library: version(library) for library in _LIBRARIES},
                [self._name(target.path) for target in listed],
                earlier.outputs if earlier else {},
            )
            from coinviz.rendering import Renderer

            renderer = Renderer(plan, progress)
            for target in targets:
                if not manifest.has(self.folder, name := self._name(target.path)):
                    paths, size = renderer.write(target)
                    kind = target.kind if isinstance(target.kind, str) else target.kind.figure
                    files = {self._name(path): digest(path) for path in paths}
                    manifest.outputs[name] = Made(kind, size and list(size), files)
                    manifest.save(self.folder)
                    yield paths

    def _reusable(self) -> Manifest | None:
        manifest = read_manifest(self.folder)
        if manifest and (owner := self.folder.resolve() / manifest.scenario).is_file():
            if not same_file(owner, self.scenario):
                cause = f"{self.folder} holds the outputs of {relative(owner, Path())}"
                remedy = "Rename the scenario, or choose another --out-dir."
                raise InputError(Problem(cause, remedy, file=str(self.scenario)))
        elif manifest:  # the scenario has moved, or its outputs have
            return None
        return (
            manifest
            if manifest and not self.force and manifest.follows(self.scenario, self.overrides)
            else None
        )

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()


def video_changes(
    paths: list[Path], size: object, fps: object, duration: object
) -> dict[str, dict[str, object]]:
    """The scenario keys that a size, frame rate and duration given beside file names stand for."""
    shared = {key: value for key, value in {"size": size, "fps": fps}.items() if value is not None}
    changes = {"video": shared | ({} if duration is None else {"duration": duration})}
    if any(path.suffix.lower() in (".gif", ".webp") for path in paths):
        changes["gif"] = shared
    return {section: keys for section, keys in changes.items() if keys}
