"""Colours, and the sizes of text."""

from dataclasses import dataclass, replace
from functools import lru_cache

from coinviz.drawing.marks import Dashes
from coinviz.scenario.presentation import Style

SMALL, BODY, LARGE, TITLE = 19, 21, 29, 33
_READABLE = 4.5


@dataclass(frozen=True)
class Theme:
    background: str
    text: str
    muted: str
    grid: str
    prior: str
    truth: str
    hypothesis: str
    series: tuple[str, ...]
    dashes: tuple[Dashes, ...] = ((),) * 8
    truth_dashes: Dashes = ()

    def faded(self, color: str, strength: float) -> str:
        return mix(self.background, color, strength)

    def ink(self, color: str, on: str = "") -> str:
        """The nearest colour to this one that is readable as text."""
        on = on or self.background
        far = max("#000000", "#ffffff", key=lambda end: contrast(end, on))
        shades = (mix(color, far, step / 20) for step in range(21))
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
        *("#ffffff", "#1b2430", "#566273", "#e6eaef", "#566273", "#c2500a", "#7b4fb0"),
        ("#0072b2", "#d55e00", "#009e73", "#b8569a", "#c99400", "#4aa8de", "#332288", "#70757d"),
    ),
    "dark": Theme(
        *("#11161d", "#f2f5f8", "#a3aebd", "#262e39", "#a3aebd", "#ffa857", "#c5a8f5"),
        ("#56b4e9", "#e69f00", "#d884b3", "#2fc79b", "#f0e442", "#ff7a5c", "#9d9bff", "#d0d6de"),
    ),
    "print": Theme(
        *("#ffffff", "#000000", "#4d4d4d", "#e3e3e3", "#595959", "#000000", "#595959"),
        ("#000000", "#666666", "#1a1a1a", "#808080", "#333333", "#737373", "#000000", "#8c8c8c"),
        ((), (), (4, 1.5), (4, 1.5), (1, 1.2), (1, 1.2), (5, 1.2, 1, 1.2), (5, 1.2, 1, 1.2)),
        (5, 1.5, 1, 1.5),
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
        muted=theme.ink(theme.faded(text, 0.72) if own.text else theme.muted),
        grid=theme.faded(text, 0.11) if own.background else theme.grid,
        prior=own.prior or theme.prior,
        # Among several curves, a coloured line would pass for one of them.
        truth=own.truth or (text if series > 1 else theme.truth),
        hypothesis=own.hypothesis or (theme.ink(theme.muted) if series > 1 else theme.hypothesis),
        series=(*own.series, *spare)[:series],
    )


@lru_cache(maxsize=1024)
def rgb(color: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


@lru_cache(maxsize=1024)
def mix(start: str, end: str, amount: float) -> str:
    blend = (round(255 * (a + (b - a) * amount)) for a, b in zip(rgb(start), rgb(end), strict=True))
    return "#" + bytes(blend).hex()


@lru_cache(maxsize=1024)
def contrast(first: str, second: str) -> float:
    """The WCAG contrast ratio."""

    def luminance(color: str) -> float:
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb(color))
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    darker, lighter = sorted(map(luminance, (first, second)))
    return lighter / darker
