"""One palette for a whole clip, and pictures as indices into it, without dithering."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageColor

from coinviz.encoding.frames import Clip, Picture

_SHADES_PER_COLOR = 8  # fewer shades compress better, and more make edges smoother
_MOST_FLAT_COLORS = 24


def as_pal8(clip: Clip) -> Iterator[tuple[Picture, int]]:
    """ffmpeg's pal8: a byte for each pixel, then 256 BGRA entries. Entry 0 is transparent."""
    colors, count = _colors(clip), clip.size[0] * clip.size[1]
    frame = np.zeros(count + 1024, dtype=np.uint8)
    entries = frame[count:].reshape(256, 4)
    entries[1:, 3], entries[1 : len(colors) + 1, :3] = 255, colors[:, ::-1]
    entry_of = np.zeros(1 << 24, dtype=np.uint8)  # filled in as colours are met
    known = np.zeros(count, dtype="<u4")
    for picture, repeats in clip.pictures:
        pixels = picture.reshape(-1).view("<u4")
        changed = np.flatnonzero(pixels != known)
        known[changed] = values = pixels[changed]
        values &= 0xFFFFFF
        if len(new := np.unique(values[entry_of[values] == 0])):
            entry_of[new] = 1 + _nearest(new.view(np.uint8).reshape(-1, 4)[:, :3], colors)
        frame[changed] = entry_of[values]
        yield frame, repeats


def _nearest(wanted: Picture, colors: Picture) -> Picture:
    choices = colors.astype(np.float32)
    distances = (choices**2).sum(axis=1) - 2 * wanted.astype(np.float32) @ choices.T
    return np.asarray(distances.argmin(axis=1), dtype=np.uint8)


def _colors(clip: Clip) -> Picture:
    """The theme's colours and those of flat areas exactly, then an even spread for the edges."""
    pixels = np.concatenate(
        [picture.view(np.uint32).ravel()[::7].copy() for picture in clip.samples]
    )
    values, counts = np.unique(pixels, return_counts=True)
    seen = values.view(np.uint8).reshape(-1, 4)[:, :3]
    flat = seen[np.argsort(-counts)[: min(_MOST_FLAT_COLORS, (counts > len(pixels) / 1000).sum())]]
    shades = _SHADES_PER_COLOR * len(clip.colors)
    spread = Image.fromarray(seen[np.newaxis]).quantize(shades, Image.Quantize.MAXCOVERAGE)
    exact = np.append([ImageColor.getrgb(color) for color in clip.colors], flat)
    return np.append(exact, spread.getpalette() or []).astype(np.uint8).reshape(-1, 3)
