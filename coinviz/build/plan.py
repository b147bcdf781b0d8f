"""Everything that can be decided, and refused, before anything is drawn."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from coinviz import limits
from coinviz.build.targets import Target, check_paths
from coinviz.errors import InputError, Problem, refusal, under
from coinviz.lesson.preparing import pacing_of, run_of
from coinviz.lesson.selection import steps_of
from coinviz.lesson.timeline import Timeline
from coinviz.scenario.fields import Size
from coinviz.scenario.model import Scenario
from coinviz.scenario.presentation import Figure, FigureKind

_GIF_SIDE, _GIF_FPS = 800, 25
_MOST_MOMENTS = {"frame": 1, "priors": 1, "grid": 36, "ridge": 100, "steps": 1001}
_EVERY_SLIDE_UP_TO = 300


class Reel(NamedTuple):
    size: Size
    fps: float


class Plan:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.run = scenario, run_of(scenario)
        self.pacing = pacing_of(scenario, self.run)

    @cached_property
    def video(self) -> Reel:
        return Reel(self.scenario.video.size, self.scenario.video.fps)

    @cached_property
    def animation(self) -> Reel:
        """For GIF and WebP."""
        gif, video = self.scenario.gif, self.video
        size = gif.size or shrunk(video.size, _GIF_SIDE / max(video.size))
        return Reel(size, gif.fps or min(_GIF_FPS, video.fps))

    def timeline(self, fps: float) -> Timeline:
        return Timeline.film(self.pacing, self.scenario.video, fps)

    def figure_steps(self, figure: Figure) -> list[int]:
        run, kind = self.run, figure.figure
        if figure.at is None:
            return self._default_steps(kind)
        with under("at"):
            ranges = steps_of(run.clock, figure.at)
            if (count := sum(map(len, ranges))) > (most := _MOST_MOMENTS[kind]):
                cause = f"{count:,} tosses are named, and a {kind} figure's limit is {most:,}"
                raise refusal(cause, "Name fewer, or choose another kind of figure.")
        return [0] if kind == "priors" else [step for steps in ranges for step in steps]

    def _default_steps(self, kind: FigureKind) -> list[int]:
        run = self.run
        if kind == "steps":
            every = range(run.steps + 1 if run.steps <= _EVERY_SLIDE_UP_TO else 21)
            return sorted({*every, *run.milestones(20)})
        if kind == "ridge":
            # On one axis with the prior, a very narrow result would be only a line.
            narrow = run.steps > 1000 and run.at([run.steps]).series[0].belief.sd[0] < 0.003
            return (
                [s for s in run.milestones(39) if s >= run.steps / 50]
                if narrow
                else run.milestones(13)
            )
        return {"frame": [run.steps], "priors": [0], "grid": run.milestones(6)}[kind]

    def check(self, targets: Iterable[Target]) -> None:
        problems: list[Problem] = []
        for target in targets:
            try:
                self._check(target)
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*dict.fromkeys(problems))

    def _check(self, target: Target) -> None:
        kind, (width, height) = target.kind, self.video.size
        if isinstance(kind, Figure):
            with under(*target.key):
                self.figure_steps(kind)
        elif kind in ("mp4", "webm", "html") and (width % 2 or height % 2):
            even = Size(width + width % 2, height + height % 2)
            cause = f"{self.video.size} has an odd side, and a video's sides must be even"
            raise refusal(cause, f"Use {even}.", "video", "size")
        elif kind not in ("csv", "json"):
            self.timeline((self.animation if kind in ("gif", "webp") else self.video).fps)


def planned(
    scenario: Scenario, targets: Sequence[Target], other_inputs: Iterable[Path] = ()
) -> Plan:
    """Find every mistake that can be found without drawing."""
    own = [*filter(None, [scenario.path]), *scenario.data_files()]
    check_paths(targets, [*own, *other_inputs])
    plan = Plan(scenario)
    plan.check(targets)
    if any(target.kind not in ("csv", "json") for target in targets):
        from coinviz.drawing.text.typeface import Typeface

        Typeface(scenario)
    return plan


def shrunk(size: Size, factor: float) -> Size:
    """The same shape, never larger, and never below the smallest size."""
    factor = min(1, max(factor, limits.SHORTEST_SIDE / min(size)))
    return Size(round(size.width * factor), round(size.height * factor))
