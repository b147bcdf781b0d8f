"""The classroom player: one offline page.

Its video is the film followed by a still of each toss. Playing shows the film; stepping seeks to
a still. All numbers are written here, so the page computes none.
"""

import base64
from collections.abc import Mapping

import numpy as np

from coinviz.inference.run import Run
from coinviz.lesson.preparing import notes_of
from coinviz.lesson.timeline import Timeline
from coinviz.lesson.wording import Wording
from coinviz.publishing.pages import filled
from coinviz.report.description import alt_text
from coinviz.report.quantities import quantities
from coinviz.scenario.model import Scenario

_EVERY_STEP_UP_TO = 1000


def stops_of(film: Timeline) -> list[int]:
    """The steps that the player can stop on: the first ones, and all that the film shows."""
    last = int(film.step[-1])
    return sorted({*range(last + 1 if last <= _EVERY_STEP_UP_TO else 301), *film.step.tolist()})


def player_page(
    scenario: Scenario, run: Run, film: Timeline, colors: Mapping[str, str], video: bytes
) -> str:
    say, stops, notes = Wording(scenario, run), stops_of(film), notes_of(scenario, run)
    shown = quantities(scenario, run, say)
    numbers = []
    for start in range(0, len(stops), run.block):
        standings = run.at(block := stops[start : start + run.block])
        numbers += [
            [
                quantity.text(standings, index, row)
                for index in range(len(run.series))
                for quantity in shown
            ]
            for row in range(len(block))
        ]
    data = {
        "fps": film.fps,
        "stopOfFrame": np.searchsorted(stops, film.step).tolist(),
        "tosses": [run.clock.toss_at(step) for step in stops],
        "numbers": numbers,
        "notes": {stops.index(step): say.spoken(note.text) for step, note in notes.items()},
    }
    return filled(
        "player.html",
        say=say,
        description=alt_text(scenario, run),
        size=scenario.video.size,
        colors=colors,
        names=[say.spoken(series.name) for series in run.series],
        headings=[say.spoken(quantity.heading) for quantity in shown],
        data=data,
        video=base64.b64encode(video).decode(),
    )
