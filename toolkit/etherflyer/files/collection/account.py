"""A line or two on what was understood of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from etherflyer.files.collection.cells import Column
from etherflyer.files.collection.columns import Columns
from etherflyer.words.figures import count, listed
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded

MOST_NAMED = 8
_UNITS = {"": "", "mm": " in mm", "cm": " in cm", "in": " in inches"}


@dataclass
class Account:
    """Rows are given by number."""

    columns: Columns
    models: int = 0
    titles: list[int] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    merged: list[int] = field(default_factory=list)
    unowned: list[int] = field(default_factory=list)
    others: dict[int, str] = field(default_factory=dict)  # with the first words of each

    def told(self, *, marks_hidden_rows: bool = True) -> str:
        meanings = listed([_meaning(column) for column in sorted(self.columns.used.values())])
        sentences = [f"{count(self.models, 'model')}, from {meanings}."]
        if self.hidden:
            sentences.append(f"Used though hidden: {_named('row', self.hidden)}.")
        if not marks_hidden_rows:
            sentences.append("Any hidden rows are used too.")
        if self.merged:
            sentences.append(f"Merged with the model above: {_named('row', self.merged)}.")
        others = [f"{number} ({quoted(text)})" for number, text in sorted(self.others.items())]
        passed = [
            _named("column", self.columns.unused, most=len(self.columns.unused)),
            _named("row", self.titles, ", above the headings"),
            _named("row", others),
            _named("row", self.unowned, ", with none owned"),
        ]
        if any(passed):
            sentences.append(f"Passed over: {'; '.join(filter(None, passed))}.")
        return " ".join(sentences)


def _meaning(column: Column) -> str:
    meaning = column.key.removesuffix("_mm").replace("_", " ")
    if folded(column.heading) == meaning:
        return quoted(column.heading)
    rounded = column.key == "max_speed" and column.unit in ("mm", "in")
    unit = _UNITS[column.unit] + " (to the nearest cm)" * rounded
    return f"{quoted(column.heading)} as {meaning}{unit}"


def _named(kind: str, things: Sequence[object], why: str = "", most: int = MOST_NAMED) -> str:
    shown = [str(each) for each in things[:most]]
    if len(things) > most:
        shown.append(f"{len(things) - most:,} more")
    return f"{kind}{'s' * (len(things) > 1)} {listed(shown)}{why}" if things else ""
