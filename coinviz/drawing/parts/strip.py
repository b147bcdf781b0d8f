"""The tosses themselves: coins while they can be followed, and something still when they cannot."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from coinviz.drawing import camera
from coinviz.drawing.marks import Box, Label, Mark, Marks, circles, rectangle, symbol, xy
from coinviz.drawing.playback import Moment, Stage
from coinviz.drawing.theme import SMALL
from coinviz.inference.numerics import Floats, floats
from coinviz.lesson.timeline import ease

ROW_HEIGHT = 42
_FOLLOWABLE = 5  # steps a second; any faster, and sliding coins would strobe
_PITCH, _RADIUS = 37, 15
_DOT_BLOCK = 16


class Strip:
    """One coin's tosses. At speed each has a dot of its own, or, if too many, a share of a bar."""

    def __init__(self, stage: Stage, box: Box, coin: int) -> None:
        self.box, self._stage = box, stage
        theme, timeline, coins = stage.theme, stage.timeline, stage.run.coins
        self._tosses = coins[coin].tosses
        self._color = theme.muted if stage.several and len(coins) == 1 else theme.series[coin]
        self._name: Marks = ()
        self._room = box.inset(2, 0, 2, 0)
        if len(coins) > 1:
            self._name = (symbol(coin, box.left + 10, box.top + 21, self._color),)
            self._room = self._room.inset(left=24)
        names = [stage.say.brief(one.name) for one in coins]
        width = max(stage.face.width(name, SMALL) for name in names)
        if len(coins) > 1 and width < 0.2 * box.width:
            self._name += (
                Label(names[coin], self._room.left, box.top + 28, SMALL, theme.ink(self._color)),
            )
            self._room = self._room.inset(left=width + 12)
        self._middle = (box.top + box.bottom) / 2
        self._slots = max(1, int(self._room.width / _PITCH))
        self._dot_rows = next(
            (
                rows
                for rows in range(1, 6)
                if -(-self._tosses.steps // rows) * min(22, 40 / rows) <= self._room.width
            ),
            0,
        )
        # The last few coins of a long run say little, so it ends on the bar of all its tosses.
        stays = (timeline.step == stage.run.steps) & (self._tosses.in_batches or not self._dot_rows)
        fast = (timeline.speed > _FOLLOWABLE) & (stays | ~timeline.resting)
        if not self._tosses.in_batches:
            fast &= timeline.step > 0.8 * self._slots  # coins do not slide until their row is full
        elif self._tosses.steps > 1:
            fast |= stays & timeline.resting
        self._haste = camera.eased(floats(fast & bool(self._tosses.steps)), timeline.fps)
        self.motion = [self._haste]
        self._earlier_dots = lru_cache(maxsize=1)(
            lambda count, strength: (*self._name, *self._dots(0, count, strength, True))
        )

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        haste, step = float(self._haste[moment.frame]), min(moment.step, self._tosses.steps)
        strength = abs(2 * haste - 1)  # one form fades out before the other fades in
        if haste <= 0.5:
            slow = (
                self._bar(step - 1, step, strength)
                if self._tosses.in_batches
                else self._coins(moment, strength)
            )
            return self._name, tuple(slow)
        if self._tosses.in_batches or not self._dot_rows:
            return self._name, tuple(self._bar(0, step, strength))
        earlier = step - step % _DOT_BLOCK
        return self._earlier_dots(earlier, strength), tuple(self._dots(earlier, step, strength))

    def _coins(self, moment: Moment, strength: float) -> Iterator[Mark]:
        stage, theme, total = self._stage, self._stage.theme, self._tosses.steps
        step, position = min(moment.step, total), min(moment.position, total)
        shift, pitch = max(0, position - self._slots), self._room.width / self._slots
        waiting = floats(np.arange(step, min(self._slots, total)))
        yield circles(self._in_row(waiting, pitch), 3, theme.faded(theme.muted, 0.3 * strength))
        index = np.arange(math.floor(shift), step)
        # The newest coin grows into place, a little larger than the rest; the oldest shrinks away.
        arrival = np.maximum(1.6 * (position - index), 5 * moment.phase)
        size = np.minimum(ease(floats(index + 1 - shift)), ease(arrival))
        size *= 1 + 0.13 * np.clip(index + 2 - position, 0, 1)
        centres = self._in_row(np.clip(index - shift, 0, None), pitch)
        centres[:, 0] = np.clip(
            centres[:, 0], self._room.left + _RADIUS * size, self._room.right - _RADIUS * size
        )
        centres[index < shift, 0] = self._room.left + pitch / 2 * (1 + index - shift)[index < shift]
        heads = self._tosses.heads[index + 1] > self._tosses.heads[index]
        yield circles(centres[heads], _RADIUS * size[heads], theme.faded(self._color, strength))
        yield circles(
            centres[~heads], (_RADIUS - 1) * size[~heads], theme.faded(theme.muted, strength), 1.8
        )
        faces = {
            True: (
                stage.say("heads_letter"),
                theme.faded(theme.ink(theme.background, on=self._color), strength),
            ),
            False: (stage.say("tails_letter"), theme.faded(theme.text, strength)),
        }
        for (x, y), scale, is_heads in zip(
            centres.tolist(), size.tolist(), heads.tolist(), strict=True
        ):
            if scale > 0.3:
                letter, color = faces[is_heads]
                label = Label(letter, x, y + 5.8 * scale, 16 * scale, color, "center", bold=True)
                yield stage.face.fitted(label, 22 * scale)

    def _in_row(self, slots: Floats, pitch: float) -> Floats:
        return xy(self._room.left + (slots + 0.5) * pitch, np.full(len(slots), self._middle))

    def _dots(
        self, start: int, stop: int, strength: float, with_waiting: bool = False
    ) -> Iterator[Mark]:
        theme, rows, total = self._stage.theme, self._dot_rows, self._tosses.steps
        down = min(22, 40 / rows)
        across = min(self._room.width / -(-total // rows), 1.6 * down)
        index = np.arange(total)
        x, y = (
            self._room.left + (index // rows + 0.5) * across,
            self._middle + (index % rows - (rows - 1) / 2) * down,
        )
        centres, radius = xy(x, y), 0.4 * down
        if with_waiting:
            yield circles(centres[stop:], 0.25 * radius, theme.faded(theme.muted, 0.35 * strength))
        centres, heads = centres[start:stop], np.diff(self._tosses.heads[start : stop + 1]) > 0
        yield circles(centres[heads], radius, theme.faded(self._color, strength))
        yield circles(centres[~heads], radius, theme.faded(theme.muted, strength))
        yield circles(centres[~heads], 0.74 * radius, theme.background)

    def _bar(self, start: int, stop: int, strength: float) -> Iterator[Mark]:
        """The share of heads between two steps, with no order implied."""
        stage, theme, say, tosses = self._stage, self._stage.theme, self._stage.say, self._tosses
        bar = self._room._replace(top=self.box.bottom - 14, bottom=self.box.bottom - 3)
        yield rectangle(bar, theme.faded(theme.muted, (0.35 if stop else 0.12) * strength))
        if not stop:
            return
        heads, tails = np.subtract(tosses.counts(stop), tosses.counts(start)).tolist()
        split = bar.left + bar.width * heads / (heads + tails)
        yield rectangle(bar._replace(right=split), theme.faded(self._color, strength))
        left, right = say.side("heads", heads), say.side("tails", tails)
        if tosses.in_batches and stop - start == 1 < tosses.steps:
            left = f"{say('batch')} {say.out_of(stop, tosses.steps)}: {left}"
        size = SMALL * min(1, (bar.width - 16) / stage.face.width(left + right, SMALL))
        yield Label(
            left, bar.left, bar.top - 8, size, theme.faded(theme.ink(self._color), strength)
        )
        yield Label(
            right, bar.right, bar.top - 8, size, theme.faded(theme.muted, strength), "right"
        )


class Progress:
    def __init__(self, stage: Stage, box: Box) -> None:
        self.box, self._stage = box, stage
        self.motion: list[Floats] = []
        self._track = (rectangle(box, stage.theme.grid),)

    def layers(self, moment: Moment) -> tuple[Marks, Marks]:
        stage, row = self._stage, moment.row
        done = sum(float(s.heads[row] + s.tails[row]) for s in moment.block.moving.series)
        share = done / sum(series.tosses.total for series in stage.run.series)
        return self._track, (
            rectangle(self.box._replace(right=self.box.width * share), stage.shared_color),
        )
