"""Quick answers, large inputs, and how time and memory grow."""

import random
import statistics
from collections.abc import Iterator
from pathlib import Path

from against_peers import SCENARIO
from measure import COINVIZ, Command, once, print_table


def compare(rounds: int, draw: random.Random) -> None:
    def cases() -> Iterator[tuple[str, Command, int]]:
        yield "`--help`", ["--help"], 0
        yield "`check`", ["check", SCENARIO], 0
        yield "`table`, 250 tosses", ["table", SCENARIO], 0
        for count in (10**5, 10**6):
            yield (
                f"`table` as CSV, {count:,} rows",
                ["table", SCENARIO, "--format", "csv", "--set", f"tosses={count}"],
                0,
            )
        for count in (10**5, 10**6, 10**7, 10**7 + 1):
            with Path("d.csv").open("w") as file:
                file.write("id,group,result\n")
                file.writelines(f"{n},{'AB'[n % 2]},{draw.getrandbits(1)}\n" for n in range(count))
            Path("d.yaml").write_text("data: {file: d.csv}")
            refused = count > 10**7
            name = f"{'refusing' if refused else 'reading'} a CSV of {count:,} rows"
            yield name, ["table", "d.yaml", "--at", "last"], 2 * refused
        for seconds in (20, 200):
            yield (
                f"GIF of {seconds} s",
                ["render", SCENARIO, "-o", "a.gif", "--duration", seconds],
                0,
            )
            yield (
                f"MP4 of {seconds} s",
                ["render", SCENARIO, "-o", "a.mp4", "--duration", seconds],
                0,
            )
        yield "all of `scenarios/`", ["render", SCENARIO.parent, "--force"], 0
        yield "all of `scenarios/`, unchanged", ["render", SCENARIO.parent], 0

    def rows() -> Iterator[list[str]]:
        for name, arguments, status in cases():
            command = [*COINVIZ, *arguments]
            memory = once(command, status, watch_memory=True).megabytes
            seconds = statistics.median(once(command, status).seconds for _ in range(rounds))
            yield [name, f"{seconds:.2f} s", f"{memory:.0f} MB"]

    print_table("Start-up and scale", ["", "Time", "Peak memory"], rows())
