"""The chance of each number of heads in n more tosses, for a belief given as weighted points.

Each chance is the mean of a binomial probability, which is a polynomial in λ. Written in Chebyshev
polynomials, its terms die away like exp(−degree² / 2n). So the means of about 7√n polynomials
give all n + 1 chances, and memory does not grow with n.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.polynomial import chebyshev
from scipy.special import logit

from coinviz.inference.belief import log_power
from coinviz.inference.likelihood import log_binomial
from coinviz.inference.numerics import Floats, floats

_DEGREES_PER_CELL = 3  # few enough swings of the last polynomial for a cell's Gauss rule


def knots_for(tosses: int) -> Floats:
    """Logits between which every one of the binomial probabilities is smooth."""
    angles = np.linspace(0, np.pi / 2, _degree(tosses) // _DEGREES_PER_CELL + 2)[1:-1]
    return floats(logit(np.sin(angles) ** 2))


def averaged_binomial(tosses: int, x: Floats, masses: Floats) -> Floats:
    """`x` and `masses` have the axes node, cell and belief. The result's are heads and belief."""
    coefficients, doubled = _coefficients(tosses), 4 * x - 2
    before, weighted = masses, masses * doubled / 2
    means = [before.sum(axis=(0, 1))]
    for _ in coefficients[1:]:
        means.append(weighted.sum(axis=(0, 1)))
        before, weighted = weighted, doubled * weighted - before
    return np.maximum(coefficients.T @ floats(means), 0)


def _degree(tosses: int) -> int:
    return min(tosses, math.ceil(7 * math.sqrt(tosses)))


@lru_cache(maxsize=1)
def _coefficients(tosses: int) -> Floats:
    """A row for each Chebyshev polynomial of 2λ − 1, and a column for each number of heads."""
    heads, degree = floats(np.arange(tosses + 1)), _degree(tosses)
    points = chebyshev.chebpts1(degree + 1)
    x = (points[:, np.newaxis] + 1) / 2
    chances = np.exp(log_binomial(heads, tosses - heads) + log_power(heads, tosses - heads, x))
    return floats(np.linalg.solve(chebyshev.chebvander(points, degree), chances))
