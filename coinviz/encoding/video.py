"""MP4 and WebM, in the colours that were drawn."""

from pathlib import Path

from coinviz.encoding.ffmpeg import encode
from coinviz.encoding.frames import Clip

_TO_BT709 = (
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
)


def write_mp4(path: Path, clip: Clip, keyframe_every: int = 300) -> None:
    codec = f"-c:v libx264 -preset veryfast -crf 21 -g {keyframe_every} -threads 3"
    _write(path, clip, f"{codec} -movflags +faststart -f mp4")


def write_webm(path: Path, clip: Clip) -> None:
    codec = "-c:v libvpx-vp9 -crf 34 -b:v 0 -deadline realtime -cpu-used 7 -row-mt 1"
    _write(path, clip, f"{codec} -f webm")


def _write(path: Path, clip: Clip, options: str) -> None:
    source = f"-pix_fmt rgba -s {clip.size[0]}x{clip.size[1]} -r {clip.fps}"
    encode(path, clip.pictures, source.split(), ["-vf", _TO_BT709, *options.split()])
