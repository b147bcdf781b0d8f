"""Mixtures, free shapes and comparisons, against mpmath's and scipy's own quadrature."""

import mpmath
import numpy as np
import pytest
from scipy import integrate, stats

import coinviz
from coinviz import Beta
from coinviz.inference import compare
from coinviz.inference.free_shape import FreeShape

MIXTURE = {
    "mixture": [{"weight": 3, "alpha": 20, "beta": 5}, {"weight": 1, "alpha": 4, "beta": 20}]
}
TWO_BLOCKS = {"points": [[0.1, 0], [0.2, 2], [0.4, 1], [0.4, 0], [0.7, 0], [0.8, 3], [1, 1]]}
TRIANGLE = {"points": [[0, 0], [0.5, 1], [1, 0]]}


def last_row(prior, heads, tails, **keys):
    return coinviz.table(
        coinviz.Scenario(prior=prior, data={"heads": heads, "tails": tails}, **keys)
    )[-1]


def exact_posterior(prior, heads, tails):
    """The unnormalised density, and its integral up to any point."""

    def height(x):
        if "points" in prior:
            xs, ys = np.transpose(prior["points"])
            return np.interp(float(x), xs, ys, 0, 0) / np.trapezoid(ys, xs)
        return sum(
            p["weight"]
            / 4
            * x ** (p["alpha"] - 1)
            * (1 - x) ** (p["beta"] - 1)
            / mpmath.beta(p["alpha"], p["beta"])
            for p in prior["mixture"]
        )

    def density(x):
        x = mpmath.mpf(x)
        return height(x) * x**heads * (1 - x) ** tails

    peak, sd = (heads + 1) / (heads + tails + 2), 0.5 / (heads + tails + 1) ** 0.5
    cuts = {0, 1, 0.1, 0.2, 0.4, 0.5, 0.7, 0.8, *np.clip(peak + sd * np.arange(-8, 9, 2), 0, 1)}
    cuts |= {edge + side * 4.0**-k for edge, side in ((0.4, -1), (0.7, 1)) for k in range(2, 13)}
    scale = max(map(density, cuts))

    def integral(end=1, power=0):
        points = [*sorted(cut for cut in cuts if cut < end), end]
        with mpmath.workdps(15):
            return scale * mpmath.quad(
                lambda x: x**power * density(x) / scale,
                points,
                method="gauss-legendre",
                maxdegree=4,
            )

    return density, integral


@pytest.mark.parametrize(
    "prior", [MIXTURE, TWO_BLOCKS, TRIANGLE], ids=["mixture", "blocks", "triangle"]
)
@pytest.mark.parametrize(
    "heads, tails", [(0, 0), (3, 4), (140, 110), (520_000, 480_000), (850_000, 150_000)]
)
def test_summaries_match_quadrature(prior, heads, tails):
    density, integral = exact_posterior(prior, heads, tails)
    total = integral()
    row = last_row(prior, heads, tails, region=[0.3, 0.85])
    mean = integral(power=1) / total
    assert row["mean"] == pytest.approx(float(mean), abs=1e-9)
    assert row["sd"] ** 2 == pytest.approx(float(integral(power=2) / total - mean**2), abs=1e-9)
    evidence = mpmath.log(total * mpmath.binomial(heads + tails, heads))
    assert row["log_evidence"] == pytest.approx(float(evidence), abs=1e-6)
    below = [float(integral(row[name]) / total) for name in ("lower", "median", "upper")]
    assert below == pytest.approx([0.025, 0.5, 0.975], abs=1e-6)
    assert row["region_mass"] == pytest.approx(
        float((integral(0.85) - integral(0.3)) / total), abs=1e-6
    )
    pieces = last_row(prior, heads, tails, interval={"kind": "hdi"})["pieces"]
    assert float(sum(integral(b) - integral(a) for a, b in pieces) / total) == pytest.approx(
        0.95, abs=1e-6
    )
    grid = np.linspace(0.001, 0.999, 150)
    inside = [density(x) for a, b in pieces for x in np.linspace(a, b, 30)[1:-1]]
    outside = [density(x) for x in grid if not any(a <= x <= b for a, b in pieces)]
    assert min(inside) > max(outside)
    assert max(density(row["mode"] + nudge) for nudge in (0, -1e-12)) >= max(inside) * 0.999


@pytest.mark.parametrize(
    "prior", [{"points": [[0, 2], [1, 2]]}, {"mixture": [{"alpha": 1, "beta": 1}]}]
)
@pytest.mark.parametrize("kind", ["central", "hdi"])
def test_a_flat_shape_and_a_one_part_mixture_equal_the_beta(prior, kind):
    keys = {"data": "HHHTHTTHHH", "interval": {"kind": kind}, "hypothesis": 0.5}
    plain = coinviz.table(coinviz.Scenario(**keys))
    for row, expected in zip(
        coinviz.table(coinviz.Scenario(prior=prior, **keys)), plain, strict=True
    ):
        for name in expected.keys() - {"alpha", "beta"}:
            assert row[name] == pytest.approx(expected[name], abs=1e-7), name


def test_equal_peaks_have_no_mode_and_a_split_hdi():
    prior = {"mixture": [{"alpha": 20, "beta": 5}, {"alpha": 5, "beta": 20}]}
    row = last_row(prior, 2, 2, interval={"kind": "hdi"})
    assert (row["mode"], row["lower"], row["upper"], len(row["pieces"])) == (None, None, None, 2)


def test_data_where_the_prior_is_zero_are_remarked_on(caplog):
    row = last_row({"points": [[0, 1], [0.5, 1]]}, 800, 200)
    assert 0.49 < row["lower"] < row["upper"] <= 0.5
    assert "rules out" in caplog.text


@pytest.mark.parametrize(
    "shapes",
    [
        [(3, 5), (6, 2)],
        [(8503, 36199), (8280, 37211)],
        [(1, 1), (5e5, 5e5), (4, 3)],
        [(0.5, 0.5), (0.5, 9.5)],
    ],
)
def test_prob_best_matches_quadrature(shapes):
    coins = [stats.beta(*shape) for shape in shapes]
    for index, found in enumerate(compare.prob_best([Beta(*shape) for shape in shapes])):
        mine, others = coins[index], coins[:index] + coins[index + 1 :]
        cuts = [mine.cdf(other.ppf(q)) for other in others for q in (1e-7, 0.5, 1 - 1e-7)]
        expected, _ = integrate.quad(
            lambda u, mine=mine, others=others: np.prod([o.cdf(mine.ppf(u)) for o in others]),
            0,
            1,
            points=cuts,
        )
        assert found == pytest.approx(expected, abs=1e-6)


def test_prob_best_with_nearly_all_mass_at_the_edges():
    assert compare.prob_best([Beta(0.001, 1), Beta(0.003, 1)]) == pytest.approx(
        [0.25, 0.75], abs=1e-6
    )


@pytest.mark.parametrize(
    "first, second", [((3, 5), (6, 2)), ((5e5, 5e5), (30, 20)), ((900, 9000), (950, 8000))]
)
def test_difference_matches_quadrature(first, second):
    x, y = (
        v[:, 0]
        for v in compare.difference(*(Beta(*np.reshape(s, (2, 1))) for s in (first, second)))
    )
    a, b = stats.beta(*first), stats.beta(*second)
    for index in (y.argmax() - 40, y.argmax(), y.argmax() + 40):
        expected, _ = integrate.quad(lambda u, d=x[index]: b.pdf(a.ppf(u) + d), 0, 1, epsabs=1e-4)
        assert y[index] == pytest.approx(expected, rel=0.003)


def test_priors_as_people_think_of_them():
    row = last_row({"mean": 0.7, "strength": 10}, 0, 0)
    assert (row["alpha"], row["beta"]) == (7, 3)
    row = last_row({"mode": 0.3, "strength": 20}, 0, 0)
    assert (row["mode"], row["alpha"] + row["beta"]) == pytest.approx((0.3, 20))
    for quantiles in (
        {0.5: 0.3, 0.9: 0.5},
        {0.05: 0.0001, 0.95: 0.001},
        {0.4: 0.01, 0.6: 0.99},
        {0.1: 0.4999, 0.9: 0.5001},
    ):
        row = last_row({"quantiles": quantiles}, 0, 0)
        found = stats.beta(row["alpha"], row["beta"]).cdf(list(quantiles.values()))
        assert found == pytest.approx(list(quantiles), abs=1e-7)


@pytest.mark.parametrize("heads, tails", [(0, 0), (3, 4), (0, 5000), (850_000, 150_000)])
@pytest.mark.parametrize("tosses", [1, 10, 1000])
def test_a_free_shapes_predictions(heads, tails, tosses):
    # Rising from 0 to 1, the shape is Beta(2, 1).
    slope = FreeShape(np.array([0.0, 1.0]), np.array([0.0, 1.0]))
    exact = stats.betabinom.pmf(np.arange(tosses + 1), tosses, 2 + heads, 1 + tails)
    assert slope.updated(heads, tails).predictive(tosses) == pytest.approx(exact, abs=1e-7)
    batch = slope.updated(np.array([1, heads]), np.array([9, tails])).predictive(tosses)
    assert batch[:, 1] == pytest.approx(exact, abs=1e-7)
