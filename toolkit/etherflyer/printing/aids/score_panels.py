"""One side's part of the score sheet: runs of boxes, each of which holds the points so far."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from etherflyer.printing.canvas.direction import in_english
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Box, rectangle
from etherflyer.printing.canvas.style import BLACK, FINE, HAIR, READABLE, WHITE, Press, Type
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.tallies import Line, Tally, worth_in_words
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.points import points
from etherflyer.words.figures import figure

LEAST_BOX = 4.6
SUM = 17  # the width of the column that is added up
_WORDS, _BETWEEN, _LONGEST_LABEL, _BLANK, _MOST_BOXES = 4.6, 3.5, 44, 11, 400
_MOST_IDS = 10
_LABEL, _NAME, _HOW = Type("bold", 8), Type("bold", 9), Type("italic", 8.5)


class Run(NamedTuple):
    """A tally as it is set: as boxes, or as a blank to write a count in."""

    tally: Tally
    label: str
    label_width: float
    cell: float  # the width of a box, or 0 for a blank
    abreast: int
    width: float

    @property
    def lines(self) -> int:
        return math.ceil(self.tally.most / self.abreast) if self.cell else 1


class Setting(NamedTuple):
    press: Press
    rules: HouseRules
    width: float
    box: float
    merged: bool  # vessels that are worth the same share a run
    named: Collection[str]  # the ids of the vessels whose names are given
    ticked: bool = True  # False: there are too many to tick
    air: float = 0  # added to each row

    def rows(self, line: Line) -> list[list[Run]]:
        """Runs flow from left to right, and each row has its own sum."""
        rows: list[list[Run]] = [[]]
        few = line.named and len(line.tallies) < 5
        merged = line.kind == "rout" or (self.merged and not few)
        tallies = (line.merged() if merged else line).tallies
        labels = [
            self._label(line, tally) if len(tallies) > 1 or line.named or not merged else ""
            for tally in tallies
        ]
        starts = [
            self._label_width(label, tally) for label, tally in zip(labels, tallies, strict=True)
        ]
        if not merged and max(tally.most for tally in tallies) > 1:
            starts = [max(starts)] * len(starts)  # so that the boxes stand in columns
        for run in map(partial(self._run, line), tallies, labels, starts):
            used = sum(other.width + _BETWEEN for other in rows[-1])
            if rows[-1] and used + run.width > self.room:
                rows.append([])
            rows[-1].append(run)
        return rows

    @property
    def room(self) -> float:
        return self.width - SUM - 3.5

    def row_height(self, row: Sequence[Run]) -> float:
        return self.box * max(run.lines for run in row) + 1.2 + self.air

    def height(self, line: Line) -> float:
        rows = self.rows(line)
        return _WORDS * (not self._beside(line, rows)) + sum(map(self.row_height, rows))

    def _beside(self, line: Line, rows: Sequence[Sequence[Run]]) -> float:
        """Where a line's runs start, if they fit beside its words; or else 0."""
        words = self.press.width(f"{line.name}.", _NAME) + self.press.width(_how(line, rows), _HOW)
        fits = (
            len(rows) == 1
            and words + 3 + sum(run.width + _BETWEEN for run in rows[0]) <= self.room + _BETWEEN
        )
        return words + 5 if fits else 0

    def _label(self, line: Line, tally: Tally) -> str:
        if len(tally.ships) == 1 and tally.ships[0].id in self.named:
            return in_english(f"{tally.ships[0].id} {tally.ships[0].name}".strip())
        if len(tally.ships) <= _MOST_IDS:
            return ", ".join(ship.id for ship in tally.ships)
        kinds = (ship.vessel(self.rules) for ship in tally.ships)
        told = dict.fromkeys(
            f"{figure(points(one, 0, self.rules))} points, hull {one.hull}" for one in kinds
        )
        return "Those in the orders, of " * line.named + "; ".join(told)

    def _label_width(self, label: str, tally: Tally) -> float:
        most = _LONGEST_LABEL if len(tally.ships) == 1 else self.room - _BLANK - 25
        return min(most, self.press.width(label, _LABEL)) + 1.5 if label else 0

    def _run(self, line: Line, tally: Tally, label: str, start: float) -> Run:
        if line.kind == "rout" or not self.ticked or tally.most > _MOST_BOXES:
            times = self.press.width(_times(tally), Type("text", 8))
            return Run(tally, label, start, 0, 1, start + _BLANK + 1.2 + times)
        longest = max(_running(tally.each, tally.most)[-12:], key=len)
        least = max(LEAST_BOX, self.press.width(longest, Type("text", READABLE)) + 1)
        # Boxes are narrowed a little if that saves a line.
        lines = math.ceil(tally.most / int((self.room - start) / max(least, self.box * 0.7)))
        abreast = math.ceil(tally.most / lines)
        cell = max(least, min(self.box, (self.room - start) / abreast))
        return Run(tally, label, start, cell, abreast, start + abreast * cell)

    def drawn(self, line: Line) -> Iterator[Drawing]:
        rows = self.rows(line)
        beside = self._beside(line, rows)
        for number, row in enumerate(rows):
            top = _WORDS * (number == 0 and not beside)
            strip = Drawing(self.press, self.width, top + self.row_height(row))
            x, y = beside or 1.5, top + self.air / 2 + 0.6 * bool(beside)
            if number == 0:
                base = y + self.box / 2 + 1 if beside else 3.4 + self.air / 4
                strip.rule(0, 0, self.width, HAIR, strip.inks.brass)
                used = strip.text(
                    1.5, base, f"{line.name}.", _NAME._replace(colour=strip.inks.accent)
                )
                strip.text(used + 2.7, base, _how(line, rows), _HOW, room=self.room - used - 1)
            for run in row:
                self._draw_run(strip, x, y, run)
                x += run.width + _BETWEEN
            foot, end = strip.height - 1.2 - self.air / 2, self.width - SUM - 1
            strip.line((min(end, x - 2), foot), (end, foot), 0.2, strip.inks.brass, (0.2, 0.9))
            strip.shape(rectangle(self.width - SUM, 0, SUM, strip.height), WHITE, HAIR * 1.3)
            yield strip

    def _draw_run(self, strip: Drawing, x: float, y: float, run: Run) -> None:
        if run.label:
            fit(strip, Box(x, y, run.label_width - 1.4, self.box), run.label, _LABEL, "left")
        x, tally = x + run.label_width, run.tally
        if not run.cell:
            strip.shape(rectangle(x, y, _BLANK, self.box), WHITE, FINE)
            middle = y + self.box / 2
            strip.text(x + _BLANK + 1.2, middle + 0.9, _times(tally), Type("text", 8))
            if tally.done:
                strip.centred(
                    (x + _BLANK / 2, middle), figure(tally.done), Type("bold", 8), _BLANK - 1
                )
            return
        for place, figures in enumerate(_running(tally.each, tally.most)):
            down, along = divmod(place, run.abreast)
            box = _box(self.press, run.cell, self.box, figures, place + 1 <= tally.done)
            strip.place(box, x + along * run.cell, y + down * self.box)


def _how(line: Line, rows: Sequence[Sequence[Run]]) -> str:
    worths = {worth_in_words(tally.each) for tally in line.tallies}
    worth = f": {worths.pop()} VP each" if len(worths) == 1 else ""
    verb = "Tick" if all(run.cell for row in rows for run in row) else "Count"
    return f"{verb} each {line.counts}{worth}."


def _times(tally: Tally) -> str:
    return f"× {worth_in_words(tally.each)} VP"


@lru_cache(maxsize=256)
def _running(each: float, most: int) -> tuple[str, ...]:
    places = 1 if each >= 0.5 and most > 1 else 2
    return tuple(figure(round(each * n, places)) for n in range(1, most + 1))


@drawn_once(2048)
def _box(press: Press, width: float, height: float, figures: str, ticked: bool) -> Drawing:
    box = Drawing(press, width, height)
    box.shape(rectangle(0, 0, width, height), press.inks.buff if ticked else WHITE, FINE * 0.8)
    style = Type(
        "text", max(READABLE, min(width, height) * 1.2), BLACK if ticked else press.inks.brass
    )
    box.centred((width / 2, height / 2), figures, style, width - 0.8)
    if ticked:
        box.line((0, height), (width, 0), FINE, press.inks.accent)
    return box
