"""Integration and root finding over many beliefs at once.

Integrals are taken over z = logit(λ). There every Beta density is smooth, bounded and
log-concave, even one that is infinite at λ = 0 or a millionth wide.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import NDArray
from scipy.special import expit, log_expit

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Real = float | Floats

_NODES, _WEIGHTS = legendre.leggauss(8)
# Row i integrates the polynomial through the nodes from the cell's start up to node i.
_UP_TO_NODE = legendre.legval(
    _NODES, legendre.legint(np.linalg.inv(legendre.legvander(_NODES, 7)), lbnd=-1)
).T
# Falls in log density from one knot to the next: a normal's at 0.75, 1.5, … 9 sd.
_FALLS = np.linspace(0.75, 9, 12) ** 2 / 2


def floats(values: object) -> Floats:
    return np.asarray(values, dtype=np.float64)


def leading(values: object, like: Floats) -> Floats:
    """Put `values` on a new first axis, ahead of the axes of `like`."""
    return floats(values).reshape(-1, *[1] * like.ndim)


def log_kernel(alpha: Real, beta: Real, z: Floats) -> Floats:
    """The log of a Beta density over z, without its normalising constant."""
    return alpha * log_expit(z) + beta * log_expit(-z)


def downhill(alpha: Floats, beta: Floats, start: Floats, side: int) -> Floats:
    """Knots on one side of `start`, spaced by how far the Beta kernel has fallen."""
    falls = leading(_FALLS, start)
    target = log_kernel(alpha, beta, start) - falls

    def slope(z: Floats) -> Floats:
        return alpha * expit(-z) - beta * expit(z)

    steepness = np.abs(slope(start))
    curvature = (alpha + beta) * expit(start) * expit(-start)
    z: Floats = start + side * 2 * falls / (
        steepness + np.sqrt(steepness**2 + 2 * curvature * falls)
    )
    for _ in range(60):
        miss = log_kernel(alpha, beta, z) - target
        unsettled = np.abs(miss) > 0.03 * falls
        if not unsettled.any():
            break
        z = z - np.divide(miss, slope(z), out=np.zeros_like(z), where=unsettled)
    return z


def subdivided(knots: Floats, parts: int) -> Floats:
    inner = knots[:-1] + leading(np.arange(parts) / parts, knots) * np.diff(knots, axis=0)
    return np.concatenate([inner.swapaxes(0, 1).reshape(-1, *knots.shape[1:]), knots[-1:]])


def gauss(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Gauss–Legendre nodes and weights for each cell, on a new first axis."""
    half = (high - low) / 2
    return low + half * (1 + leading(_NODES, half)), half * leading(_WEIGHTS, half)


def cumulative(masses: Floats) -> Floats:
    """The integral up to each node, from the weighted values at the nodes of adjoining cells."""
    cells = masses.sum(axis=0)
    within = np.einsum("ij,j...->i...", _UP_TO_NODE / _WEIGHTS, masses)
    return floats(np.cumsum(cells, axis=0) - cells + within)


def last_at_or_below(knots: Floats, columns: Ints, z: Floats) -> Ints:
    """For each z, a binary search in its own column of ascending knots."""
    row = np.zeros(np.shape(z), dtype=np.int64)
    for power in reversed(range(len(knots).bit_length())):
        further = np.minimum(row + 2**power, len(knots) - 1)
        row = np.where(knots[further, columns] <= z, further, row)
    return row


def solve(
    function: Callable[[Floats, Ints], Floats], low: Floats, high: Floats, precision: float = 1e-13
) -> Floats:
    """A root of `function(x, rows)` in each bracket, or NaN where the sign does not change."""
    from scipy.optimize.elementwise import find_root  # slow to import, and often not needed

    tolerances: Any = {"xatol": precision / 100, "xrtol": precision}
    miss: Any = function
    with np.errstate(all="ignore"):
        found = find_root(
            miss,
            (low, high),
            args=(np.arange(len(low)),),
            tolerances=tolerances,
        )
    return floats(found.x)
