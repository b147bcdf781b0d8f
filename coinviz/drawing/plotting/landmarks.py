"""The fixed places on the λ axis: the true λ, the hypothesis and the region."""

from collections.abc import Iterator
from typing import NamedTuple

from coinviz.drawing.look import HYPOTHESIS_DASHES, REGION_ALPHA, Look, SeriesStyle
from coinviz.drawing.marks import Box, Dashes, Mark, Span, Window, rectangle, rule, xy
from coinviz.drawing.plotting.legend import LegendKey, region_key
from coinviz.inference.run import Run

_MOST_NAMED_TRUTHS = 2
RISE = 6  # a line reaches this far over the plot, towards its name
NAMED_WIDTH, _UNNAMED_WIDTH, _LEVEL_WIDTH = 2, 1, 1.5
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

    def is_in(self, view: Span) -> bool:
        return view[0] <= self.value <= view[1]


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

    def line_keys(self, view: Span) -> list[LegendKey]:
        """For the named lines that are in this view of λ."""
        shown = (line for line in self.lines if line.text and line.is_in(view))
        return [LegendKey(one.name, one.text, one.color, NAMED_WIDTH, one.dashes) for one in shown]

    def region_keys(self, view: Span) -> list[LegendKey]:
        if not (self.region and self.region[0] < view[1] and view[0] < self.region[1]):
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
            top, bottom = (line.value, box.top - RISE), (line.value, box.bottom)
            width = NAMED_WIDTH if line.text else _UNNAMED_WIDTH
            yield rule(top, bottom, line.color, width, line.dashes, across, line.name, line.series)
            if line.style and not line.text:
                place = xy([line.value], [box.top - _SYMBOL_RISE])
                yield line.style.stamps(place, across, "truth symbol", _SYMBOL_RADIUS)

    def level_band(self, window: Window) -> Iterator[Mark]:
        if self.region:
            band = Box(window.xs[0], self.region[1], window.xs[1], self.region[0])
            yield rectangle(band, self._look.theme.hypothesis, REGION_ALPHA, window, "region")

    def level_lines(self, window: Window) -> Iterator[Mark]:
        """For a plot that has λ up its side."""
        for line in self.lines:
            start, end = ((x, line.value) for x in window.xs)
            yield rule(
                start, end, line.color, _LEVEL_WIDTH, line.dashes, window, line.name, line.series
            )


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
                "truth",
                value,
                f"{say.brief(coin.name)}: {text}",
                style.color,
                theme.truth_dashes,
                style,
            )
        else:
            yield Landmark("truth", value, "", style.color, theme.truth_dashes, style)
