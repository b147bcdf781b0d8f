"""A page of every scenario in an output folder, with its source and snippets."""

from collections.abc import Iterable
from urllib.parse import quote

from coinviz.publishing import snippets
from coinviz.publishing.pages import filled
from coinviz.publishing.published import Published

SIGNATURE = '<meta name="generator" content="coinviz gallery">'
_PICTURES = (".png", ".svg", ".gif", ".webp")


def gallery_page(works: Iterable[Published], base: str) -> str:
    """`base` is the address that the snippets give the folder of all outputs."""
    return filled("gallery.html", entries=[_entry(work, base) for work in works])


def _entry(work: Published, base: str) -> dict[str, object]:
    def link(file: str | None) -> str | None:
        return file and quote(f"{work.name}/{file}")

    video = work.first("mp4", "webm")
    picture = next((file for file in work.files if file.lower().endswith(_PICTURES)), None)
    shown = work.files.get(video or picture or "")
    texts = {platform: snippets.snippet(platform, work, base) for platform in snippets.PLATFORMS}
    return {
        "name": work.name,
        "work": work,
        "video": link(video),
        "picture": link(work.first("poster") or picture),
        "size": shown and shown.size,
        "files": {file: link(file) for file in work.files},
        "snippets": {platform: text for platform, text in texts.items() if text},
    }
