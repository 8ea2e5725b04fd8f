"""Bases for machines: an SVG for a laser or blade cutter, and an STL for a 3D printer."""

import math
import struct
from collections.abc import Iterator

from etherflyer.printing.aids.bases import FACE, arc_lines, bow_arrow, centre_mark, rim_words
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, Text
from etherflyer.printing.canvas.glyphs import letter
from etherflyer.printing.canvas.paths import Outline, Placement, Point
from etherflyer.printing.canvas.style import Type
from etherflyer.printing.canvas.svg import path_data, svg_document
from etherflyer.printing.job import Job, Picked
from etherflyer.rules.measure import corner_radius

Corner = tuple[float, float, float]
Bed = list[tuple[Point, Picked]]

# In mm, with a margin inside the small common beds: a cutter's 300 x 200 and a printer's 180 x 180.
CUTTER_BED, PRINTER_BED = (290, 190), (175, 175)
_CLEAR = 2
# Some lasers' drivers cut only a line of a thousandth of an inch, and engrave any that is wider.
_CUT_LINE, _ENGRAVED_LINE = 0.025, 0.1
_HOLE_SIDES = 48


def bases_svg(job: Job) -> list[bytes]:
    return [_svg(job, places) for places in _beds(job, *CUTTER_BED)]


def _svg(job: Job, places: Bed) -> bytes:
    """Plain paths in mm. Engraving comes first, since a piece may shift once it is cut."""
    peg = job.options.peg_mm
    marks, cuts = [], []
    for at, entry in places:
        pose = Placement(*at, entry.base_mm / FACE)
        lines = bow_arrow() + arc_lines(entry.arc, max(2.6, (peg / 2 + 1) / pose.scale), rim=True)
        marks.append(pose.move(lines + (() if peg else centre_mark())))
        marks += _lettering(rim_words(job.press, entry.ship.id, Type("bold", 10, least=3.5)), pose)
        cuts += [paths.circle(*at, peg / 2)] * (peg > 0) + [paths.hexagon(at, entry.base_mm)]
    elements = []
    for name, colour, line, outlines in (
        ("engrave", job.options.engrave_colour, _ENGRAVED_LINE, marks),
        ("cut", job.options.cut_colour, _CUT_LINE, cuts),
    ):
        paint = f'fill="none" stroke="{colour}" stroke-width="{line}"'
        drawn = (f'<path d="{path_data(outline)}" {paint}/>' for outline in outlines if outline)
        elements += [f'<g id="{name}">', *drawn, "</g>"]
    width = max(at[0] + corner_radius(entry.base_mm) for at, entry in places) + _CLEAR
    height = max(at[1] + entry.base_mm / 2 for at, entry in places) + _CLEAR
    return svg_document(width, height, f"Bases: {job.title}", elements)


def _beds(job: Job, width: float, depth: float) -> list[Bed]:
    """Rows with a little clear between bases, so that no line is cut twice and no solids touch."""
    beds: list[Bed] = [[]]
    x, y, row = float(_CLEAR), float(_CLEAR), 0.0
    for entry in sorted(job.entries, key=lambda entry: -entry.base_mm):
        across = 2 * corner_radius(entry.base_mm)
        if x + across + _CLEAR > width:
            x, y, row = _CLEAR, y + row + _CLEAR, 0
        if y + entry.base_mm + _CLEAR > depth:
            beds.append([])
            y = _CLEAR
        beds[-1].append(((x + across / 2, y + entry.base_mm / 2), entry))
        x, row = x + across + _CLEAR, max(row, entry.base_mm)
    return beds


def _lettering(words: Drawing, pose: Placement) -> Iterator[Outline]:
    for item, within in words.flattened(pose):
        if not isinstance(item, Text):
            yield within.move(item.outline)
            continue
        x, font, em = item.x, item.run.font, item.style.em
        for character in item.run.text:
            yield within.then(Placement(x, item.y, em)).move(letter(font.path, character))
            x += font.widths[character] * em


def bases_stl(job: Job) -> list[bytes]:
    return [_stl(job, places) for places in _beds(job, *PRINTER_BED)]


def _stl(job: Job, places: Bed) -> bytes:
    """A closed solid for each base, with a hole for the peg and an arrow raised at its bow."""
    options, facets = job.options, []
    for (x, y), entry in places:
        for triangle in _solid(entry.base_mm, options.thickness_mm, options.peg_mm):
            # Paper's y runs down and a printer's up, which also turns each facet to face outwards.
            a, b, c = ((x + px, PRINTER_BED[1] - y - py, z) for px, py, z in triangle)
            facets.append(struct.pack("<12fH", *_normal(a, b, c), *a, *b, *c, 0))
    header = b"etherflyer bases, in millimetres".ljust(80)
    return header + struct.pack("<I", len(facets)) + b"".join(facets)


def _solid(size: float, thickness: float, peg: float) -> Iterator[tuple[Corner, Corner, Corner]]:
    corners, share = paths.hexagon_corners((0, 0), size), _HOLE_SIDES // 6
    # The hole's flats, not its corners, are a peg's width apart.
    radius = peg / 2 / math.cos(math.pi / _HOLE_SIDES)
    hole = [paths.towards((0, 0), -30 + 360 * n / _HOLE_SIDES, radius) for n in range(_HOLE_SIDES)]
    for side in range(6):
        first, second = corners[side], corners[(side + 1) % 6]
        rim = (
            [hole[(side * share + n) % _HOLE_SIDES] for n in range(share + 1)]
            if peg
            else [(0.0, 0.0)]
        )
        middle = len(rim) // 2
        flat = [(first, rim[middle], second)]
        flat += [(first if n < middle else second, rim[n], rim[n + 1]) for n in range(len(rim) - 1)]
        for number, (a, b, c) in enumerate(flat):
            yield (*c, 0), (*b, 0), (*a, 0)
            if side == number == 0:
                yield from _with_arrow((a, b, c), thickness)
            else:
                yield (*a, thickness), (*b, thickness), (*c, thickness)
        yield from _wall(first, second, 0, thickness)
        for n in range(len(rim) - 1):
            yield from _wall(rim[n + 1], rim[n], 0, thickness)


def _with_arrow(
    face: tuple[Point, Point, Point], z: float
) -> Iterator[tuple[Corner, Corner, Corner]]:
    """The top's triangle at the bow, with a smaller one standing on it that points ahead."""
    port, inner, starboard = face
    bow = paths.between(port, starboard, 0.5)
    tip, tail = paths.between(bow, inner, 0.08), paths.between(bow, inner, 0.45)
    left, right = ((tail[0] + hand * starboard[0] * 0.35, tail[1]) for hand in (-1, 1))
    round_it = (
        *((port, tip, starboard), (port, left, tip), (port, inner, left)),
        *((inner, right, left), (inner, starboard, right), (starboard, tip, right)),
    )
    for a, b, c in round_it:
        yield (*a, z), (*b, z), (*c, z)
    top = z + 0.6
    yield (*tip, top), (*left, top), (*right, top)
    for start, end in ((tip, right), (right, left), (left, tip)):
        yield from _wall(start, end, z, top)


def _wall(
    start: Point, end: Point, low: float, high: float
) -> Iterator[tuple[Corner, Corner, Corner]]:
    yield (*start, low), (*start, high), (*end, high)
    yield (*start, low), (*end, high), (*end, low)


def _normal(a: Corner, b: Corner, c: Corner) -> Corner:
    (ux, uy, uz), (vx, vy, vz) = ((p[0] - a[0], p[1] - a[1], p[2] - a[2]) for p in (b, c))
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = math.hypot(x, y, z)
    return x / length, y / length, z / length
