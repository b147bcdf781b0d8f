"""A scenario's text, kept so that a mistake found later can be shown on its line."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from coinviz.errors import InputError, Problem
from coinviz.scenario import yaml_text
from coinviz.scenario.settings import Setting


@dataclass(frozen=True)
class Source:
    path: Path
    folder: Path
    text: str
    settings: tuple[Setting, ...]

    def located(self, error: InputError) -> InputError:
        unplaced = [p.key for p in error.problems if not (p.file or p.line)]
        places = yaml_text.places(self.text, unplaced) if unplaced else {}
        lines = re.split(r"\r\n|[\n\r\x85\u2028\u2029]", self.text)

        def place(problem: Problem) -> Problem:
            if problem.file:
                return problem
            if any(problem.key[: len(key)] == key for key, _ in self.settings):
                return replace(problem, file=f"{self.path} (from the command line)")
            line, column = (problem.line, problem.column) if problem.line else places[problem.key]
            source = lines[line - 1] if 0 < line <= len(lines) else ""
            return replace(problem, file=str(self.path), line=line, column=column, source=source)

        return InputError(*sorted(dict.fromkeys(map(place, error.problems)), key=lambda p: p.line))
