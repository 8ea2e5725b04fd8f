"""Damage tracks with boxes large enough for a pencil: on record sheets, and on players' own."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from etherflyer.battle.wording import ship_type
from etherflyer.printing.art.damage_track import (
    PENCIL_BOX,
    TrackStyle,
    longest_row,
    room_for_values,
    track_drawing,
)
from etherflyer.printing.art.house_note import house_note
from etherflyer.printing.art.ornament import plaque, stamp
from etherflyer.printing.art.silhouettes import HEIGHT, LENGTH, silhouette
from etherflyer.printing.canvas.direction import in_english
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, hexagon
from etherflyer.printing.canvas.style import MEDIUM, READABLE, Type
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.sheets import Section, height_of, page_area, room_under_title
from etherflyer.rules.damage import Band, damage_track
from etherflyer.rules.points import points
from etherflyer.rules.speed import acceleration_of
from etherflyer.words.figures import capital, figure

BOX = 5.2
STRIKING = (
    "Strike a box for each hit. From the next turn, use the lowest row that has a box struck."
)
_GAP = 2
# The heights of a panel's head: with a large engraving, with a small one, and with none.
_GRAND, _PLAIN, _BARE = 21.5, 17.3, 11.4


class Panels(NamedTuple):
    """One way to set out some vessels' tracks."""

    job: Job
    fleet: Sequence[Picked]
    abreast: int
    head: float
    style: TrackStyle

    def track(self, entry: Picked) -> tuple[tuple[Band, ...], TrackStyle]:
        """A vessel's values have whatever room its own boxes leave."""
        bands, style = damage_track(entry.vessel, self.job.battle.rules), self.style
        values = room_for_values(style.width, style.box, longest_row([bands]))
        return bands, style._replace(values=values)

    def heights(self) -> list[list[float]]:
        """Of each panel, row by row."""
        tracks = map(self.track, self.fleet)
        each = [self.head + style.height(bands) + _rim(self.abreast) for bands, style in tracks]
        return [each[n : n + self.abreast] for n in range(0, len(each), self.abreast)]

    def height(self, rows: slice = slice(None)) -> float:
        return sum(max(row) + _GAP for row in self.heights()[rows])

    def drawn(self) -> Iterator[Drawing]:
        job, rim = self.job, _rim(self.abreast)
        shared = len({entry.ship.player for entry in self.fleet}) > 1
        for number, heights in enumerate(self.heights()):
            row = Drawing(job.press, page_area(job).width, max(heights) + _GAP)
            for column, own in enumerate(heights):
                entry, across = (
                    self.fleet[number * self.abreast + column],
                    self.style.width + 2 * rim,
                )
                # Neighbours end level, unless one is much the taller.
                height = own if max(heights) - own > 30 else max(heights)
                panel = Box(column * (across + _GAP), 0.4, across, height)
                plaque(row, panel, job.press.side_ink(entry.side), rim * 0.65)
                head = Box(panel.x + rim, panel.y + 2, self.style.width, self.head - 2)
                _head(row, head, entry, job, shared)
                bands, style = self.track(entry)
                track = track_drawing(
                    job.press, bands, entry.ship.damage, style, job.battle.rules, entry.ship.fort
                )
                row.place(track, panel.x + rim, panel.y + self.head)
            yield row


def _rim(abreast: int) -> float:
    return 3 if abreast < 3 else 1.95


def ways_to_set_out(job: Job, fleet: Sequence[Picked]) -> Iterator[Panels]:
    """From the roomiest to the closest, which has the boxes of a card."""
    longest = longest_row(damage_track(entry.vessel, job.battle.rules) for entry in fleet)
    for abreast, head, boxes, paddings, figures in (
        *[(1, _GRAND, (BOX, 6.9), (2.4, 0.8), 14)] * (len(fleet) == 1),
        (min(2, len(fleet)), _GRAND, (BOX, 6.4), (3.2, 2.4, 1.6, 0.8), 11.5),
        (min(2, len(fleet)), _PLAIN, (BOX, BOX), (2.4, 1.6, 1.2, 0.8, 0.5), 11.5),
        (3, _BARE, (PENCIL_BOX, BOX), (2, 1.2, 0.8, 0.4), 9.5),
        (3, _BARE, (PENCIL_BOX, PENCIL_BOX), (0.4,), 8.6),
    ):
        width = (page_area(job).width + _GAP) / abreast - _GAP - 2 * _rim(abreast)
        box = max(boxes[0], min(boxes[1], (width - 38 if abreast < 3 else width - 25) / longest))
        for padding in paddings:
            style = TrackStyle(width, 0, 3.5, box, padding, box + padding, figures)
            yield Panels(job, fleet, abreast, head, style)


def tracks(job: Job) -> list[Section]:
    return [_record_sheet(job, fleet) for fleet in job.fleets().values()]


def _record_sheet(job: Job, fleet: list[Picked]) -> Section:
    """Six vessels to a page, or eight if that saves one."""
    deep = min((3, 4), key=lambda rows: math.ceil(len(fleet) / (2 * rows)))
    pages = [slice(row, row + deep) for row in range(0, math.ceil(len(fleet) / 2), deep)]
    ways = [way for way in ways_to_set_out(job, fleet) if way.abreast < 3]
    note = house_note(job.press, page_area(job).width, job.battle.rules)
    room = room_under_title(job) - height_of(note)
    fitting = (one for one in ways if max(map(one.height, pages)) <= room)
    side, name = fleet[0].side, fleet[0].ship.side
    title = f"Record Sheet: {name}" if name else "Record Sheet"
    blocks = [*note, *next(fitting, ways[-1]).drawn()]
    return Section(title, STRIKING, blocks, "for that side; mark in pencil", True, side)


def _head(drawing: Drawing, box: Box, entry: Picked, job: Job, with_player: bool) -> None:
    press, ship, vessel = job.press, entry.ship, entry.vessel
    colour, bare = press.side_ink(entry.side), box.height < _PLAIN - 3
    length = 0 if bare else min(box.height * LENGTH / HEIGHT, box.width - 49)
    if length:
        picture = silhouette(press, *entry.look)
        drawing.place(picture, box.right - length / 2, box.centre[1], length / LENGTH)
        if entry.fate:
            stamp(
                drawing,
                Box(box.right - length + 1, box.centre[1] - 3.8, length - 2, 7.6),
                entry.fate,
            )
    x, words, name = box.x, box.width - length - 1, box.height * (0.84 if bare else 0.52)
    drawing.shape(hexagon((x + 4.6, box.y + name / 2), 7.2), press.inks.cream, MEDIUM, colour)
    fit(drawing, Box(x + 1.5, box.y + name / 2 - 2.2, 6.2, 4.4), ship.id, Type("bold", 10, colour))
    kind = f"Class {ship_type(ship)}"
    if bare:
        fit(
            drawing,
            Box(x + 10, box.y - 0.4, words - 10, 5),
            entry.name,
            Type("display", 11),
            "left",
        )
        note = Type("bold", READABLE, press.inks.accent) if entry.fate else Type("italic", 7.3)
        drawing.text(x + 10, box.y + 7.2, capital(entry.fate) or kind, note, room=words - 9)
        return
    fit(drawing, Box(x + 10.4, box.y, words - 10.4, name), entry.name, Type("display", 13), "left")
    drawing.text(x + 0.4, box.y + box.height * 0.69, kind, Type("bold", 7.4, colour), room=words)
    cost = figure(points(vessel, 0, job.battle.rules))
    first = ship.player if with_player and ship.player else f"Hull {vessel.hull}"
    change = f"acceleration ±{acceleration_of(ship.class_number, job.battle.rules)}"
    facts = in_english(f"{first} · {'never moves' if ship.fort else change} · {cost} points")
    drawing.text(x + 0.4, box.y + box.height * 0.89, facts, Type("text", 7.6), room=words)
