"""The word "prior", beside a lone prior's curve."""

import numpy as np

from coinviz.drawing.look import Look
from coinviz.drawing.marks import Label, Pin, Window
from coinviz.drawing.plotting.curves import curve
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.theme import BODY, SMALL
from coinviz.inference.numerics import Floats
from coinviz.inference.run import Run

_CANDIDATES = np.linspace(0.03, 0.97, 189)
_BEST_HEIGHT = 0.7  # of the prior's peak: well off the axis, with room above
_ENOUGH_ROOM = 0.3  # in λ, from the result and from the lines
_CLEAR_OF_A_LINE, _BONUS_WHEN_CLEAR = 0.12, 0.1
_ROOM_WEIGHT, _TIE_WEIGHT = 2, 0.01
_NEAR_THE_SIDES = 0.42  # from the middle of the axis: the best place on a flat prior
# In design units.
_LOW_PLOT, _SLOPE_REACH, _SIDE_GAP, _OVERHANG, _RISE, _TOP_GAP = 250, 5, 14, 4, 11, 22
_POINTS_UNDER = 30


class PriorLabel:
    def __init__(self, run: Run, look: Look, landmarks: Landmarks) -> None:
        self._look, self._prior = look, run.series[0].prior.curve()
        score = (
            _ROOM_WEIGHT * _room(run, landmarks)
            - np.abs(self._relative_heights() - _BEST_HEIGHT)
            - _TIE_WEIGHT * np.abs(np.abs(_CANDIDATES - 0.5) - _NEAR_THE_SIDES)
        )
        self._lambda = float(_CANDIDATES[np.argmax(score)])

    def label(self, window: Window) -> Label:
        """On the downhill side of its point, and over the curve."""
        look, box = self._look, window.box
        size, color = BODY if box.height > _LOW_PLOT else SMALL, look.theme.ink(look.theme.prior)
        label = look.face.fitted(
            Label(look.say("prior"), 0, 0, size, color, name="prior"), box.width / 2
        )
        width, points = look.face.width(label.text, label.size), curve(window, *self._prior)
        xs, ys, anchor = window.x(points[:, 0]), window.y(points[:, 1]), window.x(self._lambda)
        before, after = np.interp([anchor - _SLOPE_REACH, anchor + _SLOPE_REACH], xs, ys)
        left = anchor + _SIDE_GAP if after >= before else anchor - _SIDE_GAP - width
        left = min(max(left, box.left + _SIDE_GAP), box.right - width - _SIDE_GAP)
        under = np.linspace(left - _OVERHANG, left + width + _OVERHANG, _POINTS_UNDER)
        baseline = max(np.interp(under, xs, ys).min() - _RISE, box.top + _TOP_GAP)
        at = float(np.interp(left, xs, points[:, 0]))
        pin = Pin(at, min(float(np.interp(at, *points.T)), window.ys[1]))
        return label._replace(x=left, y=baseline, pin=pin)

    def _relative_heights(self) -> Floats:
        heights = np.nan_to_num(np.interp(_CANDIDATES, *self._prior), posinf=0)
        return np.asarray(heights / max(heights.max(), 1e-9))


def _room(run: Run, landmarks: Landmarks) -> Floats:
    """How far each candidate is from the last posterior and from the lines."""
    last = run.at([run.steps]).series[0].belief
    room: Floats = np.minimum(np.abs(_CANDIDATES - last.mean) - 2 * last.sd, _ENOUGH_ROOM)
    for line in landmarks.lines:
        distance = np.abs(_CANDIDATES - line.value)
        bonus = np.where(distance > _CLEAR_OF_A_LINE, _BONUS_WHEN_CLEAR, 0)
        room = np.minimum(room, distance + bonus)
    return room
