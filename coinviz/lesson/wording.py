"""A lesson's words, in frames, captions and alt text."""

import re
from functools import cached_property
from os.path import commonprefix

from coinviz.inference.belief import Belief
from coinviz.inference.beta import Beta
from coinviz.inference.mixture import Mixture
from coinviz.inference.run import Run
from coinviz.lesson import greek
from coinviz.lesson.numerals import Numerals
from coinviz.scenario.labels import PHRASES, PLACEHOLDER, completed
from coinviz.scenario.model import Scenario

MATHTEXT = r"(?<!\\)\$(?:\\.|[^$\\])*\$"
_BRIEF_LENGTH = 13


class Wording:
    """Call it with the key of a label, as in `say("prior")`."""

    def __init__(self, scenario: Scenario, run: Run) -> None:
        self._scenario, self._run = scenario, run
        self._labels = completed(scenario.labels)
        self.number = Numerals(self._labels["decimal_mark"], self._labels["thousands_mark"])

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
        priors = {self.belief(series.prior) for series in self._run.series}
        shared_prior = priors.pop() if len(priors) == 1 else ""
        if not self._run.steps:
            return shared_prior
        if not shared_prior:
            return self._source_of_tosses()
        is_beta = isinstance(self._run.series[0].prior, Beta)
        start = self("starting_from" if is_beta else "starting_from_a", name=shared_prior)
        return f"{self._source_of_tosses()}, {start}"

    def _source_of_tosses(self) -> str:
        coin, *others = self._scenario.each_coin().values()
        if others or coin.data is not None or coin.true_lambda is None:
            return self.all_tosses
        return f"{self.all_tosses} {self('simulated', value=self.number.exact(coin.true_lambda))}"

    @property
    def all_tosses(self) -> str:
        return self.tosses_of_coins(self._run.steps)

    def tosses_of_coins(self, step: int) -> str:
        """Such as "3 × 9 tosses" or "20 + 15 tosses": a sum would pass for each coin's count."""
        counts = [coin.tosses.toss_at(step) for coin in self._run.coins]
        if len(counts) == 1:
            return self.tosses(counts[0])
        if len(set(counts)) == 1:
            return f"{len(counts)} × {self.tosses(counts[0])}"
        return f"{' + '.join(map(self.number.count, counts))} {self('tosses')}"

    @cached_property
    def interval_name(self) -> str:
        return self(f"{self._run.questions.kind}_interval", mass=self.mass)

    @property
    def mass(self) -> str:
        return self.number.exact(100 * self._run.questions.mass) + "%"

    def brief(self, name: str) -> str:
        """A series' name for a tight spot. The table of numbers always has it in full."""
        if len(name) <= _BRIEF_LENGTH + 1 or "$" in name:
            return name
        # What sets it apart starts with the first word that the names do not share.
        names = [series.name for series in self._run.series]
        start = commonprefix(names).rfind(" ") + 1  # noqa: RUF071 (these are not paths)
        kept = name[start : start + _BRIEF_LENGTH]
        if sum(kept in other for other in names) > 1:
            return name
        before = "…" if start else ""
        after = "…" if len(name) > start + _BRIEF_LENGTH else ""
        return before + kept.rstrip() + after

    def spoken(self, text: str) -> str:
        """Text for outside the picture, where mathtext is not set."""

        def unset(formula: re.Match[str]) -> str:
            named = re.sub(r"\\([A-Za-z]+)", lambda m: greek.LETTERS.get(m[1], m[1]), formula[0])
            return " ".join(re.sub("[{}$]", " ", named).split())

        if not self._scenario.style.math:
            return text
        return re.sub(MATHTEXT, unset, text).replace(r"\$", "$")

    def tosses(self, count: int) -> str:
        return self._counted(count, "toss", "tosses")

    def heads(self, count: float) -> str:
        return self._counted(count, "head", "heads")

    def tails(self, count: float) -> str:
        return self._counted(count, "tail", "tails")

    def _counted(self, count: float, one: str, many: str) -> str:
        return f"{self.number.count(count)} {self(one if count == 1 else many)}"

    def out_of(self, part: float, whole: float) -> str:
        return f"{self.number.count(part)} {self('of')} {self.number.count(whole)}"

    def belief(self, belief: Belief, row: int = 0) -> str:
        if isinstance(belief, Beta):
            pair = (float(values.flat[row]) for values in (belief.alpha, belief.beta))
            return f"Beta({self.number.separator.join(map(self.number.parameter, pair))})"
        return self("mixture" if isinstance(belief, Mixture) else "free_shape")
