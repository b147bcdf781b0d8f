"""What is printed about each series: in pictures, in the player and in alt text.

A quantity belongs to a whole step, and equals that step's row of the table.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from coinviz.inference.mixture import Mixture
from coinviz.inference.run import Standings
from coinviz.lesson.lesson import Lesson
from coinviz.report.estimates import Estimates

_MOST_WEIGHTS = 4
_MOST_TRUTHS_NAMED_ON_THEIR_LINES = 2


class Quantity(NamedTuple):
    name: str
    heading: str
    text: Callable[[Standings, int, int], str]
    """Takes the standings, the index of a series, and a row of the standings."""
    is_inferred: bool = True
    """False for what is given, such as a count."""


class Quantities:
    """Every quantity as an attribute, and lists of those that this lesson prints."""

    def __init__(self, lesson: Lesson) -> None:
        run, say = lesson.run, lesson.say
        self._run, self._say, self._estimates = run, say, Estimates(lesson)
        self._compares = len(run.series) > 1
        interval = f"{say.mass} {say(run.questions.kind)}" if self._compares else say.interval_name
        self.toss = Quantity("toss", say("toss"), self._toss, is_inferred=False)
        self.seen = Quantity("seen", say("seen"), self._seen, is_inferred=False)
        self.heads = Quantity("heads", say("heads"), self._heads, is_inferred=False)
        self.truth = Quantity("truth", say("true"), self._truth, is_inferred=False)
        self.posterior = Quantity("posterior", say("posterior"), self._posterior)
        self.weights = Quantity("weights", say("weights"), self._weights)
        self.mean = Quantity("mean", say("mean"), self._mean)
        self.next = Quantity("next", say("next"), self._mean)
        self.interval = Quantity("interval", interval, self._interval)
        self.region_mass = Quantity("region_mass", self._region_heading(), self._region_mass)
        self.bayes_factor = Quantity("bayes_factor", self._factor_heading(), self._bayes_factor)
        self.evidence = Quantity("evidence", say("evidence"), self._evidence)
        self.prob_best = Quantity("prob_best", say("best"), self._prob_best)

        self.tally = [self.toss, self.seen] if len(run.coins) == 1 else []
        """The counts that all series share."""
        self.of_each = [*self._givens(), *self._beliefs(), *self._answers(lesson)]
        """What is printed for each series."""
        self.printed = [*self.tally, *self.of_each]

    def _givens(self) -> list[Quantity]:
        coins = self._run.coins
        if len(coins) == 1:
            return []
        has_truth = any(coin.true_lambda is not None for coin in coins)
        if has_truth and len(coins) > _MOST_TRUTHS_NAMED_ON_THEIR_LINES:
            return [self.truth, self.heads]
        return [self.heads]

    def _beliefs(self) -> list[Quantity]:
        if self._compares:
            return [self.posterior, self.mean, self.interval]
        prior = self._run.series[0].prior
        if isinstance(prior, Mixture) and 1 < len(prior.parts) <= _MOST_WEIGHTS:
            return [self.weights, self.interval, self.next]
        return [self.posterior, self.interval, self.next]

    def _answers(self, lesson: Lesson) -> list[Quantity]:
        asked, answers = self._run.questions, []
        if asked.region:
            answers.append(self.region_mass)
        if asked.hypothesis is not None:
            answers.append(self.bayes_factor)
        elif "evidence" in lesson.scenario.panels:
            answers.append(self.evidence)
        if len(self._run.coins) > 1:
            answers.append(self.prob_best)
        return answers

    def _region_heading(self) -> str:
        low, high = map(self._say.number.exact, self._run.questions.region or (0, 1))
        return f"P({low} < {self._say('symbol')} < {high})"

    def _factor_heading(self) -> str:
        hypothesis = self._run.questions.hypothesis
        if self._compares or hypothesis is None:
            return self._say("bayes_factor")
        return self._say("against", value=self._say.number.exact(hypothesis))

    def _toss(self, at: Standings, series: int, row: int) -> str:
        return self._say.out_of(
            at.series[series].tosses[row], self._run.series[series].tosses.total
        )

    def _seen(self, at: Standings, series: int, row: int) -> str:
        summary = at.series[series]
        return f"{self._say.heads(summary.heads[row])}, {self._say.tails(summary.tails[row])}"

    def _heads(self, at: Standings, series: int, row: int) -> str:
        return self._say.out_of(at.series[series].heads[row], at.series[series].tosses[row])

    def _truth(self, at: Standings, series: int, row: int) -> str:
        value = self._run.series[series].true_lambda
        return "–" if value is None else self._say.number.exact(value)

    def _posterior(self, at: Standings, series: int, row: int) -> str:
        return self._say.belief(at.series[series].belief, row)

    def _weights(self, at: Standings, series: int, row: int) -> str:
        belief = at.series[series].belief
        assert isinstance(belief, Mixture)
        return " : ".join(
            self._say.number.probability(weight, 2) for weight in belief.weights[:, row]
        )

    def _mean(self, at: Standings, series: int, row: int) -> str:
        return self._estimates.mean(float(at.series[series].mean[row]))

    def _interval(self, at: Standings, series: int, row: int) -> str:
        return self._estimates.interval(at.series[series].pieces[:, row])

    def _region_mass(self, at: Standings, series: int, row: int) -> str:
        return self._say.number.probability(float(at.series[series].region_mass[row]))

    def _bayes_factor(self, at: Standings, series: int, row: int) -> str:
        return self._say.number.ratio(float(at.series[series].log10_bayes_factor[row]))

    def _evidence(self, at: Standings, series: int, row: int) -> str:
        logs = [float(summary.log_evidence[row]) for summary in at.series]
        return self._say.number.ratio((logs[series] - max(logs)) / math.log(10))

    def _prob_best(self, at: Standings, series: int, row: int) -> str:
        return self._say.number.probability(float(at.prob_best[series, row]))
