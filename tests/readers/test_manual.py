"""docs/data.md says what each of its examples gives."""

import re

from readers.attempts import OFFER, attempt, reading_of
from support import ROOT, write

BLOCKS = re.findall(
    r"^```(\w+) ?(.*)\n((?s:.*?))^```", (ROOT / "docs/data.md").read_text("utf-8"), re.MULTILINE
)


def write_files():
    for _, name, body in BLOCKS:
        if name:
            write(name, body)


def test_each_example_gives_the_counts_beside_it():
    write_files()
    examples = [body for language, _, body in BLOCKS if language == "yaml"]
    assert examples
    for example in examples:
        heads, tails = re.search(r"# (\d+) heads?, (\d+) tails?", example).groups()
        assert reading_of(example).counts == (int(heads), int(tails)), example


def test_the_refusal_is_the_real_one():
    write_files()
    (shown,) = [body for _, _, body in BLOCKS if OFFER.search(body)]
    data = {"file": "seats.csv", "batches": {"heads": "heads", "size": 10}}
    assert attempt(data) == (None, shown.strip())
