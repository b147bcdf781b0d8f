"""Where a scenario file's outputs go, and whether they are current.

Nothing here needs numpy or pydantic, so an unchanged folder is checked at once.
"""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from coinviz import limits
from coinviz.build.manifest import Manifest, read_manifest
from coinviz.errors import InputError, Problem
from coinviz.files import decoded, read_limited, relative, same_file
from coinviz.scenario.settings import Setting

_LONGEST_SLUG, _HASH_DIGITS = 32, 8
_LEAST_SHARED_WORDS = 0.5


@dataclass(frozen=True)
class Job:
    """A scenario file, its --set values, and the folder that its outputs go to.

    Files that a snippet shows must go on matching its alt text. So once a folder is embedded, it
    belongs to the settings that it was made with, and other settings get a *variant* folder.
    """

    scenario: Path
    out_dir: Path
    settings: tuple[Setting, ...] = ()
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
        return self.home / _variant_name(self.settings) if self.is_variant else self.home

    def to_embed(self) -> "Job":
        home = self.manifest()
        settings_at_home = home.settings if home and home.embedded else ()
        return replace(self, is_variant=self.settings != settings_at_home)

    def to_render(self) -> list["Job"]:
        """This job, and one for each other folder of this scenario that a snippet shows."""
        home = self.manifest()
        home_is_taken = bool(home and home.embedded and home.settings != self.settings)
        jobs = [replace(self, is_variant=home_is_taken)]
        for folder in [self.home, *sorted(self.home.glob("*/"))]:
            manifest = read_manifest(folder)
            if manifest and manifest.embedded and folder != jobs[0].folder:
                job = replace(
                    self,
                    settings=manifest.settings,
                    is_variant=folder != self.home,
                    only_embedded=True,
                )
                if job.folder == folder:  # otherwise it holds another scenario's outputs
                    jobs.append(job)
        return jobs

    def is_current(self) -> bool:
        manifest = self.reusable_manifest()
        if not manifest or manifest.scenario != relative(self.scenario, self.folder):
            return False
        names = chain(*manifest.embedded.values()) if self.only_embedded else manifest.wanted
        return all(manifest.has(self.folder, name) for name in names)

    def manifest(self) -> Manifest | None:
        """The folder's manifest. If its scenario is gone and this one is alike, that has moved."""
        if not (manifest := read_manifest(self.folder)):
            return None
        owner = self.folder.resolve() / manifest.scenario
        if owner.is_file() and not same_file(owner, self.scenario):
            cause = f"{self.folder} holds the outputs of {relative(owner, Path())}"
            remedy = "Rename the scenario, or choose another --out-dir."
            raise InputError(Problem(cause, remedy, file=str(self.scenario)))
        is_adopting = manifest.embedded and not owner.is_file()
        if is_adopting and not self.force and not self._resembles(manifest.source):
            cause = f"a snippet shows {self.folder}, which another scenario of this name made"
            remedy = "Rename this one. If it is that scenario, moved and rewritten, add --force."
            raise InputError(Problem(cause, remedy, file=str(self.scenario)))
        return manifest

    def _resembles(self, source: str) -> bool:
        text = decoded(read_limited(self.scenario, limits.SCENARIO_BYTES), self.scenario)
        earlier, now = set(source.split()), set(text.split())
        return len(earlier & now) >= _LEAST_SHARED_WORDS * len(earlier | now)

    def reusable_manifest(self) -> Manifest | None:
        """The manifest, if the outputs that it lists were made from the inputs as they now are."""
        manifest = self.manifest()
        if manifest and not self.force and manifest.follows(self.scenario, self.settings):
            return manifest
        return None


def _variant_name(settings: tuple[Setting, ...]) -> str:
    """Readable, and safe in any address. Posts refer to it, so this recipe never changes."""
    typed = [str(setting) for setting in settings]
    words = re.findall(r"[a-z0-9]+", " ".join(typed).lower()) or ["plain"]
    fingerprint = hashlib.sha256(json.dumps(typed).encode()).hexdigest()[:_HASH_DIGITS]
    return f"{'-'.join(words)[:_LONGEST_SLUG].rstrip('-')}-{fingerprint}"
