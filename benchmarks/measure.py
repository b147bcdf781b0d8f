"""Time, memory and file size of whole processes."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import imageio_ffmpeg
import numpy as np
import psutil

COINVIZ = [sys.executable, "-m", "coinviz"]
Command = Sequence[object]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def once(command: Command, status: int = 0, watch_memory: bool = False) -> Cost:
    """Memory is the peak of the process and its children together, ffmpeg included."""
    peak, start = 0, time.perf_counter()
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=log)
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.02)
        process.communicate()
        seconds = time.perf_counter() - start
        log.seek(0)
        if process.returncode != status:
            raise RuntimeError(f"{command} failed: {log.read().decode()}")
    return Cost(seconds, peak / 1e6)


def in_turn(commands: Mapping[str, Command], rounds: int) -> dict[str, list[float]]:
    """Seconds for each round. Taking turns lets a slow minute fall on all alike."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            times[name].append(once(command).seconds)
    return times


def median_ratio(above: Sequence[float], below: Sequence[float]) -> float:
    return statistics.median(a / b for a, b in zip(above, below, strict=True))


def moving_frames(path: Path) -> str:
    """How many frames differ visibly from the one before."""
    frames = imageio_ffmpeg.read_frames(str(path))
    next(frames)
    moving, total, last = 0, 0, None
    for frame in frames:
        green = np.frombuffer(frame, np.uint8)[1::3].astype(np.int16)
        moving += last is None or (np.abs(green - last) > 24).sum() > 10
        total, last = total + 1, green
    return f"{moving} of {total}"


def print_table(title: str, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
