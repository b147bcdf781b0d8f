"""How the axes follow a run: in a few eased steps, never cutting off what matters."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from coinviz.inference.numerics import Floats, floats

_MOVE_SECONDS = 0.7
_HEADROOM = 1.08
TOO_NARROW = 0.09  # of the whole axis
_ZOOM_STEP = 2.7


def eased(stairs: Floats, fps: float) -> Floats:
    """Round off each step of a staircase, staying on or above it."""
    changes = np.flatnonzero(np.diff(stairs)) + 1
    if not len(changes):
        return stairs
    # The first and last frames keep their own view, however short the video is.
    reach = int(min(_MOVE_SECONDS * fps, changes[0] - 1, len(stairs) - changes[-1] - 1) / 2)

    def windows(values: Floats) -> Floats:
        return sliding_window_view(np.pad(values, reach, mode="edge"), 2 * reach + 1)

    raised = windows(windows(stairs).max(axis=1))
    weights = np.hanning(2 * reach + 3)[1:-1]
    smooth = np.einsum("ij,j->i", raised, weights / weights.sum())
    return floats(np.clip(smooth, raised.min(axis=1), raised.max(axis=1)))


def ceiling(peaks: Floats, fps: float) -> Floats:
    """The top of an axis for each frame. It holds while the peaks stay within a factor of it."""
    tolerance = np.clip((peaks.max() / peaks.min()) ** 0.2, 2.2, 2.8)
    tops, end = np.empty_like(peaks), len(peaks)
    while end:
        earlier = peaks[:end][::-1]
        alike = np.maximum.accumulate(earlier) <= tolerance * np.minimum.accumulate(earlier)
        start = end - int(alike.sum())
        tops[start:end] = peaks[start:end].max() * _HEADROOM
        end = start
    return np.exp(eased(np.log(tops), fps))


def zoomed(
    lows: Floats,
    highs: Floats,
    bounds: tuple[float, float],
    landmarks: Sequence[float],
    fps: float,
    too_narrow: float = TOO_NARROW,
) -> Floats:
    """The two ends of an axis for each frame, closing in on where the mass finally is."""
    views = np.repeat(floats([bounds]).T, len(lows), axis=1)
    whole, low, high = bounds[1] - bounds[0], float(lows[-1]), float(highs[-1])
    if high - low >= too_narrow * whole:
        return views
    size = max(high - low, 1e-10)
    near = [low, high, *(mark for mark in landmarks if low - 2 * size < mark < high + 2 * size)]
    centre, width = (min(near) + max(near)) / 2, max(2.2 * size, 1.35 * (max(near) - min(near)))
    ahead = np.minimum.accumulate(lows[::-1])[::-1], np.maximum.accumulate(highs[::-1])[::-1]
    levels = int(max(0, np.log(0.45 * whole / width) / np.log(_ZOOM_STEP)))
    for level in range(levels, -1, -1):
        span = width * _ZOOM_STEP**level
        start = float(np.clip(centre - span / 2, bounds[0], bounds[1] - span))
        fits = (
            (ahead[0] >= start) & (ahead[1] <= start + span) & (ahead[1] - ahead[0] <= 0.7 * span)
        )
        views[:, fits] = [[start], [start + span]]
    return np.stack([-eased(-views[0], fps), eased(views[1], fps)])


def visible_peaks(x: Floats, y: Floats, views: Floats) -> Floats:
    """The highest point of each curve in its view, leaving out the climb to an infinite edge."""
    x, y = (np.broadcast_to(v.reshape(len(v), -1), (len(v), views.shape[1])) for v in (x, y))
    low, high = views
    shown = np.ones(x.shape, dtype=bool)
    shown[:-1] &= x[1:] >= low
    shown[1:] &= x[:-1] <= high
    for order, near in ((1, x < 0.03 * high), (-1, 1 - x < 0.03 * (1 - low))):
        heights = y[::order]
        if np.isinf(heights[0]).any():
            falling = np.logical_and.accumulate(heights[1:] / (1 + 1e-6) <= heights[:-1])
            climb = np.isinf(heights[0]) & np.pad(falling, ((1, 0), (0, 0)), constant_values=True)
            shown &= ~(climb[::order] & near)
    return floats(np.where(shown & np.isfinite(y), y, 0).max(axis=0))
