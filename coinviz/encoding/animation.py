"""GIF and animated WebP."""

from pathlib import Path

from coinviz.encoding.ffmpeg import encode
from coinviz.encoding.frames import Clip
from coinviz.encoding.palette import as_pal8


def write_gif(path: Path, clip: Clip) -> None:
    options = f"-loop {0 if clip.loop else -1} -f gif"
    encode(path, as_pal8(clip), f"-pix_fmt pal8 {clip.geometry}", options)


def write_webp(path: Path, clip: Clip) -> None:
    # Lossy WebP shifts colours from frame to frame, which flickers.
    codec = "-c:v libwebp_anim -lossless 1 -compression_level 1 -quality 50 -pix_fmt bgra"
    options = f"{codec} -loop {0 if clip.loop else 1} -f webp"
    encode(path, clip.pictures, f"-pix_fmt rgba {clip.geometry}", options)
