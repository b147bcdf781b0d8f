"""Small multiples: a panel at several tosses, or each prior on its own."""

from collections.abc import Iterator
from dataclasses import replace

from coinviz.drawing.figures.sheet import Sheet, landmark_keys, series_keys, sheet_for
from coinviz.drawing.marks import Box, Label, Mark, Marks, symbol
from coinviz.drawing.page import Page
from coinviz.drawing.panels import PANELS
from coinviz.drawing.playback import Moment, Stage
from coinviz.drawing.plotting.plot import Key
from coinviz.drawing.theme import BODY, SMALL
from coinviz.inference.run import Run
from coinviz.scenario.fields import Size

_LINE = 24
_GAP = (22, 12)
_AXIS_TITLE = 30


def grid(stage: Stage, size: Size | None) -> Page:
    name = "posterior" if "posterior" in stage.scenario.panels else stage.scenario.panels[0]
    plain, say, count = name == "posterior", stage.say, len(stage.timeline)
    prior = Key(say("priors" if stage.several else "prior"), stage.theme.prior, 2, (3, 2))
    keys = (
        [*series_keys(stage), prior, *landmark_keys(stage)]
        if plain
        else series_keys(stage) * stage.several
    )
    lines = 1 + max(2, len(stage.run.series))
    sheet, cells = _sheet(stage, size, keys, count, _LINE * lines + (205 if plain else 260))
    groups = []
    for moment, cell in zip(stage.moments(range(count)), cells, strict=True):
        # The posterior panel's top row is empty here, so the caption can take it.
        panel = PANELS[name](stage, cell.inset(top=_LINE * lines - 20 * plain), not plain)
        groups.append((*_caption(stage, moment, cell), *sum(panel.layers(moment), ())))
    return sheet.page(*groups, _axis_title(sheet) * plain)


def priors(whole: Stage, size: Size | None) -> Page:
    untossed = whole.run.clock.until(0)
    series = [replace(one, tosses=untossed, true_lambda=None) for one in whole.run.series]
    stage = Stage(whole.scenario, Run(tuple(series), whole.run.questions), whole.timeline)
    alone = [
        Stage(stage.scenario, replace(stage.run, series=(one,)), stage.timeline) for one in series
    ]
    height = 3 * _LINE + (200 if len(series) > 2 else 330)
    sheet, cells = _sheet(stage, size, landmark_keys(alone[0]), len(series), height)
    groups = []
    for own, cell in zip(alone, cells, strict=True):
        moment, one = next(own.moments([0])), own.run.series[0]
        title = Label(
            one.name if stage.several else own.say("prior"),
            cell.left + 2,
            cell.top + 19,
            SMALL,
            own.theme.text,
            bold=True,
        )
        panel = PANELS["posterior"](own, cell.inset(top=3 * _LINE - 20), False)
        caption = (own.face.fitted(title, cell.width - 4), *_numbers(own, moment, cell))
        groups.append((*caption, *sum(panel.layers(moment), ())))
    return sheet.page(*groups, _axis_title(sheet))


def _sheet(
    stage: Stage, size: Size | None, keys: list[Key], count: int, height: float
) -> tuple[Sheet, list[Box]]:
    columns = {1: 1, 2: 2, 4: 2, 7: 4, 8: 4}.get(count, 3 if count <= 12 else 4)
    if size and size.height > 1.2 * size.width:
        columns = min(columns, 2)
    rows = -(-count // columns)
    sheet = sheet_for(
        stage, size, keys, rows * (height + _GAP[1]) + _AXIS_TITLE, 260 * max(3, columns)
    )
    return sheet, sheet.body.inset(bottom=_AXIS_TITLE).cells(count, columns, _GAP)


def _axis_title(sheet: Sheet) -> Marks:
    stage, body = sheet.stage, sheet.body
    title = Label(
        stage.say("axis"),
        (body.left + body.right) / 2,
        body.bottom - 7,
        BODY,
        stage.theme.muted,
        "center",
    )
    return (stage.face.fitted(title, body.width),)


def _caption(stage: Stage, moment: Moment, cell: Box) -> Iterator[Mark]:
    say = stage.say
    heads, tails = stage.run.clock.counts(moment.step)
    text = (
        say.tosses(int(heads + tails))
        if moment.step
        else say("priors" if stage.several else "prior")
    )
    if (
        moment.step
        and len(stage.run.coins) > 1
        and any(c.tosses.in_batches for c in stage.run.coins)
    ):
        text = f"{say('batch')} {say.count(moment.step)}"
    elif moment.step and len(stage.run.coins) == 1:
        text += f": {say.side('heads', int(heads))}"
    label = Label(text, cell.left + 2, cell.top + 19, SMALL, stage.theme.text, bold=True)
    yield stage.face.fitted(label, cell.width - 4)
    yield from _numbers(stage, moment, cell)


def _numbers(stage: Stage, moment: Moment, cell: Box) -> Iterator[Mark]:
    """One series has a line for its distribution and one for its interval; several, a line each."""
    say, summaries, indent = stage.say, moment.block.whole.series, 20 * stage.several
    lines = [say.interval(summary.pieces[:, moment.row]) for summary in summaries]
    if stage.view(moment.frame) != (0, 1):
        lines[-1] += f" ({say('zoomed')})"
    if not stage.several:
        lines.insert(0, say.belief(summaries[0].belief, moment.row))
    for index, text in enumerate(lines):
        y = cell.top + 19 + _LINE * (index + 1)
        if stage.several:
            yield symbol(index, cell.left + 9, y - 6, stage.theme.series[index], 5.5)
        label = Label(text, cell.left + 2 + indent, y, SMALL - 1, stage.theme.muted)
        yield stage.face.fitted(label, cell.width - indent - 4)
