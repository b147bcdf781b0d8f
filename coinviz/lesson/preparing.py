"""From a scenario to its run: priors built, tosses simulated or read."""

import logging
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from coinviz import limits
from coinviz.errors import InputError, Problem, printable, refusal, under
from coinviz.inference.belief import Belief
from coinviz.inference.beta import Beta
from coinviz.inference.elicit import fit_quantiles
from coinviz.inference.free_shape import Shape
from coinviz.inference.mixture import Mixture
from coinviz.inference.numerics import floats
from coinviz.inference.run import Questions, Run, Series
from coinviz.inference.tosses import Tosses
from coinviz.lesson.selection import step_of
from coinviz.lesson.timeline import Pacing
from coinviz.readers.reading import read_data
from coinviz.scenario.data import Data, too_many_tosses
from coinviz.scenario.labels import completed
from coinviz.scenario.model import Coin, Scenario
from coinviz.scenario.presentation import Note
from coinviz.scenario.priors import BetaPrior, Prior

_log = logging.getLogger("coinviz")


def run_of(scenario: Scenario) -> Run:
    series: list[Series] = []
    problems: list[Problem] = []
    for name, coin in scenario.each_coin().items():
        try:
            series += _series_of(scenario, name, coin)
        except InputError as error:
            # A mistake in a key that the coin inherits is at the top level.
            own = scenario.coins[name].model_fields_set if scenario.coins else set()
            problems += [
                replace(p, key=("coins", name, *p.key)) if own & {*p.key[:1]} else p
                for p in error.problems
            ]
    if problems:
        raise InputError(*dict.fromkeys(problems))
    asked = scenario.interval
    return Run(
        tuple(series), Questions(asked.mass, asked.kind, scenario.hypothesis, scenario.region)
    )


def notes_of(scenario: Scenario, run: Run) -> dict[int, Note]:
    notes: dict[int, Note] = {}
    for index, note in enumerate(scenario.notes):
        with under("notes", index, "at"):
            if (step := step_of(run.clock, note.at)) in notes:
                raise refusal("this toss already has a note", "Join the two texts into one note.")
        notes[step] = note
    return notes


def pacing_of(scenario: Scenario, run: Run) -> Pacing:
    """A step that the update panel takes apart, or a whole batch, needs longer to be followed."""
    slow = 3.0 if "update" in scenario.panels else 1.0
    if run.clock.in_batches:
        slow = max(slow, 4.0 / max(1, run.steps) ** 0.5)
    return Pacing(run.steps, {step: n.pause for step, n in notes_of(scenario, run).items()}, slow)


def _series_of(scenario: Scenario, name: str, coin: Coin) -> list[Series]:
    beliefs = {}
    priors: Mapping[str, Prior | None] = {name or "posterior": coin.prior}
    for label, prior in (scenario.priors or priors).items():
        with under(*(("priors", label) if scenario.priors else ("prior",))):
            beliefs[label] = _belief(prior)
    tosses = _simulated(scenario, name, coin) if coin.data is None else _read(scenario, name, coin)
    for label, belief in beliefs.items():
        _remark_on_ruled_out(label, belief, tosses)
    return [Series(label, belief, tosses, coin.true_lambda) for label, belief in beliefs.items()]


def _simulated(scenario: Scenario, name: str, coin: Coin) -> Tosses:
    if (count := coin.simulated_tosses) > limits.SINGLE_TOSSES:
        raise too_many_tosses("tosses")
    # Coins that share the top-level seed are told apart by name, so adding one changes no other.
    shares_seed = scenario.coins and scenario.coins[name].seed is None
    return Tosses.simulated(
        coin.true_lambda or 0, count, coin.seed or 0, name if shares_seed else ""
    )


def _read(scenario: Scenario, name: str, coin: Coin) -> Tosses:
    assert coin.data is not None
    with under("data"):
        reading = read_data(coin.data, scenario.folder, completed(scenario.labels))
    file = coin.data.file if isinstance(coin.data, Data) else None
    source = file or (scenario.path and scenario.path.name)
    place = f"{name}: {source or 'data'}" if name else source or "data"
    tosses = _first(reading.tosses, coin.tosses)
    remarks = _remarks_on_leftover_keys(coin, reading.tosses, tosses)
    # Python shows warnings by default, and whatever was left out should always be seen.
    level = logging.WARNING if reading.needs_attention or remarks else logging.INFO
    _log.log(level, "%s", printable("; ".join([f"{place}: {reading.report}", *remarks])))
    heads, tails = tosses.counts(tosses.steps)
    if (coin.true_lambda == 0 and heads) or (coin.true_lambda == 1 and tails):
        cause = f"a coin with λ = {coin.true_lambda:g} cannot have given these data"
        raise refusal(cause, "Change it, or remove it.", "true_lambda")
    return tosses


def _first(tosses: Tosses, count: int | None) -> Tosses:
    if count is None:
        return tosses
    if count > tosses.total:
        cause = f"{count:,} tosses are asked for, but the data have {tosses.total:,}"
        raise refusal(cause, "Lower it, or remove it to keep them all.", "tosses")
    with under("tosses"):
        return tosses.until(step_of(tosses, count))


def _remarks_on_leftover_keys(coin: Coin, read: Tosses, used: Tosses) -> list[str]:
    """The keys of a simulation are easily left behind when `data` takes its place."""
    remarks = []
    if used.total < read.total:
        heads, tails = used.counts(used.steps)
        remarks.append(
            f"only the first {used.total:,} of {read.total:,} are used, because of the key tosses"
            f" (heads: {heads:,}, tails: {tails:,})"
        )
    if coin.true_lambda is not None and coin.seed is not None:
        remarks.append("nothing is simulated: true_lambda only draws its line")
    return remarks


def _remark_on_ruled_out(name: str, prior: Belief, tosses: Tosses) -> None:
    if isinstance(prior, Shape) and tosses.total:
        alone = Beta(1, 1).updated(*floats(tosses.counts(tosses.steps)))
        if prior.mass(float(alone.quantile(1e-6)), float(alone.quantile(1 - 1e-6))) == 0:
            message = (
                "%s: the prior rules out λ near %.3g, where the data point, so it is never reached"
            )
            _log.warning(message, name, alone.mean)


def _belief(prior: Prior | None) -> Belief:
    if prior is None:
        return Beta(1, 1)
    if prior.points:
        x, y = floats(prior.points).T
        return Shape(x, y / y.max())
    if not prior.mixture:
        return _beta(prior)
    parts = []
    for index, part in enumerate(prior.mixture):
        with under("mixture", index):
            parts += [(_beta(part), np.log(part.weight))] if part.weight else []
    return Mixture([beta for beta, _ in parts], [weight for _, weight in parts])


def _beta(prior: BetaPrior) -> Beta:
    strength = prior.strength or 0
    if prior.quantiles:
        alpha, beta = _fitted(prior.quantiles)
    elif prior.mean is not None:
        alpha, beta = prior.mean * strength, (1 - prior.mean) * strength
    elif prior.mode is not None:
        alpha, beta = 1 + prior.mode * (strength - 2), 1 + (1 - prior.mode) * (strength - 2)
    else:
        assert prior.alpha and prior.beta
        return Beta(prior.alpha, prior.beta)
    # Without rounding, (1 − 0.7) × 10 is not 3.
    alpha, beta = float(f"{alpha:.13g}"), float(f"{beta:.13g}")
    if (
        not limits.SMALLEST_PARAMETER
        <= min(alpha, beta)
        <= max(alpha, beta)
        <= limits.LARGEST_PARAMETER
    ):
        remedy = "The limit for α and β is from 0.001 to 1,000,000,000."
        raise refusal(f"this prior is Beta({alpha:.3g}, {beta:.3g})", remedy)
    return Beta(alpha, beta)


def _fitted(quantiles: dict[float, float]) -> tuple[float, float]:
    fit = fit_quantiles(quantiles)
    if any(abs(fit.cdf(value) - chance) > 0.05 for chance, value in quantiles.items()):
        near = ", ".join(f"{chance:g}: {fit.quantile(chance):.3g}" for chance in quantiles)
        remedy = f"The nearest has {{{near}}}. Give fewer quantiles, or use a mixture or points."
        raise refusal("no Beta distribution has these quantiles", remedy, "quantiles")
    if len(quantiles) > 2:
        _log.info("the nearest fit to the quantiles is Beta(%.4g, %.4g)", fit.alpha, fit.beta)
    return float(fit.alpha), float(fit.beta)
