"""Finding the Hugo site that an output folder belongs to."""

import logging
from pathlib import Path

from coinviz.files import relative, write_text

SHORTCODE_PATH = "layouts/shortcodes/coinviz.html"
_log = logging.getLogger("coinviz")


def site_around(out_dir: Path) -> Path | None:
    for folder in (*out_dir.resolve().parents, Path.cwd()):
        names = (
            f"{stem}.{form}" for stem in ("hugo", "config") for form in ("toml", "yaml", "json")
        )
        if (folder / "content").is_dir() and any((folder / name).is_file() for name in names):
            return folder
    return None


def install_shortcode(site: Path, text: str) -> None:
    """One that is there already may have been edited, and stays."""
    if not (site / SHORTCODE_PATH).exists():
        write_text(site / SHORTCODE_PATH, text + "\n")
        _log.info("wrote %s", relative(site / SHORTCODE_PATH, Path()))


def address_of(out_dir: Path, site: Path | None) -> str:
    """Hugo serves what is under static/ from the root of the site."""
    address = relative(out_dir, site or Path())
    if address.split("/")[0] == "static":
        return address.removeprefix("static").lstrip("/")
    name = out_dir.resolve().name
    _log.info("copy %s into the site's static folder, or use --out-dir static/%s", out_dir, name)
    return name
