"""Numbers that other projects print. Each must hold to its last digit."""

from decimal import Decimal

import numpy as np
import pytest

import coinviz
from coinviz import Beta


def printed(text):
    return pytest.approx(
        float(text), abs=0.51 * 10.0 ** Decimal(text).as_tuple().exponent, rel=1e-12
    )


def last_row(prior, heads, tosses, **keys):
    scenario = coinviz.Scenario(prior=Beta(*prior), data={"heads": heads, "tosses": tosses}, **keys)
    return coinviz.table(scenario)[-1]


def test_bayesrules_r_package():
    row = last_row((3, 13), 5, 10)
    assert (row["alpha"], row["beta"]) == (8, 18)
    assert [row["mean"], row["mode"]] == [printed("0.3076923"), printed("0.2916667")]
    assert [row["sd"], row["sd"] ** 2] == [printed("0.08882312"), printed("0.007889546")]
    row = last_row((1, 15), 0, 0)
    assert [row["mean"], row["mode"], row["sd"]] == [0.0625, 0, printed("0.05870853")]


def test_think_bayes_euro_problem():
    row = last_row((1, 1), 140, 250, interval={"mass": 0.9})
    assert [row["mean"], row["mode"]] == [printed("0.5595238095238095"), printed("0.56")]
    assert [row["lower"], row["upper"]] == [printed("0.51"), printed("0.61")]


def test_binomialcris_r_package():
    row = last_row((1, 1), 6, 9, interval={"mass": 0.5, "kind": "hdi"}, region=[0.5, 1])
    assert [row["lower"], row["upper"]] == pytest.approx([0.5643603, 0.7593849], abs=1e-4)
    assert row["region_mass"] == printed("0.828125")
    row = last_row((1, 1), 6, 9, interval={"mass": 0.5}, region=[0.5, 0.75])
    assert [row["lower"], row["upper"]] == [printed("0.5423038"), printed("0.7391494")]
    assert row["region_mass"] == printed("0.6040001")


def test_jasp():
    chance = last_row((1, 1), 58, 100)["mean"]
    assert chance == printed("0.57843137254902")
    assert (chance * (1 - chance)) ** 0.5 == printed("0.493810206253452")
    assert last_row((2, 2), 2, 3)["median"] == printed("0.578592809309287")
    row = last_row((2, 2), 0, 1, interval={"kind": "hdi"})
    assert [row["lower"], row["upper"]] == [printed("0.044"), printed("0.772")]
    assert 1 / last_row((4, 2), 58, 100, hypothesis=0.2)["bayes_factor"] == printed(
        "4.32337507642424e-15"
    )
    chances, heads = Beta(2, 2).updated(58, 42).predictive(10), np.arange(11)
    assert np.searchsorted(chances.cumsum(), 0.5) == 6
    assert (chances @ heads**2 - (chances @ heads) ** 2) ** 0.5 == printed("1.62789504128088")


def test_phase1b_r_package():
    assert Beta(0.2, 0.4).predictive(29)[2] == printed("0.04286893")


def test_preliz():
    row = coinviz.table(coinviz.Scenario(prior={"quantiles": {0.25: 0.3, 0.5: 0.5, 0.75: 0.7}}))[0]
    assert [row["alpha"], row["beta"]] == [printed("1.528")] * 2
