from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pypdf
import pytest
from PIL import Image
from support import COIN, refusal, run, write

import coinviz

SCENARIO = coinviz.Scenario(data="HHTHTHHH", title="Odds & <ends> --> 100%")


@pytest.mark.parametrize("kind", ["frame", "grid", "ridge", "priors"])
def test_vectors_with_embedded_fonts(kind):
    coinviz.figure(SCENARIO, "a.pdf", kind=kind)
    (page,) = pypdf.PdfReader("a.pdf").pages
    assert not page.images
    assert "Odds & <ends> --> 100%" in page.extract_text()
    assert b"FontFile2" in Path("a.pdf").read_bytes()
    coinviz.figure(SCENARIO, "a.svg", kind=kind)
    tags = {element.tag.split("}")[1] for element in ElementTree.parse("a.svg").iter()}
    assert "path" in tags and not tags & {"image", "text"}


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_the_same_bytes_on_every_run_whatever_the_matplotlibrc(suffix, monkeypatch):
    path = write("s.yaml", COIN)
    assert run("figure", path, "--kind", "grid", "-o", f"a.{suffix}").returncode == 0
    hostile = ["text.usetex: True", "savefig.bbox: tight", "savefig.dpi: 7", "font.family: serif"]
    hostile += ["path.sketch: (9, 9, 9)", "lines.scale_dashes: False", "svg.fonttype: none"]
    write(
        "matplotlibrc",
        "\n".join([*hostile, "figure.autolayout: True", "path.snap: False", "nonsense"]),
    )
    monkeypatch.setenv("MPLBACKEND", "nonesuch")
    assert run("figure", path, "--kind", "grid", "-o", f"b.{suffix}").stderr == ""
    assert Path(f"a.{suffix}").read_bytes() == Path(f"b.{suffix}").read_bytes()


def test_the_users_settings_are_untouched():
    with matplotlib.rc_context({"font.size": 31, "lines.linewidth": 9}):
        before = dict(dict.items(matplotlib.rcParams))
        coinviz.figure(SCENARIO, "a.pdf")
        assert dict(dict.items(matplotlib.rcParams)) == before


def test_steps_has_a_page_for_each_toss():
    coinviz.figure(SCENARIO, "a.pdf", kind="steps")
    pages = pypdf.PdfReader("a.pdf").pages
    assert len(pages) == 9
    assert all(f"{toss} of 8" in page.extract_text() for toss, page in enumerate(pages))


def test_a_grid_prints_the_tables_numbers():
    coinviz.figure(SCENARIO, "a.pdf", kind="grid", at=[0, 3, "last"])
    text = pypdf.PdfReader("a.pdf").pages[0].extract_text()
    for row in coinviz.table(SCENARIO, at=[0, 3, "last"]):
        assert (
            f"Beta({row['alpha']:g}, {row['beta']:g})\n{row['lower']:.3f} to {row['upper']:.3f}"
            in text
        )


def test_size_and_limits():
    coinviz.figure(SCENARIO, "a.png", kind="ridge", size="901x703").savefig("b.png")
    assert Image.open("a.png").size == Image.open("b.png").size == (901, 703)
    assert "limit is 1" in refusal(coinviz.figure, SCENARIO, at=[1, 2])
    assert ".pdf or .png or .svg" in refusal(coinviz.figure, SCENARIO, "a.jpg")
