"""The fixed places on the λ axis: the true λ, the hypothesis and the region."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coinviz.drawing.look import HYPOTHESIS_DASHES, REGION_ALPHA, Look, SeriesStyle
from coinviz.drawing.marks import Dashes, Label, Mark, Pin, Span, Window, rectangle, rule, xy
from coinviz.drawing.plotting.legend import LegendKey, region_key
from coinviz.drawing.plotting.plot import EDGE, Plot
from coinviz.drawing.theme import BODY
from coinviz.inference.run import Run

_MOST_NAMED_TRUTHS = 2
_RISE = 6  # a line reaches this far over the plot, towards its name
_NAMED_WIDTH, _UNNAMED_WIDTH, _LEVEL_WIDTH = 2, 1, 1.5
_SYMBOL_RISE, _SYMBOL_RADIUS = 2, 5


class Landmark(NamedTuple):
    name: str
    value: float
    text: str
    """Empty for one of many coins, whose symbol stands in for it."""
    color: str
    dashes: Dashes = ()
    style: SeriesStyle | None = None
    """Its coin's, if there are several."""

    @property
    def series(self) -> str:
        return self.style.name if self.style else ""


class Landmarks:
    def __init__(self, run: Run, look: Look) -> None:
        self._look, self.region = look, run.questions.region
        found = list(_truths(run, look))
        if (value := run.questions.hypothesis) is not None:
            text = f"{look.say('hypothesis')} {look.say('symbol')} = {look.say.number.exact(value)}"
            found.append(
                Landmark("hypothesis", value, text, look.theme.hypothesis, HYPOTHESIS_DASHES)
            )
        self.lines = sorted(found, key=lambda line: line.value)

    def line_keys(self) -> list[LegendKey]:
        named = (line for line in self.lines if line.text)
        return [
            LegendKey(line.name, line.text, line.color, _NAMED_WIDTH, line.dashes) for line in named
        ]

    def region_keys(self) -> list[LegendKey]:
        if not self.region:
            return []
        low, high = map(self._look.say.number.exact, self.region)
        return [region_key(self._look, f"{low} {self._look.say('to')} {high}")]

    def upright_band(self, window: Window) -> Iterator[Mark]:
        if self.region:
            low, high = window.within_reach(self.region)
            if low < high:
                band = window.box._replace(left=low, right=high)
                yield rectangle(
                    band, self._look.theme.hypothesis, REGION_ALPHA, window.x_only, "region"
                )

    def upright_lines(self, window: Window) -> Iterator[Mark]:
        box, across = window.box, window.x_only
        for line in self.lines:
            if not window.shows_x(line.value):
                continue
            top, bottom = (line.value, box.top - _RISE), (line.value, box.bottom)
            width = _NAMED_WIDTH if line.text else _UNNAMED_WIDTH
            yield rule(top, bottom, line.color, width, line.dashes, across, line.name, line.series)
            if line.style and not line.text:
                place = xy([line.value], [box.top - _SYMBOL_RISE])
                yield line.style.stamps(place, across, "truth symbol", _SYMBOL_RADIUS)

    def level_lines(self, window: Window) -> Iterator[Mark]:
        """For a plot that has λ up its side."""
        for line in self.lines:
            start, end = ((x, line.value) for x in window.xs)
            yield rule(
                start, end, line.color, _LEVEL_WIDTH, line.dashes, window, line.name, line.series
            )

    def names(self, plot: Plot, window: Window, with_priors: bool) -> Iterator[Mark]:
        look = self._look
        named = [line for line in self.lines if line.text]
        low, high = window.xs
        texts = ["← " * (m.value < low) + m.text + " →" * (m.value > high) for m in named]
        if with_priors:
            named.insert(0, Landmark("", low - 9, "", look.theme.muted))
            texts.insert(0, f"- - - {look.say('priors')}")
        left, right, gap = window.box.left - 14, plot.slot.box.right - EDGE, 22
        widths = [look.face.width(text, BODY) for text in texts]
        shrink = min(1, (right - left - gap * (len(named) - 1)) / max(1, sum(widths)))
        centres = [window.x(mark.value) for mark in named]
        places = spread(centres, [width * shrink for width in widths], (left, right), gap)
        for mark, text, x in zip(named, texts, places, strict=True):
            pin = Pin(min(max(mark.value, low), high))
            yield Label(
                text,
                x,
                plot.top_baseline,
                BODY * shrink,
                look.theme.ink(mark.color),
                "center",
                name=mark.name,
                pin=pin,
            )


def spread(
    centres: Sequence[float], widths: Sequence[float], bounds: Span, gap: float
) -> list[float]:
    """Move labels, given in ascending order, just enough to part them within the bounds."""
    placed, edge = [], bounds[0]
    for centre, width in zip(centres, widths, strict=True):
        placed.append(max(centre, edge + width / 2))
        edge = placed[-1] + width / 2 + gap
    edge = bounds[1]
    for index in reversed(range(len(placed))):
        placed[index] = min(placed[index], edge - widths[index] / 2)
        edge = placed[index] - widths[index] / 2 - gap
    return placed


def _truths(run: Run, look: Look) -> Iterator[Landmark]:
    say, theme = look.say, look.theme
    for coin, style in zip(run.coins, look.styles, strict=False):
        if (value := coin.true_lambda) is None:
            continue
        text = f"{say('true')} = {say.number.exact(value)}"
        if len(run.coins) == 1:
            yield Landmark("truth", value, text, theme.truth, theme.truth_dashes)
        elif len(run.coins) <= _MOST_NAMED_TRUTHS:
            yield Landmark(
                "truth", value, f"{say.brief(coin.name)}: {text}", style.color, style=style
            )
        else:
            yield Landmark("truth", value, "", style.color, style=style)
