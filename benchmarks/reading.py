"""A million rows in every layout, and what a refusal with offers costs against a reading."""

import argparse
import contextlib
import random
import statistics
import tempfile
from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from pathlib import Path
from typing import NamedTuple

from measure import COINVIZ, median_ratio, once, print_table

ROWS = 1_000_000
REFUSED = 2  # the exit status
BATCHES = "batches: {heads: heads, tosses: tosses}"


class Case(NamedTuple):
    name: str
    lines: Iterable[str]
    keys: str
    """The keys that read the file."""
    unclear_keys: str
    """Keys under which it is refused with offers."""


def cases(draw: random.Random) -> Iterator[Case]:
    def runs(length: int) -> list[str]:
        return draw.choices(["".join(run) for run in product("HT", repeat=length)], k=ROWS)

    def numbered(heading: str, cells: Iterable[object], *footer: str) -> list[str]:
        return [f"id,{heading}", *(f"{n},{cell}" for n, cell in enumerate(cells, 1)), *footer]

    yield Case("a sequence", [*runs(5), "H T edge H"], "skip: edge", "")
    yield Case("a column", numbered("guess,result", map(",".join, runs(2))), "column: result", "")
    wide = numbered("t1,t2,t3,t4,t5", map(",".join, runs(5)))
    yield Case("five columns", wide, "column: [t1, t2, t3, t4, t5]", "")
    cells = numbered("tosses", runs(5), "0,lost")
    yield Case("a sequence in each cell", cells, "column: tosses, skip: lost", "column: tosses")
    ticks = numbered("heads,tails", draw.choices(["x,", ",x"], k=ROWS))
    yield Case("ticks", ticks, "batches: {heads: heads, tails: tails}", "")
    tally = numbered("side,Freq", (f"{side},{draw.randrange(99)}" for side in runs(1)))
    yield Case("outcomes with counts", tally, "column: side, count: Freq", "column: side")
    heads = [run.count("H") for run in runs(10)]
    batches = numbered("heads,tosses", (f"{k},10" for k in heads), f",{sum(heads)},{10 * ROWS}")
    yield Case("batches", batches, f'range: "1:{ROWS + 1}", {BATCHES}', BATCHES)
    totals = (f"{k},{10 * n}" for n, k in enumerate(accumulate(heads), 1))
    running = BATCHES.replace("}", ", cumulative: true}")
    yield Case("running totals", numbered("heads,tosses", totals), running, BATCHES)
    bars = numbered("heads,count", (f"{k},{draw.randrange(9)}" for k in heads))
    sized = "batches: {heads: heads, size: 10}"
    yield Case("a histogram", bars, f"{sized}, count: count", sized)


def seconds(keys: str, status: int) -> float:
    Path("d.yaml").write_text(f"data: {{file: d.csv, {keys}}}")
    return once([*COINVIZ, "table", "d.yaml", "--at", "last"], status).seconds


def compare(rounds: int, draw: random.Random) -> None:
    def rows() -> Iterator[list[str]]:
        for case in cases(draw):
            Path("d.csv").write_text("\n".join(case.lines) + "\n")
            turns = [
                (seconds(case.keys, 0), seconds(case.unclear_keys, REFUSED)) for _ in range(rounds)
            ]
            read, refused = zip(*turns, strict=True)
            times = [f"{statistics.median(times):.2f} s" for times in (read, refused)]
            yield [case.name, *times, f"{median_ratio(refused, read):.2f}"]

    heading = ["Layout", "Read", "Refused with offers", "Ratio"]
    print_table(f"Reading a CSV of {ROWS:,} rows", heading, rows())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0, help="for the inputs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        compare(options.rounds, random.Random(options.seed))
