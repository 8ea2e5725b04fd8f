"""Record sheets: each fleet's damage tracks, with boxes large enough for a pencil."""

from etherflyer.battle.briefing_words import figure
from etherflyer.printing.damage_track import TrackStyle, boxes_in, track_drawing
from etherflyer.printing.drawing import Drawing
from etherflyer.printing.job import Entry, Job
from etherflyer.printing.ornament import plaque
from etherflyer.printing.paths import Box, hexagon
from etherflyer.printing.sheets import Section, page_area, room_under_title
from etherflyer.printing.silhouettes import LENGTH, silhouette
from etherflyer.printing.style import MEDIUM, Type, label
from etherflyer.printing.typeset import fit
from etherflyer.rules.damage import damage_track
from etherflyer.rules.points import points

BOX = 5.2
_GAP, _PADDING, _HEAD = 3, 3, 22.5
_HOW = "Strike a box for each hit. From the next turn, use the lowest row that has a box struck."


def tracks(job: Job) -> list[Section]:
    sections = []
    for side, fleet in job.fleets().items():
        name = job.battle.sides[side].name
        title = f"Record Sheet: {name}" if name else "Record Sheet"
        advice = "keep whole; mark in pencil"
        sections.append(Section(title, _HOW, _rows(job, fleet), advice, True, side, "tracks"))
    return sections


def _style(job: Job, fleet: list[Entry], width: float) -> TrackStyle:
    """The roomiest boxes and rows with which each six vessels still share a sheet."""
    tracks = [damage_track(entry.vessel, job.battle.rules) for entry in fleet]
    longest = max(len(boxes_in(band)) for track in tracks for band in track)
    box = max(BOX, min(6.4, (width - 38) / longest))
    values = max(31.2, min(40, width - longest * box - 3))
    for padding in (3.2, 2.8, 2.4, 2, 1.6, 1.2, 0.8):
        style = TrackStyle(width, values, 3.7, box, padding, box + padding, 11.5)
        heights = [_HEAD + style.height(track) + _PADDING + _GAP for track in tracks]
        rows = [max(heights[start : start + 2]) for start in range(0, len(heights), 2)]
        if all(sum(rows[n : n + 3]) <= room_under_title(job) for n in range(0, len(rows), 3)):
            break
    return style


def _rows(job: Job, fleet: list[Entry]) -> list[Drawing]:
    width = page_area(job).width
    across = (width - _GAP) / 2
    style = _style(job, fleet, across - 2 * _PADDING)
    rows = []
    for start in range(0, len(fleet), 2):
        pair = fleet[start : start + 2]
        bands = [damage_track(entry.vessel, job.battle.rules) for entry in pair]
        height = _HEAD + max(map(style.height, bands)) + _PADDING
        row = Drawing(job.press, width, height + _GAP)
        for column, entry in enumerate(pair):
            panel = Box(column * (across + _GAP), 0.4, across, height)
            _head(row, panel, entry, job)
            track = track_drawing(job.press, bands[column], entry.ship.damage, style)
            row.place(track, panel.x + _PADDING, panel.y + _HEAD)
        rows.append(row)
    return rows


def _head(drawing: Drawing, panel: Box, entry: Entry, job: Job) -> None:
    press, ship, vessel = job.press, entry.ship, entry.vessel
    colour, x, y = press.side_ink(entry.side), panel.x + _PADDING, panel.y
    plaque(drawing, panel, colour)
    picture = silhouette(press, vessel.class_number, vessel.civilian)
    drawing.place(picture, panel.right - _PADDING - 20, y + 12, 40 / LENGTH)
    words = panel.width - 2 * _PADDING - 41
    drawing.shape(hexagon((x + 4.6, y + 7.4), 7.6), press.inks.cream, MEDIUM, colour)
    fit(drawing, Box(x + 1.2, y + 5, 6.8, 4.8), ship.id, Type("bold", 10, colour))
    fit(drawing, Box(x + 10.4, y + 2.4, words - 10.4, 10), entry.name, Type("display", 13), "left")
    used = drawing.text(x + 0.4, y + 15.6, entry.rating, label(6.4, colour))
    notes = " · ".join(note for note in (ship.design, ship.player) if note)
    fit(
        drawing,
        Box(x + used + 2, y + 13.1, words - used - 2, 3.4),
        notes,
        Type("italic", 7.5),
        "left",
    )
    cost = figure(points(vessel, 0, job.battle.rules))
    facts = f"Hull {vessel.hull} · acceleration ±{vessel.class_number} · {cost} points"
    drawing.text(x + 0.4, y + 19.6, facts, Type("text", 7.6), room=words)
