"""A prior drawn freehand, as straight lines between points, and its posteriors."""

from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit

from coinviz.inference.belief import Belief, log_power
from coinviz.inference.likelihood import log_binomial
from coinviz.inference.numerics import (
    Floats,
    Ints,
    Real,
    downhill,
    floats,
    gauss,
    leading,
    log_kernel,
)


class _Integral(NamedTuple):
    knots: Floats
    below: Floats  # the probability below each knot
    log_total: Floats  # of prior × λ^heads (1 − λ)^tails
    mean: Floats
    variance: Floats


class Shape(Belief):
    """Integrated numerically, in logs, on cells that follow the likelihood however narrow it is."""

    def __init__(self, x: Floats, y: Floats, heads: Real = 0, tails: Real = 0) -> None:
        self._x, self._y = x, y
        self._heads, self._tails = np.broadcast_arrays(floats(heads), floats(tails))

    @property
    def batch(self) -> tuple[int, ...]:
        return self._heads.shape

    def take(self, rows: Ints | int) -> Self:
        taken = type(self)(self._x, self._y, self._heads.ravel()[rows], self._tails.ravel()[rows])
        whole = self._integral if self.batch else (part[..., None] for part in self._integral)
        taken._integral = _Integral(*(part[..., rows] for part in whole))
        return taken

    def updated(self, heads: Real = 0, tails: Real = 0) -> Self:
        return type(self)(self._x, self._y, self._heads + heads, self._tails + tails)

    def log_evidence(self, heads: Real, tails: Real) -> Floats:
        gain = self.updated(heads, tails)._integral.log_total - self._integral.log_total
        orders = log_binomial(floats(heads), floats(tails))
        return np.where(heads + tails > 0, orders + gain, 0)

    def log_density(self, x: Real) -> Floats:
        return (
            self._log_prior(x) + log_power(self._heads, self._tails, x) - self._integral.log_total
        )

    def logit_density(self, z: Floats) -> Floats:
        return np.exp(self._log_integrand(z) - self._integral.log_total)

    def cdf(self, x: Real) -> Floats:
        knots, below = self._integral.knots, self._integral.below
        z = np.clip(logit(x), knots[0], knots[-1])
        spare = tuple(range(1, z.ndim - len(self.batch) + 1))
        passed = np.expand_dims(knots, spare) <= z
        start = np.where(passed, np.expand_dims(knots, spare), -np.inf).max(axis=0)
        nodes, weights = gauss(start, z)
        before = (passed * np.expand_dims(below, spare)).max(axis=0)
        return floats(np.minimum(before + (weights * self.logit_density(nodes)).sum(axis=0), 1))

    @property
    def knots(self) -> Floats:
        return self._integral.knots

    @property
    def mean(self) -> Floats:
        return self._integral.mean

    @property
    def variance(self) -> Floats:
        return self._integral.variance

    def _log_prior(self, x: Real) -> Floats:
        with np.errstate(divide="ignore"):
            return floats(np.log(np.interp(x, self._x, self._y, left=0, right=0)))

    def _log_integrand(self, z: Floats) -> Floats:
        return self._log_prior(expit(z)) + log_kernel(self._heads + 1, self._tails + 1, z)

    @cached_property
    def _integral(self) -> _Integral:
        knots = self._place_knots()
        nodes, weights = gauss(knots[:-1], knots[1:])
        logs = np.where(weights > 0, self._log_integrand(nodes), -np.inf)
        peak = logs.max(axis=(0, 1))
        masses = weights * np.exp(logs - peak)
        total = masses.sum(axis=(0, 1))
        masses /= total
        x = expit(nodes)
        mean = (masses * x).sum(axis=(0, 1))
        variance = (masses * (x - mean) ** 2).sum(axis=(0, 1))
        below = np.cumulative_sum(masses.sum(axis=0), axis=0, include_initial=True)
        return _Integral(knots, below, peak + np.log(total), mean, variance)

    def _place_knots(self) -> Floats:
        """Go downhill from the nearest λ that the prior allows on each side of the data."""
        a, b = self._heads + 1, self._tails + 1
        peak = np.log(a / b)
        corners = logit(self._x)
        allowed = (self._y[:-1] + self._y[1:] > 0) & (np.diff(self._x) > 0)
        starts, ends = leading(corners[:-1][allowed], peak), leading(corners[1:][allowed], peak)
        left = np.where(starts < peak, np.minimum(ends, peak), -np.inf).max(axis=0)
        right = np.where(ends > peak, np.maximum(starts, peak), np.inf).min(axis=0)
        left, right = np.where(np.isinf(left), peak, left), np.where(np.isinf(right), peak, right)
        # A point on each side of a cliff lets it be drawn upright.
        cliffs = corners[np.isin(self._x, [*self._x[1:][np.diff(self._x) == 0], *self._x[[0, -1]]])]
        fixed = np.concatenate([corners, cliffs - 1e-8, cliffs + 1e-8])
        knots = [
            downhill(a, b, left, -1),
            np.stack([left, right]),
            downhill(a, b, right, 1),
            leading(fixed[np.isfinite(fixed)], peak) + np.zeros(self.batch),
        ]
        return np.sort(np.concatenate(knots), axis=0)
