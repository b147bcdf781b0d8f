"""The Beta that matches a person's stated quantiles."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit, logit, ndtri

from coinviz.inference.beta import Beta
from coinviz.inference.numerics import Floats, floats


def fit_quantiles(quantiles: Mapping[float, float]) -> Beta:
    """Exact for two quantiles; for more, the least squares fit of their probabilities."""
    from scipy.optimize import least_squares

    probabilities, values = floats(list(quantiles)), floats(list(quantiles.values()))

    def beta_of(guess: Floats) -> Floats:
        return floats(expit([guess[0], -guess[0]]) * np.exp(guess[1]))

    def misses(guess: Floats) -> Floats:
        return Beta(*beta_of(guess)).cdf(values) - probabilities

    # Start from the normal distribution of logit(λ) that has these quantiles.
    spread, centre = np.polyfit(ndtri(probabilities), logit(values), 1)
    strength = 1 / (spread**2 * expit(centre) * expit(-centre))
    start = np.clip([centre, np.log(strength)], -29, 29)
    fit = least_squares(
        misses, start, "3-point", (-30, 30), x_scale=[spread, 1], xtol=1e-15, ftol=1e-15, gtol=1e-15
    )
    return Beta(*beta_of(fit.x))
