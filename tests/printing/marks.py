"""Reads the shapes and letters of an SVG or a PDF, as they lie for somebody who looks at it."""

import math
import re
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

import pdfplumber
from fontTools.misc.transform import Identity, Transform
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

from tests.printing.measuring import MM


class Shape(NamedTuple):
    """Its corners are in mm, rightwards and upwards from the page's top left corner."""

    corners: list
    fill: str | None

    @property
    def centre(self):
        return tuple(sum(parts) / len(parts) for parts in zip(*self.corners, strict=True))

    @property
    def tip(self):
        return max(self.corners, key=lambda corner: math.dist(corner, self.centre))

    @property
    def radius(self):
        return math.dist(self.centre, self.tip)


class Letter(NamedTuple):
    text: str
    at: tuple
    runs: float  # the bearing along which it is read
    stands: float  # and that from its foot to its head


class Marks(NamedTuple):
    shapes: list
    letters: list

    def word(self, text):
        """The first letter of some words."""
        return self.letters["".join(letter.text for letter in self.letters).index(text)]

    def filled(self, corners):
        return [shape for shape in self.shapes if shape.fill and len(shape.corners) == corners]

    def mirrored(self):
        return [one for one in self.letters if not same_way(one.runs, one.stands + 90)]


def bearing(start, end):
    """Degrees clockwise from the top of the page."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def same_way(one, other):
    return abs((one - other + 180) % 360 - 180) < 1


def _shape(points, fill):
    while len(points) > 1 and math.dist(points[0], points[-1]) < 1e-3:
        points = points[:-1]
    return Shape(points, fill)


def _letter(text, place):
    """`place` takes a letter that stands upright at the origin to the page."""
    at, along, above = place.transformPoints([(0, 0), (1, 0), (0, 1)])
    return Letter(text, at, bearing(at, along), bearing(at, above))


def pdf_marks(pdf):
    """The marks of each page."""
    with pdfplumber.open(BytesIO(pdf)) as document:
        return [_page_marks(page) for page in document.pages]


def _page_marks(page):
    marks, to_mm = Marks([], []), Transform().scale(MM).translate(0, -page.height)
    for path in page.curves + page.lines:
        colour = path["fill"] and bytes(round(255 * part) for part in path["non_stroking_color"])
        points = [(x * MM, -top * MM) for x, top in path["pts"]]
        marks.shapes.append(_shape(points, f"#{colour.hex()}" if colour else None))
    for one in page.chars:
        marks.letters.append(_letter(one["text"], to_mm.transform(one["matrix"])))
    return marks


def svg_marks(svg):
    root, marks = ElementTree.fromstring(svg), Marks([], [])
    parts = {f"#{part.get('id')}": part for part in root.iter()}

    def read(element, place):
        if transform := element.get("transform"):
            numbers = re.fullmatch(r"matrix\((.*)\)", transform)[1].split()
            place = place.transform(tuple(map(float, numbers)))
        tag = element.tag.rpartition("}")[2]
        if text := element.get("aria-label"):
            outlines = [line for use in element for line in _lines(used(use))]
            heights = [y for line in outlines for _, y in line] or [0]
            # A font's letters rise further above the line than they hang below it.
            upright = place.scale(1, 1 if max(heights) > -min(heights) else -1)
            marks.letters.extend(_letter(one, upright) for one in text)
        elif tag == "path":
            fill = None if element.get("fill") == "none" else element.get("fill")
            marks.shapes.extend(_shape(place.transformPoints(one), fill) for one in _lines(element))
        elif tag != "defs":
            for child in [used(element)] if tag == "use" else element:
                read(child, place)

    def used(element):
        return parts[element.get("{http://www.w3.org/1999/xlink}href")]

    read(root, Identity.scale(1, -1))
    return marks


def _lines(path):
    pen, lines = RecordingPen(), []
    parse_path(path.get("d"), pen)
    for step, points in pen.value:
        if step == "moveTo":
            lines.append([])
        lines[-1] += points[-1:]
    return lines
