"""Small multiples: a panel at several tosses, or each prior on its own."""

from collections.abc import Iterator
from dataclasses import replace

from coinviz.drawing.backends.page import Page
from coinviz.drawing.camera import Framing
from coinviz.drawing.figures.paper import (
    Paper,
    landmark_keys,
    paper_for,
    series_keys,
    shared_framing,
)
from coinviz.drawing.look import Look, look_of
from coinviz.drawing.marks import Box, Label, Mark, Marks, Span
from coinviz.drawing.panels import make_panel
from coinviz.drawing.playback import Moment, Playback
from coinviz.drawing.plotting.landmarks import Landmarks
from coinviz.drawing.plotting.legend import SAMPLE_RISE, LegendKey, prior_key
from coinviz.drawing.plotting.plot import EDGE, Slot, lambda_axis
from coinviz.drawing.theme import BODY, SMALL
from coinviz.inference.run import Series
from coinviz.lesson.lesson import Lesson
from coinviz.lesson.timeline import Timeline
from coinviz.report.quantities import Quantities
from coinviz.scenario.fields import Size

_LINE, _FIRST_BASELINE, _NUMBER_SIZE = 24, 19, SMALL - 1
_SYMBOL_CENTRE, _SYMBOL_RADIUS, _SYMBOL_ROOM = 9, 5.5, 20
_EMPTY_TOP_ROW = 20  # an untitled posterior panel has nothing there, so the caption can take it
# The heights of a cell's panel.
_POSTERIOR_HEIGHT, _OTHER_PANEL_HEIGHT, _PRIOR_HEIGHT, _LARGE_PRIOR_HEIGHT = 205, 260, 200, 330
_GAP, _CELL_WIDTH, _AXIS_TITLE_ROW, _UNDER_AXIS_TITLE = (22, 12), 260, 30, 7
# Columns for so many cells, where the usual number would leave a row nearly empty.
_COLUMNS = {1: 1, 2: 2, 4: 2, 7: 4, 8: 4}
_USUAL_COLUMNS, _COLUMNS_OF_MANY, _MANY = 3, 4, 13
_TALL, _COLUMNS_WHEN_TALL = 1.2, 2


def grid(lesson: Lesson, stills: Timeline, size: Size | None) -> Page:
    """Of the posterior, or of the first panel if the scenario has none."""
    look, playback, panels = look_of(lesson), Playback(lesson.run, stills), lesson.scenario.panels
    framing = shared_framing(lesson, playback)
    view = framing.lambdas.at(0)
    top = caption_height = _LINE * (1 + max(2, len(look.styles)))
    name, keys, height = panels[0], series_keys(look), _OTHER_PANEL_HEIGHT
    if is_posterior := "posterior" in panels:
        name, keys, height = "posterior", _posterior_keys(lesson, look, view), _POSTERIOR_HEIGHT
        top -= _EMPTY_TOP_ROW
    paper, cells = _paper_and_cells(lesson, look, size, keys, len(stills), caption_height + height)
    groups, quantities = [], Quantities(lesson)
    for moment, cell in zip(playback.moments(range(len(stills))), cells, strict=True):
        slot = Slot(cell.inset(top=top), titled=not is_posterior)
        panel = make_panel(name, lesson, playback, look, framing, slot)
        caption = _caption(look, _heading(lesson, moment), quantities, moment, cell)
        groups.append((*caption, *sum(panel.layers(moment), ())))
    return paper.page(*groups, _axis_title(paper, framing) if is_posterior else ())


def priors(lesson: Lesson, size: Size | None) -> Page:
    untossed = lesson.run.clock.until(0)
    all_series = [replace(one, tosses=untossed, true_lambda=None) for one in lesson.run.series]
    together, apart = _about(lesson, all_series), [_about(lesson, [one]) for one in all_series]
    framing = shared_framing(together, Playback(together.run, Timeline.stills([0])))
    lone_look = look_of(apart[0])
    keys = landmark_keys(lone_look, Landmarks(apart[0].run, lone_look), framing.lambdas.at(0))
    height = 3 * _LINE + (_PRIOR_HEIGHT if len(apart) > 2 else _LARGE_PRIOR_HEIGHT)
    paper, cells = _paper_and_cells(together, look_of(together), size, keys, len(apart), height)
    headings = [one.name for one in all_series] if len(apart) > 1 else [lesson.say("prior")]
    groups = [_prior_cell(framing, *cell) for cell in zip(apart, headings, cells, strict=True)]
    return paper.page(*groups, _axis_title(paper, framing))


def _about(lesson: Lesson, series: list[Series]) -> Lesson:
    """The same lesson, about other series. They count as priors of one coin."""
    of_one_coin = tuple(replace(one, coin="") for one in series)
    return replace(lesson, run=replace(lesson.run, series=of_one_coin))


def _prior_cell(framing: Framing, lesson: Lesson, heading: str, cell: Box) -> Marks:
    look, playback = look_of(lesson), Playback(lesson.run, Timeline.stills([0]))
    slot = Slot(cell.inset(top=3 * _LINE - _EMPTY_TOP_ROW), titled=False)
    panel = make_panel("posterior", lesson, playback, look, framing, slot)
    (moment,) = playback.moments([0])
    caption = _caption(look, heading, Quantities(lesson), moment, cell)
    return (*caption, *sum(panel.layers(moment), ()))


def _posterior_keys(lesson: Lesson, look: Look, view: Span) -> list[LegendKey]:
    lone = LegendKey("posterior", look.say("posterior"), look.styles[0].color)
    landmarks = landmark_keys(look, Landmarks(lesson.run, look), view, bool(look.styles[0].shade))
    return [*(series_keys(look) or [lone]), prior_key(look), *landmarks]


def _paper_and_cells(
    lesson: Lesson,
    look: Look,
    size: Size | None,
    keys: list[LegendKey],
    count: int,
    cell_height: float,
) -> tuple[Paper, list[Box]]:
    columns = _COLUMNS.get(count, _USUAL_COLUMNS if count < _MANY else _COLUMNS_OF_MANY)
    if size and size.height > _TALL * size.width:
        columns = min(columns, _COLUMNS_WHEN_TALL)
    width = _CELL_WIDTH * max(_USUAL_COLUMNS, columns)
    height = -(-count // columns) * (cell_height + _GAP[1]) + _AXIS_TITLE_ROW
    paper = paper_for(look, lesson.scenario.style.text_scale, size, keys, (width, height))
    return paper, paper.body.inset(bottom=_AXIS_TITLE_ROW).cells(count, columns, _GAP)


def _axis_title(paper: Paper, framing: Framing) -> Marks:
    look, body = paper.look, paper.body
    x, y = body.centre_x, body.bottom - _UNDER_AXIS_TITLE
    text = lambda_axis(look, framing.lambdas).title_for(framing.lambdas.at(0))
    title = Label(text, x, y, BODY, look.theme.muted, "center", name="x title")
    return (look.face.fitted(title, body.width),)


def _heading(lesson: Lesson, moment: Moment) -> str:
    say, run, step = lesson.say, lesson.run, moment.step
    heads, tails = map(int, run.clock.counts(step))
    if not step:
        return say("priors" if len(run.series) > 1 else "prior")
    if len(run.coins) == 1:
        return f"{say.tosses(heads + tails)}: {say.heads(heads)}"
    if any(coin.tosses.in_batches for coin in run.coins):
        return f"{say('batch')} {say.number.count(step)}"
    return say.tosses_of_coins(step)


def _caption(
    look: Look, heading: str, quantities: Quantities, moment: Moment, cell: Box
) -> Iterator[Mark]:
    """The heading, and under it each series' interval. A lone series has its distribution too."""
    left, top = cell.left + EDGE, cell.top + _FIRST_BASELINE
    label = Label(heading, left, top, SMALL, look.theme.text, bold=True, name="heading")
    yield look.face.fitted(label, cell.width - 2 * EDGE)
    lines = [(quantities.interval, style) for style in look.styles]
    if look.compares:
        left += _SYMBOL_ROOM
    else:
        lines.insert(0, (quantities.posterior, look.styles[0]))
    for number, (quantity, style) in enumerate(lines, 1):
        text, y = quantity.text(moment.block.whole, style.number, moment.row), top + _LINE * number
        if look.compares:
            yield style.symbol(cell.left + _SYMBOL_CENTRE, y - SAMPLE_RISE, _SYMBOL_RADIUS)
        label = Label(
            text, left, y, _NUMBER_SIZE, look.theme.muted, name=quantity.name, series=style.name
        )
        yield look.face.fitted(label, cell.right - EDGE - left)
