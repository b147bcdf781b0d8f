"""Helpers that several test files share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest

import coinviz
from coinviz.drawing.scene import Scene
from coinviz.lesson.lesson import prepare

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "coinviz"]
SMALL = "video: {duration: 1, hold: 0.2, size: 320x180, fps: 10}\n"
COIN = "true_lambda: 0.8\ntosses: 5\n" + SMALL


def run(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200, **options)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def refusal(function, *arguments, **keys):
    with pytest.raises(coinviz.InputError) as caught:
        function(*arguments, **keys)
    return str(caught.value)


def tosses_of(scenario):
    heads = [row["heads"] for row in coinviz.table(scenario)]
    return "".join("TH"[step] for step in np.diff(heads))


def scene_of(scenario):
    lesson = prepare(scenario)
    return Scene(lesson, lesson.film(scenario.video.fps), scenario.video.size)


def decoded(path):
    reader = imageio_ffmpeg.read_frames(str(Path(path).absolute()))
    facts = next(reader)
    width, height = facts["size"]
    return facts, [np.frombuffer(frame, np.uint8).reshape(height, width, 3) for frame in reader]


def ffmpeg(*arguments):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-hide_banner", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True).stderr


def program(name):
    """Skip without it, unless COINVIZ_TESTS_NEED lists it."""
    found = shutil.which(name)
    if not found and name in os.environ.get("COINVIZ_TESTS_NEED", "").split():
        pytest.fail(f"{name} is not installed")
    return found or pytest.skip(f"{name} is not installed")
