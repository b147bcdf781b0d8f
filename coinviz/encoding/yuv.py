"""RGBA to BT.709 YUV 4:2:0, converting only the pixels that changed.

From one frame to the next that is a few in a hundred, so this costs a fraction of ffmpeg's own
conversion, and leaves 1.5 bytes a pixel to go through the pipe in place of 4.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from coinviz.encoding.frames import Picture

_LUMA = np.array([0.2126, 0.7152, 0.0722, 0])
_BLUE = (np.array([0, 0, 1, 0]) - _LUMA) / (2 - 2 * _LUMA[2])
_RED = (np.array([1, 0, 0, 0]) - _LUMA) / (2 - 2 * _LUMA[0])
# From the 16 bytes of a 2×2 block to its four Y values, its U and its V, in limited range.
_MATRIX = np.column_stack(
    [np.kron(np.eye(4), _LUMA).T * 219, np.tile(_BLUE, 4) * 56, np.tile(_RED, 4) * 56]
).astype(np.float32) / np.float32(255)
_OFFSET = np.array([16.5] * 4 + [128.5] * 2, dtype=np.float32)
_BLOCKS_AT_ONCE = 2048  # few enough to stay in the cache, and for BLAS to start no threads


def as_yuv420(
    shots: Iterable[tuple[Picture, int]], width: int, height: int
) -> Iterator[tuple[Picture, int]]:
    planes = np.empty(width * height * 3 // 2, dtype=np.uint8)
    luma_pairs = planes[: width * height].view(np.uint16)
    chroma = planes[width * height :].reshape(2, -1)
    across = width // 2
    known = np.zeros(across * height, dtype=np.uint64)  # transparent, unlike any real pixel
    for picture, repeats in shots:
        pairs = picture.reshape(-1).view(np.uint64)
        differs = (pairs != known).reshape(-1, 2, across)
        changed = np.flatnonzero(differs[:, 0] | differs[:, 1])
        for start in range(0, len(changed), _BLOCKS_AT_ONCE):
            blocks = changed[start : start + _BLOCKS_AT_ONCE]
            upper = blocks + blocks // across * across
            places = np.stack([upper, upper + across], axis=1)
            known[places] = pixels = pairs[places]
            values = (pixels.view(np.uint8).astype(np.float32) @ _MATRIX + _OFFSET).astype(np.uint8)
            luma_pairs[places] = values.view(np.uint16)[:, :2]
            chroma[0, blocks], chroma[1, blocks] = values[:, 4], values[:, 5]
        yield planes, repeats
