"""Record sheets: each fleet's damage tracks, with boxes large enough for a pencil."""

import math

from etherflyer.printing.art.damage_track import TrackStyle, boxes_in, track_drawing
from etherflyer.printing.art.ornament import plaque, stamp
from etherflyer.printing.art.silhouettes import LENGTH, silhouette
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, hexagon
from etherflyer.printing.canvas.style import MEDIUM, Type, label
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.sheets import Section, page_area, room_under_title
from etherflyer.rules.damage import damage_track
from etherflyer.rules.points import points
from etherflyer.words.figures import figure

BOX = 5.2
_GAP, _PADDING = 3, 3
# The height of a panel's head, when a sheet has three rows of panels and when it has four.
_HEADS = {3: 22.5, 4: 17.3}
_HOW = "Strike a box for each hit. From the next turn, use the lowest row that has a box struck."


def tracks(job: Job) -> list[Section]:
    return [record_sheet(job, fleet) for fleet in job.fleets().values()]


def record_sheet(job: Job, fleet: list[Picked]) -> Section:
    side, name = fleet[0].side, fleet[0].ship.side
    title = f"Record Sheet: {name}" if name else "Record Sheet"
    advice = "keep whole; mark in pencil"
    return Section(title, _HOW, _rows(job, fleet), advice, True, side, shares=(f"side {side}",))


def _style(job: Job, fleet: list[Picked], width: float, deep: int) -> TrackStyle:
    """The roomiest boxes and rows with which so many rows of panels still share a sheet."""
    tracks = [damage_track(entry.vessel, job.battle.rules) for entry in fleet]
    longest = max(len(boxes_in(band)) for track in tracks for band in track)
    box = max(BOX, min(6.4, (width - 38) / longest)) if deep == min(_HEADS) else BOX
    values = max(31.2, min(40, width - longest * box - 3))
    for padding in (3.2, 2.8, 2.4, 2, 1.6, 1.2, 0.8):
        style = TrackStyle(width, values, 3.7, box, padding, box + padding, 11.5)
        heights = [_HEADS[deep] + style.height(track) + _PADDING + _GAP for track in tracks]
        rows = [max(heights[start : start + 2]) for start in range(0, len(heights), 2)]
        if all(sum(rows[n : n + deep]) <= room_under_title(job) for n in range(0, len(rows), deep)):
            break
    return style


def _rows(job: Job, fleet: list[Picked]) -> list[Drawing]:
    width = page_area(job).width
    across = (width - _GAP) / 2
    deep = min(_HEADS, key=lambda rows: math.ceil(len(fleet) / (2 * rows)))
    head, style = _HEADS[deep], _style(job, fleet, across - 2 * _PADDING, deep)
    rows = []
    for start in range(0, len(fleet), 2):
        pair = fleet[start : start + 2]
        bands = [damage_track(entry.vessel, job.battle.rules) for entry in pair]
        heights = [head + style.height(track) + _PADDING for track in bands]
        row = Drawing(job.press, width, max(heights) + _GAP)
        for column, entry in enumerate(pair):
            # Neighbours end level, unless one is much the taller.
            height = heights[column] if max(heights) - heights[column] > 30 else max(heights)
            panel = Box(column * (across + _GAP), 0.4, across, height)
            plaque(row, panel, job.press.side_ink(entry.side))
            _head(row, Box(panel.x + _PADDING, panel.y + 2, style.width, head - 2), entry, job)
            track = track_drawing(job.press, bands[column], entry.ship.damage, style)
            row.place(track, panel.x + _PADDING, panel.y + head)
        rows.append(row)
    return rows


def _head(drawing: Drawing, box: Box, entry: Picked, job: Job) -> None:
    press, ship, vessel = job.press, entry.ship, entry.vessel
    colour, length = press.side_ink(entry.side), box.height * 1.95
    picture = silhouette(press, vessel.class_number, vessel.civilian)
    drawing.place(picture, box.right - length / 2, box.centre[1], length / LENGTH)
    if entry.fate:
        stamp(drawing, Box(box.right - length + 1, box.centre[1] - 3, length - 2, 6), entry.fate)
    x, words, name = box.x, box.width - length - 1, box.height * 0.52
    drawing.shape(hexagon((x + 4.6, box.y + name / 2), 7.2), press.inks.cream, MEDIUM, colour)
    fit(drawing, Box(x + 1.5, box.y + name / 2 - 2.2, 6.2, 4.4), ship.id, Type("bold", 10, colour))
    fit(drawing, Box(x + 10.4, box.y, words - 10.4, name), entry.name, Type("display", 13), "left")
    y = box.y + box.height * 0.68
    used = drawing.text(x + 0.4, y, entry.rating, label(6.4, colour))
    notes = " · ".join(note for note in (ship.design, ship.player) if note)
    fit(
        drawing, Box(x + used + 2, y - 2.3, words - used - 2, 3), notes, Type("italic", 7.5), "left"
    )
    cost = figure(points(vessel, 0, job.battle.rules))
    facts = f"Hull {vessel.hull} · acceleration ±{vessel.class_number} · {cost} points"
    drawing.text(x + 0.4, box.y + box.height * 0.88, facts, Type("text", 7.6), room=words)
