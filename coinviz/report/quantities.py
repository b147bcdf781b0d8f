"""The numbers printed beside the picture, as headings and text. They belong to whole steps."""

import math
from collections.abc import Callable
from typing import NamedTuple

from coinviz.inference.mixture import Mixture
from coinviz.inference.run import Run, Standings
from coinviz.lesson.wording import Wording
from coinviz.scenario.model import Scenario


class Quantity(NamedTuple):
    """`text` takes the standings, a series' index and a row of the standings."""

    name: str
    heading: str
    text: Callable[[Standings, int, int], str]


def quantities(scenario: Scenario, run: Run, say: Wording) -> list[Quantity]:
    """All that is worth printing about each series of this run."""
    several, asked = len(run.series) > 1, run.questions

    def toss(at: Standings, i: int, row: int) -> str:
        return say.out_of(
            at.series[i].heads[row] + at.series[i].tails[row], run.series[i].tosses.total
        )

    def seen(at: Standings, i: int, row: int) -> str:
        return say.seen(at.series[i].heads[row], at.series[i].tails[row])

    def heads(at: Standings, i: int, row: int) -> str:
        return say.out_of(
            at.series[i].heads[row], at.series[i].heads[row] + at.series[i].tails[row]
        )

    def truth(_: Standings, i: int, __: int) -> str:
        value = run.series[i].true_lambda
        return "–" if value is None else say.exact(value)

    def posterior(at: Standings, i: int, row: int) -> str:
        belief = at.series[i].belief
        if weighted and isinstance(belief, Mixture):
            return say.weights(belief.weights[:, row].tolist())
        return say.belief(belief, row)

    def interval(at: Standings, i: int, row: int) -> str:
        return say.interval(at.series[i].pieces[:, row])

    def mean(at: Standings, i: int, row: int) -> str:
        return say.mean(float(at.series[i].mean[row]))

    def region(at: Standings, i: int, row: int) -> str:
        return say.probability(float(at.series[i].region_mass[row]))

    def bayes_factor(at: Standings, i: int, row: int) -> str:
        return say.ratio(float(at.series[i].log10_bayes_factor[row]))

    def evidence(at: Standings, i: int, row: int) -> str:
        logs = [float(summary.log_evidence[row]) for summary in at.series]
        return say.ratio((logs[i] - max(logs)) / math.log(10))

    def best(at: Standings, i: int, row: int) -> str:
        return say.probability(float(at.prob_best[i, row]))

    prior, coins = run.series[0].prior, len(run.coins)
    weighted = not several and isinstance(prior, Mixture) and 1 < len(prior.parts) <= 4
    against = (
        say("bayes_factor") if several else say("against", value=say.exact(asked.hypothesis or 0))
    )
    wanted = [
        (toss, say("toss"), coins == 1),
        (seen, say("seen"), coins == 1),
        (truth, say("true"), coins > 2 and any(s.true_lambda is not None for s in run.series)),
        (heads, say("heads"), coins > 1),
        (posterior, say("weights" if weighted else "posterior"), True),
        (mean, say("mean"), several),
        (interval, f"{say.mass} {say(asked.kind)}" if several else say.interval_name, True),
        (mean, say("next"), not several),
        (region, asked.region and say.region(), asked.region),
        (bayes_factor, against, asked.hypothesis is not None),
        (evidence, say("evidence"), "evidence" in scenario.panels and asked.hypothesis is None),
        (best, say("best"), coins > 1),
    ]
    return [Quantity(text.__name__, str(heading), text) for text, heading, shown in wanted if shown]
