"""Counters to play with in place of models, markers, and the strip that orders movement."""

import math
from collections.abc import Sequence

from etherflyer.battle.wording import rating
from etherflyer.printing.aids import bases
from etherflyer.printing.art.deck_plans import deck_plan
from etherflyer.printing.art.ornament import emblem
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Box, Placement, rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, READABLE, WHITE, Press, Type
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.sheets import CUT_UP, Section, page_area
from etherflyer.rules.speed import phase_distance

_MARKER, _CHIT = 14, 11
_CELLS_ABREAST = 15
_CLEAR_OF_WORDS = 90  # degrees: the lines of a wider arc pass behind a counter's id


def counters(job: Job) -> list[Section]:
    return [vessel_counters(job), order_of_movement(job)]


def vessel_counters(job: Job) -> Section:
    line = f"To play without models. {bases.sizes_line(job)}; cut along the full lines."
    advice = "cut out, if you have no models"
    return Section("Counters", line, bases.hexagon_blocks(job, _face), advice, True, shares=CUT_UP)


def order_of_movement(job: Job) -> Section:
    line = "When speeds are shown, put each vessel’s chit on its speed. Move from the lowest up."
    chits = [_chit(job.press, entry) for entry in job.entries]
    blocks = [*_strip(job), *_grid(job, chits, _CHIT), *_grid(job, _markers(job), _MARKER)]
    return Section(
        "Order of Movement", line, blocks, "cut out, with the markers", True, shares=CUT_UP
    )


def _face(press: Press, entry: Picked) -> Drawing:
    face, colour, vessel = Drawing(press), press.side_ink(entry.side), entry.vessel
    face.fill(bases.end_arcs(entry.arc), press.inks.mist)
    face.stroke(bases.arc_lines(entry.arc, 0), FINE * 1.3, colour, bases.ARC_DASH)
    fort = entry.ship.fort
    plan = deck_plan(press, vessel.class_number, vessel.civilian, colour, fort)
    face.place(plan, 0, *((-3.2, 0.2) if fort else (0.7, 0.245 + 0.012 * vessel.class_number)))
    face.fill(
        paths.polygon(
            (0, 0.5 - bases.FACE / 2), (2.4, 2.5 - bases.FACE / 2), (-2.4, 2.5 - bases.FACE / 2)
        ),
        colour,
    )
    # A fort is too broad to have its id beside it.
    name = Box(-4.3, 5.3, 8.6, 5) if fort else Box(-14.6, -2.9, 8.6, 5)
    if entry.arc > _CLEAR_OF_WORDS:
        face.fill(rectangle(-14.2, -2.6, 8, 4.4) + rectangle(-13.4, 2.4, 8, 3), WHITE)
    fit(face, name, entry.ship.id, bases.face_type(entry, "bold", 12, colour))
    small, words = bases.face_type(entry, "bold", READABLE), rating(entry.ship)
    if press.width(words, small) < (14 if fort else 9.5):
        x, y = (0, 13.6) if fort else (-9.2, 3 + small.cap)
        face.text(x, y, words, small, "centre")
    face.place(emblem(press, entry.side), 10.6, 4 * fort, 2.6 if fort else 3.2)
    return face


def _grid(job: Job, pieces: Sequence[Drawing], size: float) -> list[Drawing]:
    """Squares that share their cuts."""
    width = page_area(job).width
    abreast, rows = int(width / size), []
    for start in range(0, len(pieces), abreast):
        row = Drawing(job.press, width, size)
        for column, piece in enumerate(pieces[start : start + abreast]):
            x = column * size
            row.place(piece, x + size / 2, size / 2)
            row.stroke(rectangle(x, 0, size, size), HAIR)
        rows.append(row)
    rows[-1].height += 1.5
    return rows


def _chit(press: Press, entry: Picked) -> Drawing:
    chit = Drawing(press)
    chit.place(emblem(press, entry.side), 0, -2.3, 2.2)
    fit(
        chit,
        Box(-4.6, 0.4, 9.2, 4.4),
        entry.ship.id,
        Type("bold", 10.5, press.side_ink(entry.side)),
    )
    return chit


def _markers(job: Job) -> list[Drawing]:
    """A fired marker for every vessel, and one for each mark, and others to fill the last row."""
    count, abreast = len(job.entries), int(page_area(job).width / _MARKER)
    marks = len({aim.at for aim in job.battle.scoring if aim.at})
    others = math.ceil((max(count * 1.7, count + 2) + marks) / abreast) * abreast - count - marks
    words = (
        ["FIRED"] * count + ["HULK"] * (others - others * 2 // 5) + ["PRIZE"] * (others * 2 // 5)
    )
    return [_marker(job.press, word) for word in words + ["MARK"] * marks]


@drawn_once(8)
def _marker(press: Press, word: str) -> Drawing:
    marker, inks = Drawing(press), press.inks
    wash = {"FIRED": inks.cream, "HULK": inks.mist, "PRIZE": inks.rose, "MARK": WHITE}[word]
    marker.shape(paths.circle(0, 0, 6.2), wash, MEDIUM, inks.accent)
    if word == "FIRED":
        marker.fill(paths.star(0, -1.8, 3.5, 1.6, 10), inks.accent)
        marker.fill(paths.star(0, -1.8, 1.7, 0.8, 10), inks.buff)
    elif word == "MARK":
        marker.fill(paths.star(0, -1.8, 3.6, 1, 4), inks.accent)
    elif word == "HULK":
        bow = paths.polygon((0.3, -0.5), (3.6, -0.5), (3.7, 0.3), (4.5, 0.8), (0.6, 1), (0.9, 0.2))
        stern = paths.polygon((-4, -0.5), (-0.6, -0.5), (-0.1, 0.2), (-0.4, 1), (-3.3, 0.9))
        mast = rectangle(2.2, -3.2, 0.22, 2.8) + rectangle(1.5, -2.4, 1.6, 0.2)
        marker.fill(Placement(0.3, -0.3, 0.95, -17).move(bow + mast))
        marker.fill(Placement(-0.3, -0.3, 0.95, 14).move(stern + rectangle(-2.6, -2.3, 0.8, 1.9)))
        for x, y, radius in ((-0.2, -1.9, 0.4), (-0.5, -3.1, 0.6), (0.1, -4.5, 0.8)):
            marker.shape(paths.circle(x, y, radius), WHITE, HAIR * 1.5)
    else:
        marker.line((-2.2, 1.4), (-2.2, -4.6), 0.4)
        top = paths.curve((-2.2, -4.3), (-0.6, -4.6), (1.2, -3.8), (3, -4.1))
        foot = paths.curve((3, -1), (1.2, -0.7), (-0.6, -1.5), (-2.2, -1.2))
        marker.shape(paths.chained(top, foot), WHITE, MEDIUM)
    marker.text(0, 3.8, word, Type("bold", READABLE), "centre")
    return marker


def _strip(job: Job) -> list[Drawing]:
    """A cell for each speed, showing the cm that it gives in each phase."""
    width, inks = page_area(job).width, job.press.inks
    lines = job.top_speed // _CELLS_ABREAST + 1
    cell, height = width / _CELLS_ABREAST, 15.0
    strip = Drawing(job.press, width, lines * height + 2.5)
    for speed in range(lines * _CELLS_ABREAST):
        line, column = divmod(speed, _CELLS_ABREAST)
        box = Box(column * cell, line * height, cell, height)
        strip.shape(rectangle(*box), WHITE if speed % 2 else inks.cream, HAIR, inks.brass)
        strip.text(
            box.centre[0], box.y + 7.4, str(speed), Type("display", 18, inks.accent), "centre"
        )
        phases = f"{phase_distance(speed, 1)} + {phase_distance(speed, 2)}"
        strip.text(box.centre[0], box.y + 12.2, phases, Type("text", 8), "centre")
    strip.stroke(rectangle(0, 0, width, lines * height), MEDIUM)
    return [strip]
