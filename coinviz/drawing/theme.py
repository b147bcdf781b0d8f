"""Colours, and the sizes of text."""

from dataclasses import dataclass, replace

from coinviz.drawing.colors import contrast, mix
from coinviz.drawing.marks import Dashes
from coinviz.scenario.presentation import Style

SMALL, BODY, LARGE, TITLE = 19, 21, 29, 33
MID_HEIGHT = 6.5  # from the baseline of small text to the middle of its digits
_READABLE = 4.5
_INK_STEPS = 20
_MUTED_STRENGTH, _GRID_STRENGTH = 0.72, 0.11


@dataclass(frozen=True)
class Theme:
    background: str
    text: str
    muted: str
    grid: str
    prior: str
    truth: str
    hypothesis: str
    likelihood: str
    series: tuple[str, ...]
    truth_dashes: Dashes = ()
    symbols_at: tuple[float, ...] = (0,)
    """Where a curve among others has its symbol, in standard deviations from its mean."""

    def faded(self, color: str, strength: float) -> str:
        return mix(self.background, color, strength)

    def ink(self, color: str, on: str = "") -> str:
        """The nearest colour to this one that is readable as text."""
        on = on or self.background
        far = max("#000000", "#ffffff", key=lambda end: contrast(end, on))
        shades = (mix(color, far, step / _INK_STEPS) for step in range(_INK_STEPS + 1))
        return next(shade for shade in shades if contrast(shade, on) >= _READABLE)

    @property
    def roles(self) -> dict[str, str]:
        """The colours for a web page around the picture."""
        accent = self.ink(self.series[0])
        return {
            "page": self.background,
            "text": self.text,
            "muted": self.muted,
            "line": self.grid,
            "accent": accent,
        }

    @property
    def palette(self) -> tuple[str, ...]:
        fixed = self.background, self.text, self.muted, self.grid, self.truth, self.hypothesis
        return (*fixed, self.prior, *self.series)


# The series colours start from Okabe and Ito's colour-blind-safe palette.
_THEMES = {
    "light": Theme(
        background="#ffffff",
        text="#1b2430",
        muted="#566273",
        grid="#e6eaef",
        prior="#566273",
        truth="#c2500a",
        hypothesis="#7b4fb0",
        likelihood="#7b4fb0",
        series=(
            "#0072b2",
            "#d55e00",
            "#009e73",
            "#b8569a",
            "#c99400",
            "#4aa8de",
            "#332288",
            "#70757d",
        ),
    ),
    "dark": Theme(
        background="#11161d",
        text="#f2f5f8",
        muted="#a3aebd",
        grid="#262e39",
        prior="#a3aebd",
        truth="#ffa857",
        hypothesis="#c5a8f5",
        likelihood="#c5a8f5",
        series=(
            "#56b4e9",
            "#e69f00",
            "#d884b3",
            "#2fc79b",
            "#f0e442",
            "#ff7a5c",
            "#9d9bff",
            "#d0d6de",
        ),
    ),
    "print": Theme(
        background="#ffffff",
        text="#000000",
        muted="#4d4d4d",
        grid="#e3e3e3",
        prior="#595959",
        truth="#000000",
        hypothesis="#595959",
        likelihood="#a3a3a3",
        # Dashes mean a prior, so posteriors differ only in their greys and their symbols.
        series=(
            "#000000",
            "#949494",
            "#575757",
            "#a8a8a8",
            "#2b2b2b",
            "#808080",
            "#424242",
            "#6b6b6b",
        ),
        symbols_at=(-1.3, 0, 1.3),
        truth_dashes=(5, 1.5, 1, 1.5),
    ),
}


def theme_of(style: Style, series: int) -> Theme:
    theme, own = _THEMES[style.theme], style.colors
    background = own.background or theme.background
    if contrast(theme.text, background) < contrast(theme.background, background):
        theme = _THEMES["light" if style.theme == "dark" else "dark"]
    theme = replace(theme, background=background)
    text = theme.ink(own.text or theme.text)
    spare = [color for color in theme.series if color not in own.series]
    return replace(
        theme,
        text=text,
        muted=theme.ink(theme.faded(text, _MUTED_STRENGTH) if own.text else theme.muted),
        grid=theme.faded(text, _GRID_STRENGTH) if own.background else theme.grid,
        prior=own.prior or theme.prior,
        # Among several curves, a coloured line would pass for one of them.
        truth=own.truth or (text if series > 1 else theme.truth),
        hypothesis=own.hypothesis or (theme.ink(theme.muted) if series > 1 else theme.hypothesis),
        likelihood=own.hypothesis or theme.likelihood,
        series=(*own.series, *spare)[:series],
    )
