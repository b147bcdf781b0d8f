"""The title, and under it the subtitle or a note's caption."""

from collections.abc import Iterator, Mapping

from coinviz.drawing.marks import Box, Label, Mark, Marks, rectangle
from coinviz.drawing.playback import Moment, Stage
from coinviz.drawing.theme import BODY, TITLE
from coinviz.inference.numerics import Floats

_LEADING = 1.28
_CAPTION, _CAPTION_INDENT = 24, 18


class Header:
    """Takes as much of the top of `room` as its longest text needs."""

    def __init__(self, stage: Stage, room: Box, captions: Mapping[int, str], page: bool) -> None:
        self._stage, self._room = stage, room
        self.motion: list[Floats] = []
        theme, say = stage.theme, stage.say
        self._title, below = self._lines(
            say.title, room.top, 26 if page else TITLE, theme.text, True
        )
        below += 6 * bool(self._title)
        self._subtitle, bottom = self._lines(say.subtitle, below, BODY, theme.muted)
        self._captions: dict[int, Marks] = {}
        for step, text in captions.items():
            lines, end = self._lines(text, below, _CAPTION, theme.text, indent=_CAPTION_INDENT)
            bar = rectangle(Box(room.left + 1, below + 2, room.left + 6, end - 1), theme.series[0])
            self._captions[step], bottom = (bar, *lines), max(bottom, end)
        self.box = room._replace(bottom=bottom + 4)

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        return self._title, self._captions.get(moment.step, self._subtitle)

    def _lines(
        self, text: str, top: float, size: float, color: str, bold: bool = False, indent: float = 0
    ) -> tuple[Marks, float]:
        """Labels for the text, and where they end. Slightly smaller beats one more line."""
        face, width = self._stage.face, self._room.width - indent - 4
        sizes = [size, size * 0.93, size * 0.86] + [size * 0.76] * bold
        wraps = {size: face.wrapped(text, size, width, bold) for size in sizes}
        size = min(sizes, key=lambda size: len(wraps[size]))
        leading = size * (_LEADING + 0.4 * face.is_math(text))

        def labels() -> Iterator[Mark]:
            for number, line in enumerate(wraps[size]):
                y = top + (number + 0.5) * leading + 0.36 * size
                yield face.fitted(
                    Label(line, self._room.left + 2 + indent, y, size, color, bold=bold), width
                )

        return tuple(labels()), top + len(wraps[size]) * leading
