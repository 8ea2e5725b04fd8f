"""The rows of a sheet that was saved as text: CSV or TSV."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from etherflyer.errors import InputError
from etherflyer.files.collection.headings import HEADING_ROWS, likeness
from etherflyer.files.collection.rows import Row
from etherflyer.rules import limits

DELIMITERS = ",;\t|"
# Enough for the reader of the rows to see that a sheet is too long.
MOST_ROWS = HEADING_ROWS + limits.SHEET_ROWS + 2


def text_rows(text: str, path: Path) -> list[Row]:
    """The rows, split at whichever delimiter makes the most sense of the headings."""

    def sense(delimiter: str) -> int:
        rows = islice(_split(text[:100_000], delimiter), HEADING_ROWS)
        return max((likeness(row.cells) for row in rows), default=0)

    rows: list[Row] = []
    try:
        # A quote that is left open swallows every later row, and so this last one too.
        rows.extend(islice(_split(f"{text}\nend", max(DELIMITERS, key=sense)), MOST_ROWS))
    except csv.Error:
        after = rows[-1].number if rows else 0
        raise InputError(f"{path}, after row {after}: a cell runs on. Close its quote.") from None
    if len(rows) < MOST_ROWS and rows[-1].cells != ["end"]:
        raise InputError(f"{path}, row {rows[-1].number}: a quote is opened and never closed.")
    return rows[:-1]


def _split(text: str, delimiter: str) -> Iterator[Row]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(rows, 1):
        if "".join(cells).strip():
            yield Row(number, [cell.strip() for cell in cells])
