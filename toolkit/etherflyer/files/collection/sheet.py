"""A player's collection of models, from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from pydantic import ValidationError

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, remark
from etherflyer.files import values
from etherflyer.files.battle.schema import ShipEntry
from etherflyer.files.collection.columns import Columns, likeness, read_headings
from etherflyer.files.collection.workbook import Tab, read_tabs
from etherflyer.files.reading import read_bytes, read_text
from etherflyer.files.toml.problems import MOST_SHOWN
from etherflyer.files.values import parse_class
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded

Row = tuple[int, list[str]]

# How zipped (XLSX, ODS) and older (XLS) workbooks start.
WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
DELIMITERS = ",;\t|"
# The headings are looked for in so many rows and columns.
HEADING_ROWS, HEADING_COLUMNS = 50, 200
BLANKS = {"", "-", "–", "—", "n/a"}
NO_HEADINGS = "no row of headings has a `class` column. Start with one like: name,class,quantity"

_REMARK = re.compile(r"(?i)#|(grand |sub-?)?total\b|sum\b")


def read_sheet(path: str | Path) -> tuple[Ship, ...]:
    """One ship for each model. `id`, `name` and `side` are "" where none is given.

    Anything that is passed over, such as a column of notes, is told of in an InputWarning.
    """
    path = Path(path)
    box = _Box()
    if read_bytes(path).startswith(WORKBOOK_SIGNS):
        box.add_tabs(read_tabs(path), str(path))
    elif not box.add_rows(_text_rows(read_text(path), path), str(path), delimited=True):
        box.problems.append(f"{path}: {NO_HEADINGS}")
    if box.problems or not box.ships:
        raise InputError(*box.problems or [f"{path}: there are no models under the headings."])
    for text in box.remarks[:MOST_SHOWN]:
        remark(text)
    return tuple(box.ships)


def _text_rows(text: str, path: Path) -> Iterator[Row]:
    """The rows, split at whichever delimiter makes the most sense of the headings."""

    def sense(delimiter: str) -> int:
        rows = islice(_split(text[:100_000], delimiter), HEADING_ROWS)
        return max((likeness(cells[:HEADING_COLUMNS]) for _, cells in rows), default=0)

    # A quote that is left open swallows every later row, and so this last one too.
    rows = _split(f"{text}\nend", max(DELIMITERS, key=sense))
    row = (0, [""])
    try:
        row = next(rows)
        for following in rows:
            yield row
            row = following
    except csv.Error:
        raise InputError(f"{path}, after row {row[0]}: a cell runs on. Close its quote.") from None
    if row[1] != ["end"]:
        raise InputError(f"{path}, row {row[0]}: a quote is opened and never closed.")


def _split(text: str, delimiter: str) -> Iterator[Row]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return ((number, cells) for number, cells in enumerate(rows, 1) if "".join(cells).strip())


@dataclass
class _Box:
    """The models read so far, and what there is to say about the rest."""

    ships: list[Ship] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    sides: dict[str, str] = field(default_factory=dict)

    def add_tabs(self, tabs: list[Tab], source: str) -> None:
        listed = False
        for tab in (tab for tab in tabs if tab.rows):
            name = f"{source}, tab {quoted(tab.name)}" if len(tabs) > 1 else source
            if tab.hidden:
                self.remarks.append(f"{name}: passed over, as it is hidden.")
            elif self.add_rows(iter(tab.rows), name, delimited=False):
                listed = True
            else:
                self.remarks.append(f"{name}: passed over, as it has no `class` column.")
        if not listed:
            self.problems.append(f"{source}: {NO_HEADINGS}")

    def add_rows(self, rows: Iterator[Row], source: str, *, delimited: bool) -> bool:
        """Add a table's models, or return False if it has no headings."""
        rows = ((number, [cell.strip() for cell in cells]) for number, cells in rows)
        top = list(islice(rows, HEADING_ROWS))
        scores = [likeness(cells[:HEADING_COLUMNS]) for _, cells in top]
        if not any(scores):
            return False
        start = scores.index(max(scores))
        number, headings = top[start]
        columns = read_headings(headings[:HEADING_COLUMNS])
        self.problems.extend(f"{source}, row {number}: {each}" for each in columns.problems)
        if "class" not in columns.places:
            return True
        if columns.ignored:
            unused = ", ".join(map(quoted, columns.ignored))
            self.remarks.append(f"{source}: columns that are not used: {unused}.")
        self._check_titles(top[:start], columns, source)
        for count, (number, cells) in enumerate(chain(top[start + 1 :], rows), 1):
            if count > limits.SHEET_ROWS:
                raise InputError(f"{source}: longer than the limit of {limits.SHEET_ROWS:,} rows.")
            if len(self.problems) >= MOST_SHOWN:
                raise InputError(*self.problems, f"{source}: not read from row {number} on.")
            where = f"{source}, row {number}"
            if delimited and any(cells[len(headings) :]):
                text = "there are more cells than headings. Put quotes round one with a comma."
                self.problems.append(f"{where}: {text}")
            elif cells != headings:
                self._add_row(cells, columns, where)
        return True

    def _check_titles(self, rows: list[Row], columns: Columns, source: str) -> None:
        for number, cells in rows:
            if _is_class(_cells(cells, columns).get("class")):
                text = "this looks like a model, but is above the headings. Move it below them."
                self.problems.append(f"{source}, row {number}: {text}")

    def _add_row(self, row: list[str], columns: Columns, where: str) -> None:
        cells = _cells(row, columns)
        first = next(filter(None, row), "")
        if not cells or (_REMARK.match(first) and not _is_class(cells.get("class"))):
            self.remarks.append(f"{where}: passed over, as {quoted(first)} is not a model.")
            return
        where += f" ({quoted(cells['name'])[1:-1]})" if "name" in cells else ""
        try:
            ship, quantity = _model(cells)
        except InputError as error:
            self.problems.extend(f"{where}: {problem}" for problem in error.problems)
            return
        if len(self.ships) + quantity > limits.SHIPS:
            text = f"{where}: this takes the sheet above the limit of {limits.SHIPS:,} ships."
            raise InputError(*self.problems, text)
        side = self.sides.setdefault(folded(ship.side), ship.side)
        self.ships.extend([replace(ship, side=side)] * quantity)


def _cells(row: list[str], columns: Columns) -> dict[str, str]:
    """What a row gives for each key."""
    places = ((key, place) for key, place in columns.places.items() if place < len(row))
    cells = {key: row[place] for key, place in places if row[place].lower() not in BLANKS}
    if cells.get("base_mm", "")[-1:].isdigit():
        cells["base_mm"] += columns.base_unit
    return cells


def _is_class(cell: str | None) -> bool:
    try:
        return bool(parse_class(cell))
    except InputError:
        return False


def _model(cells: dict[str, str]) -> tuple[Ship, int]:
    """A row's ship and how many there are of it, checked as a battle file's would be."""
    problems = []
    try:
        quantity = values.whole(cells.pop("quantity", 1), 0, limits.SHIPS)
    except InputError as error:
        problems.append(f"`quantity`: {error}")
    try:
        ship = Ship(**vars(ShipEntry.model_validate(cells)))
    except ValidationError as error:
        for each in error.errors():
            text = each.get("ctx", {}).get("error", "this is empty. Give one, or remove the row.")
            problems.append(f"`{each['loc'][0]}`: {text}")
    if not problems and ship.damage > (hull := ship.vessel().hull):
        problems.append(f"`damage`: {ship.damage} is more than its hull of {hull}.")
    if problems:
        raise InputError(*problems)
    return ship, quantity
