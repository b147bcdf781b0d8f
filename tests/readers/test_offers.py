"""Files with more than one reading: the likeliest is offered first, and no advice misleads."""

import pandas as pd
import pytest
from readers.attempts import OFFER, attempt, offered, reading_of
from support import refusal, tosses_of, write

import coinviz
from coinviz import Scenario

PAIR = {"batches": {"heads": "up", "tosses": "of"}}
TENS = {"batches": {"heads": "up", "size": 10}}
PINS = {"heads": "point"}
WATER = "labels: {heads: water, tails: land}"


def on(rows, **keys):
    """A bar parts the rows."""
    return attempt({"file": str(write("d.csv", rows.replace("|", "\n"))), **keys})


@pytest.mark.parametrize(
    "rows, keys, line, truth",
    [
        # Outcomes with counts
        ("side,kpl|H,12|T,13", {}, 1, (12, 13)),
        ("     31 T|     18 H", {}, 1, (18, 31)),
        ("pin,kpl|point,41|flat,19|kaikki,60", PINS, 1, (41, 19)),
        ("side,Ada,Bo|H,6,3|T,4,7", {}, 1, (9, 11)),
        ("set,side,kpl|a,H,5|,T,8|b,H,9|,T,2", {}, 1, (14, 10)),
        ("set,side,kpl|a,H,5|a,T,8|b,H,9|b,T,2|both,H,14|both,T,10", {}, 1, (14, 10)),
        ("dose,well,kpl|1,1,3|1,0,9|2,1,8|2,0,4", {"column": "well"}, 1, (11, 13)),
        ("two,kpl|HH,3|HT,5|TH,2|TT,6", {}, 1, (13, 19)),
        # Several columns, ticks and runs
        ("who,go 1,go 2,go 3|Ada,K,Z,K|Bo,Z,Z,K|Cy,K,K,K", {}, 1, (6, 3)),
        ("who,go 1,go 2|Ada,K,Z|Bo,K,Z|Cy,Z,Z", {"heads": "K"}, 1, (2, 4)),
        ("n,Ada,Bo,Cy|1,H,T,H|2,T,T,H|3,H,H,H|up,2,1,3", {}, 1, (6, 3)),
        ("call,result,remark|T,H|H,H|T,T|T,H", {}, 1, (3, 1)),
        ("n,tails,heads|1,✓,|2,,✓|3,,✓", {}, 1, (2, 1)),
        ("n,hit|1,1|2,|3,1|4,1", {}, 1, (3, 1)),
        ("who,go|Ada,KKZKZ|Bo,ZKKKK", {"column": "go"}, 0, (7, 3)),
        ("KKZKZ ZKKKK", {}, 1, (7, 3)),
        # Rows that are no batches
        ("who,up,of|Ada,3,10|Bo,8,10|both,11,20", PAIR, 4, (11, 9)),
        ("who,up,of|us,16,30|Ada,3,10|Bo,8,10|Cy,5,10", PAIR, 2, (16, 14)),
        ("who,up,of|A,3,9|B,8,9|one,11,18|C,1,9|D,2,9|two,3,18|all,14,36", PAIR, 4, (14, 22)),
        ("who,up,of|A,3,9|B,8,9|,11,18|C,1,9|D,2,9|,3,18", PAIR, 4, (14, 22)),
        ("who,up|Ada,3|Bo,8|Cy,4|keskiarvo,5", TENS, 5, (15, 15)),
        ("who,up|Ada,3|Bo,8|Cy,4|kaikki,15", TENS, 5, (15, 15)),
        ("who,up|Ada,3|Bo,8|Cy,6||in theory,5", TENS, 6, (17, 13)),
        ("n,who,up|1,Ada,3|2,Bo,8|3,,0|4,,0", TENS, 4, (11, 9)),
        ("n,up|1,3|2,8|3,0|4,0|5,0", TENS, 4, (11, 9)),
        ("who,up|Ada,3|Bo,away|Cy,6", TENS, 3, (9, 11)),
        ("fall,|point,|flat,|point,|point,|point,3|flat,1", PINS, 6, (3, 1)),
        ("n,x|1,1|2,0|3,0|kaikki,1", {}, 5, (1, 2)),
        # Running totals and histograms
        ("of,up|5,2|50,29|500,240", PAIR, 2, (240, 260)),
        ("of,up|40,23|30,17|30,17|20,9|10,6", PAIR, 2, (23, 17)),
        ("of,up|10,6|20,3|30,5|40,7", PAIR, 2, (21, 19)),
        ("up|6|11|17", TENS, 3, (17, 13)),
        ("up,kpl|3,2|4,5|5,7|7,1", TENS, 1, (68, 82)),
        ("heads of 2,kpl|0,3|1,7|2,4", {}, 1, (15, 13)),
        # Which column, which row and which side
        ("when,Ready?,heads of 20|9:01,yes,8|9:02,no,13|9:04,yes,9", {}, 1, (30, 30)),
        ("when,agreed,pin|9:01,yes,point|9:02,no,flat|9:04,yes,point", {}, 1, (2, 1)),
        ("who,pin|Ada,flat|Bo,point|Cy,point", PINS, 2, (2, 1)),
        ("who,success|Ada,success|Bo,failure", {}, 1, (1, 1)),
        ("n,isTails|1,true|2,true|3,false", {}, 1, (1, 2)),
        ("n,side (1 = tails)|1,1|2,1|3,0", {}, 1, (1, 2)),
        ("# 1 = tails|1 1 0|1 0 1", {}, 0, (2, 4)),
        ("HHTHHT|TTHHHT|Heads: 7|Tails: 5", {}, 3, (7, 5)),
        ("n,call|,heads|1,heads|2,tails|3,tails", {"column": "call"}, 2, (1, 2)),
        ("who,Tails,Heads|,count,count|Ada,6,4|Bo,7,7", {}, 2, (11, 13)),
        ("who,up,of|A,3,9|B,8,9|C,1,9|goal,13,27|all,12,27", PAIR, 5, (12, 15)),
        ("HHXT", {}, 1, (2, 1)),
        ("n,fell,|,T,H|1,1,0|2,1,0|3,0,1", {"column": "fell"}, 2, (1, 2)),
        ("x|heads|tails|haeds|heads", {}, 4, (3, 1)),
        ("Monday|H|T||Tuesday|H|H", {}, 5, (3, 1)),
        ("die|1|6|2|3|6|5", {"heads": 6}, 4, (2, 4)),
        ("who,x|Ada,H|,T|,H|Bo,T|,T", {"where": {"who": "Ada"}}, 3, (2, 1)),
    ],
)
def test_the_truth_is_offered_first(rows, keys, line, truth):
    counts, message = on(rows, **keys)
    assert counts is None
    assert message.startswith(f"d.csv:{line}: " if line else "d.csv: ")
    assert offered(message)[0] == truth


@pytest.mark.parametrize(
    "rows, keys",
    [
        ("side,share|H,0.52|T,0.48", {}),
        ("side,marks|H,xxxxx|T,xxx", {}),
        ("Monday: HHTH|TTHH|HTHT", {}),
        ("My tosses: H|T|H|H", {}),
        ("x|1|0|11|0|1", {}),
        ("who,go|Ada,HHTHT|Bo,HHXTT|Cy,TTTHH|Di,HTHTH", {"column": "go"}),
        ("who,go|Ada,11010|Bo,1001|Cy,10111", {"column": "go"}),
        ("who,up|Ada,3|Bo,4x|Cy,6", TENS),
        ("x|H|edge|T|edge|edge|H", {}),
        ("of,up|10,4|20,9|30,15|10,6|20,11|30,14", PAIR),
    ],
)
def test_nothing_is_offered_that_would_lose_tosses(rows, keys):
    counts, message = on(rows, **keys)
    assert (counts, offered(message)) == (None, [])


@pytest.mark.parametrize(
    "rows", ["Heads,14|Total,25", "flips,25|heads,14", ",Ada,Bo|heads,3,8|tosses,9,9"]
)
def test_a_count_of_all_tosses_is_never_offered_as_a_side(rows):
    counts, message = on(rows)
    assert (counts, offered(message)) == (None, [])
    assert "counts all the tosses" in message


@pytest.mark.parametrize(
    "rows",
    ["up,of|1.200,2.500|30,60|8,10", "up,of|30,60|8,10|1.200,2.500", "up,of|4o,60|3,10|8,10"],
)
def test_a_batch_with_a_misspelt_count_is_not_offered_for_leaving_out(rows):
    counts, message = on(rows, **PAIR)
    assert (counts, offered(message)) == (None, [])
    assert "plain digits" in message


def test_a_mean_with_three_decimals_is():
    assert offered(on("up,of|3,10|8,10|6,10|5.667,10", **PAIR)[1])[0] == (17, 13)


def test_names_are_not_offered_as_outcomes_beside_a_count_of_heads():
    assert offered(on("who,heads,tosses|Ada,3,10|Bo,8,10|both,11,20")[1]) == [(11, 9), (22, 18)]


@pytest.mark.parametrize(
    "rows, keys, truth",
    [
        ("round,up|1,TRUE|1,FALSE|1,TRUE|2,TRUE|2,TRUE|3,FALSE", {}, (4, 2)),
        ("side|Ｈ|Ｔ|H", {}, (2, 1)),
        ("who;pin|Ada;up|Ada;up||Ada;not up", {"heads": "not up"}, (1, 2)),
        ("Pins dropped on Monday||U D U U", {"heads": "U"}, (3, 1)),
        ("side,who|H,Ada|H,Bo|T,Cy|H,Di||T,Ed|H,Flo", {}, (4, 2)),
    ],
)
def test_rounds_titles_and_gaps_that_hide_nothing(rows, keys, truth):
    assert on(rows, **keys)[0] == truth


def test_no_key_passes_over_a_heading_in_another_order():
    rows, keys = "who,up,down|Ada,3,7|Bo,8,2|who,down,up|Cy,9,1", {"heads": "up", "tails": "down"}
    for skip in ([], ["who"], ["up", "down"]):
        assert offered(on(rows, batches=keys, skip=skip)[1]) == [(11, 9), (1, 9)]


def test_a_range_settles_which_rows_are_data_and_no_more():
    counts, report = on("who,up,of|Ada,3,10|Bo,8,10|both,11,20", range="1:4", **PAIR)
    assert counts == (22, 18)
    assert "line 4 is in the range, though this row is the sum" in report
    assert on("who,up,of|Ada,3,10|Bo,8,10|both,11,20", range="1:99", **PAIR)[0] is None
    assert on("who,up,of|Ada,3,10|Bo,8,10|Total,11,20", range="1:4", **PAIR)[0] is None
    assert on("side,kpl|H,12|T,13", range="1:3", column="side")[0] is None


@pytest.mark.parametrize("cells", ["1:3", "2:3", "B1:C3", "B2:C3"])
def test_a_range_may_include_the_heading_or_not(cells):
    assert on("who,up,of|Ada,3,10|Bo,8,10|x,y,z", range=cells, **PAIR)[0] == (11, 9)


@pytest.mark.parametrize(
    "name", ["a: b", "#1", 'it\'s "x"', "[n]", "null", "no", "a\u00a0b", "{}", "%"]
)
def test_offers_survive_odd_names_and_keep_the_other_keys(name):
    quoted = name.replace('"', '""')
    path = write(
        "my data/a, b #1.csv",
        f'set,side,"{quoted}"\nx,H,5\nx,T,8\ny,H,9\ny,T,2\n',
    )
    message = attempt({"file": path.as_posix(), "where": {"set": "y"}, "skip": "n/a"})[1]
    assert offered(message) == [(9, 2), (1, 1)]


def test_an_offer_names_the_file_as_the_scenario_does():
    write("lesson/d.csv", "side,kpl\nH,12\nT,13")
    message = refusal(coinviz.table, write("lesson/s.yaml", "data: {file: d.csv}"))
    assert OFFER.search(message)[1] == "data: {file: d.csv, column: side, count: kpl}"


def test_a_rare_first_toss_is_no_heading():
    assert on("flat|" + "point|" * 90 + "flat", **PINS)[0] == (90, 2)


def test_counts_have_no_order():
    file = write("d.csv", "side,kpl\nH,12\nT,13")
    rows = coinviz.table(Scenario(data={"file": file, "count": "kpl"}))
    assert [row["toss"] for row in rows] == [0, 25]


def test_the_run_says_which_column_and_which_values():
    report = on("n,pin|1,point|2,flat|3,point", **PINS)[1]
    assert "'point' as heads and 'flat' as tails; from column 'pin'" in report


def test_running_totals_typed_in_the_scenario():
    totals = [{"heads": heads, "tosses": tosses} for heads, tosses in [(3, 5), (8, 20), (29, 50)]]
    counts, message = attempt(totals)
    assert (counts, offered(message)) == (None, [(29, 21), (40, 35)])


def test_the_labels_give_the_letters_and_the_words():
    for data in ("W L W W", "WLWW", "[water, land, Water, water]", "HTHH", "{file: d.txt}"):
        write("d.txt", "Tosses of the globe\n\nW L\nW W")
        assert reading_of(f"data: {data}\n{WATER}").counts == (3, 1)


def test_labels_never_silently_turn_a_usual_letter_round():
    labels = "labels: {heads: treated, tails: healthy}"
    assert offered(attempt("T H T", labels)[1], labels) == [(2, 1), (1, 2)]


def test_a_data_frame_is_read_like_a_file():
    frame = pd.DataFrame({"who": list("aabb"), "won": [False, True, True, False]})
    assert tosses_of(Scenario(data=frame)) == "THHT"
    assert tosses_of(Scenario(data={"values": frame, "where": {"who": "b"}})) == "HT"
    assert tosses_of(Scenario(data=pd.DataFrame([0, 1, None, 1]))) == "THH"
    tally = pd.Series(list("HHTHT"), name="side").value_counts().to_frame()
    message = refusal(tosses_of, Scenario(data=tally))
    line = next(line for line in message.splitlines() if "# 3 heads, 2 tails" in line)
    names = {"frame": tally}
    exec(line.strip(), names)
    assert coinviz.table(Scenario(data=names["data"]))[-1]["heads"] == 3


@pytest.mark.parametrize(
    "keys, words",
    [
        ({"range": "3"}, "not a range"),
        ({"range": "C1:A4"}, "backwards"),
        ({"range": "9:12"}, "is empty"),
        ({"column": []}, "no column is named"),
        ({"count": True}, "which column"),
        ({"column": "up", "count": "up"}, "named twice"),
        ({"batches": {"heads": "up"}}, "incomplete"),
        ({"batches": {"heads": "up", "tosses": "of", "size": 3}}, "Keep one"),
        ({"batches": {"heads": "up", "size": 1e9}, "count": "of"}, "The limit"),
    ],
)
def test_keys_that_cannot_be_followed(keys, words):
    assert words in on("up,of|1,2|0,2", **keys)[1]
