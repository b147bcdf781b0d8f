"""Measure coinviz, and print the tables of docs/performance.md."""

import argparse
import contextlib
import random
import tempfile

import against_peers
import features
import reading
import scaling


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["peers", "features", "scaling", "reading"])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="for the inputs")
    parser.add_argument("--manim", help="the manim command of its own environment, as a full path")
    options = parser.parse_args()
    print(f"Medians of {options.rounds} rounds; inputs from --seed {options.seed}.")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        if options.only in (None, "peers"):
            against_peers.compare(options.rounds, options.manim)
        if options.only in (None, "features"):
            features.compare(options.rounds, random.Random(options.seed))
        if options.only in (None, "scaling"):
            scaling.compare(options.rounds, random.Random(options.seed))
        if options.only in (None, "reading"):
            reading.compare(options.rounds, random.Random(options.seed))


if __name__ == "__main__":
    main()
