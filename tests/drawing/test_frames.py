"""The rules that every frame follows, checked on its marks and on matplotlib's own artists."""

import itertools
import re

import numpy as np
import pytest
from coinviz.drawing.marks import Label, Shape
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from scipy import stats
from support import ROOT, program, refusal, scene_of

import coinviz
from coinviz import Scenario
from coinviz.build.plan import Plan
from coinviz.drawing.backends.figure import figure_of
from coinviz.drawing.figures import pages_of
from coinviz.drawing.theme import contrast, theme_of
from coinviz.scenario.presentation import Figure, Style

COIN = {"true_lambda": 0.8, "tosses": 250}
PANELS = ["posterior", "update", "convergence", "predictive", "evidence"]
EIGHT = {f"believer number {n}": {"alpha": 1 + 9 * n, "beta": 60 - 7 * n} for n in range(8)}
LONG = "A very long title that goes on and on about coins, priors and posteriors, " * 3
CASES = {
    "default": COIN,
    "no tosses": {"true_lambda": 0.5, "tosses": 0, "panels": PANELS, "hypothesis": 0.5},
    "one toss": {"data": "H", "prior": "jeffreys", "panels": PANELS, "hypothesis": 0},
    "never heads": {"true_lambda": 0, "tosses": 5000, "hypothesis": 1, "panels": PANELS},
    "all heads": {"true_lambda": 1, "tosses": 300, "interval": {"kind": "hdi"}},
    "spike": {**COIN, "prior": {"alpha": 9999, "beta": 1}, "panels": PANELS[:3]},
    "edges": {"data": "HHHHT", "prior": {"alpha": 0.001, "beta": 0.001}, "panels": PANELS[:4]},
    "lopsided": {"data": "TTH", "prior": {"alpha": 0.001, "beta": 1e9}, "panels": PANELS[:4]},
    "certain": {**COIN, "prior": {"alpha": 1e9, "beta": 1e9}, "region": [0.4, 0.5]},
    "billion": {"data": {"heads": 6e8, "tails": 4e8}, "hypothesis": 0.5, "panels": PANELS},
    "ten million": {"true_lambda": 0.0004, "tosses": 1e7, "hypothesis": 0.5, "panels": PANELS},
    "long text": {**COIN, "title": LONG, "subtitle": "x" * 300, "notes": [{"at": 3, "text": LONG}]},
    "projector": {**COIN, "style": {"text_scale": 2, "theme": "dark"}, "hypothesis": 0.79},
    "eight priors": {**COIN, "priors": EIGHT, "panels": PANELS, "style": {"theme": "print"}},
    "eight coins": {
        "tosses": 700,
        "coins": {name: {"true_lambda": 0.5 + n / 99} for n, name in enumerate(EIGHT)},
    },
    "six panels": {
        "coins": {"W" * 40: COIN, "B": {"data": [{"heads": 9, "tails": 3}] * 4}},
        "panels": [*PANELS, "difference"],
        "hypothesis": 0.8,
        "region": [0.7, 0.9],
    },
    "empty coin": {"true_lambda": 0.5, "coins": {"A": {"tosses": 300}, "B": {"tosses": 0}}},
    "update alone": {**COIN, "panels": ["update"], "hypothesis": 0.5, "region": [0.4, 0.6]},
    "split": {
        "data": "HTHTHTHT",
        "prior": {"mixture": [{"alpha": 200, "beta": 50}, {"alpha": 50, "beta": 200}]},
        "interval": {"kind": "hdi"},
        "panels": ["convergence", "posterior"],
    },
    "free shape": {
        **COIN,
        "prior": {"points": [[0.1, 1], [0.6, 1]]},
        "panels": PANELS[:4],
        "predict": 100,
    },
    "math": {
        **COIN,
        "title": r"$\frac{a}{b}$ for \$5",
        "labels": {"symbol": r"$\theta$"},
        "style": {"math": True},
    },
}
SIZES = ["1280x720", "1080x1080", "720x1280", "1024x768", "160x160", "3840x400"]
LESSONS = sorted((ROOT / "scenarios").glob("*.yaml"))


def assert_apart(boxes, width, height, slack):
    for text, (left, top, right, bottom) in boxes:
        assert min(left, top, width - right, height - bottom) >= -slack, text
    for (one, a), (other, b) in itertools.combinations(boxes, 2):
        overlap = min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1]))
        assert overlap <= slack, (one, other)


def labels_in(page):
    return [
        mark for group in page.groups for mark in group if isinstance(mark, Label) and mark.text
    ]


def check_page(page):
    boxes = [(label.text, page.face.extent(label)) for label in labels_in(page)]
    assert_apart(boxes, page.canvas.width, page.canvas.height, 0)
    assert all(
        np.isfinite(m.points).all() for group in page.groups for m in group if isinstance(m, Shape)
    )


def check_artists(page):
    figure = figure_of(page)
    renderer = FigureCanvasAgg(figure).get_renderer()
    texts = [
        text
        for holder in (figure, *figure.axes)
        for text in holder.get_children()
        if isinstance(text, Text)
    ]
    boxes = [
        (text.get_text(), text.get_window_extent(renderer).extents)
        for text in texts
        if text.get_text()
    ]
    assert len(boxes) == len(labels_in(page))
    assert_apart(boxes, *page.size, slack=4 * page.size.width / page.canvas.width)


def check_film(scenario, count):
    scene = scene_of(scenario)
    frames = np.linspace(0, len(scene) - 1, count).astype(int)
    for frame, page in zip(frames, scene.pages(frames), strict=True):
        check_page(page)
        for part, marks in zip(scene.parts, page.groups, strict=True):
            for label in (mark for mark in marks if isinstance(mark, Label) and mark.text):
                assert (
                    min(np.subtract(page.face.extent(label), part.box) * [1, 1, -1, -1]) > -0.6
                ), label
            check_peaks(marks)
        check_numbers(scene, int(frame), page)
    return page


def check_peaks(marks):
    for shape in (
        mark for mark in marks if isinstance(mark, Shape) and mark.window and len(mark.points)
    ):
        y, top = shape.points[:, 1], shape.window.ys[1]
        y = y[np.r_[True, ~np.isclose(y[1:], y[:-1], atol=0)]]
        if shape.name and shape.name not in ("mean", "share", "band"):
            inner = (y[1:-1] > y[:-2] * 1.00001) & (y[1:-1] >= y[2:])
            peaks = [*y[1:-1][inner], *y[[0, -1]]]
            at_infinite_edge = np.isclose(max(y[0], y[-1]), 20 * top) or shape.window.xs != (0, 1)
            assert all(
                peak <= top for peak in peaks[: -2 if at_infinite_edge else None] if peak < 19 * top
            ), shape.name


def check_numbers(scene, frame, page):
    stage = scene.stage
    toss = stage.run.clock.toss_at(stage.timeline.step[frame])
    texts = [label.text.removeprefix("→ ") for label in labels_in(page)]
    ranges = [match for text in texts if (match := re.fullmatch(r"([\d.]+) to ([\d.]+)", text))]
    for row in coinviz.table(stage.scenario, at=toss):
        assert any(f"{row['heads']:,} " in text for text in texts)
        assert any(text == f"{row['mean']:.{max(3, len(text) - 2)}f}" for text in texts)
        if row["lower"] is not None and row["upper"] - row["lower"] > 1e-11:
            ends = row["lower"], row["upper"]
            assert any(
                m.groups() == tuple(f"{end:.{len(m[1]) - 2}f}" for end in ends) and m[1] != m[2]
                for m in ranges
            )


@pytest.mark.parametrize("case", CASES)
def test_frames_in_every_shape(case):
    for size in SIZES:
        video = {"size": size, "fps": 5}
        last = check_film(Scenario(**CASES[case], video=video), 12 if size == SIZES[0] else 3)
        if size in SIZES[:3]:
            check_artists(last)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_lessons(lesson):
    check_film(coinviz.load(lesson), 12)


@pytest.mark.parametrize("case", CASES)
def test_figures(case):
    plan = Plan(Scenario(**CASES[case]))
    for kind, size in itertools.product(["frame", "grid", "ridge", "priors"], [None, "800x900"]):
        figure = Figure(figure=kind, size=size)
        check_page(next(pages_of(plan.scenario, plan.run, figure, plan.figure_steps(figure))))


@pytest.mark.parametrize("heads, tails", [(21, 3), (178_078, 172_679), (400, 999_600), (8e8, 2e8)])
def test_the_drawn_curve_is_the_density_and_is_readable(heads, tails):
    axes = coinviz.figure(Scenario(data={"heads": heads, "tails": tails})).axes[0]
    (x, y), exact = (
        next(line for line in axes.lines if line.get_label() == "posterior").get_data(),
        stats.beta(heads + 1, tails + 1),
    )
    peak = exact.pdf(heads / (heads + tails))
    assert y == pytest.approx(exact.pdf(x), abs=1e-3 * peak)
    assert 0.997 * peak < y.max() < axes.get_ylim()[1] < 1.2 * peak
    assert 6 * exact.std() > 0.08 * np.ptp(axes.get_xlim())
    assert any("zoomed" in text.get_text() for text in axes.texts) == (heads > 21)


def test_zoom_and_trail_can_be_turned_off():
    keys = {"true_lambda": 0.5, "tosses": 10**5}
    on, off = (
        coinviz.figure(Scenario(**keys, style={"zoom": v, "trail": v})).axes[0]
        for v in (True, False)
    )
    assert on.get_xlim() != off.get_xlim() == (0, 1)
    assert [any(line.get_label() == "trace" for line in axes.lines) for axes in (on, off)] == [
        True,
        False,
    ]


def test_the_update_panel_multiplies_then_renormalises():
    scene = scene_of(Scenario(data="H", prior={"alpha": 2, "beta": 2}, panels="update"))
    curves = [
        next(m for m in page.groups[0] if getattr(m, "name", "") == "posterior")
        for page in scene.pages(range(len(scene)))
    ]
    areas = [np.trapezoid(*curve.points.T[::-1]) for curve in curves]
    assert [areas[0], min(areas), areas[-1]] == pytest.approx([1, 0.5, 1], abs=0.002)
    assert np.abs(np.diff(areas)).max() < 0.05


def test_axes_move_in_a_few_eased_steps():
    scene = scene_of(Scenario(**COIN, prior={"alpha": 1, "beta": 5}))
    moves = np.abs(np.diff(np.log(scene.parts[0].motion[0])))
    assert 1 <= (np.diff((moves > 0).astype(int)) == 1).sum() <= 4
    assert moves.max() < 0.1


@pytest.mark.parametrize("tosses", [250, 100_000])
def test_the_strip_does_not_strobe(tosses):
    scene = scene_of(Scenario(true_lambda=0.5, tosses=tosses))
    strips = [picture[650:700].astype(int) for picture in scene.pictures(range(450, 500))]
    assert (np.abs(np.diff(strips, axis=0)) > 60).mean(axis=(1, 2, 3)).max() < 0.01


def test_frames_are_the_same_in_any_order():
    keys = CASES["six panels"] | {
        "notes": [{"at": 2, "text": "two"}],
        "video": {"size": "640x360", "fps": 4},
    }
    scene = scene_of(Scenario(**keys))
    in_order = [frame for picture, repeats in scene.film() for frame in [picture.copy()] * repeats]
    shuffled = np.random.default_rng(0).permutation(len(scene))
    assert len(in_order) == len(scene)
    for frame, picture in zip(shuffled, scene.pictures(shuffled), strict=True):
        assert np.array_equal(picture, in_order[frame])


@pytest.mark.parametrize("case", ["default", "six panels"])
def test_the_fast_path_matches_a_full_draw(case):
    scene = scene_of(Scenario(**CASES[case]))
    frame = len(scene) // 2
    *_, fast = scene.pictures([0, frame - 1, frame])
    page = next(scene.pages([frame]))
    assert np.abs(fast.astype(int) - page.picture()).max() <= 1
    canvas = FigureCanvasAgg(figure_of(page))
    canvas.draw()
    # Text is hinted in one and not in the other, so compare averages over small squares.
    error = (
        (fast.astype(int) - np.asarray(canvas.buffer_rgba()))
        .reshape(45, 16, 80, 16, 4)
        .mean(axis=(1, 3))
    )
    assert np.abs(error).mean() < 1
    assert np.abs(error).max() < 45


def test_the_convergence_band_leaves_out_the_gap_of_a_split_hdi():
    scene = scene_of(Scenario(**CASES["split"] | {"data": "HT"}))
    picture, page = next(scene.pictures([len(scene) - 1])), next(scene.pages([len(scene) - 1]))
    window = next(mark.window for mark in page.groups[0] if getattr(mark, "name", "") == "band")
    scale = 1280 / page.canvas.width
    gap, piece = (
        picture[round(scale * window.y(y)), round(scale * window.x(1.9))] for y in (0.33, 0.22)
    )
    assert gap.min() == 255 > piece.min()


def test_many_batches_end_on_their_totals():
    scene = scene_of(Scenario(data=[{"heads": 3, "tails": 2}] * 3))
    assert "9 heads" in {label.text for label in labels_in(next(scene.pages([len(scene) - 1])))}


def test_shortened_names_stay_distinct():
    names = [f"treatment group {letter} (week 1)" for letter in "AB"]
    figure = coinviz.figure(Scenario(coins={n: {"data": "HT"} for n in names}, panels="difference"))
    assert "difference in λ: …B (week 1) − …A (week 1)" in [
        t.get_text() for t in figure.findobj(Text)
    ]


def test_batches_show_no_single_coins():
    scene = scene_of(Scenario(data=[{"heads": 3, "tails": 2}] * 3))
    texts = {
        label.text for page in scene.pages(range(0, len(scene), 5)) for label in labels_in(page)
    }
    assert not {"H", "T"} & texts
    assert {text for text in texts if text.endswith("of 15")} == {
        f"{n} of 15" for n in (0, 5, 10, 15)
    }


def test_every_word_can_be_replaced():
    from coinviz.scenario.labels import PHRASES, WORDS

    labels = dict.fromkeys(WORDS.keys() - {"decimal_mark", "thousands_mark"} | PHRASES.keys(), "ж")
    for keys in (CASES["ten million"], CASES["six panels"] | {"coins": {"1": COIN, "2": COIN}}):
        scene = scene_of(Scenario(**keys, labels=labels))
        texts = " ".join(
            label.text
            for page in scene.pages(range(0, len(scene), 50))
            for label in labels_in(page)
        )
        assert set(re.findall("[A-Za-zλ]+", texts)) <= {"Beta", "P"}


def test_text_is_literal_and_numbers_can_be_german():
    scenario = Scenario(
        data="HHT", title="Win $5 or $10 {x} \\", labels={"decimal_mark": ","}, prior="jeffreys"
    )
    figure = coinviz.figure(scenario)
    texts = {text.get_text(): text for text in figure.findobj(Text)}
    assert not texts["Win $5 or $10 {x} \\"].get_parse_math()
    assert {"Beta(2,5; 1,5)", "0,625"} <= texts.keys()


def test_missing_glyphs_stop_the_run():
    assert "style.font" in refusal(coinviz.figure, Scenario(title="\U0010fff0"))


def test_glyphs_come_from_an_installed_font():
    import subprocess

    if not subprocess.run([program("fc-list"), ":charset=786c"], capture_output=True).stdout:
        pytest.skip("no font for Chinese is installed")
    scenario = Scenario(title="硬币", data="H")
    assert len(scene_of(scenario).stage.face.families) == 2
    coinviz.render(scenario, "a.png", "a.pdf", "a.svg")  # a missing glyph would warn, and so fail


@pytest.mark.parametrize(
    "style",
    [
        {"theme": "light"},
        {"theme": "dark"},
        {"theme": "print"},
        {"colors": {"background": "#222222", "series": "navy"}},
    ],
)
def test_text_contrast(style):
    scene = scene_of(Scenario(**COIN, hypothesis=0.5, priors=EIGHT, style=style))
    page = next(scene.pages([0]))
    assert min(contrast(label.color, page.background) for label in labels_in(page)) >= 4.5
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


def test_the_print_theme_is_grey():
    assert all(
        color[1:3] == color[3:5] == color[5:] for color in theme_of(Style(theme="print"), 8).palette
    )
