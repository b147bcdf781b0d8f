"""A frame's parts, each in its place. The layout is fixed once, for all frames."""

from typing import NamedTuple

from coinviz.drawing.arrangements import best_arrangement
from coinviz.drawing.camera import Framing
from coinviz.drawing.look import Look
from coinviz.drawing.marks import Box
from coinviz.drawing.panels import make_panel
from coinviz.drawing.parts.header import Header
from coinviz.drawing.parts.part import Part
from coinviz.drawing.parts.progress_bar import ProgressBar
from coinviz.drawing.parts.readout import readout_for
from coinviz.drawing.parts.strip import ROW_HEIGHT, Strip
from coinviz.drawing.playback import Playback
from coinviz.drawing.plotting.plot import Slot
from coinviz.inference.run import Run
from coinviz.lesson.lesson import Lesson
from coinviz.report.quantities import Quantities
from coinviz.scenario.fields import Size

GROWTH = 1.04  # of a canvas, each time that its parts do not fit
PRINT_MARGINS = (10, 8, 10, 6)
# The least canvas for a frame whose width over its height is above each number.
_CANVASES = {1.5: (1280, 720), 1.2: (1040, 720), 0.75: (860, 860), 0: (720, 1100)}
_LARGER_IN_PRINT = 1.15
_WIDEST_SIDE_MARGIN, _SIDE_MARGIN_SHARE, _END_MARGIN = 62, 0.05, 26
_UNDER_HEADER, _OVER_STRIPS = 6, 16
_STRIP_GAP, _STRIP_ROWS, _NARROWEST_STRIP = (24, 2), 2, 270


class Layout(NamedTuple):
    canvas: Box
    parts: list[Part]


def lay_out(
    lesson: Lesson, playback: Playback, look: Look, framing: Framing, size: Size, for_print: bool
) -> Layout:
    """If the parts do not fit, the canvas grows, so that everything is drawn a little smaller."""
    names, run, shown = lesson.scenario.panels, lesson.run, playback.timeline.step
    captions = {step: note.text for step, note in lesson.notes.items() if step in shown}
    readout = readout_for(run, look, Quantities(lesson), keyed="posterior" in names)
    canvas = _canvas_for(size, lesson.scenario.style.text_scale, for_print)
    while True:
        room = _inside_margins(canvas, for_print)
        header, strips = Header(look, room, captions, for_print), _strip_boxes(run, room)
        bottom = strips[0].top - _OVER_STRIPS if strips else room.bottom
        body = room._replace(top=header.box.bottom + _UNDER_HEADER, bottom=bottom)
        if arrangement := best_arrangement(body, readout, len(names)):
            break
        canvas = Box(0, 0, canvas.width * GROWTH, canvas.height * GROWTH)
    parts: list[Part] = [
        make_panel(name, lesson, playback, look, framing, Slot(box))
        for name, box in zip(names, arrangement.panels, strict=True)
    ]
    parts += [header, arrangement.form.place(arrangement.numbers)]
    parts += [Strip(playback, look, box, coin) for coin, box in enumerate(strips)]
    if strips and not for_print:
        parts.append(ProgressBar(run, look, canvas))
    return Layout(canvas, parts)


def _canvas_for(size: Size, text_scale: float, for_print: bool) -> Box:
    """The frame in design units. Larger text is a smaller canvas, so lines thicken with it."""
    shape = size.width / size.height
    width, height = next(canvas for least, canvas in _CANVASES.items() if shape > least)
    scale = min(size.width / width, size.height / height) * text_scale
    if for_print:
        scale *= _LARGER_IN_PRINT
    return Box(0, 0, size.width / scale, size.height / scale)


def _inside_margins(canvas: Box, for_print: bool) -> Box:
    if for_print:
        return canvas.inset(*PRINT_MARGINS)
    side = min(_WIDEST_SIDE_MARGIN, _SIDE_MARGIN_SHARE * canvas.width)
    return canvas.inset(side, _END_MARGIN, side, _END_MARGIN)


def _strip_boxes(run: Run, room: Box) -> list[Box]:
    """At the bottom, in two rows, or in more if they would be too narrow."""
    if not run.steps:
        return []
    count, gap_down = len(run.coins), _STRIP_GAP[1]
    columns = max(1, min(-(-count // _STRIP_ROWS), int(room.width / _NARROWEST_STRIP)))
    rows = -(-count // columns)
    top = room.bottom - rows * (ROW_HEIGHT + gap_down) + gap_down
    return room._replace(top=top).cells(count, columns, _STRIP_GAP)
