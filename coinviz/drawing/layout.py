"""Where each part goes: every sensible arrangement is tried, and the roomiest wins."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from coinviz.drawing.marks import Box
from coinviz.drawing.panels import PANELS
from coinviz.drawing.parts.header import Header
from coinviz.drawing.parts.readout import Form, Readout
from coinviz.drawing.parts.strip import ROW_HEIGHT, Progress, Strip
from coinviz.drawing.playback import Part, Stage
from coinviz.scenario.fields import Size

_GAP = (34, 12)
_SMALLEST_MAIN, _SMALLEST_OTHER = (420, 270), (335, 200)
_LOWEST_OF_FEW = 320


class _Plan(NamedTuple):
    panels: list[Box]
    form: Form
    readout: Box

    @property
    def room(self) -> float:
        """1 if the tightest panel has just the size that it needs."""
        needs = [_SMALLEST_MAIN, *[_SMALLEST_OTHER] * (len(self.panels) - 1)]
        return min(
            min(box.width / w, box.height / h)
            for box, (w, h) in zip(self.panels, needs, strict=True)
        )

    @property
    def fits(self) -> bool:
        main, *others = (box.width * box.height for box in self.panels)
        tall_enough = self.panels[0].height >= _LOWEST_OF_FEW or len(others) > 2
        return self.room >= 1 and tall_enough and main >= 0.99 * max(others, default=0)

    @property
    def merit(self) -> float:
        areas = [box.width * box.height for box in self.panels]
        return float((self.room * (2 * areas[0] + sum(areas))) ** 0.5 * self.form.merit)


def canvas_for(size: Size, text_scale: float, page: bool = False) -> Box:
    """The frame in design units. Larger text is a smaller canvas, so lines thicken with it."""
    shape = size.width / size.height
    wanted = (
        (1280, 720)
        if shape > 1.5
        else (1040, 720)
        if shape > 1.2
        else (860, 860)
        if shape > 0.75
        else (720, 1100)
    )
    scale = (
        min(size.width / wanted[0], size.height / wanted[1]) * text_scale * (1.15 if page else 1)
    )
    return Box(0, 0, size.width / scale, size.height / scale)


def arrange(
    stage: Stage, size: Size, captions: Mapping[int, str], page: bool
) -> tuple[Box, list[Part]]:
    """The canvas and its parts. If they do not fit, everything is drawn a little smaller."""
    canvas, readout = canvas_for(size, stage.scenario.style.text_scale, page), Readout(stage)
    while True:
        side = 10 if page else min(62, 0.05 * canvas.width)
        room = canvas.inset(side, 8 if page else 26, side, 6 if page else 26)
        header = Header(stage, room, captions, page)
        strips = _strip_boxes(stage, room)
        body = room._replace(
            top=header.box.bottom + 6, bottom=strips[0].top - 16 if strips else room.bottom
        )
        plans = [plan for plan in _plans(body, readout, len(stage.scenario.panels)) if plan.fits]
        if plans:
            break
        canvas = Box(0, 0, canvas.width * 1.04, canvas.height * 1.04)
    plan = max(plans, key=lambda plan: plan.merit)
    parts: list[Part] = [
        PANELS[name](stage, box, True)
        for name, box in zip(stage.scenario.panels, plan.panels, strict=True)
    ]
    parts += [header, plan.form.place(plan.readout)]
    parts += [Strip(stage, box, coin) for coin, box in enumerate(strips)]
    if strips and not page:
        parts.append(Progress(stage, canvas._replace(top=canvas.bottom - 6)))
    return canvas, parts


def _strip_boxes(stage: Stage, room: Box) -> list[Box]:
    count = len(stage.run.coins)
    if not stage.run.steps:
        return []
    columns = max(1, min(-(-count // 2), int(room.width / 270)))
    rows = -(-count // columns)
    return room._replace(top=room.bottom - rows * (ROW_HEIGHT + 2) + 2).cells(
        count, columns, (24, 2)
    )


def _plans(body: Box, readout: Readout, count: int) -> Iterator[_Plan]:
    for form in readout.beside():
        if form.height <= body.height:
            column = body._replace(left=body.right - form.width)
            rest = body._replace(right=column.left - _GAP[0])
            yield from (_Plan(panels, form, column) for panels in _divisions(rest, count))
            # The last panel can also go beneath the numbers.
            column = body._replace(left=body.right - max(form.width, 0.38 * body.width))
            rest = body._replace(right=column.left - _GAP[0])
            numbers, last = (
                column._replace(bottom=body.top + form.height),
                column.inset(top=form.height + _GAP[1]),
            )
            if count > 1 and last.height >= _SMALLEST_MAIN[1]:
                yield from (
                    _Plan([*panels, last], form, numbers) for panels in _divisions(rest, count - 1)
                )
    for form in readout.across(body.width):
        if body.width > 1.3 * body.height:
            band, rest = (
                body._replace(top=body.top + 6, bottom=body.top + 6 + form.height),
                body.inset(top=form.height + 14),
            )
        else:
            band, rest = (
                body._replace(top=body.bottom - form.height),
                body.inset(bottom=form.height + 18),
            )
        yield from (_Plan(panels, form, band) for panels in _divisions(rest, count))


def _divisions(box: Box, count: int) -> Iterator[list[Box]]:
    """An even grid, or the main panel beside or above a grid of the others."""
    for columns in range(1, 4):
        if not count % columns or count > 4:
            yield box.cells(count, columns, _GAP)
        if count > 1 and not (count - 1) % columns:
            for share in (0.34, 0.42, 0.5, 0.56, 0.62):
                x, y = box.left + share * box.width, box.top + share * box.height
                yield [
                    box._replace(right=x),
                    *box._replace(left=x + _GAP[0]).cells(count - 1, columns, _GAP),
                ]
                yield [
                    box._replace(bottom=y),
                    *box._replace(top=y + _GAP[1]).cells(count - 1, columns, _GAP),
                ]
