import json
import re

import jsonschema
import pytest
import yaml
from support import ROOT, refusal, run, tosses_of, write

import coinviz

COIN = "true_lambda: 0.8\ntosses: 10\n"


def load(text, *overrides):
    return coinviz.load(write("s.yaml", text), overrides)


@pytest.mark.parametrize("spelling", ["0.8", ".8", "80%", "80 %", "4/5", "8e-1", '"0.8"', "“0.8”"])
def test_number_spellings(spelling):
    assert load(f"true_lambda: {spelling}\ntosses: 1").true_lambda == 0.8


@pytest.mark.parametrize("spelling", ["1000", "1e3", "1_000", "1000.0", "01000"])
def test_count_spellings(spelling):
    assert load(f"true_lambda: 1\ntosses: {spelling}").tosses == 1000


@pytest.mark.parametrize(
    "data",
    ["0110", "THHT", "[0, 1, 1, 0]", "[no, yes, Yes, NO]", "t h, h t", "FTTF", "|\n  01\n  10"],
)
def test_inline_tosses(data):
    assert tosses_of(load(f"data: {data}")) == "THHT"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert load(f"title: Münze – café\r\n{COIN}".encode(encoding)).title == "Münze – café"


@pytest.mark.parametrize(
    "title", ["Learning λ", "A €1 coin", "é", "Zoë", "½", "硬币", "Монета", "→"]
)
def test_valid_utf8_is_read_as_utf8(title):
    for lesson in (ROOT / "scenarios").glob("*.yaml"):
        text = re.sub("(?m)^title: .*", f"title: {title}", lesson.read_text("utf-8"))
        assert load(text).title == title


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_of_a_data_file_can_come_late(encoding):
    write("d.csv", ("who,toss\n" + "Al,T\n" * 60_000 + "Zoë,H\n").encode(encoding))
    assert tosses_of(load("data: {file: d.csv, column: toss, where: {who: Zoë}}")) == "H"


@pytest.mark.parametrize(
    "keys, words",
    [
        ("true_lambda: 0.5\ntosses: 10.000", "write 10000"),
        ("true_lambda: 0.5\ntosses: 1.500", "write 1500"),
        ("true_lambda: 0.5\ntosses: 1.000.000", "write 1000000"),
        ("data: {heads: 502, tails: 1.000}", "write 1000"),
        ("data: {heads: 100%, tosses: 20}", "not a count"),
        ("data: {heads: 20/20, tosses: 20}", "not a count"),
        ("data: {heads: 0.6, tosses: 20}", "not a count"),
        (COIN + "predict: 1.000", "write 1000"),
        (COIN + "notes: [{at: 1.000, text: x}]", "write 1000"),
        (COIN + "outputs:\n  - figure: grid\n    at: 1,000", "not 1,000"),
    ],
)
def test_a_count_that_could_be_misread(keys, words):
    assert words in refusal(load, keys)


@pytest.mark.parametrize(
    "data",
    [
        ">\n  TH # Monday\n  HT # Tuesday\n",
        ">-\r\n  # Monday\r\n  TH\r\n  HT\r\nseed: 1",
        '"TH # Monday\n  HT"',
        "\n  values: >\n    TH # Mönday\n    HT\n  heads: H",
    ],
)
def test_a_comment_in_folded_tosses_ends_with_its_line(data):
    assert tosses_of(load(f"title: λ\ndata: {data}")) == "THHT"


@pytest.mark.parametrize(
    "typed, title",
    [
        ('""', ""),
        ("'a: b'", "a: b"),
        ('"a" or "b"', '"a" or "b"'),
        (r'"$\theta$"', r"$\theta$"),
        ("", None),
    ],
)
def test_quotes_around_a_setting_are_not_part_of_it(typed, title):
    assert load("title: Old", f"title={typed}").title == title


def test_the_starter_keeps_all_of_the_users_tosses(caplog):
    starter = (ROOT / "coinviz/cli/starter.yaml").read_text("utf-8")
    assert len(tosses_of(load(starter))) == 100
    assert tosses_of(load(f"{starter}data: {'HT' * 200}")) == "HT" * 200
    assert "true_lambda only draws its line" in caplog.text


def test_the_run_says_when_it_uses_only_some_of_the_data(caplog):
    assert tosses_of(load("data: HHTHT\ntosses: 3")) == "HHT"
    assert "only the first 3 of 5 are used" in caplog.text
    assert "heads: 2, tails: 1" in caplog.text


def test_anchors_merges_and_overrides():
    text = "coins:\n  A: &a {true_lambda: 0.5, tosses: 4}\n  B: {<<: *a, tosses: 9}\n  C: *a"
    coins = load(text, "coins.C.tosses=7").coins
    assert [coins[name].tosses for name in "ABC"] == [4, 9, 7]


def test_overrides():
    scenario = load(
        COIN + "hypothesis: 0.5\nnotes: [{at: 1, text: a}]",
        *("title=Toss #1: go", "prior.alpha=3", "prior.beta=4", "hypothesis=", "notes.1.at=2"),
        *("panels=[posterior, update]", "style.colors.series=#ff0000"),
    )
    assert (scenario.title, scenario.prior.alpha, scenario.hypothesis) == ("Toss #1: go", 3, None)
    assert (scenario.notes[0].at, scenario.style.colors.series) == (2, ("#ff0000",))
    assert "command line" in refusal(load, COIN, "tosses=many")
    assert (
        load(COIN, "prior.alpha=3", "prior=uniform", "prior.alpha=4", "prior.beta=2").prior.alpha
        == 4
    )
    assert "key=value" in refusal(load, COIN, "tosses")


@pytest.mark.parametrize(
    "mistake, line, words",
    [
        ("lambda: 0.3", 3, "Did you mean 'true_lambda'"),
        ("video:\n  durration: 3", 4, "Did you mean 'duration'"),
        ("tosses: 20", 3, "also on line 2"),
        ("video:\n\tfps: 3", 4, "tab"),
        ("hypothesis: 0,5", 3, "decimal comma"),
        ("prior: {alpha: 0,5, beta: 2}", 3, "not 0,5"),
        ("region: [0,45, 0,55]", 3, "decimal comma"),
        ("style:\n  colors: #ff0000", 4, "comment"),
        ("style: {colors: [#ff0000]}", 3, "comment"),
        ("prior: {quantiles: {0.5: 0.3, 0.50: 0.4, 0.9: 0.5}}", 3, "twice"),
        ("data: {file: nope.csv}\ncoins:\n  A: {seed: 1}", 3, "no file"),
        ("title: Toss #3", 3, "cuts this text short"),
        ("title: “Bayes: a start”", 3, "Curly quotes"),
        ("title: Bayes: a start", 3, "straight quotes"),
        ("notes: [{at: 1, text: One, two}]", 3, "straight quotes"),
        ("hypothesis: 50", 3, "write 50%"),
        ("hypothesis:", 3, "no value"),
        ("seed: true", 3, "not a number"),
        ("prior: {alpha: inf, beta: 1}", 3, "not a number"),
        ("prior: {alpha: 1e-4, beta: 1}", 3, "0.001"),
        ("prior: {alpha: 1}", 3, "alpha and beta"),
        ("prior: jefreys", 3, "Did you mean 'jeffreys'"),
        ("prior: {mean: 1, strength: 9}", 3, "rules out"),
        ("prior: {mean: 1e-9, strength: 9}", 3, "limit"),
        ("prior:\n  quantiles: {0.5: 0.6, 0.9: 0.5}", 4, "out of order"),
        ("prior:\n  quantiles: {0.1: 0.1, 0.2: 0.8, 0.9: 0.81, 0.95: 0.99}", 4, "no Beta"),
        ("prior: {points: [[0, 0], [1, 0]]}", 3, "rules out any data"),
        ("prior: {points: [[1, 1], [0, 1]]}", 3, "left to right"),
        ("panels: [difference]", 3, "two coins"),
        ("panels: [evidence]", 3, "hypothesis"),
        ("panels: [posterier]", 3, "Did you mean 'posterior'"),
        ("region: [0.6, 0.4]", 3, "lower end first"),
        ("notes:\n  - {at: 11, text: x}", 4, "the last is 10"),
        ("video: {size: 16:9}", 3, "not a size"),
        ("video: {size: 1281x720}", 3, "Use 1282x720"),
        ("video: {size: 4000x720}", 3, "3840"),
        ("video: {fps: 61}", 3, "to 60"),
        ("gif: {fps: 51}", 3, "to 50"),
        ("video: {duration: 1801}", 3, "1,800"),
        ("video: {duration: 2, hold: 5}", 3, "no time"),
        ("labels: {simbol: x}", 3, "Did you mean 'symbol'"),
        ("labels: {axis: '{nothing}'}", 3, "stands for nothing"),
        ('title: "a\\x07b"', 3, "control character"),
        ("title: !!python/object:os.system x", 3, "tag"),
        ("style: {font: Nonesuch Sans}", 3, "style.font"),
        ("style: {math: true}\ntitle: $\\nope$", 4, "mathtext"),
        ("outputs: [{figure: grid, file: ../x.pdf}]", 3, "output folder"),
        ("outputs: [poster, {figure: grid, file: S.png}]", 3, "two outputs"),
        ("outputs: [{figure: steps, file: x.png}]", 3, ".pdf"),
        ("priors: {" + ", ".join(f"p{n}: uniform" for n in range(9)) + "}", 3, "limit is 8"),
        ("---\ntosses: 3", 4, "second document"),
    ],
)
def test_a_mistake_names_its_line_and_cause(mistake, line, words):
    message = refusal(lambda: coinviz.render(load(COIN + mistake)))
    assert f"s.yaml:{line}:" in message
    assert words in message


def test_all_errors_come_at_once_without_a_traceback():
    result = run("check", write("s.yaml", "true_lambda: 2\ntoses: 3\nvideo: {fps: x, pase: step}"))
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.count("error: s.yaml:") == 4
    assert "Traceback" not in result.stderr


def test_python_gives_the_same_errors():
    assert "Did you mean 'tosses'" in refusal(coinviz.Scenario, toses=3)
    assert "not a number" in refusal(coinviz.Scenario, true_lambda=True, tosses=3)
    assert "out of range" in refusal(
        coinviz.Scenario(true_lambda=1, tosses=3).changed, true_lambda=2
    )


def test_changed_keeps_the_rest():
    scenario = load("data: HHT\nvideo: {fps: 12}\nprior: jeffreys").changed(video={"hold": 0})
    assert (scenario.video.fps, scenario.video.hold, scenario.prior.alpha) == (12, 0, 0.5)
    assert tosses_of(scenario) == "HHT"


def test_schema_accepts_the_lessons_and_refuses_a_typo():
    result = run("schema")
    schema = json.loads(result.stdout)
    assert result.stderr == "" and result.stdout.isascii()
    assert "real probability" in schema["properties"]["true_lambda"]["description"]
    for path in [*(ROOT / "scenarios").glob("*.yaml"), ROOT / "coinviz/cli/starter.yaml"]:
        jsonschema.validate(json.loads(json.dumps(yaml.safe_load(path.read_bytes()))), schema)
    for wrong in ({"toses": 3}, {"panels": ["nope"]}, {"prior": {"alfa": 1}}, {"true_lambda": 2}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema)
