"""Reading data as a user would, and pasting what a refusal offers."""

import json
import re

from support import write

import coinviz
from coinviz.readers.reading import read_data
from coinviz.scenario.labels import completed

OFFER = re.compile(r"^  (data: .*)  # ([\d,]+) heads?, ([\d,]+) tails?$", re.MULTILINE)


def reading_of(scenario_text):
    scenario = coinviz.load(write("s.yaml", scenario_text))
    return read_data(scenario.data, scenario.folder, completed(scenario.labels))


def attempt(data, rest=""):
    """The heads and tails with the run's report, or None with the refusal."""
    try:
        reading = reading_of(f"data: {json.dumps(data, ensure_ascii=False)}\n{rest}")
    except coinviz.InputError as error:
        return None, str(error)
    return reading.counts, reading.report


def offered(message, rest=""):
    """The counts that a refusal offers, after checking that each line gives its own."""
    offers = []
    for line, *counts in OFFER.findall(message):
        offers.append(tuple(int(count.replace(",", "")) for count in counts))
        assert reading_of(f"{line}\n{rest}").counts == offers[-1], line
    return offers
