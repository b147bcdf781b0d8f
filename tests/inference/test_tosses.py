import numpy as np
from support import tosses_of

import coinviz
from coinviz import Scenario


def heads_by_coin(coins):
    rows = coinviz.table(Scenario(true_lambda=0.5, tosses=12, seed=1, coins=coins))
    return {name: [row["heads"] for row in rows if row["series"] == name] for name in coins}


def test_a_seed_keeps_its_tosses_for_ever():
    found = tosses_of(Scenario(true_lambda=0.8, tosses=24, seed=42))
    assert found == "110110111110101111011100".replace("1", "H").replace("0", "T")
    assert heads_by_coin({"A": {}})["A"] == [0, 0, 0, 0, 1, 1, 1, 2, 3, 3, 3, 4, 5]


def test_long_runs_follow_the_documented_recipe():
    expected = (np.random.PCG64(5).random_raw(600_000) >> np.uint64(11)) * 2.0**-53 < 0.3
    rows = coinviz.table(Scenario(true_lambda=0.3, tosses=600_000, seed=5), at=[1000, "last"])
    assert [row["heads"] for row in rows] == [expected[:1000].sum(), expected.sum()]


def test_certain_coins():
    assert tosses_of(Scenario(true_lambda=0, tosses=50)) == "T" * 50
    assert tosses_of(Scenario(true_lambda=1, tosses=50)) == "H" * 50


def test_each_coin_has_its_own_stream_whatever_its_company():
    two, three = heads_by_coin({"A": {}, "B": {}}), heads_by_coin({"C": {}, "B": {}, "A": {}})
    assert two["A"] == three["A"] != two["B"] == three["B"]


def test_a_coin_with_its_own_seed_tosses_like_a_single_coin():
    single = coinviz.table(Scenario(true_lambda=0.5, tosses=12, seed=9))
    assert heads_by_coin({"A": {"seed": 9}})["A"] == [row["heads"] for row in single]
