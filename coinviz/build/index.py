"""Keeping the gallery, index.html, of an output folder current."""

from collections.abc import Iterator
from pathlib import Path

from coinviz.build.manifest import read_manifest
from coinviz.build.ownership import name_in
from coinviz.errors import InputError, Problem
from coinviz.files import write_text
from coinviz.publishing.gallery import SIGNATURE, gallery_page
from coinviz.publishing.published import Published


def refresh_gallery(out_dir: Path, create: bool) -> Path | None:
    """Returns the page if it changed. An existing gallery is always kept current."""
    page = out_dir / "index.html"
    old = page.read_bytes() if page.is_file() else None
    is_gallery = old is not None and SIGNATURE.encode() in old
    if not is_gallery and not (create and out_dir.is_dir()):
        return None
    if not is_gallery and old is not None:
        cause = "this page is not a coinviz gallery, so it was left alone"
        raise InputError(Problem(cause, "Move it, or choose another --out-dir.", file=str(page)))
    text = gallery_page(_works_in(out_dir), out_dir.resolve().name)
    if text.encode(errors="replace") == old:
        return None
    write_text(page, text)
    return page


def _works_in(out_dir: Path) -> Iterator[Published]:
    """Each scenario's folder, followed by its variants."""
    for home in sorted(out_dir.iterdir()):
        for folder in (home, *sorted(home.glob("*/"))):
            if not (manifest := read_manifest(folder)):
                continue
            scenario = folder.resolve() / manifest.scenario
            if scenario.is_file() and scenario.stem == home.name:
                yield manifest.published(name_in(out_dir, folder))
