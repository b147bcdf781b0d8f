"""A rendered file inside a notebook's own page, so that it is saved with it."""

import base64
from collections.abc import Sequence
from html import escape
from pathlib import Path

_TYPES = {
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def inline_html(paths: Sequence[Path], description: str) -> str | None:
    """The liveliest of these files, if any can be shown."""
    for suffix, kind in _TYPES.items():
        for path in paths:
            if path.suffix.lower() == suffix:
                data = base64.b64encode(path.read_bytes()).decode()
                shared = f'src="data:{kind};base64,{data}" style="max-width: 100%; width: 800px"'
                if kind.startswith("image"):
                    return f'<img {shared} alt="{escape(description)}">'
                playing = "autoplay muted playsinline loop controls"
                return f'<video {shared} {playing} aria-label="{escape(description)}"></video>'
    return None
