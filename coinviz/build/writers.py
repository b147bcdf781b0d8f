"""Writing one file of a planned scenario."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from coinviz.build.plan import Plan, Reel, shrunk
from coinviz.build.progress import Progress, unseen
from coinviz.build.targets import Target
from coinviz.drawing.backends.settings import own_settings
from coinviz.drawing.figures import pages_of
from coinviz.drawing.scene import Scene
from coinviz.encoding.frames import Clip, Picture
from coinviz.encoding.video import write_mp4, write_webm
from coinviz.errors import refusal
from coinviz.files import readable_size, replacing
from coinviz.lesson.timeline import Timeline
from coinviz.report import tables
from coinviz.scenario.fields import Size
from coinviz.scenario.presentation import Figure

_log = logging.getLogger("coinviz")
_SMALLEST_GIF_SIDE, _SLOWEST_GIF_FPS = 320, 5
_PALETTE_SAMPLES = 8


class Written(NamedTuple):
    paths: list[Path]
    size: Size | None = None


class Renderer:
    def __init__(self, plan: Plan, progress: Progress = unseen) -> None:
        self._plan, self._progress = plan, progress
        self._scene = lru_cache(maxsize=1)(self._scene_for)

    def write(self, target: Target) -> Written:
        with own_settings():
            if target.kind == "frames":
                from coinviz.encoding.stills import write_sequence

                clip = self._clip(self._plan.video, target)
                return Written(write_sequence(target.path, clip), self._plan.video.size)
            writers: dict[str, Callable[[Target, Path], Size | None]] = {
                "mp4": self._video,
                "webm": self._video,
                "gif": self._gif,
                "webp": self._webp,
                "poster": self._poster,
                "html": self._player,
                "csv": self._table,
                "json": self._table,
            }
            write = self._figure if isinstance(target.kind, Figure) else writers[target.kind]
            with replacing(target.path) as scratch:
                return Written([target.path], write(target, scratch))

    def _video(self, target: Target, path: Path) -> Size:
        (write_mp4 if target.kind == "mp4" else write_webm)(
            path, self._clip(self._plan.video, target)
        )
        return self._plan.video.size

    def _webp(self, target: Target, path: Path) -> Size:
        from coinviz.encoding.animation import write_webp

        write_webp(path, self._clip(self._plan.animation, target))
        return self._plan.animation.size

    def _gif(self, target: Target, path: Path) -> Size:
        from coinviz.encoding.animation import write_gif

        reel, most = self._plan.animation, self._plan.scenario.gif.max_size or math.inf
        write_gif(path, self._clip(reel, target))
        while (size := path.stat().st_size) > most:
            if (lighter := self._lighter(reel, most / size)) == reel:
                cause = (
                    f"even at {reel.size} and {reel.fps:g} fps, the GIF takes {readable_size(size)}"
                )
                raise refusal(cause, "Allow more, or shorten the video.", "gif", "max_size")
            write_gif(path, self._clip(reel := lighter, target))
        if reel != self._plan.animation:
            message = "%s: chose %s at %g fps to stay within %s"
            _log.warning(message, target.path.name, reel.size, reel.fps, readable_size(int(most)))
        return reel.size

    def _lighter(self, reel: Reel, share: float) -> Reel:
        """Settings likely to give this share of the bytes, which go roughly as fps × width."""
        share *= 0.95
        fps = min(reel.fps, max(_SLOWEST_GIF_FPS, math.floor(reel.fps * share**0.6)))
        if self._plan.scenario.video.pace == "step":
            fps = reel.fps  # here the frame rate is the pace
        factor = max(min(0.95, share * reel.fps / fps), _SMALLEST_GIF_SIDE / max(reel.size))
        return Reel(shrunk(reel.size, factor), fps)

    def _poster(self, _: Target, path: Path) -> Size:
        from coinviz.encoding.stills import write_png

        scene = self._scene(self._plan.video)
        write_png(path, next(scene.pictures([len(scene) - 1])))
        return scene.size

    def _figure(self, target: Target, path: Path) -> Size:
        assert isinstance(target.kind, Figure)
        plan, form = self._plan, target.path.suffix.lower()[1:]
        steps = plan.figure_steps(target.kind)
        pages = pages_of(plan.scenario, plan.run, target.kind, steps)
        first = next(pages)
        if form == "png":
            from coinviz.encoding.stills import write_png

            write_png(path, first.picture())
        else:
            from coinviz.drawing.backends.figure import save

            save(
                path,
                form,
                first,
                self._progress(pages, target.path.name, len(steps) - 1, lambda _: 1),
            )
        return first.size

    def _table(self, target: Target, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as out:
            tables.write_table(self._plan.run, None, "csv" if target.kind == "csv" else "json", out)

    def _player(self, target: Target, path: Path) -> Size:
        from coinviz.publishing.player import player_page, stops_of

        plan, film = self._plan, self._scene(self._plan.video)
        stops = stops_of(film.stage.timeline)
        stills = Scene(plan.scenario, plan.run, Timeline.stills(stops), film.size)

        def pictures() -> Iterator[tuple[Picture, int]]:
            yield from film.film()
            yield from ((picture, 1) for picture in stills.pictures(range(len(stops))))

        counted = self._counted(pictures(), target, len(film) + len(stops))
        write_mp4(path, Clip(film.size, plan.video.fps, counted), keyframe_every=60)
        page = player_page(
            plan.scenario, plan.run, film.stage.timeline, film.stage.theme.roles, path.read_bytes()
        )
        path.write_bytes(page.encode())
        return film.size

    def _scene_for(self, reel: Reel) -> Scene:
        return Scene(self._plan.scenario, self._plan.run, self._plan.timeline(reel.fps), reel.size)

    def _clip(self, reel: Reel, target: Target) -> Clip:
        scene = self._scene(reel)
        sampled = np.linspace(0, len(scene) - 1, _PALETTE_SAMPLES).astype(int)
        return Clip(
            reel.size,
            reel.fps,
            self._counted(scene.film(), target, len(scene)),
            samples=scene.pictures(sampled),
            colors=scene.stage.theme.palette,
            loop=self._plan.scenario.gif.loop,
        )

    def _counted(
        self, pictures: Iterable[tuple[Picture, int]], target: Target, frames: int
    ) -> Iterable[tuple[Picture, int]]:
        return self._progress(pictures, target.path.name, frames, lambda shot: shot[1])
