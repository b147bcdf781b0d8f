import math

import mpmath
import numpy as np
import pytest

from coinviz import Beta
from coinviz.inference.likelihood import log_likelihood

mpmath.mp.dps = 40


def log_beta(a, b):
    return mpmath.loggamma(a) + mpmath.loggamma(b) - mpmath.loggamma(mpmath.mpf(a) + b)


@pytest.mark.parametrize(
    "a, b", [(1000, 9090), (9090, 1000), (1000, 1000), (0.5, 0.5), (22, 8), (1015, 987)]
)
def test_central_interval_matches_mpmath(a, b):
    for end, chance in zip(Beta(a, b).interval(0.95), (0.025, 0.975), strict=True):
        assert float(mpmath.betainc(a, b, 0, end, regularized=True)) == pytest.approx(
            chance, abs=1e-11
        )


def test_quantile_inverts_cdf_widely():
    random = np.random.default_rng(0)
    a, b = np.round(10 ** random.uniform(0, 9, (2, 20_000))) + random.choice([0, 0.5], (2, 20_000))
    a[::10], b[5::10] = 1000, 1000
    chances = random.uniform(0.0005, 0.9995, len(a))
    assert Beta(a, b).cdf(Beta(a, b).quantile(chances)) == pytest.approx(chances, abs=1e-6)


@pytest.mark.parametrize("a, b", [(1, 5), (0.001, 0.001), (300, 700), (1e9, 1e9), (1e9, 0.5)])
@pytest.mark.parametrize(
    "heads, tails", [(0, 0), (1, 0), (140, 110), (0, 10**6), (6 * 10**8, 4 * 10**8)]
)
def test_evidence_matches_mpmath(a, b, heads, tails):
    a, b = mpmath.mpf(a), mpmath.mpf(b)
    orders = mpmath.log(mpmath.binomial(heads + tails, heads))
    expected = orders + log_beta(a + heads, b + tails) - log_beta(a, b)
    found = Beta(float(a), float(b)).log_evidence(heads, tails)
    assert found == pytest.approx(float(expected), rel=1e-12, abs=1e-10)
    rival = orders + heads * mpmath.log(0.6) + tails * mpmath.log(1 - mpmath.mpf(0.6))
    assert log_likelihood(np.float64(heads), np.float64(tails), 0.6) == pytest.approx(
        float(rival), rel=1e-12, abs=1e-10
    )


def test_toss_by_toss_equals_one_batch():
    belief = Beta(1, 5)
    for toss in "HHTHTHHHHH":
        belief = belief.updated(heads=toss == "H", tails=toss == "T")
    assert belief == Beta(1, 5).updated(heads=8, tails=2) == Beta(9, 7)


@pytest.mark.parametrize(
    "a, b, mode",
    [(1, 1, math.nan), (0.5, 0.5, math.nan), (1, 5, 0), (0.5, 1, 0), (3, 0.7, 1), (2, 3, 1 / 3)],
)
def test_mode_exists_only_where_it_is_unique(a, b, mode):
    assert Beta(a, b).mode == pytest.approx(mode, nan_ok=True)


def test_hdi_of_every_shape():
    assert Beta(0.5, 0.5).pieces(0.95, "hdi") == pytest.approx([0, 0.461, 0.539, 1], abs=5e-4)
    assert Beta(0.001, 0.001).pieces(0.95, "hdi") == pytest.approx([0, 0, 1, 1])
    assert np.isnan([Beta(1, 1).interval(0.95, "hdi"), Beta(0.5, 0.5).interval(0.95, "hdi")]).all()
    assert Beta(1, 5).interval(0.95, "hdi") == pytest.approx((0, 1 - 0.05**0.2))
    assert Beta(5, 1).interval(0.95, "hdi") == pytest.approx((0.05**0.2, 1))
    for belief in (Beta(1000, 9090), Beta(2, 1e6), Beta(1.5, 1.5), Beta(8e8, 2e8)):
        low, high = belief.interval(0.9, "hdi")
        assert belief.mass(low, high) == pytest.approx(0.9)
        assert belief.density(low) == pytest.approx(belief.density(high), rel=1e-4)


def test_far_upper_tail_keeps_its_digits():
    assert Beta(1, 100).mass(0.5, 1) == pytest.approx(0.5**100, rel=1e-12, abs=0)


@pytest.mark.parametrize("a, b", [(8e5, 2e5), (8e8, 2e8), (2, 1e9), (1.2, 3), (1, 9999)])
def test_curve_reaches_the_real_peak(a, b):
    belief = Beta(a, b)
    assert belief.curve()[1].max() == pytest.approx(belief.density(belief.mode), rel=0.003)


@pytest.mark.parametrize("a", [0, -1, math.inf, math.nan])
def test_impossible_parameters(a):
    with pytest.raises(ValueError, match="greater than 0"):
        Beta(a, 1)
