"""Bases for machines: an SVG for a laser or blade cutter, and an STL for a 3D printer."""

import math
import re
import struct
from collections.abc import Iterator

from etherflyer.errors import InputError
from etherflyer.printing.aids.bases import FACE, arc_lines, bow_arrow, centre_mark, rim_words
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, Text
from etherflyer.printing.canvas.glyphs import letter
from etherflyer.printing.canvas.paths import Outline, Placement, Point
from etherflyer.printing.canvas.style import Type
from etherflyer.printing.canvas.svg import path_data, svg_document
from etherflyer.printing.job import Job, Picked
from etherflyer.printing.options import PrintOptions
from etherflyer.rules.measure import corner_radius
from etherflyer.words.quoting import quoted

Corner = tuple[float, float, float]

_BED, _CLEAR = 190, 2
_COLOURS = {"red": "#ff0000", "green": "#00ff00", "blue": "#0000ff", "black": "#000000"}
_HOLE_SIDES = 48
_LARGEST_PEG, _THICKNESSES = 8, (1, 20)


def bases_svg(job: Job) -> bytes:
    """Plain paths in mm. Engraving comes first, since a piece may shift once it is cut."""
    cut, engrave = _colour(job.options.cut_colour), _colour(job.options.engrave_colour)
    if cut == engrave:
        raise InputError(
            f"The cut and engrave colours are both {cut}: a cutter needs them to differ."
        )
    peg = _checked(job.options).peg_mm
    marks, cuts = [], []
    places = list(_places(job))
    for at, entry in places:
        pose = Placement(*at, entry.base_mm / FACE)
        lines = bow_arrow() + arc_lines(max(2.6, (peg / 2 + 1) / pose.scale))
        marks.append(pose.move(lines + (() if peg else centre_mark())))
        marks += _lettering(rim_words(job.press, entry.ship.id, Type("bold", 10)), pose)
        cuts += [paths.circle(*at, peg / 2)] * (peg > 0) + [paths.hexagon(at, entry.base_mm)]
    elements = []
    for name, colour, outlines in (("engrave", engrave, marks), ("cut", cut, cuts)):
        paint = f'fill="none" stroke="{colour}" stroke-width="0.1"'
        drawn = (f'<path d="{path_data(outline)}" {paint}/>' for outline in outlines if outline)
        elements += [f'<g id="{name}">', *drawn, "</g>"]
    width = max(at[0] + corner_radius(entry.base_mm) for at, entry in places) + _CLEAR
    height = max(at[1] + entry.base_mm / 2 for at, entry in places) + _CLEAR
    return svg_document(width, height, f"Bases: {job.title}", elements)


def _colour(text: str) -> str:
    if found := re.fullmatch("#?([0-9a-f]{6})", _COLOURS.get(text.lower(), text.lower())):
        return f"#{found[1]}"
    raise InputError(
        f"{quoted(text)} is not a colour. Use one like #ff0000, or {', '.join(_COLOURS)}."
    )


def _checked(options: PrintOptions) -> PrintOptions:
    if not 0 <= options.peg_mm <= _LARGEST_PEG:
        raise InputError(f"A peg's hole may be up to {_LARGEST_PEG} mm across, or 0 for none.")
    if not _THICKNESSES[0] <= options.thickness_mm <= _THICKNESSES[1]:
        raise InputError("A base may be from {} to {} mm thick.".format(*_THICKNESSES))
    return options


def _places(job: Job) -> Iterator[tuple[Point, Picked]]:
    """Rows with a little clear between bases, so that no line is cut twice and no solids touch."""
    x, y, row = float(_CLEAR), float(_CLEAR), 0.0
    for entry in sorted(job.entries, key=lambda entry: -entry.base_mm):
        across = 2 * corner_radius(entry.base_mm)
        if x + across > _BED:
            x, y, row = _CLEAR, y + row + _CLEAR, 0
        yield (x + across / 2, y + entry.base_mm / 2), entry
        x, row = x + across + _CLEAR, max(row, entry.base_mm)


def _lettering(words: Drawing, pose: Placement) -> Iterator[Outline]:
    for item, within in words.flattened(pose):
        if not isinstance(item, Text):
            yield within.move(item.outline)
            continue
        x, font, em = item.x, item.run.font, item.style.em
        for character in item.run.text:
            yield within.then(Placement(x, item.y, em)).move(letter(font.path, character))
            x += font.widths[character] * em


def bases_stl(job: Job) -> bytes:
    """A closed solid for each base, with a hole for the peg and an arrow raised at its bow."""
    options = _checked(job.options)
    facets = []
    for (x, y), entry in _places(job):
        for triangle in _solid(entry.base_mm, options.thickness_mm, options.peg_mm):
            # Paper's y runs down and a printer's up, which also turns each facet to face outwards.
            a, b, c = ((x + px, -y - py, z) for px, py, z in triangle)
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
