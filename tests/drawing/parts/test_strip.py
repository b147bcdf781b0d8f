"""The tosses themselves, in each of their three forms."""

import numpy as np
import pytest
from pictures import centres, figure, film, numbers
from support import tosses_of

from coinviz import Scenario


def in_order(seen, series=None):
    """Left to right, and down each column."""
    places = [
        (x.round(1), y, side[0].upper())
        for side in ("heads", "tails")
        for shape in seen.shapes(side, series)
        for x, y in centres(shape)
    ]
    return "".join(letter for *_, letter in sorted(places))


def test_coins_and_their_letters():
    seen = figure(coins={"A": {"data": "HHTHT"}, "B": {"data": "TTH"}})
    for name, tosses in {"A": "HHTHT", "B": "TTH"}.items():
        assert in_order(seen, name) == tosses
        assert (
            "".join(
                label.text for label in sorted(seen.labels("coin", name), key=lambda one: one.x)
            )
            == tosses
        )
        assert seen.shape("heads", name).color == seen.shape("posterior", name).color


def test_sliding_coins_are_the_latest_and_dots_are_all():
    keys = {"true_lambda": 0.7, "tosses": 250}
    tosses, forms = tosses_of(Scenario(**keys)), set()
    for position, seen in film(every=13, **keys):
        so_far, shown = tosses[: int(np.ceil(position))], in_order(seen)
        forms.add(are_coins := bool(seen.labels("coin")))
        assert so_far.endswith(shown) if are_coins else shown == so_far
    assert forms == {True, False}


def test_the_bar_of_one_batch_and_of_all():
    frames = list(film(every=10, data=[{"heads": 3, "tails": 1}, {"heads": 2, "tails": 6}]))
    first = next(seen for position, seen in frames if 0 < position <= 1)
    for seen, heads, tails in ((first, 3, 1), (frames[-1][1], 5, 7)):
        part, whole = (seen.shape(name).points[:, 0] for name in ("share of bar", "bar"))
        assert part.min() == whole.min()
        assert np.ptp(part) / np.ptp(whole) == pytest.approx(heads / (heads + tails))
        left, right = sorted(seen.labels("count"), key=lambda label: label.x)
        assert left.text.endswith(f"{heads} heads") and numbers(right.text) == [tails]
    assert not any(seen.labels("coin") for _, seen in frames)
