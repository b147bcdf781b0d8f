"""A scenario file's output folder, kept up to date."""

import hashlib
import json
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from coinviz.build.manifest import Made, Manifest, digest, read_manifest, recipe_of, relative
from coinviz.build.ownership import name_in, refuse_foreign_files
from coinviz.build.progress import Progress, unseen
from coinviz.errors import InputError, Problem, printable
from coinviz.files import same_file

if TYPE_CHECKING:
    from coinviz.scenario.model import Scenario

_log = logging.getLogger("coinviz")
_LIBRARIES = ("numpy", "scipy", "matplotlib", "imageio-ffmpeg")
_LONGEST_SLUG, _HASH_DIGITS = 32, 8


@dataclass(frozen=True)
class Job:
    """A scenario file, its --set values, and the folder that its outputs go to.

    Files that a snippet shows must go on matching its alt text. So once a folder is embedded, it
    belongs to the settings that it was made with, and other settings get a *variant* folder.
    """

    scenario: Path
    out_dir: Path
    overrides: tuple[str, ...] = ()
    force: bool = False
    other_inputs: tuple[Path, ...] = ()
    is_variant: bool = False
    only_embedded: bool = False
    """Make only what snippets show, and not all of the scenario's `outputs`."""

    @property
    def home(self) -> Path:
        return self.out_dir / self.scenario.stem

    @property
    def folder(self) -> Path:
        return self.home / _variant_name(self.overrides) if self.is_variant else self.home

    def to_embed(self) -> "Job":
        home = self._own_manifest()
        settings_at_home = home.settings if home and home.embedded else ()
        return replace(self, is_variant=self.overrides != settings_at_home)

    def to_render(self) -> list["Job"]:
        """This job, and one for each other folder of this scenario that a snippet shows."""
        home = self._own_manifest()
        home_is_taken = bool(home and home.embedded and home.settings != self.overrides)
        jobs = [replace(self, is_variant=home_is_taken)]
        for folder in [self.home, *sorted(self.home.glob("*/"))]:
            manifest = read_manifest(folder)
            if manifest and manifest.embedded and folder != jobs[0].folder:
                job = replace(
                    self,
                    overrides=manifest.settings,
                    is_variant=folder != self.home,
                    only_embedded=True,
                )
                if job.folder == folder:  # otherwise it holds another scenario's outputs
                    jobs.append(job)
        return jobs

    def load(self) -> "Scenario":
        from coinviz.scenario.loading import load

        return load(self.scenario, self.overrides)

    def is_current(self) -> bool:
        manifest = self._reusable(self._own_manifest())
        if not manifest or manifest.scenario != relative(self.scenario, self.folder):
            return False
        names = chain(*manifest.embedded.values()) if self.only_embedded else manifest.wanted
        return all(manifest.has(self.folder, name) for name in names)

    def build(
        self, progress: Progress = unseen, platform: str | None = None
    ) -> Iterator[list[Path]]:
        """Make what is missing or stale, and yield each output's files as they are finished.

        With a platform, that is only what its snippet needs. From then on those files are kept
        current with the rest, since a post or a paper now refers to them.
        """
        from importlib.metadata import version

        from coinviz.build.plan import planned
        from coinviz.build.targets import targets_for_snippet, targets_of
        from coinviz.lesson.wording import Wording
        from coinviz.report.description import alt_text

        # Inputs are fingerprinted before they are read, so an edit meanwhile is never missed.
        recipe, earlier = recipe_of(self.scenario, self.overrides), self._own_manifest()
        reusable, scenario = self._reusable(earlier), self.load()
        data = {
            relative(path, self.scenario.parent): digest(path) for path in scenario.data_files()
        }
        folder, stem = self.folder, self.scenario.stem
        with scenario.locating_errors():
            listed = targets_of(scenario, folder, stem)
            platforms = filter(None, [*(earlier.embedded if earlier else ()), platform])
            embedded = {
                p: targets_for_snippet(p, scenario, listed, folder, stem) for p in platforms
            }
            targets = wanted = list(dict.fromkeys(chain(listed, *embedded.values())))
            if platform:
                targets = embedded[platform]
            elif self.only_embedded:
                targets = list(dict.fromkeys(chain(*embedded.values())))
            plan = planned(scenario, targets, self.other_inputs)
            if not self.force:
                refuse_foreign_files(folder, [target.path for target in targets], "add --force")
            say = Wording(scenario, plan.run)
            manifest = Manifest(
                scenario=relative(self.scenario, folder),
                recipe=recipe,
                data=data,
                source=scenario.source_text,
                title=say.spoken(say.title),
                description=alt_text(scenario, plan.run),
                libraries={library: version(library) for library in _LIBRARIES},
                wanted=[name_in(folder, target.path) for target in wanted],
                embedded={
                    p: [name_in(folder, t.path) for t in used] for p, used in embedded.items()
                },
                outputs=reusable.outputs if reusable else {},
                written=earlier.written if earlier else [],
            )
            if (
                earlier
                and earlier.embedded
                and not platform
                and _words(earlier) != _words(manifest)
            ):
                message = "%s: the title or the numbers have changed; paste its snippet again"
                _log.warning(message, printable(str(folder)))
            from coinviz.build.writers import Renderer

            renderer = Renderer(plan, progress)
            for target in targets:
                if not manifest.has(folder, name := name_in(folder, target.path)):
                    manifest.claim([name])
                    manifest.save(folder)
                    paths, size = renderer.write(target)
                    kind = target.kind if isinstance(target.kind, str) else target.kind.figure
                    files = {name_in(folder, path): digest(path) for path in paths}
                    manifest.outputs[name] = Made(kind, size and list(size), files)
                    manifest.save(folder)
                    yield paths
            manifest.save(folder)

    def _own_manifest(self) -> Manifest | None:
        """The folder's manifest. If the scenario that it names is gone, this is it, moved."""
        if not (manifest := read_manifest(self.folder)):
            return None
        owner = self.folder.resolve() / manifest.scenario
        if owner.is_file() and not same_file(owner, self.scenario):
            cause = f"{self.folder} holds the outputs of {relative(owner, Path())}"
            remedy = "Rename the scenario, or choose another --out-dir."
            raise InputError(Problem(cause, remedy, file=str(self.scenario)))
        return manifest

    def _reusable(self, manifest: Manifest | None) -> Manifest | None:
        fresh = manifest and not self.force and manifest.follows(self.scenario, self.overrides)
        return manifest if fresh else None


def _variant_name(settings: tuple[str, ...]) -> str:
    """Readable, and safe in any address. Posts refer to it, so this recipe never changes."""
    words = re.findall(r"[a-z0-9]+", " ".join(settings).lower()) or ["plain"]
    fingerprint = hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:_HASH_DIGITS]
    return f"{'-'.join(words)[:_LONGEST_SLUG].rstrip('-')}-{fingerprint}"


def _words(manifest: Manifest) -> tuple[str, str]:
    return manifest.title, manifest.description


def video_changes(
    paths: list[Path], size: object, fps: object, duration: object
) -> dict[str, dict[str, object]]:
    """The scenario keys that a size, frame rate and duration given beside file names stand for."""
    shared = {key: value for key, value in {"size": size, "fps": fps}.items() if value is not None}
    changes = {"video": shared | ({} if duration is None else {"duration": duration})}
    if any(path.suffix.lower() in (".gif", ".webp") for path in paths):
        changes["gif"] = shared
    return {section: keys for section, keys in changes.items() if keys}
