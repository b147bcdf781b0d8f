"""A failed or interrupted run says so, keeps earlier files, and leaves nothing behind."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest
from support import COIN, COMMAND, decoded, run, write

import coinviz

resource = pytest.importorskip("resource")
LONG = "true_lambda: 0.5\ntosses: 5000\nvideo: {duration: 600}\noutputs: [mp4]\n"


def started(*arguments, encoders=1):
    process = psutil.Popen(
        [*COMMAND, *arguments], stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    deadline = time.monotonic() + 60
    while sum(part.stat().st_size > 0 for part in Path().rglob("*.part")) < encoders:
        assert time.monotonic() < deadline and process.poll() is None
        time.sleep(0.05)
    return process, process.children(recursive=True)


def assert_clean_end(process, children, status, words):
    said = process.communicate(timeout=60)[1]
    assert (process.returncode, "Traceback" in said) == (status, False), said
    assert words in said
    assert not list(Path().rglob("*.part"))
    alive = psutil.wait_procs(children, timeout=5)[1]
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)


@pytest.mark.parametrize(
    "how", ["ctrl-c", "terminate", "hang up", "ffmpeg killed", "ffmpeg stopped politely"]
)
def test_an_encode_cut_short(how):
    earlier = write("a.mp4", "earlier")
    process, children = started("render", write("s.yaml", LONG), "-o", earlier)
    if how == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
    elif how == "hang up":
        os.killpg(process.pid, signal.SIGHUP)
    elif how == "terminate":
        process.terminate()
    else:
        children[0].send_signal(signal.SIGKILL if "killed" in how else signal.SIGTERM)
    assert_clean_end(
        process, children, *((1, "ffmpeg failed") if "ffmpeg" in how else (130, "interrupted"))
    )
    assert earlier.read_text() == "earlier"


@pytest.mark.parametrize("send", [os.killpg, os.kill] if hasattr(os, "killpg") else [])
def test_ctrl_c_during_a_folder_run(send):
    for name in "abc":
        write(f"s/{name}.yaml", LONG)
    process, children = started("render", "s", "--jobs", "2", encoders=2)
    send(process.pid, signal.SIGINT)
    assert_clean_end(process, children, 130, "interrupted")
    assert not list(Path().rglob("*.mp4"))


@pytest.mark.parametrize("suffix", ["mp4", "webm", "gif", "webp", "png", "pdf", "html"])
def test_no_room_for_the_file(suffix):
    earlier = write(f"a.{suffix}", "earlier")
    result = run(
        *("render", write("s.yaml", COIN), "-o", earlier),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert result.returncode == 1
    assert result.stderr.startswith(f"error: a.{suffix} could not be written")
    assert "Traceback" not in result.stderr
    assert earlier.read_text() == "earlier"
    assert {path.name for path in Path().iterdir()} == {"s.yaml", earlier.name}


@pytest.mark.parametrize("option", ["-o", "--out-dir"])
def test_a_folder_that_cannot_be_made(option):
    result = run("render", write("s.yaml", COIN), option, write("file", "") / "a.mp4")
    assert result.returncode == 1
    assert "could not be written" in result.stderr


def test_a_harmless_line_from_the_loader_fails_nothing(monkeypatch):
    monkeypatch.setenv("LD_PRELOAD", "libabsent.so")
    coinviz.render(write("s.yaml", COIN), "a.mp4")
    assert len(decoded("a.mp4")[1]) == 10


@pytest.mark.parametrize("program", ["absent/ffmpeg", "s.yaml", shutil.which("true")])
def test_a_wrong_ffmpeg_is_blamed_on_its_variable(program, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(Path(program).absolute()))
    result = run("render", write("s.yaml", COIN), "-o", "a.mp4")
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "IMAGEIO_FFMPEG_EXE is" in result.stderr
    assert not Path("a.mp4").exists()


def test_no_ffmpeg_at_all(monkeypatch):
    def absent():
        raise RuntimeError("No ffmpeg exe could be found.")

    monkeypatch.setattr("imageio_ffmpeg.get_ffmpeg_exe", absent)
    with pytest.raises(coinviz.OutputError, match="ffmpeg was not found"):
        coinviz.render(write("s.yaml", COIN), "a.gif")
