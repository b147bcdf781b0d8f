"""Which files in an output folder may be replaced: only those that coinviz wrote."""

import os
from collections.abc import Sequence
from pathlib import Path

from coinviz.build.manifest import Manifest, read_manifest
from coinviz.errors import InputError, Problem
from coinviz.files import numbered_files
from coinviz.scenario.settings import Setting


def name_in(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


def refuse_foreign_files(folder: Path, paths: Sequence[Path], how_to_force: str) -> None:
    present = {path: found for path in paths if (found := _first_file_of(path))}
    # Read after looking, since another run claims a name before it writes the file.
    manifest = read_manifest(folder)
    ours = manifest.written if manifest else []
    cause = "coinviz has no record of writing this file, so it was left alone"
    remedy = f"Move it, or choose another output folder. To replace it, {how_to_force}."
    problems = [
        Problem(cause, remedy, file=str(found))
        for path, found in present.items()
        if name_in(folder, path) not in ours
    ]
    if problems:
        raise InputError(*problems)


def refuse_embedded_files(
    folder: Path, paths: Sequence[Path], settings: tuple[Setting, ...] | None
) -> None:
    """For Python, whose scenario may not be a file's with any settings: then they are None."""
    manifest = read_manifest(folder)
    if not manifest or settings == manifest.settings:
        return
    shown = {name for names in manifest.embedded.values() for name in names}
    for path in paths:
        if name_in(folder, path) in shown:
            cause = "a snippet shows this file, and this scenario is not the one that it describes"
            remedy = "Name the files to write. To replace it, pass force=True."
            raise InputError(Problem(cause, remedy, file=str(path)))


def claim(folder: Path, path: Path) -> None:
    """Record a file before writing it, so that a run that is cut short leaves none unrecorded."""
    manifest = read_manifest(folder) or Manifest(scenario="", recipe={}, data={}, source="")
    manifest.claim(name_in(folder, path))
    manifest.save(folder)


def _first_file_of(path: Path) -> Path | None:
    """The file itself if it exists, or for a name such as %04d.png, any that has such a name."""
    return path if os.path.lexists(path) else next(numbered_files(path), None)
