"""Any form of `data`, read into tosses."""

import csv
from collections.abc import Mapping
from pathlib import Path

from coinviz import limits
from coinviz.errors import InputError, Problem, refusal
from coinviz.files import decoded, read_limited
from coinviz.readers import headers, summaries
from coinviz.readers.batches import read_batches, read_totals
from coinviz.readers.column import Reading
from coinviz.readers.outcomes import read_outcomes
from coinviz.readers.sequence import read_values
from coinviz.readers.sequence_file import read_sequence
from coinviz.readers.sheets import Sheet, TextSheet
from coinviz.readers.spelling import plain
from coinviz.readers.table import Table, read_table
from coinviz.readers.workbooks import WorkbookSheet
from coinviz.scenario.data import Data, Totals


def read_data(data: Data | tuple[Totals, ...], folder: Path, labels: Mapping[str, str]) -> Reading:
    if isinstance(data, tuple):
        return read_totals(data)
    if data.file is None:
        return read_values(data)
    path = folder / data.file
    path = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    if not path.is_file():
        remedy = "Paths are relative to the scenario file."
        raise refusal(f"there is no file {path}", remedy, "file")
    sheet = _open(path, data.sheet)
    try:
        reading = None
        if isinstance(sheet, TextSheet) and not (data.column or data.batches or data.where):
            reading = read_sequence(sheet, data)
        reading = reading or _read_table(sheet, data)
    except csv.Error as error:
        assert isinstance(sheet, TextSheet)
        raise sheet.damage(error) from None
    if not reading.tosses.total:
        raise sheet.error(None, "there are no tosses in it", "Check the keys under data.")
    return reading


def _open(path: Path, name: str | None) -> Sheet:
    content = read_limited(path, limits.DATA_BYTES)
    if path.suffix.lower() in (".xlsx", ".xlsm", ".ods") or content.startswith(b"PK\3\4"):
        return WorkbookSheet(path, content, name)
    if name is not None:
        raise InputError(Problem("a text file has no sheets", "Remove the key.", ("sheet",)))
    text = decoded(content, path)
    if "\0" in text:
        remedy = "Save it as .csv (UTF-8), .xlsx or .ods."
        raise InputError(Problem("this is not a text file", remedy, file=str(path)))
    return TextSheet(path, text)


def _read_table(sheet: Sheet, data: Data) -> Reading:
    if not sheet.sample:
        raise sheet.error(None, "the file is empty", "Put the tosses in it, one to a row.")
    counts = [name for _, name in data.batches or () if isinstance(name, str)]
    header = headers.header_with(sheet, [*counts, *data.where, *filter(None, [data.column])])
    if data.batches:
        header = header or headers.header_above_counts(sheet, [int(plain(n)) - 1 for n in counts])
        reading, table = read_batches(header, data)
    else:
        reading, table = _read_outcome_column(sheet, header, data)
    filtered = (f"{table.filtered:,} rows left out by where",) * bool(data.where)
    return reading._replace(
        skipped=reading.skipped + table.skipped, remarks=(*filtered, *reading.remarks)
    )


def _read_outcome_column(
    sheet: Sheet, header: headers.Header | None, data: Data
) -> tuple[Reading, Table]:
    known = header or headers.Header(sheet, 0)
    position = known.position(data.column) if data.column else headers.outcome_column(known, data)
    header = header or headers.header_above_outcomes(sheet, position, data)
    _check_length(header, data)
    table = read_table(header, [position], data)
    summaries.refuse_summary_labels(table, position)
    summaries.refuse_other_meanings(table, position, data)
    reading = read_outcomes(table.columns[position], table.rows, data, table.complain)
    if plain(data.column) in header.names and data.column:
        return reading, table
    chosen = (f"from column {position + 1}",) * (header.width > 1)
    return reading._replace(remarks=(*chosen, *sheet.heading(header.start))), table


def _check_length(header: headers.Header, data: Data) -> None:
    """Refuse, without parsing it, a file that has too many tosses whatever its rows hold."""
    sheet = header.sheet
    if not isinstance(sheet, TextSheet) or data.where:
        return
    rows = sheet.text.count("\n") + (not sheet.text.endswith("\n")) - header.start
    if rows - sheet.text.count("\n\n") > limits.SINGLE_TOSSES:
        raise sheet.error(
            None,
            f"there are {rows:,} rows, and the limit is {limits.SINGLE_TOSSES:,} tosses one by one",
            "Keep fewer rows, or count them up and use batches.",
        )
