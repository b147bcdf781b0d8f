"""The fixed places on the λ axis: the true λ, the hypothesis and the region."""

from collections.abc import Iterator
from typing import NamedTuple

from coinviz.drawing.marks import Dashes, Label, Mark, Window, rectangle, rule, symbol
from coinviz.drawing.playback import Stage
from coinviz.drawing.plotting.plot import Plot, spread
from coinviz.drawing.theme import BODY

_DOTTED: Dashes = (1.5, 2)
REGION_ALPHA = 0.13


class Landmark(NamedTuple):
    """`series` is set for one of many coins, whose symbol then stands in for the text."""

    value: float
    text: str
    color: str
    dashes: Dashes = ()
    series: int | None = None


def landmarks(stage: Stage) -> list[Landmark]:
    say, theme, coins = stage.say, stage.theme, stage.run.coins
    found = []
    for index, coin in enumerate(coins):
        if (value := coin.true_lambda) is not None:
            text = f"{say('true')} = {say.exact(value)}"
            if len(coins) == 1:
                found.append(Landmark(value, text, theme.truth, theme.truth_dashes))
            elif len(coins) == 2:
                found.append(
                    Landmark(value, f"{say.brief(coin.name)}: {text}", theme.series[index])
                )
            else:
                found.append(Landmark(value, "", theme.series[index], series=index))
    if (value := stage.run.questions.hypothesis) is not None:
        text = f"{say('hypothesis')} {say('symbol')} = {say.exact(value)}"
        found.append(Landmark(value, text, theme.hypothesis, _DOTTED))
    return sorted(found, key=lambda mark: mark.value)


def region(stage: Stage, window: Window) -> Iterator[Mark]:
    if ends := stage.run.questions.region:
        low, high = max(ends[0], window.xs[0]), min(ends[1], window.xs[1])
        if low < high:
            band = window.box._replace(left=window.x(low), right=window.x(high))
            yield rectangle(band, stage.theme.hypothesis, REGION_ALPHA)


def lines(marks: list[Landmark], window: Window) -> Iterator[Mark]:
    box = window.box
    for mark in marks:
        if window.xs[0] <= mark.value <= window.xs[1]:
            x = window.x(mark.value)
            yield rule(
                (x, box.top - 6), (x, box.bottom), mark.color, 2 if mark.text else 1, mark.dashes
            )
            if mark.series is not None:
                yield symbol(mark.series, x, box.top - 2, mark.color, 5)


def names(
    stage: Stage, marks: list[Landmark], plot: Plot, window: Window, right: float
) -> Iterator[Mark]:
    """Each name above its line, or at the edge with an arrow if the line is out of view."""
    named = [mark for mark in marks if mark.text]
    low, high = window.xs
    texts = ["← " * (m.value < low) + m.text + " →" * (m.value > high) for m in named]
    if stage.several and stage.run.steps:  # the key to the dashed curves goes at the far left
        named.insert(0, Landmark(low - 9, "", stage.theme.muted))
        texts.insert(0, f"- - - {stage.say('priors')}")
    left, gap = window.box.left - 14, 22
    widths = [stage.face.width(text, BODY) for text in texts]
    shrink = min(1, (right - left - gap * (len(named) - 1)) / max(1, sum(widths)))
    centres = [window.x(mark.value) for mark in named]
    places = spread(centres, [width * shrink for width in widths], (left, right), gap)
    for mark, text, x in zip(named, texts, places, strict=True):
        yield Label(text, x, plot.top_row, BODY * shrink, stage.theme.ink(mark.color), "center")
