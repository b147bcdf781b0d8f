"""Sharing a box between panels and numbers: every sensible way is tried, and the roomiest wins."""

from collections.abc import Iterator
from typing import NamedTuple

from coinviz.drawing.marks import Box
from coinviz.drawing.parts.readout import Form, ListForms, TableForms

_GAP_ACROSS, _GAP_DOWN = _GAP = (34, 12)
# Widths and heights below which a panel cannot be read.
_SMALLEST_MAIN, _SMALLEST_OTHER = (420, 270), (335, 200)
_LOWEST_MAIN_OF_FEW, _FEW = 320, 3
_ABOUT_EQUAL = 0.99
_MOST_COLUMNS, _ALWAYS_FULL_ROWS_UP_TO = 3, 4
_MAIN_PANELS_SHARES = (0.34, 0.42, 0.5, 0.56, 0.62)
_NARROWEST_SHARED_COLUMN = 0.38  # of the width, for numbers with a panel under them
_WIDE = 1.3  # in a box this wide the numbers go over the panels, and otherwise under them
_OVER_BAND, _UNDER_BAND, _OVER_BAND_AT_BOTTOM = 6, 8, 18


class Arrangement(NamedTuple):
    panels: list[Box]
    form: Form
    numbers: Box

    @property
    def room(self) -> float:
        """1 if the tightest panel has just the size that it needs."""
        needs = [_SMALLEST_MAIN, *[_SMALLEST_OTHER] * (len(self.panels) - 1)]
        pairs = zip(self.panels, needs, strict=True)
        return min(min(box.width / width, box.height / height) for box, (width, height) in pairs)

    @property
    def fits(self) -> bool:
        main, *others = self.panels
        if len(self.panels) <= _FEW and main.height < _LOWEST_MAIN_OF_FEW:
            return False
        return self.room >= 1 and all(main.area >= _ABOUT_EQUAL * box.area for box in others)

    @property
    def merit(self) -> float:
        """Room for the tightest panel and area for all, of which the main one's counts thrice."""
        area = 2 * self.panels[0].area + sum(box.area for box in self.panels)
        return float((self.room * area) ** 0.5 * self.form.merit)


def best_arrangement(body: Box, readout: ListForms | TableForms, panels: int) -> Arrangement | None:
    beside = (one for form in readout.beside() for one in _numbers_beside(body, form, panels))
    across = (
        one for form in readout.across(body.width) for one in _numbers_across(body, form, panels)
    )
    fitting = [one for one in (*beside, *across) if one.fits]
    return max(fitting, key=lambda one: one.merit, default=None)


def _numbers_beside(body: Box, form: Form, panels: int) -> Iterator[Arrangement]:
    if form.height > body.height:
        return
    rest, column = _split_off_column(body, form.width)
    yield from (Arrangement(boxes, form, column) for boxes in _divisions(rest, panels))
    # The last panel can also go under the numbers.
    rest, column = _split_off_column(body, max(form.width, _NARROWEST_SHARED_COLUMN * body.width))
    numbers = column._replace(bottom=body.top + form.height)
    last = column.inset(top=form.height + _GAP_DOWN)
    if panels > 1 and last.height >= _SMALLEST_MAIN[1]:
        yield from (
            Arrangement([*boxes, last], form, numbers) for boxes in _divisions(rest, panels - 1)
        )


def _split_off_column(body: Box, width: float) -> tuple[Box, Box]:
    column = body._replace(left=body.right - width)
    return body._replace(right=column.left - _GAP_ACROSS), column


def _numbers_across(body: Box, form: Form, panels: int) -> Iterator[Arrangement]:
    if body.width > _WIDE * body.height:
        band = body._replace(top=body.top + _OVER_BAND, bottom=body.top + _OVER_BAND + form.height)
        rest = body.inset(top=form.height + (_OVER_BAND + _UNDER_BAND))
    else:
        band = body._replace(top=body.bottom - form.height)
        rest = body.inset(bottom=form.height + _OVER_BAND_AT_BOTTOM)
    return (Arrangement(boxes, form, band) for boxes in _divisions(rest, panels))


def _divisions(box: Box, panels: int) -> Iterator[list[Box]]:
    """An even grid, or the main panel beside or above a grid of the others."""
    others = panels - 1
    for columns in range(1, _MOST_COLUMNS + 1):
        if panels % columns == 0 or panels > _ALWAYS_FULL_ROWS_UP_TO:
            yield box.cells(panels, columns, _GAP)
        if others and others % columns == 0:
            for share in _MAIN_PANELS_SHARES:
                x, y = box.left + share * box.width, box.top + share * box.height
                beside, under = box._replace(left=x + _GAP_ACROSS), box._replace(top=y + _GAP_DOWN)
                yield [box._replace(right=x), *beside.cells(others, columns, _GAP)]
                yield [box._replace(bottom=y), *under.cells(others, columns, _GAP)]
