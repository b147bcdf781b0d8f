"""The title, and under it the subtitle or a note's caption."""

from collections.abc import Mapping

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Label, Marks, rectangle
from coinviz.drawing.playback import Moment
from coinviz.drawing.plotting.plot import EDGE
from coinviz.drawing.theme import BODY, TITLE

_PRINTED_TITLE, _CAPTION = 26, 24
_LEADING, _LEADING_WITH_MATH = 1.28, 1.68
_BASELINE_BELOW_MIDDLE = 0.36  # of the size
# Slightly smaller text beats one more line. These are the shares of its size that it may take.
_SHRINKS, _TITLE_SHRINKS = (1, 0.93, 0.86), (1, 0.93, 0.86, 0.76)
_UNDER_TITLE, _UNDER_ALL, _CAPTION_INDENT, _CAPTION_BAR = 6, 4, 18, 5


class Header:
    """Takes as much of the top of `room` as its longest text needs. `captions` are by step."""

    motion = ()

    def __init__(self, look: Look, room: Box, captions: Mapping[int, str], for_print: bool) -> None:
        self._look, self._room = look, room
        theme, say, left = look.theme, look.say, room.left + EDGE
        size = _PRINTED_TITLE if for_print else TITLE
        title = Label(say.title, left, room.top, size, theme.text, bold=True, name="title")
        self._title, below = self._wrapped(title, _TITLE_SHRINKS)
        if self._title:
            below += _UNDER_TITLE
        subtitle = Label(say.subtitle, left, below, BODY, theme.muted, name="subtitle")
        self._subtitle, bottom = self._wrapped(subtitle, _SHRINKS)
        self._captions: dict[int, Marks] = {}
        for step, text in captions.items():
            self._captions[step], end = self._caption(text, below)
            bottom = max(bottom, end)
        self.box = room._replace(bottom=bottom + _UNDER_ALL)

    @property
    def without_notes(self) -> Marks:
        return self._title + self._subtitle

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        return self._title, self._captions.get(moment.step, self._subtitle)

    def _caption(self, text: str, top: float) -> tuple[Marks, float]:
        left, color = self._room.left, self._look.theme.text
        caption = Label(text, left + EDGE + _CAPTION_INDENT, top, _CAPTION, color, name="note")
        lines, end = self._wrapped(caption, _SHRINKS)
        bar = Box(left + 1, top + 2, left + 1 + _CAPTION_BAR, end - 1)
        return (rectangle(bar, self._look.styles[0].color), *lines), end

    def _wrapped(self, whole: Label, shrinks: tuple[float, ...]) -> tuple[Marks, float]:
        """A label for each line of a text that starts at `whole.y`, and where the last ends."""
        face, width = self._look.face, self._room.right - EDGE - whole.x
        sizes = [whole.size * shrink for shrink in shrinks]
        wraps = {size: face.wrapped(whole.text, size, width, whole.bold) for size in sizes}
        size = min(sizes, key=lambda size: len(wraps[size]))
        leading = size * (_LEADING_WITH_MATH if face.is_math(whole.text) else _LEADING)
        first = whole.y + leading / 2 + _BASELINE_BELOW_MIDDLE * size
        lines = tuple(
            face.fitted(whole._replace(text=line, y=first + number * leading, size=size), width)
            for number, line in enumerate(wraps[size])
        )
        return lines, whole.y + len(lines) * leading
