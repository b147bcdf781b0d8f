import csv
import io
import logging
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import refusal, tosses_of, write

import coinviz
from coinviz import Scenario


def read(content, name="d.csv", **keys):
    return tosses_of(Scenario(data={"file": write(name, content), **keys}))


def batches(content, **keys):
    data = {"file": write("d.csv", content), "batches": {"heads": "heads", "tosses": "n"}}
    if "cumulative" in keys:
        data["batches"]["cumulative"] = keys.pop("cumulative")
    return [(row["heads"], row["toss"]) for row in coinviz.table(Scenario(data=data | keys))[1:]]


@pytest.mark.parametrize(
    "content, keys",
    [
        ("0110", {}),
        ("01\n10\n", {}),
        ("My tosses, on Monday\n\nT H\nH T\n", {}),
        ("# from class\ntails, heads, heads, tails", {}),
        ("0\n1\n1\n0", {}),
        ("heads\n0\n1\n1\n0", {}),
        ("tails\nheads\nheads\ntails", {}),
        ("result\n0.0\n1.0\n\n1.0\nNA\n0.0\n\n", {}),
        ("0.000000000000000000e+00\n1.000000000000000000e+00\n1\n0", {}),
        ('"","x"\n"1",0\n"2",1\n"3",NA\n"4",1\n"5",0', {}),
        ('"x"\n"1" 0\n"2" 1\n"3" 1\n"4" 0', {}),
        ('"x"\n"1" 0\n"2" 1\n"3" 1\n"4" 0', {"column": "x"}),
        (",0\n0,0\n1,1\n2,1\n3,0", {}),
        ("n,toss\n,T\n2,H\n3,H\n4,T", {}),
        ("n,toss\n1,\n2,T\n3,H\n4,H\n5,T", {}),
        ("1,0\n2,1\n3,1\n4,0", {}),
        ("F\nT\nT\nF", {}),
        ("[1] 0 1 1\n[4] 0", {}),
        ("# Monday\nTH # first go\nHT", {}),
        ("no hit, hit, hit, no hit", {"heads": "hit"}),
        ("no hit\nhit\nhit\nno hit", {"heads": "hit"}),
        ("100,0\n101,1\n110,1\n111,0", {}),
        ("tails\n1\n0\n0\n1", {"tails": 1}),
        ("n,x\n1,0\n2,1\n3,1\n4,0\nTotal,1", {"skip": "total"}),
        ("Class 4B;;\n;;\nn;Toss ;note\n1;0,0;\n2;1,0;a, b\n;;\n3;1;\n4;0", {"column": " toss"}),
        ("sep=;\nn;toss\n1;T\n2;H\n3;H\n4;T", {}),
        ("name       result\nMary Ann   T\nBo         H\nCy         H\nDi         T", {}),
        ("M\nH\nH\nM", {"heads": "H"}),
        ("MHHM", {"heads": "H"}),
        ("miss hit hit miss", {"heads": "hit"}),
        ("shot\nmiss\nhit\nHit\nmiss", {"tails": "miss"}),
        ("a,b\n1,0\n1,1\n0,1\n0,0", {"column": 2}),
        ("2023,2024\n1,0\n1,1\n0,1\n0,0", {"column": 2024}),
        ("x\nT\nedge\nH\nH\nT", {"skip": "edge"}),
        ("x,note\nT,\nH,edge\nedge,\nH,\nT,", {"column": "x", "skip": "edge"}),
        ("v,x\nA,0\nB,oops\nA,1\na,1\nA,0", {"column": "x", "where": {"V": "A"}}),
        ("who,x\nA,THH\nB,T", {"column": "x"}),
        ("n,x\n1,T\n2,H\nn,x\n1,H\n2,T", {}),
        ("HHHH\nTH\nHT\nTTTT", {"range": "2:3"}),
        ("who,a,b\nP,T,H\nQ,H,T", {"column": ["a", "b"]}),
        ("who,a,b\nP,T,H\nQ,H,T", {"range": "b2:$C$3"}),
        ("n,up,down\n1,,x\n2,x,\n3,X,\n4,,x", {"batches": {"heads": "up", "tails": "down"}}),
        ("die\n1\n6\n5\n2", {"heads": [5, 6], "tails": [1, 2, 3, 4]}),
    ],
)
def test_ordinary_files(content, keys):
    assert read(content, **keys) == "THHT"


@pytest.mark.parametrize(
    "content, keys, words",
    [
        ("x\nH\nT\nedge\nH", {}, "d.csv:4: 'edge'.*skip"),
        ('x,note\nH,"two\nlines"\nT,\nedge,\nH,', {}, "d.csv:5: 'edge'"),
        ("HHTH\nHTXT\nTTHH", {}, "d.csv:2: 'X'"),
        ("HHXH\nHTHT\nTTHH", {}, "d.csv:1: 'X'"),
        ("1\n0\n11\n0\n1", {}, "d.csv:3: '11'"),
        ("HHXXTX\nHTHTHT\nTTHHHT", {}, "d.csv:1: 'HHXXTX'"),
        ("Monday: HHTHTHHT\nHTTHHTHH", {}, "d.csv:1: 'Monday:'"),
        ("outcome,count\nheads,140\ntails,110", {}, "how often each outcome came"),
        ("n,x\n1,1\n2,0\n3,0\nTotal,1", {}, "d.csv:5: 'total'"),
        ("id,x,consent\n1,Kopf,yes\n2,Zahl,yes\n3,Zahl,yes", {}, "column 'x' could tell"),
        ("tails\n1\n1\n0", {}, "tails: 1"),
        ("1,0\n1,1\n1,0\n1,1", {}, "several columns"),
        ("t1,t2,t3\nH,T,H\nT,T,H", {}, "several columns"),
        ("heads,tails\n1,0\n0,1", {}, "batches"),
        ("T\nT\nT", {}, "tails or true.*heads"),
        ("x\nH\nM\nH", {}, "heads"),
        ("x\nH\nT\n1\nH", {}, "d.csv:4: '1'"),
        ("shot\nH\nM\nM\nB", {"heads": "H"}, "d.csv:5: 'B'"),
        ("x\nH\nM\nH", {"heads": "hit", "column": "x"}, "heads is 'hit'"),
        ("haeds\ntails\nheads", {}, "d.csv:1: 'haeds'"),
        ("#DIV/0!\n1\n0", {}, "d.csv:1:"),
        ("1,x\n2,H\n3,T\n4,T", {}, "d.csv:1: 'x'"),
        ("heads\nH\nT", {}, "name or the first toss"),
        ("M\nH\nH", {"heads": "H"}, "d.csv:1: 'M'"),
        ("a,b\n1,0\n1,1\n0,1", {}, "'a', 'b'.*column"),
        ("x\n1,0\n0,0\n1,0", {}, "decimal commas"),
        ("n,toss\n1,H", {"column": "tos"}, "Did you mean 'toss'"),
        ("x,x\n1,0", {"column": "x"}, "several columns"),
        ("n,x\n1,H\n2,T,H\n3,T", {}, "d.csv:3: this row has 3 cells"),
        ("n,x\n1,H\n2,T\n3", {}, "d.csv:4: this row has 1 cell"),
        ('n,x\n1,H\n2,"T\n3,T\n4,H', {"column": "x"}, "d.csv:3:.*quote"),
        ("v,x\nA,1\nA,0", {"column": "x", "where": {"v": "B"}}, "no row has 'B'"),
        ("", {}, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\x81", {}, "not a text file"),
        (b"PK\3\4 cut short", {}, "cannot be opened"),
    ],
)
def test_ambiguous_or_damaged_files(content, keys, words):
    with pytest.raises(coinviz.InputError, match=f"(?s){words}"):
        read(content, **keys)


def test_a_first_toss_that_never_recurs_is_kept():
    assert read("H\nM\nM", heads="H", tails="M") == read("H\nM\nM", heads="H") == read("H\nT\nT")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_the_end_mark_of_a_dos_file_is_no_toss(encoding):
    start = "\ufeff" if "16" in encoding else ""
    assert read(f"{start}résultat\r\nH\r\nT\r\nH\r\n\x1a".encode(encoding)) == "HTH"


def test_a_lone_t_is_settled_by_heads():
    assert (read("T\nT", heads="H"), read("T\nT", heads="T")) == ("TT", "HH")


def test_the_run_says_what_it_read(caplog):
    with caplog.at_level(logging.INFO, "coinviz"):
        read("day,x\na,1\nb,NA\nc,0\nd,\ne,1\nf,lost", skip=["lost"])
    assert "2 heads, 1 tail and 2 empty cells; 1 skipped" in caplog.text


def test_batches():
    assert batches('who,heads,n\nA,4,10\nB,,\nC,"1,000",2e+03\nD,0,0') == [(4, 10), (1004, 2010)]
    assert batches("n,heads\n10,4\n20,10", cumulative=True) == [(4, 10), (10, 20)]
    assert batches("who,heads,n\nA,4,10\nB,5,10\nTotal,9,20", skip="total") == [(4, 10), (9, 20)]
    assert batches("id,heads,n\n3,7,10\n4,3,10", skip=3) == [(3, 10)]
    wide_b = "\N{FULLWIDTH LATIN CAPITAL LETTER B}"
    assert batches(f"who,heads,n\nA,4,10\n{wide_b},5,10", skip=wide_b) == [(4, 10)]
    assert batches("heads,n\n6,10\n4,10\n10,20", range="1:4")[-1] == (20, 40)
    assert batches("id,heads,tails,n\n3,5,5,10\n4,7,3,10", skip=3) == [(7, 10)]
    listed = Scenario(data=[{"heads": 1, "tails": 2}, {"tails": 1, "tosses": 5}])
    assert [row["heads"] for row in coinviz.table(listed)] == [0, 1, 5]


@pytest.mark.parametrize(
    "content, keys, words",
    [
        ("heads,n\n4,10\n14,10", {}, "d.csv:3: 14 heads cannot come from 10"),
        ("id,who,heads,n\n1,A,4,10\n2,B,5,12\n3,All,9,22", {}, "d.csv:4: this row is the sum"),
        ("who,heads,n\nUs,18,30\nA,6,10\nB,4,10\nC,8,10", {}, "d.csv:2: this row is the sum"),
        ("heads,n\n6,10\n4,10\n10,20\n8,10\n5,10\n13,20", {}, "d.csv:4: this row is the sum"),
        ("heads,n\n" + "5,10\n" * 400 + "2000,4000\n5,10", {}, "d.csv:402: this row is the sum"),
        ("heads,n\n" + "".join(f"{4 * n},{9 * n}\n" for n in range(4, 12)), {}, "cumulative"),
        ("heads,n\n4,10\n4o,10", {}, "d.csv:3: '4o'"),
        ("heads,n\n4,10\n-4,10", {}, "d.csv:3: '-4'"),
        ("heads,n\n4,10\n,10", {}, "d.csv:3: column 'heads' is empty"),
        ("heads;n\n4;1.000", {}, "d.csv:2: '1.000'"),
        ("heads,n\n4,10\n3,20", {"cumulative": True}, "d.csv:3: a running total"),
        ("who,heads,n\nA,4,10\nB,5,10\nTotal,8,21", {}, "d.csv:4: 'total'"),
        ("heads,n,who\n4,10,A\n5,10,B\n8,21,Total", {}, "d.csv:4: 'total'"),
        ("who,heads,n\nA,4,10\nB,5,10\n,9,20", {}, "d.csv:4: this row is the sum"),
    ],
)
def test_bad_batches(content, keys, words):
    assert words in refusal(batches, content, **keys)


def test_no_order_is_invented_inside_a_batch():
    totals = {"heads": 140, "tails": 110}
    assert "inside a batch" in refusal(coinviz.table, Scenario(data=totals), at=100)
    assert "inside a batch" in refusal(coinviz.table, Scenario(data=totals, tosses=100))


def test_keeping_the_first_tosses():
    assert tosses_of(Scenario(data="HHTHT", tosses=3)) == "HHT"
    assert "the data have 5" in refusal(tosses_of, Scenario(data="HHTHT", tosses=6))
    assert "cannot have given" in refusal(tosses_of, Scenario(data="HT", true_lambda=1))


@pytest.mark.parametrize(
    "values",
    [
        [0, 1, 1, 0],
        (False, True, None, True, False),
        np.array([0, 1, np.nan, 1, 0]),
        np.array(list("THHT")),
        np.ma.array([0, 1, 1, 1, 0], mask=[0, 0, 1, 0, 0]),
        pd.Series([False, True, True, False], index=[9, 7, 5, 3]),
        pd.Series([0, 1, None, 1, 0], dtype="Int64"),
        pd.Series(["no", "yes", None, "yes", "no"], dtype="category"),
        iter("THHT"),
        {"values": pd.Series(["miss", "hit", "hit", "miss"]), "heads": "hit"},
    ],
)
def test_python_sequences(values):
    assert tosses_of(Scenario(data=values)) == "THHT"


@pytest.mark.parametrize("values", [np.zeros((2, 2)), {0, 1}, [[0], [1]], [0, 1, 2], 5, "d.csv"])
def test_python_values_that_are_not_tosses(values):
    assert refusal(lambda: tosses_of(Scenario(data=values))).startswith("data")


def test_paths_are_relative_to_the_scenario(monkeypatch):
    write("lesson/d.txt", "HHT")
    scenario = coinviz.load(write("lesson/s.yaml", "data: {file: d.txt}"))
    monkeypatch.chdir("..")
    assert tosses_of(scenario) == "HHT"


@settings(max_examples=400)
@given(st.lists(st.booleans(), min_size=1, max_size=30), st.randoms())
def test_random_tosses_in_random_ordinary_forms(tosses, random):
    words = random.choice(
        ["T H", "tails heads", "0 1", "0.0 1.0", "FALSE TRUE", "no yes", "failure success"]
    ).split()
    case = random.choice([str.lower, str.upper, str.title])
    numbered, named = random.random() < 0.6, random.random() < 0.7
    rows = [
        [n + 21] * numbered + [case(words[toss]) + " " * (n % 2)] for n, toss in enumerate(tosses)
    ]
    if random.random() < 0.3:
        rows.insert(random.randint(0, len(rows)), [])
    rows = [["Número"] * numbered + [" Result"]] * named + rows
    rows = [["Tosses from the café"], []] * (named and random.random() < 0.4) + rows
    out = io.StringIO()
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ends = random.choice(["\n", "\r\n", "\r"])
    csv.writer(
        out, delimiter=random.choice(",;\t"), lineterminator=ends, quoting=quoting
    ).writerows(rows)
    content = out.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    keys = {"column": "result"} if named and random.random() < 0.5 else {}
    keys |= {"heads": "H", "tails": "T"} if words[0] == "T" and not any(tosses) else {}
    assert read(content, **keys) == "".join("TH"[toss] for toss in tosses)


SCENARIOS = [
    "data: {file: d.csv, column: x, where: {g: a}, skip: [z]}\nregion: [0.4, 0.6]",
    "data: {file: d.csv, batches: {heads: x, tosses: n, cumulative: true}}",
    "data: {file: d.csv, range: A1:C3, column: [x], count: n}",
    "data: {file: d.csv, batches: {heads: x, size: 4}, count: [n], hidden: true}",
    "data: {values: [{heads: 1, tails: 2}, {heads: 2, tosses: 5}], batches: {cumulative: true}}",
    "data: {file: d.csv, heads: 1}\nnotes: [{at: 1, text: hi}]",
    "data: {file: d.csv}\nprior: {quantiles: {0.5: 0.3, 0.9: 0.5}}\ngif: {max_size: 5MB}",
    "tosses: 9\ncoins:\n  A: &a {true_lambda: 1/2}\n  B: {<<: *a, data: HT, tosses: 2}",
    "data: 0110\nlabels: {of: von}\noutputs: [{figure: grid, at: 0-3}]",
    "priors:\n  a: {points: [[0, 1], [1, 2]]}\n  b: {mixture: [{mode: 0.2, strength: 5}]}",
]
SLIPS = [*"{}[]:,#&*!|>'\"%-01e.\t\n ;\0“²", "", "null", "\n- ", "999999", "\n\n"]


def mangled(text, random):
    for _ in range(random.randint(0, 4)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(SLIPS) + text[at + random.choice([0, 0, 1, 3, 12]) :]
    return text


@settings(max_examples=1000)
@given(st.randoms(use_true_random=True))
def test_mangled_input_gives_a_result_or_an_input_error(random):
    scenario, table = (
        random.choice(SCENARIOS),
        random.choice(["g,x,n\na,1,2\nb,1,3\na,1,5\n", "x\n1\n0\n", "0110\n1001"]),
    )
    write("s.yaml", mangled(scenario, random) if random.random() < 0.6 else scenario)
    write("d.csv", mangled(table, random))
    try:
        rows = coinviz.table(Path("s.yaml"), at="last")
    except coinviz.InputError as error:
        assert error.problems
        assert all(problem.file and problem.cause and problem.remedy for problem in error.problems)
    else:
        assert all(0 < row["mean"] < 1 for row in rows)
