import numpy as np
import pytest
from pictures import assert_curve, figure, film, numbers, posterior, x_range
from scipy import integrate, optimize, stats

TOSSES = "HHTHHHTHHH"
PRIORS = {"flat": (1, 1), "low": (2, 9), "high": (12, 3)}
AS_KEYS = {name: {"alpha": a, "beta": b} for name, (a, b) in PRIORS.items()}


def test_the_curves_the_interval_and_the_landmarks():
    keys = {"true_lambda": 0.7, "hypothesis": 0.2, "region": [0.1, 0.35], "interval": {"mass": 0.8}}
    plot, exact = figure(data=TOSSES, prior=AS_KEYS["low"], **keys).plot, posterior(TOSSES, 2, 9)
    assert_curve(plot.shape("posterior"), exact.pdf)
    assert_curve(plot.shape("prior"), stats.beta(2, 9).pdf)
    for name in ("interval", "shade"):
        assert x_range(plot.shape(name)) == pytest.approx(exact.interval(0.8))
    x, y = plot.shape("shade").points.T
    assert np.trapezoid(y, x) == pytest.approx(0.8, abs=0.002)
    assert x_range(plot.shape("region")) == (0.1, 0.35)
    for name, value in (("truth", 0.7), ("hypothesis", 0.2)):
        assert x_range(plot.shape(name)) == (value, value)
        assert numbers(plot.text(name)) == [value]


def test_traces_are_earlier_posteriors():
    traces = figure(data=TOSSES).plot.shapes("trace")
    earlier = [posterior(TOSSES[:count]) for count in range(1, len(TOSSES))]
    assert len(traces) > 2
    for x, y in (trace.points.T for trace in traces):
        assert any(np.allclose(y, one.pdf(x)) for one in earlier)


def test_each_of_several_priors_has_its_own_marks_in_its_own_colour():
    seen = figure(data=TOSSES, priors=AS_KEYS)
    for name, prior in PRIORS.items():
        exact, curve = posterior(TOSSES, *prior), seen.shape("posterior", name)
        assert_curve(curve, exact.pdf)
        assert_curve(seen.shape("prior", name), stats.beta(*prior).pdf)
        assert x_range(seen.shape("interval", name)) == pytest.approx(exact.interval(0.95))
        symbol = seen.shape("symbol", name)
        assert symbol.points[0] == pytest.approx([exact.mean(), exact.pdf(exact.mean())], rel=0.005)
        assert curve.color == symbol.color == seen.shape("interval", name).color
    assert len({seen.shape("posterior", name).color for name in PRIORS}) == 3


def test_each_coin_has_its_own_true_lambda():
    coins = {name: {"true_lambda": value} for name, value in {"A": 0.2, "B": 0.5, "C": 0.9}.items()}
    seen = figure(tosses=9, coins=coins)
    for name, coin in coins.items():
        line = seen.shape("truth", name)
        assert x_range(line) == (coin["true_lambda"],) * 2
        assert line.color == seen.shape("posterior", name).color
    assert seen.text("subtitle").startswith("3 × 9 tosses")


def test_an_hdi_in_two_pieces():
    prior = {"mixture": [{"alpha": 30, "beta": 10}, {"alpha": 10, "beta": 30}]}
    plot = figure(prior=prior, interval={"kind": "hdi"}).plot

    def density(x):
        return (stats.beta.pdf(x, 30, 10) + stats.beta.pdf(x, 10, 30)) / 2

    pieces = [x_range(bar) for bar in plot.shapes("interval")]
    assert len(pieces) == 2
    assert sum(integrate.quad(density, *piece)[0] for piece in pieces) == pytest.approx(0.95)
    assert np.ptp(density(np.ravel(pieces))) < 1e-6


def test_between_tosses_the_curve_is_a_density_on_its_way():
    for position, seen in film(every=7, data="HT"):
        x, y = seen.shape("posterior").points.T
        assert np.trapezoid(y, x) == pytest.approx(1, abs=0.002)
        (alpha, beta), _ = optimize.curve_fit(stats.beta.pdf, x[5:-5], y[5:-5], [1.5, 1.5])
        assert np.floor(position) - 1e-4 <= alpha + beta - 2 <= np.ceil(position) + 1e-4
        assert min(abs(beta - 1), abs(alpha - 2)) < 1e-4


@pytest.mark.parametrize("seed", range(30))
def test_a_name_leads_only_to_its_own_line(seed):
    random = np.random.default_rng(seed)
    centre, spread = random.choice([0.02, 0.3, 0.5, 0.97]), random.choice([0, 0.02, 0.3])
    first, second, hypothesis = np.clip(
        centre + spread * random.uniform(-1, 1, 3), 0.01, 0.99
    ).round(3)
    coins = {"A": {"true_lambda": first}, "B": {"true_lambda": second}}
    keys = {"coins": coins} if seed % 2 else coins["A"]
    for _, seen in film(every=100, tosses=random.choice([9, 5000]), hypothesis=hypothesis, **keys):
        plot = seen.plot
        window, names = plot.axes.window, plot.labels("truth") + plot.labels("hypothesis")
        places = {label: window.x(numbers(label.text)[-1]) for label in names}
        in_view = {
            label: x for label, x in places.items() if window.box.left <= x <= window.box.right
        }
        for label, own in in_view.items():
            box = seen.page.face.extent(label)
            assert box.left - 3 <= own <= box.right + 3
            for other, x in in_view.items():
                # A line under a name is another's only if that name stands between them.
                assert (
                    other is label
                    or other.y > label.y
                    or x == own
                    or not box.left + 4 < x < box.right - 4
                )
