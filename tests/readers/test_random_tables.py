"""Tables are built from known tosses, in every layout and with the clutter of real sheets.

Whatever is read must be right, a plain table must be read, and every offer must give its counts.
"""

import csv
import random
from dataclasses import dataclass, field
from itertools import accumulate, product
from pathlib import Path

import openpyxl
import pytest
from readers.attempts import attempt, offered

WORDS = [("H", "T"), ("heads", "tails"), (1, 0), ("TRUE", "FALSE"), ("Yes", "No")]
OWN_WORDS = [("Kopf", "Zahl"), ("up", "down"), ("ylös", "alas"), ("成功", "失敗")]
NAMES = "Ada Boris Chen Dara Emeka Fay Gus Hana Ivo Jun Kofi Lena Mo Nia Omar Pia"
TITLES = ["Penny spinning", "Year 9, second period", "Versuch 3", "2031-04-02"]
SUMS = ["Total", "Whole class", "Yhteensä", "Σ", ""]
TABLES_PER_LAYOUT = 60


@dataclass
class Made:
    """The columns that matter, the keys that read them, and what they hold."""

    names: list
    rows: list
    keys: dict
    heads: int
    tails: int
    needs_keys: bool = True
    sum_row: list | None = None
    labelled: bool = True
    sides: dict = field(default_factory=dict)


def tossed(draw, count):
    """Some of each side."""
    tosses = [True, False, *(draw.random() < 0.55 for _ in range(count - 2))]
    draw.shuffle(tosses)
    return tosses


def spelling(draw, choices=WORDS + OWN_WORDS):
    words = draw.choice(choices)
    sides = {} if words in WORDS else {"heads": words[0], "tails": words[1]}
    return {True: words[0], False: words[1]}, sides


def one_column(draw):
    tosses, (word, sides) = tossed(draw, draw.randint(5, 16)), spelling(draw)
    rows, heads = [[word[toss]] for toss in tosses], sum(tosses)
    keys = {"column": "outcome"}
    total = [heads] if heads > 1 else None
    return Made(["outcome"], rows, keys, heads, len(tosses) - heads, False, total, sides=sides)


def several_columns(draw):
    width, (word, sides) = draw.randint(3, 6), spelling(draw)
    lines = [tossed(draw, width) for _ in range(draw.randint(5, 12))]
    names, heads = [f"go {n + 1}" for n in range(width)], sum(map(sum, lines))
    rows = [[word[toss] for toss in line] for line in lines]
    total = [sum(column) for column in zip(*lines, strict=True)]
    tails = width * len(lines) - heads
    total = total if max(total) > 1 else None
    return Made(names, rows, {"column": names}, heads, tails, sum_row=total, sides=sides)


def runs_in_cells(draw):
    lines = [tossed(draw, draw.randint(5, 9)) for _ in range(draw.randint(3, 12))]
    rows = [[draw.choice(["", " ", ", "]).join("TH"[toss] for toss in line)] for line in lines]
    heads = sum(map(sum, lines))
    return Made(["my go"], rows, {"column": "my go"}, heads, sum(map(len, lines)) - heads)


def ticks(draw):
    tosses, mark = tossed(draw, draw.randint(5, 16)), draw.choice(["x", "✓", 1])
    rows, heads = [[mark, ""] if toss else ["", mark] for toss in tosses], sum(tosses)
    keys, tails = {"batches": {"heads": "up", "tails": "down"}}, len(tosses) - heads
    return Made(["up", "down"], rows, keys, heads, tails, sum_row=[heads, tails])


def tally(draw):
    word, sides = spelling(draw)
    groups = product(*[["wet", "dry"], ["am", "pm", "night"]][: draw.randint(0, 2)])
    rows = [[*group, word[side], draw.randint(2, 400)] for group in groups for side in word]
    heads, tails = (sum(row[-1] for row in rows[start::2]) for start in (0, 1))
    names = [
        *["soil", "time"][: len(rows[0]) - 2],
        "side",
        draw.choice(["Freq", "kpl", "how many"]),
    ]
    total = [draw.choice(SUMS[:-1]), *[""] * (len(names) - 2), heads + tails]
    keys = {"column": "side", "count": names[-1]}
    return Made(names, rows, keys, heads, tails, sum_row=total, labelled=False, sides=sides)


def counts_of(draw, count):
    size = draw.choice([10, 20, 50])
    return size, [sum(tossed(draw, size)) for _ in range(count)]


def batches(draw):
    size, counts = counts_of(draw, draw.randint(2, 14))
    other = draw.choice(["tosses", "tails", "size"])
    second = {"tosses": lambda k: [size], "tails": lambda k: [size - k], "size": lambda k: []}[
        other
    ]
    rows = [[heads, *second(heads)] for heads in counts]
    keys = {"batches": {"heads": "won", other: size if other == "size" else "other"}}
    total = [sum(column) for column in zip(*rows, strict=True)]
    heads = sum(counts)
    names = ["won", "other"][: len(total)]
    return Made(names, rows, keys, heads, size * len(counts) - heads, sum_row=total)


def running_totals(draw):
    size, counts = counts_of(draw, draw.randint(3, 14))
    rows = [[size * n, heads] for n, heads in enumerate(accumulate(counts), 1)]
    keys = {"batches": {"heads": "won", "tosses": "so far", "cumulative": True}}
    rows, heads = rows[:: draw.choice([1, -1])], sum(counts)
    return Made(["so far", "won"], rows, keys, heads, size * len(counts) - heads, labelled=False)


def histogram(draw):
    size = draw.randint(3, 10)
    rows = [[heads, draw.randint(0, 30)] for heads in range(size + 1)]
    rows[1][1] += 2
    heads, people = sum(k * n for k, n in rows), sum(n for _, n in rows)
    keys = {"batches": {"heads": "won", "size": size}, "count": "people"}
    total = [draw.choice(SUMS), people]
    tails = size * people - heads
    return Made(["won", "people"], rows, keys, heads, tails, sum_row=total, labelled=False)


LAYOUTS = [
    one_column,
    several_columns,
    runs_in_cells,
    ticks,
    tally,
    batches,
    running_totals,
    histogram,
]


def dressed(made, draw, with_sum):
    """The rows of a sheet: perhaps a title, labels, an unrelated column, a gap and a sum."""
    rows, total = [made.names, *made.rows], made.sum_row
    if made.labelled:
        label = draw.choice([str, "S{}".format, lambda n: NAMES.split()[n - 1]])
        rows = [[label(n) if n else "who", *row] for n, row in enumerate(rows)]
        total = total and [draw.choice(SUMS), *total]
        if draw.random() < 0.4:
            extra = draw.choice(["09:{:02}".format, "{}.5".format, "seat {}".format])
            rows = [
                [*row, extra(draw.randrange(60)) if n else "note"] for n, row in enumerate(rows)
            ]
    if with_sum:
        rows += [[]] * draw.randint(0, 1) + [total + [""] * (len(rows[0]) - len(total))]
    if draw.random() < 0.4:
        rows = [[draw.choice(TITLES)], *[[]] * draw.randint(0, 1), *rows]
    return rows


def saved(rows, draw):
    if draw.random() < 0.15:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([None if cell == "" else cell for cell in row])
        book.save("sheet.xlsx")
        return "sheet.xlsx"
    with Path("sheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=draw.choice(",;\t")).writerows(rows)
    return "sheet.csv"


def partial(keys):
    """The keys as someone might write them who overlooks the counts or the running totals."""
    keys = {key: value for key, value in keys.items() if key != "count"}
    if "batches" in keys:
        keys["batches"] = {k: v for k, v in keys["batches"].items() if k != "cumulative"}
    return keys


def check(layout, seed):
    draw = random.Random(f"{layout.__name__} {seed}")
    made = layout(draw)
    with_sum = bool(made.sum_row) and draw.random() < 0.4
    rows = dressed(made, draw, with_sum)
    file, truth = saved(rows, draw), (made.heads, made.tails)
    for keys in (made.keys | made.sides, partial(made.keys) | made.sides, made.sides, {}):
        counts, message = attempt({"file": file, **keys})
        context = f"{keys} on {rows}:\n{message}"
        is_complete = keys == made.keys | made.sides or (keys == made.sides and not made.needs_keys)
        if counts or (is_complete and not with_sum and not is_coincidence(made)):
            assert counts == truth, context
        else:
            offers = offered(message)
            assert truth in offers or not is_told(keys, made), context


def is_told(keys, made):
    """Without keys, nothing says how many tosses a batch had or what its columns mean."""
    return "batches" in keys or "batches" not in made.keys


def is_coincidence(made):
    """Whether the last of some batches happens to be the mean or the sum of the others."""
    if "batches" not in made.keys or not made.labelled or not isinstance(made.rows[0][0], int):
        return False
    *others, last = (row[0] or 0 for row in made.rows)
    return sum(others) in (last, last * len(others))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_tables(layout):
    for seed in range(TABLES_PER_LAYOUT):
        check(layout, seed)


def test_random_sequences():
    draw = random.Random(0)
    for _ in range(TABLES_PER_LAYOUT):
        (word, sides), width = spelling(draw), draw.randint(4, 12)
        lines = [tossed(draw, width) for _ in range(draw.randint(1, 6))]
        between = draw.choice([" ", ", ", *[""] * (len(str(word[True])) == 1)])
        text = [between.join(str(word[toss]) for toss in line) for line in lines]
        titles = [draw.choice(TITLES), ""] * draw.randint(0, 1)
        Path("list.txt").write_text("\n".join([*titles, *text]), encoding="utf-8")
        heads = sum(map(sum, lines))
        counts, message = attempt({"file": "list.txt", **sides})
        assert counts == (heads, width * len(lines) - heads), f"{titles} {text}\n{message}"
