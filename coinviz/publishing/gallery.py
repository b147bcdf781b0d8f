"""index.html: every scenario in an output folder, with its source and snippets."""

from pathlib import Path
from urllib.parse import quote

from coinviz.build.manifest import Manifest, read_manifest
from coinviz.errors import InputError, Problem
from coinviz.files import write_text
from coinviz.publishing import snippets as embeds
from coinviz.publishing.pages import filled

_SIGNATURE = b'<meta name="generator" content="coinviz gallery">'


def refresh(out_dir: Path, create: bool) -> Path | None:
    """Returns the page if it changed. An existing gallery is always kept current."""
    page = out_dir / "index.html"
    old = page.read_bytes() if page.is_file() else None
    if old is None or _SIGNATURE not in old:
        if not create or not out_dir.is_dir():
            return None
        if old is not None:
            cause = "this page is not a coinviz gallery, so it was left alone"
            raise InputError(
                Problem(cause, "Move it, or choose another --out-dir.", file=str(page))
            )
    manifests = {folder: read_manifest(folder) for folder in sorted(out_dir.iterdir())}
    entries = [
        _entry(folder, manifest)
        for folder, manifest in manifests.items()
        if manifest and (folder.resolve() / manifest.scenario).is_file()
    ]
    text = filled("gallery.html", entries=entries)
    if text.encode(errors="replace") == old:
        return None
    write_text(page, text)
    return page


def _entry(folder: Path, manifest: Manifest) -> dict[str, object]:
    def link(file: str | None) -> str | None:
        return file and quote(f"{folder.name}/{file}")

    files = [next(iter(made.files)) for made in manifest.outputs.values()]
    pictures = (file for file in files if file.lower().endswith((".png", ".svg", ".gif", ".webp")))
    video, picture = manifest.first("mp4", "webm"), next(pictures, None)
    sized = manifest.outputs.get(video or picture or "")
    base = folder.resolve().parent.name
    snippets = {
        name: embeds.snippet(name, manifest, folder.name, base) for name in embeds.PLATFORMS
    }
    return {
        "name": folder.name,
        "manifest": manifest,
        "video": link(video),
        "picture": link(manifest.first("poster") or picture),
        "size": sized and sized.size,
        "files": {file: link(file) for file in files},
        "snippets": {name: text for name, text in snippets.items() if text},
    }
