"""Words and numbers as a viewer reads them, in frames, captions and alt text."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from os.path import commonprefix

import numpy as np

from coinviz.inference.belief import Belief, ranges
from coinviz.inference.beta import Beta
from coinviz.inference.mixture import Mixture
from coinviz.inference.numerics import Floats
from coinviz.inference.run import Run
from coinviz.lesson import greek
from coinviz.scenario.labels import PHRASES, PLACEHOLDER, completed
from coinviz.scenario.model import Scenario

MATHTEXT = r"(?<!\\)\$(?:\\.|[^$\\])*\$"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_DECIMALS = 12


class Wording:
    def __init__(self, scenario: Scenario, run: Run) -> None:
        self._scenario, self._run = scenario, run
        self._labels = completed(scenario.labels)
        marks = {".": self._labels["decimal_mark"], ",": self._labels["thousands_mark"], "-": "−"}
        self._marks = str.maketrans(marks)
        self._comma = "; " if self._labels["decimal_mark"] == "," else ", "

    def __call__(self, key: str, **values: str) -> str:
        """A label, with its placeholders filled in once: what fills them stays as it is."""
        label = self._labels[key]
        if key not in PHRASES:
            return label
        return PLACEHOLDER.sub(
            lambda match: values.get(match[1], self._labels.get(match[1], "")), label
        )

    @property
    def title(self) -> str:
        if self._scenario.title is not None:
            return self._scenario.title
        if not self._run.steps:
            return self("title_no_tosses")
        if len(self._run.coins) > 1:
            return self("title_coins")
        count = len(self._run.series)
        return self("title_priors", count=str(count)) if count > 1 else self("title")

    @property
    def subtitle(self) -> str:
        if self._scenario.subtitle is not None:
            return self._scenario.subtitle
        run, coins = self._run, self._scenario.each_coin().values()
        total = sum(coin.tosses.total for coin in run.coins)
        parts = [self.tosses(total)] if total else []
        truth = run.series[0].true_lambda
        if total and len(coins) == 1 and truth is not None and all(c.data is None for c in coins):
            parts[0] += " " + self("simulated", value=self.exact(truth))
        priors = {self.belief(series.prior) for series in run.series}
        if len(priors) == 1:
            phrase = "starting_from" if isinstance(run.series[0].prior, Beta) else "starting_from_a"
            parts.append(self(phrase, name=priors.pop()) if total else priors.pop())
        return ", ".join(parts)

    @cached_property
    def interval_name(self) -> str:
        questions = self._run.questions
        return self(f"{questions.kind}_interval", mass=self.mass)

    @property
    def mass(self) -> str:
        return self.exact(100 * self._run.questions.mass) + "%"

    @cached_property
    def decimals(self) -> int:
        """Enough for the narrowest posterior. They are kept throughout, so numbers stay put."""
        ends = self._run.at([0, self._run.steps])
        narrowest = min(float(summary.belief.sd.min()) for summary in ends.series)
        return min(9, max(3, math.ceil(0.7 - math.log10(4 * narrowest))))

    def brief(self, name: str) -> str:
        """A series' name for a tight spot. The table of numbers always has it in full."""
        if len(name) <= 14 or "$" in name:
            return name
        # What sets it apart starts with the first word that the names do not share.
        names = [series.name for series in self._run.series]
        own = name[commonprefix(names).rfind(" ") + 1 :]  # noqa: RUF071 (these are not paths)
        short = "…" * (own != name) + own[:13].rstrip() + "…" * (len(own) > 13)
        return short if sum(own[:13] in other for other in names) == 1 else name

    def spoken(self, text: str) -> str:
        """Text for outside the picture, where mathtext is not set."""

        def unset(formula: re.Match[str]) -> str:
            named = re.sub(r"\\([A-Za-z]+)", lambda m: greek.LETTERS.get(m[1], m[1]), formula[0])
            return " ".join(re.sub("[{}$]", " ", named).split())

        if not self._scenario.style.math:
            return text
        return re.sub(MATHTEXT, unset, text).replace(r"\$", "$")

    def count(self, value: float) -> str:
        return f"{int(value):,}".translate(self._marks)

    def fixed(self, value: float, decimals: int) -> str:
        return f"{value:z,.{decimals}f}".translate(self._marks)

    def exact(self, value: float) -> str:
        """A number that the user typed, without padding, and with an ellipsis if it goes on."""
        text = np.format_float_positional(value, 12, fractional=False, trim="-")
        if len(text.replace(".", "").lstrip("0")) >= 12:
            text = f"{value:.4g}…"
        return (text if len(text) < 15 else f"{value:.4g}").translate(self._marks)

    def tosses(self, count: int) -> str:
        return f"{self.count(count)} {self('toss' if count == 1 else 'tosses')}"

    def side(self, side: str, count: float) -> str:
        return f"{self.count(count)} {self(side[:-1] if count == 1 else side)}"

    def seen(self, heads: float, tails: float) -> str:
        return f"{self.side('heads', heads)}, {self.side('tails', tails)}"

    def out_of(self, part: float, whole: float) -> str:
        return f"{self.count(part)} {self('of')} {self.count(whole)}"

    def belief(self, belief: Belief, row: int = 0) -> str:
        if isinstance(belief, Beta):
            pair = (float(values.flat[row]) for values in (belief.alpha, belief.beta))
            return f"Beta({self._comma.join(map(self._parameter, pair))})"
        return self("mixture" if isinstance(belief, Mixture) else "free_shape")

    def _parameter(self, value: float) -> str:
        text = f"{value:.{2 if value >= 1 else 4}f}"
        if abs(value - round(value, 4)) < 1e-7:
            text = f"{value:.4f}"
        return text.rstrip("0").rstrip(".").translate(self._marks)

    def mean(self, value: float) -> str:
        """Never 0 or 1: a posterior is not certain."""
        decimals = self.decimals
        while round(value, decimals) in (0, 1) and decimals < _MOST_DECIMALS + 1:
            decimals += 1
        return self.fixed(value, decimals)

    def interval(self, pieces: Floats) -> str:
        if not (found := ranges(pieces)):
            return self("not_unique")
        if len(found) > 2:
            return self("pieces", count=str(len(found)))
        return self._comma.join(self._range(low, high) for low, high in found)

    def _range(self, low: float, high: float) -> str:
        for decimals in range(self.decimals, _MOST_DECIMALS + 1):
            if round(low, decimals) != round(high, decimals):
                return f"{self.fixed(low, decimals)} {self('to')} {self.fixed(high, decimals)}"
        return f"≈ {self.exact(round(low, 6))}"

    def probability(self, value: float) -> str:
        if value < 0.0005 or value >= 0.9995:
            return f"< {self.fixed(0.001, 3)}" if value < 0.5 else f"> {self.fixed(0.999, 3)}"
        return self.fixed(value, 3)

    def weights(self, weights: Sequence[float]) -> str:
        return " : ".join(self.fixed(weight, 2) for weight in weights)

    def ratio(self, log10: float) -> str:
        """Three significant digits of a number given by its logarithm, however large."""
        if math.isinf(log10):
            return "∞"
        if -3 <= log10 < 5:
            value = float(f"{10**log10:.3g}")
            return self.fixed(10**log10, max(0, 2 - math.floor(math.log10(value))))
        exponent = math.floor(log10 + 0.0022)  # so that 9.96 carries over to 1.0
        return f"{self.fixed(10 ** (log10 - exponent), 1)} × {self.power_of_ten(exponent)}"

    @staticmethod
    def power_of_ten(exponent: int) -> str:
        return "10" + str(exponent).translate(_SUPERSCRIPTS)

    def region(self) -> str:
        assert self._run.questions.region
        low, high = map(self.exact, self._run.questions.region)
        return f"P({low} < {self('symbol')} < {high})"
