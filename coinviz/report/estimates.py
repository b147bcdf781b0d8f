"""Values of λ as text, with as many decimals as a lesson needs."""

import math

from coinviz.inference.belief import ranges
from coinviz.inference.numerics import Floats
from coinviz.lesson.lesson import Lesson

_FEWEST_DECIMALS, _MOST_USUAL_DECIMALS, _MOST_DECIMALS = 3, 9, 12
_LAST_DIGITS_ACROSS = 10**0.7  # the narrowest interval spans about five of the last digit
_SDS_ACROSS = 4
_MOST_PIECES_LISTED = 2


class Estimates:
    def __init__(self, lesson: Lesson) -> None:
        self._say, self._number = lesson.say, lesson.say.number
        ends = lesson.run.at([0, lesson.run.steps])
        narrowest = _SDS_ACROSS * min(float(summary.belief.sd.min()) for summary in ends.series)
        needed = math.ceil(math.log10(_LAST_DIGITS_ACROSS / narrowest))
        # The same throughout a lesson, so that the numbers stay in place.
        self._decimals = min(_MOST_USUAL_DECIMALS, max(_FEWEST_DECIMALS, needed))

    def mean(self, value: float) -> str:
        """Never 0 or 1: a posterior is not certain."""
        decimals = self._decimals
        while round(value, decimals) in (0, 1) and decimals <= _MOST_DECIMALS:
            decimals += 1
        return self._number.fixed(value, decimals)

    def interval(self, pieces: Floats) -> str:
        if not (found := ranges(pieces)):
            return self._say("not_unique")
        if len(found) > _MOST_PIECES_LISTED:
            return self._say("pieces", count=str(len(found)))
        return self._number.separator.join(self._range(low, high) for low, high in found)

    def _range(self, low: float, high: float) -> str:
        number = self._number
        for decimals in range(self._decimals, _MOST_DECIMALS + 1):
            if round(low, decimals) != round(high, decimals):
                start, end = number.fixed(low, decimals), number.fixed(high, decimals)
                return f"{start} {self._say('to')} {end}"
        return f"≈ {number.exact(round(low, 6))}"
