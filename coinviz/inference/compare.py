"""Questions about several independent coins at once."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from coinviz.inference.belief import Belief
from coinviz.inference.numerics import Floats, cumulative, floats, gauss, subdivided

_BINS = 600


def prob_best(beliefs: Sequence[Belief]) -> Floats:
    """For each coin, ∫ its density × every other coin's cdf: the chance that its λ is highest."""
    knots = np.sort(np.concatenate([belief.knots for belief in beliefs]), axis=0)
    nodes, weights = gauss(knots[:-1], knots[1:])
    masses = [weights * belief.logit_density(nodes) for belief in beliefs]
    masses = [mass / mass.sum(axis=(0, 1)) for mass in masses]
    cdfs = [np.maximum(cumulative(mass), 1e-300) for mass in masses]
    all_below = np.prod(cdfs, axis=0)
    wins = [
        (mass * all_below / cdf).sum(axis=(0, 1)) for mass, cdf in zip(masses, cdfs, strict=True)
    ]
    return np.clip(floats(wins), 0, 1)


def difference(first: Belief, second: Belief) -> tuple[Floats, Floats]:
    """The density of λ₂ − λ₁ for two batches of beliefs, as columns of x and y.

    Each coin's exact mass is put in bins of one width, and the two histograms are convolved.
    """
    spans = [_span(belief) for belief in (first, second)]
    width = np.maximum(*(high - low for low, high in spans)) / _BINS
    offsets = np.arange(_BINS + 1)[:, np.newaxis] * width
    # Centring the narrower coin in one bin keeps it from shifting the result.
    starts = [(low + high - np.ceil((high - low) / width) * width) / 2 for low, high in spans]
    edges = [np.clip(start + offsets, 0, 1) for start in starts]
    masses = [np.diff(b.cdf(x), axis=0) for b, x in zip((first, second), edges, strict=True)]
    size = 2 * _BINS
    spectrum = np.fft.rfft(masses[0][::-1], size, axis=0) * np.fft.rfft(masses[1], size, axis=0)
    density = np.maximum(np.fft.irfft(spectrum, size, axis=0), 0) / width
    x = starts[1] - starts[0] + np.arange(-_BINS, _BINS + 1)[:, np.newaxis] * width
    return x, np.pad(density, ((1, 0), (0, 0)))


def _span(belief: Belief) -> tuple[Floats, Floats]:
    """A range of λ that leaves out no mass that could be seen."""
    z = subdivided(belief.knots, 2)
    cells = np.diff(z, axis=0) * belief.logit_density((z[1:] + z[:-1]) / 2)
    below = np.cumsum(cells, axis=0) / cells.sum(axis=0)
    columns = np.arange(z.shape[1])
    low, high = (below < 1e-6).sum(axis=0), (below < 1 - 1e-6).sum(axis=0) + 1
    return expit(z[low, columns]), expit(z[high, columns])
