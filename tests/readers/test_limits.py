"""Input past each limit is refused under a memory cap, and no output is touched."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
from support import run, write

resource = pytest.importorskip("resource")
LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
DEEP_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 30))


def large_file():
    with Path("d.csv").open("wb") as file:
        file.truncate(200_000_001)


def packed_workbook():
    with zipfile.ZipFile("d.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/worksheets/sheet1.xml", b" " * 200_000_001)


def far_cell():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save("d.xlsx")


def repeated_cells():
    cell = '<table:table-cell table:number-columns-repeated="90" office:value-type="float"/>'
    with zipfile.ZipFile("d.ods", "w") as book:
        row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
        book.writestr("content.xml", row)


CASES = {
    "repeated cells": (lambda: "data: {file: d.ods}", repeated_cells),
    "many words": (lambda: "data: {file: d.txt}", lambda: write("d.txt", "yes no " * 5_000_001)),
    "long scenario": (lambda: "data: " + "H" * 5_000_000, None),
    "deep scenario": (lambda: "data: " + "[" * 100_000, None),
    "many aliases": (lambda: LAUGHS, None),
    "deep aliases": (lambda: DEEP_ALIASES, None),
    "simulated tosses": (lambda: "true_lambda: 0.5\ntosses: 10_000_001", None),
    "totals": (lambda: "data: {heads: 1e9, tails: 1}", None),
    "step pace": (lambda: "true_lambda: 0.5\ntosses: 1e7\nvideo: {pace: step}", None),
    "large file": (lambda: "data: {file: d.csv}", large_file),
    "many rows": (
        lambda: "data: {file: d.csv}",
        lambda: write("d.csv", "x\n" + "1\n" * 10_000_001),
    ),
    "many columns": (
        lambda: "data: {file: d.csv, column: 1}",
        lambda: write("d.csv", "1," * 10**6),
    ),
    "long runs in cells": (
        lambda: "data: {file: d.csv, column: x}",
        lambda: write("d.csv", "n,x\n" + f"a,{'HT' * 5000}\n" * 2500),
    ),
    "long sequence": (lambda: "data: {file: d.txt}", lambda: write("d.txt", "HT" * 5_000_001)),
    "packed workbook": (lambda: "data: {file: d.xlsx}", packed_workbook),
    "far cell": (lambda: "data: {file: d.xlsx}", far_cell),
}


@pytest.mark.parametrize("case", CASES)
def test_past_the_limit(case):
    scenario, prepare = CASES[case]
    if prepare:
        prepare()
    earlier = write("out.mp4", "earlier")
    result = run(
        *("render", write("s.yaml", scenario()), "-o", earlier),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (3 * 10**9,) * 2),
    )
    assert result.returncode == 2, result.stderr
    assert "limit" in result.stderr
    assert earlier.read_text() == "earlier"


def test_at_the_limit():
    write("d.csv", "x\n" + "1\n0\n" * 5_000_000)
    result = run("table", write("s.yaml", "data: {file: d.csv}"), "--at", "last", "--format", "csv")
    assert "posterior,10000000,5000000,5000000," in result.stdout
