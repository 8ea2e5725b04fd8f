"""A sheet of models as a grid of cells, to be looked over and mended."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from etherflyer.battle.wording import ship_type
from etherflyer.errors import InputError, option, remark
from etherflyer.files.collection.delimited import DELIMITERS, text_rows
from etherflyer.files.collection.headings import HEADING_ROWS, likeness
from etherflyer.files.collection.rows import Row, Tab
from etherflyer.files.collection.sheet import models_in
from etherflyer.files.collection.workbook import WORKBOOK_SIGNS, read_tabs
from etherflyer.files.reading import read_bytes
from etherflyer.rules import limits
from etherflyer.service.folder import SHEETS, Folder, version_of
from etherflyer.service.listing import stem_of
from etherflyer.words.figures import capital, figure
from etherflyer.words.quoting import quoted

Grid = list[list[str]]

NEW_SHEET = [["Name", "Class", "Quantity", "Side", "Owner", "Civilian"], [], [], []]
# A spreadsheet program would take such a cell for a formula. Our reader ignores a tab before it.
_FORMULA = re.compile(r"[=+@]|-.")


@dataclass(frozen=True)
class Sheet:
    rows: Grid  # with the empty ones, so that they are numbered as a spreadsheet numbers them
    version: str | None  # a workbook has none, as it is never written
    tabs: tuple[str, ...] = ()
    tab: int = 0


def open_sheet(folder: Folder, name: str, tab: int | None = None) -> Sheet:
    if not name:
        return Sheet(NEW_SHEET, None)
    if not read_bytes(path := folder.file(_of_a_sheet(name))).startswith(WORKBOOK_SIGNS):
        text = folder.text(name)
        return Sheet(_grid(text_rows(text, Path(name))), version_of(text))
    tabs = [one for one in read_tabs(path) if one.rows] or [Tab("", [])]
    if tab is None or not 0 <= tab < len(tabs):
        tab = max(range(len(tabs)), key=lambda n: (not tabs[n].hidden, _heads(tabs[n].rows)))
    if len(tabs) > 1:
        remark("A scenario draws on every tab that lists models. One is shown at a time.")
    # A row that only carries on the merged cells above it is not another model.
    rows = [
        row
        for row in tabs[tab].rows
        if any(cell and place not in row.carried for place, cell in enumerate(row.cells))
    ]
    return Sheet(_grid(rows), None, tuple(one.name for one in tabs), tab)


def understand(folder: Folder, name: str, rows: Grid, seen: str | None) -> list[dict[str, Any]]:
    """The models that the cells would give once saved. A problem names its row, as in `rows.3`."""
    text, source = (
        _as_text(rows, folder.text(_of_a_sheet(name)) if seen else "", name),
        Path("Sheet"),
    )
    try:
        ships = models_in([Tab("", text_rows(text, source))], source, True)
    except InputError as error:
        raise InputError(*map(_beside_its_row, error.worded(option))) from None
    return [
        {"count": len(list(same)), "name": ship.name, "class": ship_type(ship), "side": ship.side}
        | {"player": ship.player or "", "points": figure(ship.cost())}
        for ship, same in groupby(ships)
    ]


def save_sheet(folder: Folder, name: str, rows: Grid, seen: str | None) -> str:
    """Write the cells into the text file that was `seen`, or else into a new one."""
    if len(rows) > HEADING_ROWS + limits.SHEET_ROWS:
        raise InputError(f"The sheet is longer than the limit of {limits.SHEET_ROWS:,} rows.")
    if seen is None:
        # Excel takes a file with no byte-order mark to be in its own code page.
        data = _as_text(rows, "", name).encode("utf-8-sig")
        return folder.add(stem_of(name) if name else "My models", ".csv", data, near=name)
    folder.edit(_of_a_sheet(name), lambda text: _as_text(rows, text, name), seen)
    return name


def _of_a_sheet(name: str) -> str:
    if not name.lower().endswith(SHEETS):
        raise InputError(f"{quoted(name)} is not a sheet.")
    return name


def _heads(rows: list[Row]) -> int:
    return max((likeness(row.cells) for row in rows[:HEADING_ROWS]), default=0)


def _grid(rows: list[Row]) -> Grid:
    if rows and rows[-1].number > HEADING_ROWS + limits.SHEET_ROWS:
        raise InputError(f"The sheet is longer than the limit of {limits.SHEET_ROWS:,} rows.")
    cells = {row.number: row.cells for row in rows}
    return [cells.get(number + 1, []) for number in range(max(cells, default=0))]


def _beside_its_row(problem: str) -> str:
    found = re.fullmatch(r"Sheet(?:, row (\d+)(?: \(.*?\))?)?: (.*)", problem, re.DOTALL)
    if found and found[1]:
        return f"{option('field', f'rows.{int(found[1]) - 1}')}: {capital(found[2])}"
    return capital(found[2]) if found else problem


def _trimmed(cells: list[str]) -> tuple[str, ...]:
    cells = [cell.strip() for cell in cells]
    return tuple(cells[: max((n + 1 for n, cell in enumerate(cells) if cell), default=0)])


def _as_text(rows: Grid, before: str, name: str) -> str:
    """The rows in the manner of the text that they came from. One that is unchanged is copied."""
    lines = io.StringIO(before, newline="").readlines()
    known = [_trimmed(row) for row in _grid(text_rows(before, Path(name)))]
    delimiter = max(DELIMITERS, key=lambda sign: len(set(known) & _records(lines, sign).keys()))
    records, width = _records(lines, delimiter), max(map(len, map(_trimmed, rows)), default=0)
    newline = "\n" if "\n" in before and "\r" not in before else "\r\n"
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator=newline)
    kept = list(map(_trimmed, rows))
    while kept and not kept[-1]:
        kept.pop()
    wider = width > max(map(len, known), default=0)
    for cells in kept:
        if cells in records and not wider:
            file.write(records[cells].rstrip("\r\n") + newline)
        else:
            padded = (*cells, *[""] * (width - len(cells)))
            writer.writerow("\t" * bool(_FORMULA.match(cell)) + cell for cell in padded)
    return file.getvalue()


def _records(lines: list[str], delimiter: str) -> dict[tuple[str, ...], str]:
    """The text of each row, by its cells."""
    reader, start, found = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0, {}
    try:
        for cells in reader:
            found[_trimmed(cells)], start = "".join(lines[start : reader.line_num]), reader.line_num
    except csv.Error:  # it is not split by this sign
        return {}
    return found
