"""The convergence and evidence panels."""

import numpy as np
import pytest
from matplotlib.path import Path
from pictures import figure, film, numbers, posterior
from scipy import stats
from support import tosses_of

from coinviz import Scenario
from coinviz.drawing.marks import Shape

TOSSES = "HHTHHHTHHHHH"
BATCHES = [{"heads": 6, "tosses": 10}, {"heads": 30, "tosses": 90}]
BOTH = {"panels": ["convergence", "evidence"], "hypothesis": 0.4}


def log10_factor(heads, tosses, alpha=1, beta=1):
    logs = stats.betabinom.logpmf(heads, tosses, alpha, beta) - stats.binom.logpmf(
        heads, tosses, 0.4
    )
    return logs / np.log(10)


def covers(shape, x, y):
    return any(
        Path(one).contains_point((x, y)) for one in Path(shape.points, shape.codes).to_polygons()
    )


def test_single_tosses():
    keys = {"prior": {"alpha": 2, "beta": 5}, "true_lambda": 0.7, "region": [0.2, 0.3]}
    convergence, evidence = figure(data=TOSSES, **keys, **BOTH).plots
    tosses = np.arange(len(TOSSES) + 1)
    heads = np.array([TOSSES[:count].count("H") for count in tosses])
    exact = stats.beta(2 + heads, 5 + tosses - heads)
    assert pytest.approx(np.array([tosses, exact.mean()])) == convergence.shape("mean").points.T
    assert (
        pytest.approx(np.array([tosses[1:], heads[1:] / tosses[1:]]))
        == convergence.shape("share").points.T
    )
    for toss, low, high in list(zip(tosses, *exact.interval(0.95), strict=True))[1:-1]:
        heights = (low - 1e-4, low + 1e-4, high - 1e-4, high + 1e-4)
        assert [covers(convergence.shape("shade"), toss, y) for y in heights] == [
            False,
            True,
            True,
            False,
        ]
    for name, values in {"truth": {0.7}, "hypothesis": {0.4}, "region": {0.2, 0.3}}.items():
        assert set(convergence.shape(name).points[:, 1]) == values
        assert set(numbers(convergence.text(f"key to {name}"))) == values
    assert (
        pytest.approx(np.array([tosses, log10_factor(heads, tosses, 2, 5)]))
        == evidence.shape("evidence").points.T
    )
    assert set(evidence.shape("even").points[:, 1]) == {0}
    upper, lower = sorted(evidence.labels("direction"), key=lambda label: label.y)
    assert "0.4" in lower.text and "0.4" not in upper.text


def test_several_priors_relative_to_the_best():
    priors = {"low": (2, 9), "high": (9, 2)}
    keys = {name: {"alpha": a, "beta": b} for name, (a, b) in priors.items()}
    seen = figure(data=TOSSES, priors=keys, panels=["evidence", "convergence"])
    logs = {name: stats.betabinom.logpmf(10, 12, *prior) for name, prior in priors.items()}
    for name, prior in priors.items():
        relative = (logs[name] - max(logs.values())) / np.log(10)
        assert seen.shape("latest evidence", name).points[0] == pytest.approx([12, relative])
        assert seen.shape("latest mean", name).points[0] == pytest.approx(
            [12, posterior(TOSSES, *prior).mean()]
        )


def test_a_long_run_is_drawn_at_real_tosses_and_ends_on_the_one_asked_for():
    keys = {"true_lambda": 0.45, "tosses": 20_000}
    heads = np.r_[0, np.cumsum(np.array(list(tosses_of(Scenario(**keys)))) == "H")]
    seen = figure(at=7777, **keys, **BOTH)
    for name, exact in {
        "mean": lambda n: (1 + heads[n]) / (2 + n),
        "evidence": lambda n: log10_factor(heads[n], n),
    }.items():
        x, y = seen.shape(name).points.T
        assert y == pytest.approx(exact(x.astype(int)), abs=1e-6) and 7500 < x[-1] <= 7777
        assert seen.shape(f"latest {name}").points[0] == pytest.approx([7777, exact(7777)])


def test_batches_are_points_and_no_line_goes_through_them():
    for _, seen in film(every=3, data=BATCHES, **BOTH):
        for name in ("mean", "share", "evidence"):
            for mark in seen.shapes(name):
                assert not isinstance(mark, Shape) and set(mark.points[:, 0]) <= {0, 10, 100}
    heads, tosses = np.array([0, 6, 36]), np.array([0, 10, 100])
    exact = stats.beta(1 + heads, 1 + tosses - heads)
    assert seen.shape("mean").points[:, 1] == pytest.approx(exact.mean())
    assert seen.shape("share").points[:, 1] == pytest.approx([0.6, 0.36])
    assert seen.shape("evidence").points[:, 1] == pytest.approx(log10_factor(heads, tosses))
    bars = seen.shape("shade").points.reshape(3, 2, 2)
    assert pytest.approx(np.array([tosses, tosses])) == bars[..., 0].T
    assert pytest.approx(np.array(exact.interval(0.95))) == bars[..., 1].T


@pytest.mark.parametrize("tosses", [9, 800, 100_000])
def test_the_past_is_never_drawn_again_in_another_way(tosses):
    frames = [seen for _, seen in film(every=11, true_lambda=0.5, tosses=tosses, **BOTH)]
    for name in ("mean", "share", "evidence"):
        x, y = frames[-1].shape(name).points.T
        for line in (line for seen in frames for line in seen.shapes(name)):
            place = line.window.x
            assert line.points[0, 0] == x[0]
            assert np.array_equal(line.points[:-1, 0], x[: len(line.points) - 1])
            assert line.points[:, 1] == pytest.approx(
                np.interp(place(line.points[:, 0]), place(x), y)
            )


def test_the_band_leaves_out_the_gap_of_a_split_hdi():
    prior = {"mixture": [{"alpha": 200, "beta": 50}, {"alpha": 50, "beta": 200}]}
    band = figure(data="HT", prior=prior, interval={"kind": "hdi"}, panels="convergence").shape(
        "shade"
    )
    assert [covers(band, 1.9, y) for y in (0.05, 0.2, 0.5, 0.8, 0.95)] == [
        False,
        True,
        False,
        True,
        False,
    ]


def test_an_infinite_factor_is_drawn_at_the_tick_that_says_so():
    plot = figure(data="TTH", hypothesis=0, panels="evidence").plot
    (tick,) = (label for label in plot.labels("y tick") if label.text == "∞")
    assert plot.axes.window.y(plot.shape("evidence").points[-1, 1]) == pytest.approx(tick.y, abs=8)
