"""Which files in an output folder may be replaced: only those that coinviz wrote."""

import logging
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from coinviz.build.manifest import Manifest, digest, read_manifest
from coinviz.errors import InputError, Problem, printable
from coinviz.files import numbered_files, replacing
from coinviz.scenario.settings import Setting

_log = logging.getLogger("coinviz")
_TABLES = (".csv", ".json")
_HASH_DIGITS = 6


def name_in(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


def refuse_foreign_files(folder: Path, paths: Sequence[Path], how_to_force: str) -> None:
    """A table that has been edited is refused too, since it may now be someone's data."""
    present = {path: found for path in paths if (found := _first_file_of(path))}
    # Read after looking, since another run claims a name before it writes the file.
    manifest = manifest_or_blank(folder)
    remedy = f"Move it, or choose another output folder. To replace it, {how_to_force}."
    problems = []
    for path, found in present.items():
        if name_in(folder, path) not in manifest.written:
            cause = "coinviz has no record of writing this file, so it was left alone"
            problems.append(Problem(cause, remedy, file=str(found)))
        elif path.suffix in _TABLES and _is_edited(folder, manifest, path):
            cause = "this file has changed since coinviz wrote it, so it was left alone"
            problems.append(Problem(cause, remedy, file=str(found)))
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


def manifest_or_blank(folder: Path) -> Manifest:
    return read_manifest(folder) or Manifest(scenario="", recipe={}, data={}, source="")


def claim(folder: Path, manifest: Manifest, path: Path) -> None:
    """Before writing a file: keep any edited copy, and record the name in case the run is cut."""
    if _is_edited(folder, manifest, path):
        kept = path.with_stem(f"{path.stem}.edited-{str(digest(path))[:_HASH_DIGITS]}")
        with replacing(kept) as scratch:
            shutil.copyfile(path, scratch)
        _log.warning("%s", printable(f"{path} had been changed, and is kept as {kept.name}"))
    manifest.written[name_in(folder, path)] = None
    manifest.save(folder)


def record(folder: Path, manifest: Manifest, path: Path) -> None:
    """After writing a file."""
    manifest.written[name_in(folder, path)] = digest(path)
    manifest.save(folder)


def _is_edited(folder: Path, manifest: Manifest, path: Path) -> bool:
    recorded = manifest.written.get(name_in(folder, path))
    return bool(recorded) and digest(path) not in (None, recorded)


def _first_file_of(path: Path) -> Path | None:
    """The file itself if it exists, or for a name such as %04d.png, any that has such a name."""
    return path if os.path.lexists(path) else next(numbered_files(path), None)
