"""Snippets that work with each platform's default settings, and keep users' text as text."""

import re
from typing import Literal, get_args
from urllib.parse import quote

from coinviz.manifest import Manifest
from coinviz.publishing import hugo, latex

Platform = Literal["html", "hugo", "jekyll", "quarto", "markdown", "latex"]
PLATFORMS: tuple[Platform, ...] = get_args(Platform)
_VIDEO = """\
<figure>
  <video muted playsinline loop controls preload="metadata" width="{width}" height="{height}"
         style="max-width: 100%; height: auto" poster="{poster}"
         aria-label="{alt}">
    <source src="{src}" type="video/mp4">
    <a href="{src}" download><img src="{poster}" alt="Download the video" loading="lazy"></a>
  </video>
  <figcaption>{title} (<a href="{src}" download>MP4</a>)</figcaption>
</figure>"""
_SHORTCODE_KEYS = ("src", "poster", "width", "height", "title", "alt")


def snippet(
    platform: Platform, manifest: Manifest, name: str, base: str, has_shortcode: bool = False
) -> str | None:
    """`base` is the address of the folder of all outputs. None if a needed file was not made."""
    base = "" if base in ("", ".") else base.rstrip("/") + "/"
    if platform == "latex":
        figures = (n for n, made in manifest.outputs.items() if made.kind != "steps")
        file = next((n for n in figures if n.lower().endswith(".pdf")), None) or manifest.first(
            "poster"
        )
        return file and latex.figure(f"{base}{name}/{file}", manifest.title, manifest.description)

    def address(file: str) -> str:
        url = quote(base, safe="/:%@?=&") + quote(f"{name}/{file}")
        if platform == "jekyll" and not re.match(r"\w+://|//", url):
            return f"{{{{ '/{url.lstrip('/')}' | relative_url }}}}"
        return url.replace("&", "&amp;")

    alt = _inert(
        ". ".join(filter(None, [manifest.title.rstrip("."), manifest.description])).replace(
            "?. ", "? "
        )
    )
    if platform == "markdown":  # GitHub plays no video from a repository
        gif = manifest.first("gif")
        return gif and f"![{alt}]({address(gif)})"
    video, poster = manifest.first("mp4"), manifest.first("poster")
    if not (video and poster):
        return None
    width, height = manifest.outputs[video].size or (0, 0)
    values = {"src": address(video), "poster": address(poster), "width": width, "height": height}
    values |= {"title": _inert(manifest.title), "alt": alt}
    if platform == "hugo":
        call = "\n    ".join(f'{key}="{values[key]}"' for key in _SHORTCODE_KEYS)
        setup = (
            f"<!-- Once for each site, save this as {hugo.SHORTCODE_PATH}:\n{shortcode()}\n-->\n\n"
        )
        return f"{'' if has_shortcode else setup}{{{{< coinviz {call} >}}}}"
    html = _VIDEO.format_map(values)
    return f"```{{=html}}\n{html}\n```" if platform == "quarto" else html


def shortcode() -> str:
    """Hugo drops HTML from a post, but not from a shortcode."""
    filters = dict.fromkeys(("src", "poster"), " | relURL")
    return _VIDEO.format_map(
        {
            key: f"{{{{ .Get `{key}` | htmlUnescape{filters.get(key, '')} }}}}"
            for key in _SHORTCODE_KEYS
        }
    )


def _inert(text: str) -> str:
    """Character references for all that HTML, Markdown, Liquid or a shortcode would act on."""
    return re.sub(r"""[&<>"'{}\\\[\]*_`$|~]""", lambda m: f"&#{ord(m[0])};", " ".join(text.split()))
