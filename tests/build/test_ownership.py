"""No file is lost, and what a snippet shows goes on matching its words."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from support import COIN, SMALL, refusal, run, write

import coinviz

SCENARIO = "true_lambda: 0.8\ntosses: 9\noutputs: [poster]\n" + SMALL


def render(*arguments):
    result = run("render", *arguments, "--jobs", 1)
    assert result.returncode == 0, result.stderr
    return result


def embedded(path, *settings):
    snippet = coinviz.embed(path, overrides=settings)
    return Path(unquote(re.search(r'<source src="([^"]+)', snippet)[1]))


def video_of(path, *settings):
    coinviz.render(coinviz.load(path, settings), "expected.mp4")
    return Path("expected.mp4").read_bytes()


def test_each_variant_keeps_its_files_and_is_kept_current_after_a_move():
    path = write("lessons/coin.yaml", SCENARIO)
    variants = [("true_lambda=0.2",), ("true_lambda=0.5", "title=Ünï / côdé"), ()]
    videos = {settings: embedded(path, *settings) for settings in variants}
    render(path)
    render(path, "--set", "seed=8", "--set", "outputs=[mp4]")
    assert videos[variants[0]] == Path("outputs/coin/true-lambda-0-2-bfddb6f9/coin.mp4")
    assert videos[()] == Path("outputs/coin/coin.mp4")
    assert all(video.read_bytes() == video_of(path, *key) for key, video in videos.items())

    path = write(Path("lessons").rename("moved") / "coin.yaml", SCENARIO + "seed: 3")
    assert "paste its snippets again" in render(path).stderr
    assert all(video.read_bytes() == video_of(path, *key) for key, video in videos.items())
    assert "up to date" in render(path).stderr


def test_a_variant_that_no_longer_loads_is_named_and_stops_no_other():
    video = embedded(write("coin.yaml", SCENARIO), "notes=[{at: 9, text: end, pause: 0}]")
    result = run("render", write("coin.yaml", SCENARIO.replace("9", "4")))
    assert result.returncode == 2
    assert f"{video.parent}: these files were embedded with --set" in result.stderr
    assert Path("outputs/coin/coin.png").exists()


def test_a_variant_that_the_first_format_embedded_keeps_its_address():
    path = write("coin.yaml", SCENARIO)
    files = {"coin.png": "poster", "coin.mp4": "mp4"}
    manifest = {
        "scenario": "../../coin.yaml",
        "recipe": {"coinviz": "0.1.0", "code": "", "scenario": "", "set": ["true_lambda=0.2"]},
        "data": {},
        "source": SCENARIO,
        "title": "",
        "description": "",
        "libraries": {},
        "wanted": list(files),
        "embedded": {"html": list(files)},
        "outputs": {
            name: {"kind": kind, "size": [320, 180], "files": {name: ""}}
            for name, kind in files.items()
        },
    }
    write("outputs/coin/coin.manifest.json", json.dumps(manifest))
    _, video = (write(f"outputs/coin/{name}", "old") for name in files)
    render(path)
    assert embedded(path) != video == embedded(path, "true_lambda=0.2")
    assert video.read_bytes() == video_of(path, "true_lambda=0.2")


@pytest.mark.parametrize(
    "output, name",
    [("csv", "coin.csv"), ("poster", "coin.png"), ("frames", "frames/coin-000003.png")],
)
def test_a_file_that_coinviz_did_not_write_is_left_alone(output, name):
    path, mine = (
        write("coin.yaml", f"{COIN}outputs: [json, {output}]"),
        write(f"coin/{name}", "mine"),
    )
    result = run("render", path, "--out-dir", ".")
    assert (result.returncode, mine.read_text()) == (2, "mine")
    assert str(mine) in result.stderr and "--force" in result.stderr
    render(path, "--out-dir", ".", "--force")
    assert mine.read_bytes() != b"mine"
    render(path, "--out-dir", ".", "--set", "seed=2")


def test_embed_and_python_leave_it_alone_too_and_a_named_file_is_replaced():
    path, mine = write("coin.yaml", SCENARIO), write("outputs/coin/coin.png", "mine")
    assert "no record" in refusal(coinviz.embed, path)
    assert "force=True" in refusal(coinviz.render, path)
    assert mine.read_text() == "mine"
    render(path, "-o", mine)
    assert mine.read_bytes().startswith(b"\x89PNG")


def test_python_and_the_command_take_turns_in_one_folder():
    path = write("coin.yaml", SCENARIO)
    coinviz.render(path)
    coinviz.render(path)
    render(path)
    embedded(path)
    coinviz.render(path)
    assert "a snippet shows" in refusal(coinviz.render, coinviz.load(path).changed(seed=4))


def test_an_output_that_was_edited_is_not_lost():
    render(path := write("coin.yaml", COIN + "outputs: [csv, poster]"))
    table = write("outputs/coin/coin.csv", "my,own")
    assert "has changed since" in run("render", path).stderr
    assert table.read_text() == "my,own"
    table.unlink()
    poster = write("outputs/coin/coin.png", "retouched")
    assert "is kept as" in render(path).stderr
    assert poster.read_bytes().startswith(b"\x89PNG")
    assert [kept.read_text() for kept in poster.parent.glob("coin.edited-*.png")] == ["retouched"]


def test_another_scenario_does_not_take_over_what_a_moved_one_embedded():
    video = embedded(write("coin.yaml", SCENARIO))
    before = video.read_bytes()
    Path("coin.yaml").unlink()
    assert "another scenario" in refusal(coinviz.embed, write("other/coin.yaml", "data: TTTT"))
    assert video.read_bytes() == before


def test_the_gallery_has_the_variants():
    video = embedded(write("s/coin.yaml", SCENARIO), "seed=5")
    render("s")
    page = Path("outputs/index.html").read_text("utf-8")
    assert (
        f'src="{video.relative_to("outputs").as_posix()}"' in page and 'src="coin/coin.png"' in page
    )


def test_an_output_that_is_dropped_and_listed_again_is_still_ours():
    render(write("coin.yaml", COIN + "outputs: [csv]"))
    render(write("coin.yaml", COIN + "outputs: [json]"))
    assert "coin.csv" in render(write("coin.yaml", COIN + "outputs: [csv]")).stdout


def test_a_sites_own_yaml_is_not_rendered():
    write("_config.yml", "title: My blog")
    write("hugo.yaml", "title: My blog\noutputs: {home: [html]}\nparams: {data: 1}\nx: tosses")
    write("_data/people.yml", "- name: prior\n- data")
    write("_lessons/coin.yaml", "title: Mine\n" + SCENARIO)
    shutil.copytree("_lessons", "_site/lessons")
    assert "_config.yml" in render(".").stderr
    assert {path.name for path in Path("outputs").iterdir()} == {"coin", "index.html"}
    assert run("check", "_config.yml").stdout == "_config.yml: ok\n"
