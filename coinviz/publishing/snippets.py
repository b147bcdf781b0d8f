"""Snippets that work with each platform's default settings, and keep users' text as text."""

import re
from typing import get_args
from urllib.parse import quote

from coinviz.publishing import hugo, latex
from coinviz.publishing.published import Published
from coinviz.scenario.choices import Platform

PLATFORMS: tuple[Platform, ...] = get_args(Platform)
_VIDEO = """\
<figure style="margin-inline: 0">
  <video muted playsinline loop controls preload="metadata" width="{width}" height="{height}"
         style="max-width: 100%; height: auto" poster="{poster}"
         aria-label="{alt}">
    <source src="{video}" type="video/mp4">
    <a href="{video}" download><img src="{poster}" alt="Download the video" loading="lazy"></a>
  </video>
  <figcaption>{title} (<a href="{video}" download>MP4</a>)</figcaption>
</figure>"""
_STILL = """\
<figure style="margin-inline: 0">
  <img src="{poster}" width="{width}" height="{height}" style="max-width: 100%; height: auto"
       alt="{alt}">
  <figcaption>{title}</figcaption>
</figure>"""


def snippet(
    platform: Platform, work: Published, base: str, has_shortcode: bool = False
) -> str | None:
    """`base` is the address of the folder of all outputs. None if a needed file was not made."""
    base = "" if base in ("", ".") else base.rstrip("/") + "/"

    def address(file: str) -> str:
        url = quote(base, safe="/:%@?=&") + quote(f"{work.name}/{file}")
        if platform == "jekyll" and not re.match(r"\w+://|//", url):
            return f"{{{{ '/{url.lstrip('/')}' | relative_url }}}}"
        return url.replace("&", "&amp;")

    if platform == "latex":
        file = _first_file(platform, work, ".pdf", ".png")
        return file and latex.figure(f"{base}{work.name}/{file}", work.title, work.description)
    stop = "" if work.title[-1:] in ".?!" else "."
    alt = _inert(f"{work.title}{stop} {work.description}")
    if platform == "markdown":  # GitHub plays no video from a repository
        file = _first_file(platform, work, ".gif", ".png", ".svg")
        return file and f"![{alt}]({address(file)})"
    video, poster = _first_file(platform, work, ".mp4"), _first_file(platform, work, ".png", ".svg")
    if not poster:
        return None
    width, height = work.files[video or poster].size or (0, 0)
    values = {"video": address(video)} if video else {}
    values |= {"poster": address(poster), "width": str(width), "height": str(height)}
    values |= {"title": _inert(work.title), "alt": alt}
    if platform == "hugo":
        return _shortcode_call(values, has_shortcode)
    html = (_VIDEO if video else _STILL).format_map(values)
    return f"```{{=html}}\n{html}\n```" if platform == "quarto" else html


def _first_file(platform: Platform, work: Published, *suffixes: str) -> str | None:
    """A file with the earliest of these suffixes: of those made for the platform, if any."""
    whole = [name for name, file in work.files.items() if file.kind not in ("steps", "frames")]
    names = [name for name in work.embedded.get(platform, whole) if name in whole]
    return next((name for end in suffixes for name in names if name.lower().endswith(end)), None)


def shortcode() -> str:
    """Hugo drops HTML from a post, but not from a shortcode."""
    values = {
        key: f"{{{{ .Get `{key}` | htmlUnescape }}}}" for key in ("width", "height", "title", "alt")
    }
    values |= {
        key: f"{{{{ .Get `{key}` | htmlUnescape | relURL }}}}" for key in ("video", "poster")
    }
    video, still = _VIDEO.format_map(values), _STILL.format_map(values)
    return "\n".join(["{{ if .Get `video` }}", video, "{{ else }}", still, "{{ end }}"])


def _shortcode_call(values: dict[str, str], has_shortcode: bool) -> str:
    call = (
        "{{< coinviz " + "\n    ".join(f'{key}="{value}"' for key, value in values.items()) + " >}}"
    )
    setup = f"<!-- Once for each site, save this as {hugo.SHORTCODE_PATH}:\n{shortcode()}\n-->"
    return call if has_shortcode else f"{setup}\n\n{call}"


def _inert(text: str) -> str:
    """Character references for all that HTML, Markdown, Liquid or a shortcode would act on.

    They also keep the snippet ASCII, which no console or page can misread.
    """
    special = r"""[&<>"'{}\\\[\]*_`$|~]|[^\x00-\x7f]"""
    return re.sub(special, lambda match: f"&#{ord(match[0])};", " ".join(text.split()))
