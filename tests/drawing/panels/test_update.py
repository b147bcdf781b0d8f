import numpy as np
import pytest
from pictures import assert_curve, figure, film, posterior, x_range
from scipy import stats

KEYS = {"data": "HHT", "prior": {"alpha": 2, "beta": 3}, "panels": "update"}


@pytest.mark.parametrize(
    "toss, formula, chance", [(2, "= λ", lambda x: x), (3, "= 1 − λ", lambda x: 1 - x)]
)
def test_prior_times_likelihood_is_the_product(toss, formula, chance):
    plot = figure(at=toss, true_lambda=0.6, **KEYS).plot
    before, after = (posterior("HHT"[:count], 2, 3) for count in (toss - 1, toss))
    assert plot.text("key to likelihood").endswith(formula)
    assert_curve(plot.shape("likelihood"), chance)
    assert_curve(plot.shape("prior"), before.pdf)
    assert_curve(plot.shape("product"), lambda x: before.pdf(x) * chance(x))
    assert_curve(plot.shape("posterior"), after.pdf)
    assert x_range(plot.shape("interval")) == pytest.approx(after.interval(0.95))
    assert x_range(plot.shape("truth")) == (0.6, 0.6)


def test_a_scaled_likelihood_says_so_and_keeps_its_shape():
    plot = figure(**KEYS | {"prior": {"alpha": 200, "beta": 100}}).plot
    x, y = plot.shape("likelihood").points.T
    assert plot.text("key to likelihood").endswith("∝ 1 − λ")
    assert y == pytest.approx(y[0] * (1 - x))


def test_a_batch():
    plot = figure(**KEYS | {"data": [{"heads": 1, "tails": 4}, {"heads": 7, "tails": 2}]}).plot
    assert_curve(plot.shape("prior"), stats.beta(3, 7).pdf)
    assert_curve(plot.shape("likelihood"), lambda x: 10 * stats.binom.pmf(7, 9, x))
    assert_curve(plot.shape("posterior"), stats.beta(10, 9).pdf)


def test_it_multiplies_and_then_renormalises():
    curves = [seen.plot.shape("posterior") for _, seen in film(**KEYS | {"data": "H"})]
    areas = [np.trapezoid(*curve.points.T[::-1]) for curve in curves]
    assert [areas[0], min(areas), areas[-1]] == pytest.approx([1, 0.4, 1], abs=0.002)
    assert np.abs(np.diff(areas)).max() < 0.06
