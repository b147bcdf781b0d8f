"""Which files in an output folder may be replaced: only those that coinviz wrote."""

import os
from collections.abc import Sequence
from pathlib import Path

from coinviz.build.manifest import Manifest, read_manifest
from coinviz.errors import InputError, Problem
from coinviz.files import numbered_files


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


def claim(
    folder: Path, paths: Sequence[Path], settings: tuple[str, ...] | None, force: bool
) -> None:
    """Record files that Python is about to write. `settings` is None for a changed scenario."""
    if not force:
        refuse_foreign_files(folder, paths, "pass force=True")
    manifest = read_manifest(folder) or Manifest(scenario="", recipe={}, data={}, source="")
    names = [name_in(folder, path) for path in paths]
    shown = {name for files in manifest.embedded.values() for name in files}.intersection(names)
    if shown and settings != manifest.settings and not force:
        cause = "a snippet shows this file, and this scenario is not the one that it describes"
        remedy = "Name the files to write. To replace it, pass force=True."
        raise InputError(Problem(cause, remedy, file=str(folder / min(shown))))
    manifest.claim(names)
    manifest.save(folder)


def _first_file_of(path: Path) -> Path | None:
    """The file itself if it exists, or for a name such as %04d.png, any that has such a name."""
    return path if os.path.lexists(path) else next(numbered_files(path), None)
