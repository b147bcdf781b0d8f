import errno
import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image
from support import COIN, COMMAND, ROOT, decoded, run, write

import coinviz
from coinviz.build.job import Job
from coinviz.cli import terminal, workers

POSTER = COIN + "outputs: [poster]\n"


def made(*arguments):
    result = run("render", *arguments)
    assert result.returncode == 0, result.stderr
    return {Path(line.rsplit("  ", 1)[0]).name for line in result.stdout.splitlines()}


def test_new_then_check_then_render():
    assert run("new", "coin.yaml").returncode == 0
    assert run("check", "coin.yaml", ROOT / "scenarios").returncode == 0
    assert made("coin.yaml", "--duration", 1, "--size", "320x180") == {
        "coin.mp4",
        "coin.gif",
        "coin.png",
    }
    assert len(decoded("outputs/coin/coin.mp4")[1]) == 30
    write("coin.yaml", "mine")
    assert run("new", "coin.yaml").returncode == 2
    assert Path("coin.yaml").read_text() == "mine"


def test_every_kind_of_output():
    kinds = "mp4, webm, gif, webp, poster, frames, html, csv, json, "
    kinds += "{figure: ridge}, {figure: grid, file: g.svg}"
    made(write("manifest.yaml", f"{COIN}outputs: [{kinds}]"))
    assert len(list(Path("outputs/manifest").iterdir())) == 12
    assert len(json.loads(Path("outputs/manifest/manifest.json").read_text())) == 6
    assert made("manifest.yaml") == set()


def test_only_what_is_stale_is_made_again():
    write("s/a.yaml", POSTER)
    write("s/deeper/b.yml", "data: {file: d.txt}\noutputs: [poster, csv]")
    write("s/deeper/d.txt", "HHT")
    assert made("s") == {"a.png", "b.png", "b.csv", "index.html"}
    assert made("s") == set()
    write("s/deeper/d.txt", "HTT")
    assert made("s") == {"b.png", "b.csv", "index.html"}
    Path("outputs/b/b.csv").unlink()
    write("outputs/a/a.png", "damaged")
    assert made("s", "--jobs", 1) == {"a.png", "b.csv"}
    write("s/a.yaml", POSTER + "seed: 3")
    assert made("s/a.yaml") == {"a.png", "index.html"}
    assert "a.png" in made("s/a.yaml", "--set", "seed=4") & made("s/a.yaml") & made(
        "s/a.yaml", "--force"
    )
    manifest = Path("outputs/a/a.manifest.json")
    assert str(Path.cwd()) not in manifest.read_text() + Path("outputs/index.html").read_text()
    manifest.write_text(
        manifest.read_text().replace(f'"coinviz": "{coinviz.__version__}"', '"coinviz": "0.0"')
    )
    assert made("s") == {"a.png"}


def test_help_and_an_unchanged_folder_import_no_heavy_library():
    made(write("s/a.yaml", POSTER).parent)
    for arguments in (["--help"], ["render", "s"]):
        command = [sys.executable, "-X", "importtime", "-m", "coinviz", *arguments]
        imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        assert "coinviz.cli.parser" in imports
        assert "numpy" not in imports and "pydantic" not in imports


def test_one_bad_scenario_does_not_stop_the_rest():
    for name, text in {"a": "toses: 3", "b": POSTER, "c": POSTER}.items():
        write(f"s/{name}.yaml", text)
    result = run("render", "s")
    assert result.returncode == 2
    assert "a.yaml:1" in result.stderr
    assert {path.name for path in Path("outputs").rglob("*.png")} == {"b.png", "c.png"}


def test_two_scenarios_with_one_stem():
    made(write("x/a.yaml", POSTER))
    first = Path("outputs/a/a.png").read_bytes()
    write("y/a.yaml", POSTER + "title: Another")
    for arguments in (["x", "y"], ["y/a.yaml", "--force"]):
        result = run("render", *arguments)
        assert result.returncode == 2
        assert "x/a.yaml" in result.stderr.replace("\\", "/")
    assert Path("outputs/a/a.png").read_bytes() == first


def test_no_input_is_overwritten():
    data, page = write("out/a/a.csv", "H\nT\n"), write("out/index.html", "my home page")
    write("s/a.yaml", COIN + "outputs: [csv]")
    write("s/b.yaml", "data: {file: ../out/a/a.csv}\noutputs: [json]")
    assert "would be overwritten" in run("render", "s", "--out-dir", "out").stderr
    assert "would be overwritten" in run("render", "s/b.yaml", "-o", data).stderr
    assert (data.read_text(), page.read_text()) == ("H\nT\n", "my home page")


def test_no_scenario_writes_outside_its_folder():
    assert run("render", write("...yaml", POSTER)).returncode == 2
    with pytest.raises(coinviz.InputError):
        coinviz.render("...yaml")
    assert not list(Path().rglob("*.png"))


def test_two_renders_at_once_into_one_folder():
    write("s/a.yaml", COIN)
    processes = [subprocess.Popen([*COMMAND, "render", "s", "--force"]) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert len(decoded("outputs/a/a.mp4")[1]) == 10
    assert made("s") - {"index.html"} == set()


@contextmanager
def watching(*arguments):
    """Yields a function that waits for these words in what was printed since its last call."""
    log, seen = Path("log"), 0

    def until(words):
        nonlocal seen
        deadline = time.monotonic() + 60
        while words not in (fresh := log.read_text()[seen:]):
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        seen += fresh.index(words) + len(words)

    command = [*COMMAND, "render", *arguments, "--watch"]
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as process:
        try:
            yield until
        finally:
            process.terminate()
    assert process.returncode == 130


def test_watch_survives_a_typo_and_follows_the_data():
    write(
        "s.yaml",
        "data: {file: later/d.csv, batches: {heads: heads, tosses: n}}\noutputs: [csv, poster]",
    )
    with watching("s.yaml") as until:
        until("there is no file")
        write("later/d.csv", "heads,n\n4,10\n4o,10")
        until("d.csv:3")
        write("later/d.csv", "heads,n\n4,10\n4,10")
        until("s.png")
        until("s.csv")
        Path("s.yaml").unlink()
        until("cannot be read")
        write("saving", POSTER).replace("s.yaml")
        until("s.png")
    assert Image.open("outputs/s/s.png").size == (320, 180)


def test_watching_a_folder_that_is_empty_for_a_moment_and_then_grows():
    path = write("s/a.yaml", POSTER)
    with watching("s") as until:
        until("watching")
        path.unlink()
        until("no scenario in this folder")
        write("s/deeper/b.yaml", POSTER)
        until("b.png")


def test_a_progress_bar_only_on_a_terminal():
    pty = pytest.importorskip("pty")
    import os
    import termios

    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    arguments = ["render", write("s.yaml", COIN), "-o", "a.mp4"]
    subprocess.run([*COMMAND, *arguments], stderr=terminal, check=True)
    assert b"0/10" in os.read(reader, 10_000)
    result = run(*arguments)
    assert result.stderr == ""
    assert result.stdout == f"a.mp4  {Path('a.mp4').stat().st_size / 1000:.0f} kB\n"


def test_render_goes_on_when_nobody_reads_its_output():
    with subprocess.Popen(
        [*COMMAND, "render", write("s.yaml", COIN)], stdout=subprocess.PIPE
    ) as process:
        process.stdout.close()
    assert process.returncode == 0
    assert Path("outputs/s/s.gif").exists()


def test_a_closed_pipe_on_windows_is_an_invalid_argument(monkeypatch):
    invalid = OSError(errno.EINVAL, "Invalid argument")
    assert not terminal.is_closed_pipe(invalid) or sys.platform == "win32"
    monkeypatch.setattr(sys, "platform", "win32")
    assert terminal.is_closed_pipe(invalid)
    assert not terminal.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.mp4"))


def test_no_more_workers_than_windows_allows(monkeypatch):
    monkeypatch.setattr(workers, "_in_parallel", lambda jobs, count: [count])
    jobs = [Job(write(f"{number}.yaml", COIN), Path("outputs")) for number in range(70)]
    assert list(workers.refresh_all(jobs, [], 128)) == [61]
