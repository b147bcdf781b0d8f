import csv
import io
import json
import subprocess

import pandas as pd
import pytest
from support import COMMAND, refusal, run, write

import coinviz

COLUMNS = "series toss heads tails alpha beta mean mode median sd lower upper log_evidence"


def test_all_formats_agree():
    path = write("s.yaml", "data: THH\nhypothesis: 0")
    rows = coinviz.table(path)
    assert list(pd.DataFrame(rows)) == [*COLUMNS.split(), "bayes_factor", "log10_bayes_factor"]
    assert [row["bayes_factor"] for row in rows] == pytest.approx(
        [1, 0.5, float("inf"), float("inf")]
    )
    strict = json.loads(run("table", path, "--format", "json").stdout, parse_constant=pytest.fail)
    assert strict[:2] == rows[:2]
    assert strict[0]["mode"] is strict[2]["bayes_factor"] is None
    from_csv = list(csv.DictReader(io.StringIO(run("table", path, "--format", "csv").stdout)))
    assert [float(row["upper"]) for row in from_csv] == [row["upper"] for row in rows]
    assert run("table", path).stdout.splitlines()[-1].split()[:7] == [
        "posterior",
        "3",
        "2",
        "1",
        "3",
        "2",
        "0.6",
    ]


def test_choosing_tosses():
    scenario = coinviz.Scenario(data="HHTHTTH")
    assert [row["toss"] for row in coinviz.table(scenario, at="last, 0, 2-4, 3")] == [0, 2, 3, 4, 7]
    assert "no toss 8" in refusal(coinviz.table, scenario, at=8)
    assert "not a toss" in refusal(coinviz.table, scenario, at=-1)


def test_coins_of_unequal_length_end_on_their_final_comparison():
    rows = coinviz.table(coinviz.Scenario(coins={"A": {"data": "HT"}, "B": {"data": "HTHHH"}}))
    assert [(row["series"], row["toss"]) for row in rows] == [
        *(("A", n) for n in range(3)),
        *(("B", n) for n in range(6)),
    ]
    assert rows[1]["prob_best"] == pytest.approx(0.5)
    assert rows[2]["prob_best"] + rows[-1]["prob_best"] == pytest.approx(1)


def test_a_name_is_never_a_spreadsheet_formula():
    result = run("table", write("s.yaml", "priors: {'=1+1': uniform}"), "--format", "csv")
    assert result.stdout.splitlines()[1].startswith("'=1+1,")


def test_a_closed_pipe_is_no_error():
    command = [*COMMAND, "table", write("s.yaml", "true_lambda: 0.5\ntosses: 1e7")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().split() == COLUMNS.encode().split()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_batched_coins_are_asked_by_their_own_toss_numbers():
    five = {"heads": 2, "tosses": 5}
    coins = {"A": {"data": [five] * 3}, "B": {"data": [five | {"tosses": n} for n in (10, 1000)]}}
    for at, tosses in {5: [5], 10: [10, 10], 1010: [15, 1010], "0,last": [0, 15, 0, 1010]}.items():
        assert [row["toss"] for row in coinviz.table(coinviz.Scenario(coins=coins), at)] == tosses
    assert "inside a batch" in refusal(coinviz.table, coinviz.Scenario(coins=coins), 7)
