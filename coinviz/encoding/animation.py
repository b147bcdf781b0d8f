"""GIF and animated WebP."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

from coinviz.encoding.ffmpeg import encode
from coinviz.encoding.frames import Clip, Picture

_SHADES_PER_COLOR = 8


def write_gif(path: Path, clip: Clip) -> None:
    with tempfile.TemporaryDirectory() as folder:
        palette = Path(folder, "palette.rgba")
        palette.write_bytes(_palette(clip).tobytes())
        options = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", "16x16", "-i", f"file:{palette}"]
        options += ["-lavfi", "paletteuse=dither=none:diff_mode=rectangle"]
        options += ["-loop", "0" if clip.loop else "-1", "-f", "gif"]
        encode(path, clip.pictures, _source(clip), options)


def write_webp(path: Path, clip: Clip) -> None:
    options = "-c:v libwebp_anim -lossless 1 -compression_level 1 -quality 50 -pix_fmt bgra"
    encode(
        path, clip.pictures, _source(clip), f"{options} -loop {int(not clip.loop)} -f webp".split()
    )


def _source(clip: Clip) -> list[str]:
    return f"-pix_fmt rgba -s {clip.size[0]}x{clip.size[1]} -r {clip.fps}".split()


def _palette(clip: Clip) -> Picture:
    """The theme's colours and those of flat areas exactly, then an even spread for the edges."""
    pixels = np.concatenate(
        [picture.view(np.uint32).ravel()[::7].copy() for picture in clip.samples]
    )
    values, counts = np.unique(pixels, return_counts=True)
    seen = values.view(np.uint8).reshape(-1, 4)[:, :3]
    flat = seen[np.argsort(-counts)[: min(24, int((counts > len(pixels) / 1000).sum()))]]
    exact = np.concatenate([[ImageColor.getrgb(color) for color in clip.colors], flat])
    # Fewer shades compress better, and each further colour of the theme needs its own.
    shades = _SHADES_PER_COLOR * len(clip.colors)
    spread = Image.fromarray(seen[np.newaxis]).quantize(shades, Image.Quantize.MAXCOVERAGE)
    palette = np.full((256, 4), 255, np.uint8)
    palette[:, :3] = np.resize(np.append(exact, spread.getpalette() or []), (256, 3))
    palette[-1, 3] = 0  # transparent, for the pixels that stay as they were
    return palette
