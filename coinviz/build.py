"""A scenario file's output folder, kept up to date."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from coinviz.errors import InputError, Problem
from coinviz.files import same_file
from coinviz.manifest import Made, Manifest, digest, read_manifest, recipe_of, relative
from coinviz.progress import Progress, unseen

if TYPE_CHECKING:
    from coinviz.scenario.model import Scenario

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

    def is_current(self) -> bool:
        manifest = self._reusable(self._own_manifest())
        return bool(manifest and all(manifest.has(self.folder, name) for name in manifest.wanted))

    def build(
        self, progress: Progress = unseen, platform: str | None = None
    ) -> Iterator[list[Path]]:
        """Make what is missing or stale, and yield each output's files as they are finished.

        With a platform, that is only what its snippet needs. From then on those files are kept
        current with the rest, since a post or a paper now refers to them.
        """
        from importlib.metadata import version

        from coinviz.plan import planned
        from coinviz.publishing.description import alt_text
        from coinviz.targets import targets_for_snippet, targets_of
        from coinviz.wording import Wording

        # Inputs are fingerprinted before they are read, so an edit meanwhile is never missed.
        recipe, earlier = recipe_of(self.scenario, self.overrides), self._own_manifest()
        reusable, scenario = self._reusable(earlier), self.load()
        data = {
            relative(path, self.scenario.parent): digest(path) for path in scenario.data_files()
        }
        with scenario.locating_errors():
            listed = targets_of(scenario, self.folder, self.scenario.stem)
            platforms = filter(None, [*(earlier.embedded if earlier else ()), platform])
            embedded = {p: targets_for_snippet(p, scenario, listed, self.folder) for p in platforms}
            wanted = list(dict.fromkeys(chain(listed, *embedded.values())))
            targets = embedded[platform] if platform else wanted
            plan = planned(scenario, targets, self.other_inputs)
            say = Wording(scenario, plan.run)
            manifest = Manifest(
                scenario=relative(self.scenario, self.folder),
                recipe=recipe,
                data=data,
                source=scenario.source_text,
                title=say.spoken(say.title),
                description=alt_text(scenario, plan.run),
                libraries={library: version(library) for library in _LIBRARIES},
                wanted=[self._name(target.path) for target in wanted],
                embedded={p: [self._name(t.path) for t in used] for p, used in embedded.items()},
                outputs=reusable.outputs if reusable else {},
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
            manifest.save(self.folder)

    def _own_manifest(self) -> Manifest | None:
        """None also if the scenario, or its outputs, have moved since it was written."""
        manifest = read_manifest(self.folder)
        if not (manifest and (owner := self.folder.resolve() / manifest.scenario).is_file()):
            return None
        if not same_file(owner, self.scenario):
            cause = f"{self.folder} holds the outputs of {relative(owner, Path())}"
            remedy = "Rename the scenario, or choose another --out-dir."
            raise InputError(Problem(cause, remedy, file=str(self.scenario)))
        return manifest

    def _reusable(self, manifest: Manifest | None) -> Manifest | None:
        fresh = manifest and not self.force and manifest.follows(self.scenario, self.overrides)
        return manifest if fresh else None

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
