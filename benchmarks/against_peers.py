"""coinviz and its peers, at equal size, frame rate and length."""

import re
import statistics
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
from measure import COINVIZ, Command, in_turn, median_ratio, moving_frames, once, print_table

HERE = Path(__file__).resolve().parent
SCENARIO = HERE.parent / "scenarios/opposed-prior.yaml"


def compare(rounds: int, manim: str | None) -> None:
    for suffix, size, fps in (("mp4", "1280x720", 30), ("gif", "800x450", 25)):
        files = {name: Path(f"{name}.{suffix}") for name in ("coinviz", "blit", "funcanimation")}
        peer = [sys.executable, HERE / "peers/matplotlib_peer.py"]
        shape = ["--size", size, "--fps", fps, "--frames", 20 * fps]
        commands: dict[str, Command] = {
            name: [*peer, name, file, *shape] for name, file in files.items()
        }
        commands["coinviz"] = [*COINVIZ, "render", SCENARIO, "-o", files["coinviz"]]
        if manim and suffix == "mp4":
            files["manim"] = Path("manim.mp4").absolute()
            options = ["--disable_caching", "-r", "1280,720", "--fps", 30, "-o", files["manim"]]
            commands["manim"] = [
                manim,
                "render",
                *options,
                HERE / "peers/manim_peer.py",
                "BentCoin",
            ]
        memory = {name: once(c, watch_memory=True).megabytes for name, c in commands.items()}
        times = in_turn(commands, rounds)
        slower = {name: median_ratio(times[name], times["coinviz"]) for name in commands}
        sizes = {name: file.stat().st_size / 1e6 for name, file in files.items()}
        rows = (
            [
                name,
                f"{statistics.median(times[name]):.2f} s ({slower[name]:.1f}×)",
                f"{memory[name]:.0f} MB ({memory[name] / memory['coinviz']:.1f}×)",
                f"{sizes[name]:.2f} MB ({sizes[name] / sizes['coinviz']:.1f}×)",
                moving_frames(files[name]),
            ]
            for name in commands
        )
        heading = ["", "Time", "Peak memory", "File", "Frames that differ"]
        print_table(f"{suffix.upper()}, {size}, {fps} fps, 20 s", heading, rows)
    print(f"\nPSNR of the MP4 against the drawn frames, in YUV 4:2:0: {_psnr():.1f} dB")


def _psnr() -> float:
    once([*COINVIZ, "render", SCENARIO, "-o", "drawn/%04d.png"])
    to_yuv = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p"
    options = f"-i coinviz.mp4 -r 30 -i drawn/%04d.png -lavfi [1]{to_yuv}[b];[0][b]psnr -f null -"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), *options.split()]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"average:([\d.]+)", said)[-1])
