"""A player's collection of models, from a spreadsheet."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import ValidationError

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, refuse, remark, within
from etherflyer.files.battle.schema import ShipEntry
from etherflyer.files.collection.account import Account
from etherflyer.files.collection.cells import BLANKS, Column, cell_value, fitting
from etherflyer.files.collection.columns import Columns, read_columns
from etherflyer.files.collection.delimited import text_rows
from etherflyer.files.collection.headings import (
    HEADING_COLUMNS,
    HEADING_ROWS,
    likeness,
    read_heading,
)
from etherflyer.files.collection.rows import Row, Tab
from etherflyer.files.collection.workbook import WORKBOOK_SIGNS, read_tabs
from etherflyer.files.reading import read_bytes, read_text
from etherflyer.files.toml.problems import MOST_SHOWN
from etherflyer.rules import limits
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded

NO_HEADINGS = "no row of headings has a `class` column. Start with one like: name,class,quantity"
NO_VALUES = (
    "its formulas have no saved values. Open the file in a spreadsheet program, and save it."
)

_REMARK = re.compile(r"(?i)#(?!\d)|(grand |sub-?)?totals?\b|sum\b")


def read_sheet(path: str | Path, rules: HouseRules = STANDARD_RULES) -> tuple[Ship, ...]:
    """One ship for each model. `id`, `name` and `side` are "" where none is given.

    What was understood, and what was passed over, is told of in an InputWarning for each tab.
    """
    path = Path(path)
    delimited = not read_bytes(path).startswith(WORKBOOK_SIGNS)
    tabs = [Tab("", text_rows(read_text(path), path))] if delimited else read_tabs(path)
    return models_in(tabs, path, delimited, rules)


def models_in(
    tabs: list[Tab], path: Path, delimited: bool, rules: HouseRules = STANDARD_RULES
) -> tuple[Ship, ...]:
    """The same, from cells that have been read or typed."""
    tabs = [tab for tab in tabs if tab.rows]
    box = _Box(rules, delimited)
    for tab in tabs:
        box.add_tab(tab, f"{path}, tab {quoted(tab.name)}" if len(tabs) > 1 else str(path))
    refuse(box.problems)
    if not box.tables:
        raise InputError(*box.classless or box.remarks or [f"{path}: {NO_HEADINGS}"])
    if not box.ships:
        raise InputError(f"{path}: there are no models under the headings.")
    for text in box.remarks[:MOST_SHOWN]:
        remark(text)
    return tuple(box.ships)


@dataclass
class _Box:
    """The models read so far, and what is wrong with the rest."""

    rules: HouseRules
    delimited: bool
    tables: int = 0
    ships: list[Ship] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    classless: list[str] = field(default_factory=list)  # problems only if no tab lists models
    spellings: dict[tuple[str, str], str] = field(default_factory=dict)

    def add_tab(self, tab: Tab, source: str) -> None:
        head = max(tab.rows[:HEADING_ROWS], key=lambda row: likeness(row.cells))
        if tab.hidden:
            self.remarks.append(f"{source}: passed over, as it is hidden.")
        elif likeness(head.cells):
            self._add_table(tab, head, source)
        else:
            self.remarks.append(f"{source}: passed over, as there is no `class` column.")
            self.classless.append(f"{source}: {NO_VALUES if head.unsaved else NO_HEADINGS}")

    def _add_table(self, tab: Tab, head: Row, source: str) -> None:
        body = [row for row in tab.rows if row.number > head.number and row.cells != head.cells]
        if len(body) > limits.SHEET_ROWS:
            raise InputError(f"{source}: longer than the limit of {limits.SHEET_ROWS:,} rows.")
        known = enumerate(map(read_heading, head.cells[:HEADING_COLUMNS]))
        classes = [place for place, each in known if each and each.key == "class"]
        others = {row.number: text for row in body if (text := _aside(row, head, classes))}
        body = [row for row in body if row.number not in others]
        columns, where = read_columns(head.cells, body), f"{source}, row {head.number}"
        if why := columns.classless:
            self.remarks.append(f"{source}: passed over, as {why}.")
            self.classless.append(f"{where}: {why}. Add a column `class`, holding I to V.")
        elif columns.problems:
            self.problems += [f"{where}: {problem}" for problem in columns.problems]
        else:
            titles = [row for row in tab.rows if row.number < head.number]
            account = Account(columns, titles=[row.number for row in titles], others=others)
            self._check_titles(titles, columns, source)
            self._add_rows(body, len(head.cells), account, source)
            self.tables += 1
            told = account.told(marks_hidden_rows=tab.marks_hidden_rows)
            self.remarks.append(f"{source}: {told}")

    def _check_titles(self, titles: list[Row], columns: Columns, source: str) -> None:
        for row in titles:
            if fitting("class", [row.cell(columns.used["class"].place)]):
                text = "this looks like a model, but is above the headings. Move it below them."
                self.problems.append(f"{source}, row {row.number}: {text}")

    def _add_rows(self, body: list[Row], width: int, account: Account, source: str) -> None:
        places = {column.place for column in account.columns.used.values()}
        if unsaved := [row.number for row in body if places.intersection(row.unsaved)]:
            self.problems.append(f"{source}, from row {unsaved[0]}: {NO_VALUES}")
            return
        for row in body:
            if len(self.problems) >= MOST_SHOWN:
                raise InputError(*self.problems, f"{source}: not read from row {row.number} on.")
            if self.delimited and any(row.cells[width:]):
                text = "there are more cells than headings. Put quotes round one with a comma."
                self.problems.append(f"{source}, row {row.number}: {text}")
            else:
                self._add_row(row, account, f"{source}, row {row.number}")

    def _add_row(self, row: Row, account: Account, where: str) -> None:
        used = account.columns.used
        given = {key for key, each in used.items() if row.cell(each.place).lower() not in BLANKS}
        own = {key for key in given if used[key].place not in row.carried}
        if not own:
            if given & {"name", "class"}:
                account.merged.append(row.number)
            else:
                account.others[row.number] = next(filter(None, row.cells))
            return
        where += f" ({quoted(row.cell(used['name'].place))[1:-1]})" if "name" in given else ""
        try:
            with within(where):
                ship, quantity = _model(row, used, self.rules)
                _check_merged(given - own, own, quantity)
        except InputError as error:
            self.problems += error.problems
            return
        if len(self.ships) + quantity > limits.SHIPS:
            text = f"{where}: this takes the sheet above the limit of {limits.SHIPS:,} ships."
            raise InputError(*self.problems, text)
        if not quantity:
            account.unowned.append(row.number)
        elif row.hidden:
            account.hidden.append(row.number)
        account.models += quantity
        player = ship.player and self._spelt("player", ship.player)
        self.ships += [replace(ship, side=self._spelt("side", ship.side), player=player)] * quantity

    def _spelt(self, key: str, name: str) -> str:
        """A side's or a player's name, as it was first written."""
        return self.spellings.setdefault((key, folded(name)), name)


def _aside(row: Row, head: Row, classes: list[int]) -> str | None:
    """The first words of a row that is plainly no model: a total, a comment, a rule or a banner."""
    first, *rest = filter(None, row.cells)
    if not rest and any(map(head.cell, row.covered)):
        return first
    if not row.unsaved and not re.search(r"[^\W_]", "".join(row.cells)):
        return first
    is_remark = _REMARK.match(first) and not fitting("class", list(map(row.cell, classes)))
    return first if is_remark else None


def _check_merged(carried: set[str], own: set[str], quantity: int) -> None:
    if "class" in carried and not own & {"name", "quantity"}:
        raise InputError(
            "this is merged with the model above but has values of its own, so it could be the "
            "same model or another. Give each model one row."
        )
    if "quantity" in carried and quantity > 1:
        raise InputError(
            f"the quantity is merged down several models, so it could be {quantity} of each or "
            f"{quantity} in all. Give each its own."
        )


def _model(row: Row, used: dict[str, Column], rules: HouseRules) -> tuple[Ship, int]:
    """A row's ship and how many there are of it, checked as a battle file's would be."""
    problems, cells = [], {}
    for key, column in used.items():
        try:
            if (value := cell_value(column, row.cell(column.place))) is not None:
                cells[key] = value
        except InputError as error:
            problems.append(f"{quoted(column.heading)}: {error}")
    quantity = cells.pop("quantity", 1) * cells.pop("owned", 1)
    try:
        ship = Ship(**vars(ShipEntry.model_validate(cells)))
    except ValidationError as error:
        for each in error.errors():
            text = each.get("ctx", {}).get("error", "this is empty. Give one, or remove the row.")
            problems.append(f"{quoted(used[str(each['loc'][0])].heading)}: {text}")
    if not problems and ship.damage > (hull := ship.vessel(rules).hull):
        problems.append(f"`damage`: {ship.damage} is more than its hull of {hull}.")
    refuse(problems)
    return ship, quantity
