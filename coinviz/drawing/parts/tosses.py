"""Three ways to draw one coin's tosses: as coins, as dots, and as a bar.

Each takes a `strength` from 0 to 1, with which it fades in and out.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box, Label, Mark, circles, rectangle, xy
from coinviz.drawing.playback import Moment
from coinviz.drawing.theme import SMALL
from coinviz.inference.numerics import Floats, Ints, floats
from coinviz.inference.tosses import Tosses
from coinviz.lesson.timeline import ease

_COIN_PITCH, _COIN_RADIUS, _RIM = 37, 15, 1.8
_EMPTY_SLOT_RADIUS, _EMPTY_SLOT_STRENGTH = 3, 0.3
# A new coin grows to full size this much faster than its step's position, or than its phase.
_GROWTH_BY_POSITION, _GROWTH_BY_PHASE = 1.6, 5
_NEWEST_IS_LARGER = 0.13
_LETTER_SIZE, _LETTER_DROP, _LETTER_ROOM, _SMALLEST_WITH_A_LETTER = 16, 5.8, 22, 0.3

_MOST_DOT_ROWS, _DOTS_HEIGHT, _LOOSEST_DOT_PITCH, _MOST_DOT_STRETCH = 5, 40, 22, 1.6
_DOT_RADIUS = 0.4  # of the pitch
_DOT_HOLE, _EMPTY_DOT_RADIUS, _EMPTY_DOT_STRENGTH = 0.74, 0.25, 0.35  # of a dot's

_BAR_HEIGHT, _UNDER_BAR, _OVER_BAR, _GAP_BETWEEN_COUNTS = 11, 3, 8, 16
_TAILS_STRENGTH, _EMPTY_BAR_STRENGTH = 0.35, 0.12


@dataclass(frozen=True, eq=False)
class _TossPicture:
    tosses: Tosses
    look: Look
    room: Box
    heads_color: str
    series: str

    def _are_heads(self, indices: Ints) -> np.typing.NDArray[np.bool_]:
        return self.tosses.heads[indices + 1] > self.tosses.heads[indices]

    def _colors(self, strength: float) -> tuple[str, str]:
        """Of heads and of tails."""
        theme = self.look.theme
        return theme.faded(self.heads_color, strength), theme.faded(theme.muted, strength)


class Coins(_TossPicture):
    """A row that fills from the left, and then slides."""

    @property
    def slots(self) -> int:
        return max(1, int(self.room.width / _COIN_PITCH))

    def marks(self, moment: Moment, strength: float) -> Iterator[Mark]:
        theme, total = self.look.theme, self.tosses.steps
        step, position = min(moment.step, total), min(moment.position, total)
        empty = self._centres(floats(np.arange(step, min(self.slots, total))))
        yield circles(
            empty, _EMPTY_SLOT_RADIUS, theme.faded(theme.muted, _EMPTY_SLOT_STRENGTH * strength)
        )
        slid = max(0, position - self.slots)
        shown = np.arange(math.floor(slid), step)
        sizes = self._sizes(shown, position, slid, moment.phase)
        centres, heads = self._places(floats(shown - slid), sizes), self._are_heads(shown)
        filled, hollow = self._colors(strength)
        yield circles(centres[heads], _COIN_RADIUS * sizes[heads], filled, 0, "heads", self.series)
        inside_rim = (_COIN_RADIUS - 1) * sizes[~heads]
        yield circles(centres[~heads], inside_rim, hollow, _RIM, "tails", self.series)
        faces = {True: self._face(True, strength), False: self._face(False, strength)}
        for (x, y), size, is_heads in zip(
            centres.tolist(), sizes.tolist(), heads.tolist(), strict=True
        ):
            if size > _SMALLEST_WITH_A_LETTER:
                letter = faces[is_heads]._replace(
                    x=x, y=y + _LETTER_DROP * size, size=_LETTER_SIZE * size
                )
                yield self.look.face.fitted(letter, _LETTER_ROOM * size)

    @staticmethod
    def _sizes(shown: Ints, position: float, slid: float, phase: float) -> Floats:
        """The newest coin grows into place, a little larger than the rest; the oldest shrinks."""
        arriving = np.maximum(_GROWTH_BY_POSITION * (position - shown), _GROWTH_BY_PHASE * phase)
        sizes = np.minimum(ease(floats(shown + 1 - slid)), ease(arriving))
        return floats(sizes * (1 + _NEWEST_IS_LARGER * np.clip(shown + 2 - position, 0, 1)))

    def _places(self, slots: Floats, sizes: Floats) -> Floats:
        """All stay inside the row. One in a slot below 0 is leaving, and shrinks into the edge."""
        centres, radii = self._centres(slots), _COIN_RADIUS * sizes
        inside = np.clip(centres[:, 0], self.room.left + radii, self.room.right - radii)
        leaving = self.room.left + self.room.width / self.slots / 2 * (1 + slots)
        centres[:, 0] = np.where(slots < 0, leaving, inside)
        return centres

    def _centres(self, slots: Floats) -> Floats:
        x = self.room.left + (slots + 0.5) * (self.room.width / self.slots)
        return xy(x, np.full(len(slots), self.room.centre_y))

    def _face(self, is_heads: bool, strength: float) -> Label:
        theme = self.look.theme
        ink = theme.ink(theme.background, on=self.heads_color) if is_heads else theme.text
        letter = self.look.say("heads_letter" if is_heads else "tails_letter")
        color = theme.faded(ink, strength)
        return Label(letter, 0, 0, 0, color, "center", bold=True, name="coin", series=self.series)


class Dots(_TossPicture):
    """A dot for each toss, in a place of its own, column by column."""

    @cached_property
    def rows(self) -> int:
        """As few as hold them all, or 0 if there are too many."""
        for rows in range(1, _MOST_DOT_ROWS + 1):
            if -(-self.tosses.steps // rows) * self._pitch(rows) <= self.room.width:
                return rows
        return 0

    def waiting(self, step: int, strength: float) -> Mark:
        """Specks where the tosses after this step will be."""
        theme = self.look.theme
        color = theme.faded(theme.muted, _EMPTY_DOT_STRENGTH * strength)
        return circles(self._centres[step:], _EMPTY_DOT_RADIUS * self._radius, color)

    def marks(self, start: int, stop: int, strength: float) -> Iterator[Mark]:
        centres, heads = self._centres[start:stop], self._are_heads(np.arange(start, stop))
        filled, hollow = self._colors(strength)
        yield circles(centres[heads], self._radius, filled, 0, "heads", self.series)
        yield circles(centres[~heads], self._radius, hollow, 0, "tails", self.series)
        yield circles(centres[~heads], _DOT_HOLE * self._radius, self.look.theme.background)

    @staticmethod
    def _pitch(rows: int) -> float:
        return min(_LOOSEST_DOT_PITCH, _DOTS_HEIGHT / rows)

    @property
    def _radius(self) -> float:
        return _DOT_RADIUS * self._pitch(self.rows)

    @cached_property
    def _centres(self) -> Floats:
        rows, total, down = self.rows, self.tosses.steps, self._pitch(self.rows)
        across = min(self.room.width / -(-total // rows), _MOST_DOT_STRETCH * down)
        column, row = np.divmod(np.arange(total), rows)
        y = self.room.centre_y + (row - (rows - 1) / 2) * down
        return xy(self.room.left + (column + 0.5) * across, y)


class ShareBar(_TossPicture):
    """The share of heads between two steps, with no order implied."""

    def marks(self, start: int, stop: int, strength: float) -> Iterator[Mark]:
        theme, bottom = self.look.theme, self.room.bottom - _UNDER_BAR
        bar = self.room._replace(top=bottom - _BAR_HEIGHT, bottom=bottom)
        if not stop:
            yield rectangle(bar, theme.faded(theme.muted, _EMPTY_BAR_STRENGTH * strength))
            return
        heads, tails = np.subtract(self.tosses.counts(stop), self.tosses.counts(start)).tolist()
        share = bar._replace(right=bar.left + bar.width * heads / (heads + tails))
        filled, muted = self._colors(strength)
        pale = theme.faded(theme.muted, _TAILS_STRENGTH * strength)
        yield rectangle(bar, pale, name="bar", series=self.series)
        yield rectangle(share, filled, name="share of bar", series=self.series)
        say, face = self.look.say, self.look.face
        left, right = self._batch_name(start, stop) + say.heads(heads), say.tails(tails)
        size = SMALL * min(1, (bar.width - _GAP_BETWEEN_COUNTS) / face.width(left + right, SMALL))
        ink = theme.faded(theme.ink(self.heads_color), strength)
        count = Label(
            left, bar.left, bar.top - _OVER_BAR, size, ink, name="count", series=self.series
        )
        yield count
        yield count._replace(text=right, x=bar.right, color=muted, align="right")

    def _batch_name(self, start: int, stop: int) -> str:
        is_one_of_several = self.tosses.in_batches and stop - start == 1 and self.tosses.steps > 1
        say = self.look.say
        return (
            f"{say('batch')} {say.out_of(stop, self.tosses.steps)}: " if is_one_of_several else ""
        )
