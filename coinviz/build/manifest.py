"""The record beside a scenario's outputs: how they were made, and so whether they are current."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from coinviz import __version__
from coinviz.files import write_text
from coinviz.publishing.published import Published, PublishedFile
from coinviz.scenario.settings import Setting, read_settings

SUFFIX = ".manifest.json"


@dataclass
class Made:
    """One output: `files` maps names in the folder to their SHA-256."""

    kind: str
    size: list[int] | None
    files: dict[str, str | None]


@dataclass
class Manifest:
    scenario: str
    """Relative to the output folder. `data` is relative to the scenario."""
    recipe: dict[str, object]
    data: dict[str, str | None]
    source: str
    title: str = ""
    description: str = ""
    libraries: dict[str, str] = field(default_factory=dict)
    wanted: list[str] = field(default_factory=list)
    embedded: dict[str, list[str]] = field(default_factory=dict)
    """For each platform that `embed` was asked for, the outputs that its snippet shows."""
    outputs: dict[str, Made] = field(default_factory=dict)
    """Those that were made by this recipe."""
    written: dict[str, str | None] = field(default_factory=dict)
    """Every output that any recipe has put in this folder, with its SHA-256 if that is known."""

    @property
    def settings(self) -> tuple[Setting, ...]:
        """The --set values that the outputs were made with."""
        typed = self.recipe.get("set")
        return read_settings(map(str, typed)) if isinstance(typed, list) else ()

    def follows(self, scenario: Path, settings: Iterable[Setting]) -> bool:
        """Whether the scenario, its data and coinviz itself are as they were."""
        data = {name: digest(scenario.parent / name) for name in self.data}
        return self.recipe == recipe_of(scenario, settings) and self.data == data

    def has(self, folder: Path, name: str) -> bool:
        made = self.outputs.get(name)
        return made is not None and all(digest(folder / n) == sha for n, sha in made.files.items())

    def published(self, name: str) -> Published:
        """`name` is the folder's path from the folder of all outputs."""
        files = {
            next(iter(made.files)): PublishedFile(made.kind, made.size)
            for made in self.outputs.values()
        }
        return Published(
            name, self.title, self.description, self.source, self.settings, files, self.embedded
        )

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), indent=2)
        write_text(folder / f"{folder.name}{SUFFIX}", text + "\n")


def read_manifest(folder: Path) -> Manifest | None:
    """None if it is absent or damaged, and then everything is made again."""
    try:
        found = json.loads((folder / f"{folder.name}{SUFFIX}").read_bytes())
        outputs = {name: Made(**made) for name, made in found["outputs"].items()}
        # The first format has no list of what was written, other than its outputs.
        written = {name: made.files.get(name) for name, made in outputs.items()}
        return Manifest(**{"written": written} | found | {"outputs": outputs})
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None


def recipe_of(scenario: Path, settings: Iterable[Setting]) -> dict[str, object]:
    return {
        "coinviz": __version__,
        "code": _code(),
        "scenario": digest(scenario),
        "set": [str(setting) for setting in settings],
    }


def digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


@cache
def _code() -> str:
    """An install from git can change while the version number stays."""
    package = Path(__file__).parents[1]
    files = sorted([*package.rglob("*.py"), *package.glob("publishing/templates/*")])
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
