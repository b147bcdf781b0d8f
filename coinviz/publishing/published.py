"""What snippets and the gallery need to know of one folder of outputs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coinviz.scenario.settings import Setting


class PublishedFile(NamedTuple):
    kind: str
    """The name of its format, or its kind of figure."""
    size: Sequence[int] | None


class Published(NamedTuple):
    name: str
    """The folder's path from the folder of all outputs."""
    title: str
    description: str
    source: str
    settings: Sequence[Setting]
    files: Mapping[str, PublishedFile]
    """By name in the folder. Numbered frames have only their first here."""
    embedded: Mapping[str, Sequence[str]]
    """For each platform that `embed` was asked for, the files that its snippet shows."""

    def first(self, *kinds: str) -> str | None:
        """The name of a file of the earliest of these kinds that there is."""
        found = (name for kind in kinds for name, file in self.files.items() if file.kind == kind)
        return next(found, None)
