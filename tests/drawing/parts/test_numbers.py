"""The printed numbers, each under or beside its own heading."""

import numpy as np
import pytest
from pictures import figure, film, numbers, posterior
from scipy import integrate, stats

TOSSES = "HHTHHHTHHH"


def printed(seen, name, heading, series=""):
    """The numbers of the label that a reader would take to belong to this heading."""
    (label,), (title,) = seen.labels(name, series), seen.labels(f"heading of {name}")
    assert heading in title.text and label.x == title.x and label.y > title.y
    return numbers(label.text)


def test_one_series():
    seen = figure(
        data=TOSSES + "TT", at=10, prior={"alpha": 2, "beta": 3}, hypothesis=0.3, region=[0.5, 0.7]
    )
    exact = posterior(TOSSES, 2, 3)
    factor = stats.betabinom.pmf(8, 10, 2, 3) / stats.binom.pmf(8, 10, 0.3)
    assert printed(seen, "toss", "toss") == [10, 12]
    assert seen.text("seen") == "8 heads, 2 tails"
    assert printed(seen, "posterior", "posterior") == [10, 5]
    assert printed(seen, "interval", "95% central") == pytest.approx(exact.interval(0.95), abs=5e-4)
    assert printed(seen, "next", "is heads") == pytest.approx([exact.mean()], abs=5e-4)
    mass = exact.cdf(0.7) - exact.cdf(0.5)
    assert printed(seen, "region_mass", "0.5 < λ < 0.7") == pytest.approx([mass], abs=5e-4)
    assert printed(seen, "bayes_factor", "vs λ = 0.3") == pytest.approx([factor], rel=5e-3)


def test_a_table_of_coins():
    tosses = {"A": "HTT", "B": "HHHT", "C": "HT"}
    seen = figure(
        coins={name: {"data": data, "true_lambda": len(data) / 10} for name, data in tosses.items()}
    )
    exact = {name: posterior(data) for name, data in tosses.items()}

    def is_highest(x, name):
        return exact[name].pdf(x) * np.prod(
            [exact[other].cdf(x) for other in exact if other != name]
        )

    for name, data in tosses.items():
        best = integrate.quad(is_highest, 0, 1, (name,))[0]
        assert printed(seen, "prob_best", "highest", name) == pytest.approx([best], abs=5e-4)
        assert printed(seen, "heads", "heads", name) == [data.count("H"), len(data)]
        assert printed(seen, "truth", "true", name) == [len(data) / 10]
        assert printed(seen, "mean", "mean", name) == pytest.approx([exact[name].mean()], abs=5e-4)
        assert printed(seen, "interval", "95%", name) == pytest.approx(
            exact[name].interval(0.95), abs=5e-4
        )
        assert seen.labels("name", name)[0].y == seen.labels("mean", name)[0].y
    assert seen.text("subtitle").startswith("3 + 4 + 2 tosses")


def test_evidence_relative_to_the_best_prior():
    priors = {"low": {"alpha": 2, "beta": 9}, "high": {"alpha": 9, "beta": 2}}
    seen = figure(data=TOSSES, priors=priors, panels="evidence")
    ratio = stats.betabinom.pmf(8, 10, 2, 9) / stats.betabinom.pmf(8, 10, 9, 2)
    assert printed(seen, "evidence", "evidence", "low") == pytest.approx([ratio], rel=5e-3)
    assert printed(seen, "evidence", "evidence", "high") == [1]
    assert seen.text("tally") == "toss 10 of 10: 8 heads, 2 tails"


def test_the_weights_of_a_mixture_are_never_0_or_1():
    prior = {"mixture": [{"alpha": 2, "beta": 9, "weight": 3}, {"alpha": 9, "beta": 2}]}
    weights = np.array([3 * 2 / 11, 9 / 11])
    assert numbers(figure(data="H", prior=prior).text("weights")) == pytest.approx(
        weights / weights.sum(), abs=5e-3
    )
    assert figure(data="H" * 30, prior=prior).text("weights") == "< 0.01 : > 0.99"


@pytest.mark.parametrize(
    "keys, text",
    [
        ({"data": "H" * 100}, "0.964 to 0.9997"),
        ({"data": "H" * 3000}, "0.9988 to 0.99999"),
        ({"data": "T" * 5, "prior": {"alpha": 0.1, "beta": 1}}, "< 0.001 to 0.161"),
        ({"data": "H" * 100, "interval": {"kind": "hdi"}}, "0.971 to 1"),
        ({"data": "T" * 5000, "prior": {"alpha": 0.01, "beta": 1}}, "< 0.000001 to 0.000009"),
        ({"data": "TT", "prior": {"alpha": 0.001, "beta": 1e9}}, "< 0.000000001"),
    ],
)
def test_an_interval_ends_at_0_or_1_only_if_it_does(keys, text):
    assert figure(**keys).text("interval") == text


def test_numbers_belong_to_a_whole_toss_and_notes_to_theirs():
    for position, seen in film(every=5, data="HTT", notes=[{"at": 2, "text": "two"}]):
        toss = int(np.ceil(position))
        assert numbers(seen.text("posterior")) == list(posterior("HTT"[:toss]).args)
        assert seen.texts("note") == (["two"] if toss == 2 else [])
        assert (
            toss - 1
            <= 3 * np.ptp(seen.shape("progress").points[:, 0]) / seen.page.canvas.width
            <= toss + 1e-9
        )
