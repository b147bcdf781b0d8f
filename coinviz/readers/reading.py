"""Any form of `data`, read into tosses."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from coinviz import limits
from coinviz.errors import InputError, Problem, refusal
from coinviz.files import decoded, read_limited
from coinviz.readers import inline, lists
from coinviz.readers.findings import Doubt, Reading
from coinviz.readers.grid import Grid, grid_of_frame
from coinviz.readers.layouts import sequence
from coinviz.readers.offers import Search
from coinviz.readers.table import table_of
from coinviz.readers.tabular import read_table
from coinviz.readers.text import TextFile
from coinviz.readers.vocabulary import Vocabulary
from coinviz.readers.workbooks import Workbook
from coinviz.scenario.data import CellRange, Data, Totals, is_data_frame

_MOST_ATTEMPTS, _FEWEST_ATTEMPTS = 60, 5
_CELLS_FOR_ALL_ATTEMPTS = 20_000_000
_SAMPLE_COST = 50_000  # examining a column's sample takes as long as reading so many cells


def read_data(data: Data | tuple[Totals, ...], folder: Path, labels: Mapping[str, str]) -> Reading:
    """The tosses, or an `InputError` that offers the readings there are."""
    if isinstance(data, tuple):
        data = Data.model_construct(values=data)
    reader = TossSource(data, folder, labels)
    try:
        return reader.attempt(data)
    except Doubt as doubt:
        offers = Search(data, reader.attempt, reader.affordable_attempts).offers(doubt)
        problem = Problem(doubt.cause, doubt.remedy, offers=offers)
        if reader.path:
            problem = replace(problem, file=str(reader.path), line=doubt.line)
        elif doubt.line:
            problem = replace(problem, cause=f"row {doubt.line}: {doubt.cause}")
        raise InputError(problem) from None


class TossSource:
    """Holds on to one source of tosses, so that it can be tried with different keys."""

    def __init__(self, data: Data, folder: Path, labels: Mapping[str, str]) -> None:
        self._values, self._labels, self._cells = data.values, labels, 0
        self.path = _found(folder / data.file) if data.file else None

    @property
    def affordable_attempts(self) -> int:
        """Fewer for a large table, so that a refusal takes little longer than a reading."""
        affordable = _CELLS_FOR_ALL_ATTEMPTS // max(1, self._cells)
        return max(_FEWEST_ATTEMPTS, min(_MOST_ATTEMPTS, affordable))

    def attempt(self, data: Data) -> Reading:
        if data.lists_batches:
            return inline.read_totals(
                data.values, data.batches.cumulative if data.batches else None
            )
        vocabulary = Vocabulary.of(data, self._labels)
        if not self.path and not is_data_frame(self._values):
            return inline.read_values(data, vocabulary)
        source = self._source
        if isinstance(source, TextFile):
            reading = self._read_text(source, data, vocabulary)
        else:
            grid = source.grid(data.sheet) if isinstance(source, Workbook) else source
            reading = self._read_grid(grid, data, vocabulary)
        if not reading.tosses.total:
            raise Doubt("there are no tosses in it", "Check the keys under data.")
        return reading

    @cached_property
    def _source(self) -> TextFile | Workbook | Grid:
        if not self.path:
            return grid_of_frame(self._values)
        content = read_limited(self.path, limits.DATA_BYTES)
        if self.path.suffix.lower() in (".xlsx", ".xlsm", ".ods") or content.startswith(b"PK\3\4"):
            return Workbook(content)
        text = decoded(content, self.path)
        if "\0" in text:
            raise Doubt("this is not a text file", "Save it as .csv (UTF-8), .xlsx or .ods.")
        return TextFile(text)

    def _read_grid(self, grid: Grid, data: Data, vocabulary: Vocabulary) -> Reading:
        self._cells = grid.width * (grid.height + _SAMPLE_COST)
        return read_table(table_of(grid, data, vocabulary))

    def _read_text(self, file: TextFile, data: Data, vocabulary: Vocabulary) -> Reading:
        if data.sheet is not None:
            raise refusal("a text file has no sheets", "Remove the key.", "sheet")
        bounds = data.range or CellRange()
        separator = file.separator(bounds.top, vocabulary.words)
        names_columns = data.column or data.batches or data.where or data.count or bounds.left
        if not names_columns and (reading := _read_sequence(file, data, vocabulary)):
            return reading
        _check_length(file.text, data)
        try:
            return self._read_grid(file.grid(separator), data, vocabulary)
        except Doubt as doubt:
            if not names_columns and not vocabulary.named.both:
                doubt.ways = (
                    sequence.guesses_in_other_words(file.text, separator, vocabulary) or doubt.ways
                )
            raise


def _found(path: Path) -> Path:
    path = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    if not path.is_file():
        raise refusal(
            f"there is no file {path}", "Paths are relative to the scenario file.", "file"
        )
    return path


def _read_sequence(file: TextFile, data: Data, vocabulary: Vocabulary) -> Reading | None:
    """None if the file is a table."""
    bounds = data.range or CellRange()
    text = file.within(bounds)
    try:
        start = lists.first_line(text, file.separator(bounds.top, vocabulary.words), vocabulary)
        if start is None:
            return None
        reading = sequence.read(text, start, vocabulary, data)
    except Doubt as doubt:
        if doubt.line and bounds.top:
            doubt.line += bounds.top - 1
        raise
    return reading.remarking(f"only the range {data.range}") if data.range else reading


def _check_length(text: str, data: Data) -> None:
    """Refuse, without parsing it, a file that has too many tosses whatever its rows hold."""
    if data.where or data.batches or data.count or data.range or len(text) < limits.SINGLE_TOSSES:
        return
    # The heading, and the end of the last line, are no tosses.
    rows = text.count("\n") - text.endswith("\n") - text.count("\n\n")
    if rows > limits.SINGLE_TOSSES:
        cause = (
            f"there are {rows:,} rows, and the limit is {limits.SINGLE_TOSSES:,} tosses one by one"
        )
        raise Doubt(cause, "Keep fewer rows, or count them up and use batches.")
