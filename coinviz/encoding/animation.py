"""GIF and animated WebP."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

from coinviz.encoding.ffmpeg import encode
from coinviz.encoding.frames import Clip, Picture


def write_gif(path: Path, clip: Clip) -> None:
    with tempfile.TemporaryDirectory() as folder:
        palette = Path(folder, "palette.rgba")
        palette.write_bytes(_palette(clip).tobytes())
        options = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", "16x16", "-i", f"file:{palette}"]
        options += ["-lavfi", "paletteuse=dither=none:diff_mode=rectangle"]
        options += ["-loop", "0" if clip.loop else "-1", "-f", "gif"]
        encode(path, clip.pictures, _source(clip), options)


def write_webp(path: Path, clip: Clip) -> None:
    options = "-c:v libwebp_anim -lossless 1 -compression_level 0 -quality 20 -pix_fmt bgra"
    encode(
        path, clip.pictures, _source(clip), f"{options} -loop {int(not clip.loop)} -f webp".split()
    )


def _source(clip: Clip) -> list[str]:
    return f"-pix_fmt rgba -s {clip.size[0]}x{clip.size[1]} -r {clip.fps}".split()


def _palette(clip: Clip) -> Picture:
    pinned = [ImageColor.getrgb(color) for color in clip.colors]
    pixels = np.concatenate([np.unique(p.view(np.uint32)) for p in clip.samples])
    image = Image.fromarray(pixels.view(np.uint8).reshape(1, -1, 4)[..., :3])
    found = np.reshape(
        image.quantize(255 - len(pinned), Image.Quantize.MAXCOVERAGE).getpalette(), (-1, 3)
    )
    palette = np.full((256, 4), 255, np.uint8)
    palette[:, :3] = np.resize(np.concatenate([pinned, found]), (256, 3))
    palette[-1, 3] = 0
    return palette
