"""Hexagonal bases, laid corner to corner so that every cut runs straight across the sheet."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from etherflyer.battle import wording
from etherflyer.printing.art.house_note import house_note
from etherflyer.printing.art.ornament import emblem
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.fonts import Face
from etherflyer.printing.canvas.paths import Box, Outline
from etherflyer.printing.canvas.style import BLACK, FINE, HAIR, MEDIUM, READABLE, Press, Type
from etherflyer.printing.canvas.typeset import fit, wrap
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.sheets import CUT_UP, Section, page_area
from etherflyer.rules.measure import corner_radius

# Faces are drawn for a base of this size, and scaled.
FACE = 30
_RIM, _FLAT = 4.4, 13.6  # the rim, and the room for words along one side of it
# Arc lines are broken, so that nobody takes them for cuts.
ARC_DASH = (1.3, 0.7)
_BETWEEN_SIZES = 3


class Row(NamedTuple):
    size: float
    places: list[tuple[float, Picked]]  # how far along the row each base's centre is
    last_of_size: bool


def hexagon_rows(entries: Sequence[Picked], width: float) -> Iterator[Row]:
    """Bases of one size together, with every other row set over by half a base if there is room."""
    by_size = sorted(entries, key=lambda entry: -entry.base_mm)
    for size, group in groupby(by_size, lambda entry: entry.base_mm):
        waiting, radius = list(group)[::-1], corner_radius(size)
        halves, shifted = int(width / radius), False
        left = (width - halves * radius) / 2
        while waiting:
            steps = range(1 + shifted, halves, 2)[: len(waiting)]
            yield Row(size, [(left + radius * step, waiting.pop()) for step in steps], not waiting)
            shifted = not shifted and halves > 2


def hexagon_blocks(job: Job, face: Callable[[Press, Picked], Drawing]) -> list[Drawing]:
    width = page_area(job).width
    blocks = house_note(job.press, width, job.battle.rules, ("arc",))
    for size, places, last in hexagon_rows(job.entries, width):
        block = Drawing(job.press, width, size + _BETWEEN_SIZES * last)
        for x, entry in places:
            block.place(face(job.press, entry), x, size / 2, size / FACE)
            block.stroke(paths.hexagon((x, size / 2), size), HAIR * 1.5)
        blocks.append(block)
    return blocks


def sizes_line(job: Job) -> str:
    return f"{wording.base_sizes(entry.base_mm for entry in job.entries)} mm across the flats"


def bases(job: Job) -> list[Section]:
    line = f"{sizes_line(job)}. Each cut runs straight across."
    line += " The broken lines mark the arcs." * any(entry.arc for entry in job.entries)
    blocks = hexagon_blocks(job, _face)
    return [Section("Bases", line, blocks, "cut out; glue under the models", True, shares=CUT_UP)]


def bow_arrow() -> Outline:
    top = -FACE / 2 + 0.7
    return paths.polygon((0, top), (3, top + 3.9), (0, top + 2.9), (-3, top + 3.9))


def arc_lines(arc: float, inner: float, rim: bool = False) -> Outline:
    """From so far out to the edge. Those that miss the corners leap any words on the `rim`."""
    lines = []
    for bearing in (
        (-arc / 2, arc / 2, 180 - arc / 2, 180 + arc / 2)[: 4 if arc < 180 else 2] if arc else ()
    ):
        start, tip = (
            paths.towards((0, 0), bearing, inner),
            paths.hexagon_rim((0, 0), FACE, bearing, bearing)[0],
        )
        if rim and bearing % 60 != 30:
            near, far = (paths.between(tip, (0, 0), 2 * depth / FACE) for depth in (_RIM, 0.9))
            lines += [paths.polyline(start, near), paths.polyline(far, tip)]
        else:
            lines.append(paths.polyline(start, tip))
    return paths.joined(lines)


def centre_mark() -> Outline:
    return (
        paths.circle(0, 0, 1.1) + paths.polyline((-2, 0), (2, 0)) + paths.polyline((0, -2), (0, 2))
    )


def end_arcs(arc: float) -> Outline:
    rims = (paths.hexagon_rim((0, 0), FACE, end - arc / 2, end + arc / 2) for end in (0, 180))
    return paths.joined(paths.polygon((0, 0), *rim) for rim in rims if arc)


def rim_words(press: Press, text: str, style: Type, room: float = 12.2) -> Drawing:
    """Words along the stern flat, to be read from outside. Turn it to reach another flat."""
    words = Drawing(press)
    fit(words, Box(-room / 2, FACE / 2 - _RIM + 0.4, room, _RIM - 0.6), text, style)
    return words


def face_type(entry: Picked, face: Face, size: float, colour: str = BLACK) -> Type:
    """Type for a face, which is still readable once that is scaled down to a small base."""
    least = READABLE * max(1, FACE / entry.base_mm)
    return Type(face, max(size, least), colour, least=least)


def _face(press: Press, entry: Picked) -> Drawing:
    face, colour = Drawing(press), press.side_ink(entry.side)
    face.fill(end_arcs(entry.arc), press.inks.cream)
    face.stroke(paths.hexagon((0, 0), FACE - 2 * _RIM), MEDIUM, colour)
    face.stroke(paths.hexagon((0, 0), FACE - 2 * _RIM - 1.1), HAIR, colour)
    face.stroke(arc_lines(entry.arc, 2.6, rim=True), MEDIUM, colour, ARC_DASH)
    face.stroke(centre_mark(), FINE)
    face.fill(bow_arrow(), colour)
    mark = rim_words(press, entry.ship.id, face_type(entry, "bold", 10, colour))
    flats = dict.fromkeys((0, 120, 240), mark)
    small = face_type(entry, "italic", READABLE)
    # A name may run on from one flat to the next. One that would be cut short is left to the card.
    lines = wrap(press, entry.name, small, _FLAT)
    if len(lines) < 3 and all(press.width(word, small) <= _FLAT for word in entry.name.split()):
        flats |= {
            60 * n: rim_words(press, one, small, _FLAT) for n, one in enumerate(lines[::-1], 1)
        }
    rating = wording.rating(entry.ship)
    fitting = (one for one in (f"Class {rating}", rating) if press.width(one, small) <= _FLAT)
    flats[300] = rim_words(press, next(fitting, rating.split()[0]), small, _FLAT)
    for angle, words in flats.items():
        face.place(words, angle=angle)
    for x in (-7, 7):
        face.place(emblem(press, entry.side), x, 0, 2.5)
    return face
