"""The rows of a sheet, whatever kind of file held them."""

from collections.abc import Sequence
from typing import NamedTuple

UNSAVED = "="  # the text of a formula with no saved value


class Row(NamedTuple):
    """A row that is not empty. A place is a column's number, from 0."""

    number: int
    cells: list[str]
    hidden: bool = False
    carried: Sequence[int] = ()  # places that repeat a cell merged down from above
    covered: Sequence[int] = ()  # places under a cell merged across from the left
    unsaved: Sequence[int] = ()  # places of formulas with no saved value

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Tab(NamedTuple):
    name: str
    rows: list[Row]
    hidden: bool = False
    marks_hidden_rows: bool = True
