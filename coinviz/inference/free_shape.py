"""A prior drawn freehand, as straight lines between points, and its posteriors."""

from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit

from coinviz.inference import predictive
from coinviz.inference.belief import Belief, log_power
from coinviz.inference.likelihood import log_binomial
from coinviz.inference.numerics import (
    Floats,
    Ints,
    Real,
    downhill,
    floats,
    gauss,
    last_at_or_below,
    leading,
    log_kernel,
)


class _Integral(NamedTuple):
    """The last axis has an entry for each member of a batch."""

    knots: Floats
    below: Floats  # the probability below each knot
    log_total: Floats  # of prior × λ^heads (1 − λ)^tails
    mean: Floats
    variance: Floats


class FreeShape(Belief):
    """Integrated numerically, in logs, on cells that follow the likelihood however narrow it is."""

    def __init__(self, x: Floats, y: Floats, heads: Real = 0, tails: Real = 0) -> None:
        self._x, self._y = x, y
        self._heads, self._tails = np.broadcast_arrays(floats(heads), floats(tails))
        # Where each member is in `_integral`. Members that are taken share their batch's.
        self._members: Ints = np.arange(self._heads.size).reshape(self.batch)

    @property
    def batch(self) -> tuple[int, ...]:
        return self._heads.shape

    def take(self, rows: Ints | int) -> Self:
        taken = type(self)(self._x, self._y, self._heads.ravel()[rows], self._tails.ravel()[rows])
        taken._integral, taken._members = self._integral, self._members.ravel()[rows]
        return taken

    def updated(self, heads: Real = 0, tails: Real = 0) -> Self:
        return type(self)(self._x, self._y, self._heads + heads, self._tails + tails)

    def log_evidence(self, heads: Real, tails: Real) -> Floats:
        gain = self.updated(heads, tails)._log_total - self._log_total
        orders = log_binomial(floats(heads), floats(tails))
        return np.where(heads + tails > 0, orders + gain, 0)

    def log_density(self, x: Real) -> Floats:
        return self._log_prior(x) + log_power(self._heads, self._tails, x) - self._log_total

    def logit_density(self, z: Floats) -> Floats:
        return np.exp(self._log_integrand(z) - self._log_total)

    def cdf(self, x: Real) -> Floats:
        knots, members = self._integral.knots, self._members
        z = np.clip(logit(x), knots[0, members], knots[-1, members])
        cell = last_at_or_below(knots, members, z)
        nodes, weights = gauss(knots[cell, members], z)
        within = (weights * self.logit_density(nodes)).sum(axis=0)
        return floats(np.minimum(self._integral.below[cell, members] + within, 1))

    def predictive(self, tosses: int) -> Floats:
        flat = self._flat
        extra = leading(predictive.knots_for(tosses), flat.knots[0])
        extra = np.clip(extra, flat.knots[0], flat.knots[-1])
        knots = np.sort(np.concatenate([flat.knots, extra]), axis=0)
        nodes, masses, _ = flat._masses(knots)
        return predictive.averaged_binomial(tosses, expit(nodes), masses).reshape(-1, *self.batch)

    @property
    def knots(self) -> Floats:
        return self._integral.knots[:, self._members]

    @property
    def mean(self) -> Floats:
        return self._integral.mean[self._members]

    @property
    def variance(self) -> Floats:
        return self._integral.variance[self._members]

    @property
    def _log_total(self) -> Floats:
        return self._integral.log_total[self._members]

    def _log_prior(self, x: Real) -> Floats:
        with np.errstate(divide="ignore"):
            return floats(np.log(np.interp(x, self._x, self._y, left=0, right=0)))

    def _log_integrand(self, z: Floats) -> Floats:
        return self._log_prior(expit(z)) + log_kernel(self._heads + 1, self._tails + 1, z)

    @cached_property
    def _integral(self) -> _Integral:
        flat = type(self)(self._x, self._y, self._heads.ravel(), self._tails.ravel())
        knots = flat._place_knots()
        nodes, masses, log_total = flat._masses(knots)
        x = expit(nodes)
        mean = (masses * x).sum(axis=(0, 1))
        variance = (masses * (x - mean) ** 2).sum(axis=(0, 1))
        below = np.cumulative_sum(masses.sum(axis=0), axis=0, include_initial=True)
        return _Integral(knots, below, log_total, mean, variance)

    def _masses(self, knots: Floats) -> tuple[Floats, Floats, Floats]:
        """Logits in each cell, the probability that each stands for, and the log of the total."""
        nodes, weights = gauss(knots[:-1], knots[1:])
        logs = np.where(weights > 0, self._log_integrand(nodes), -np.inf)
        peak = logs.max(axis=(0, 1))
        masses = weights * np.exp(logs - peak)
        total = masses.sum(axis=(0, 1))
        return nodes, masses / total, peak + np.log(total)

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
