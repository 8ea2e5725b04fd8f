"""Reads a PDF back with PDFium, so that tests measure the file and not the code that drew it."""

import ctypes
import math
from dataclasses import dataclass, field
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium
import shapely

MM = 25.4 / 72
TOLERANCE = 0.05


@dataclass
class Sheet:
    """One page. Lengths are in mm from its lower left corner."""

    width: float
    height: float
    text: str
    strokes: list = field(default_factory=list)  # the points of each straight-sided stroked line
    words: list = field(default_factory=list)  # the polygon round each run of text
    sizes: list = field(default_factory=list)  # and the size of each as printed, in points

    def closed(self, corners):
        return [
            line[:-1]
            for line in self.strokes
            if len(line) == corners + 1 and math.dist(line[0], line[-1]) < 1e-3
        ]

    def rectangles(self, width, height):
        """The rectangles of a size, whichever way round they were drawn."""
        wanted = sorted((width, height) * 2)
        return [box for box in self.closed(4) if all(map(near, sorted(sides(box)), wanted))]

    def hexagons(self, across_flats):
        """The regular hexagons of a size."""
        side = across_flats / math.sqrt(3)
        return [
            corners
            for corners in self.closed(6)
            if all(near(length, side) for length in sides(corners))
            and all(near(math.dist(corners[n], corners[n + 2]), across_flats) for n in range(4))
        ]

    def has_line(self, length):
        return any(len(line) == 2 and near(math.dist(*line), length) for line in self.strokes)

    def words_that_overlap(self):
        first, second = shapely.STRtree(self.words).query(self.words, "intersects")
        return [self.words[a].centroid for a, b in zip(first, second, strict=True) if a < b]

    def words_that_cross_a_frame(self):
        """Text that lies across the edge of a card, a panel, a cell, a base or the border."""
        frames = [shapely.LinearRing(box) for corners in (4, 6) for box in self.closed(corners)]
        crossing, _ = shapely.STRtree(frames).query(self.words, "intersects")
        return [self.words[n].centroid for n in crossing]


def near(measured, wanted):
    return abs(measured - wanted) <= TOLERANCE


def sides(corners):
    return [math.dist(*pair) for pair in pairwise([*corners, corners[0]])]


def text_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def measure(pdf):
    sheets = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page, text in zip(document, text_of(pdf), strict=True):
            sheet = Sheet(page.get_width() * MM, page.get_height() * MM, text)
            for number in range(pdfium.FPDFPage_CountObjects(page)):
                _read(pdfium.FPDFPage_GetObject(page, number), [], sheet)
            sheets.append(sheet)
    return sheets


def _matrix(item):
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, matrix)
    return matrix


def _on_page(x, y, matrices):
    for m in reversed(matrices):
        x, y = m.a * x + m.c * y + m.e, m.b * x + m.d * y + m.f
    return x * MM, y * MM


def _read(item, outer, sheet):
    kind = pdfium.FPDFPageObj_GetType(item)
    if kind == pdfium.FPDF_PAGEOBJ_FORM:
        within = [*outer, _matrix(item)]
        for number in range(pdfium.FPDFFormObj_CountObjects(item)):
            _read(pdfium.FPDFFormObj_GetObject(item, number), within, sheet)
    elif kind == pdfium.FPDF_PAGEOBJ_TEXT:
        quad, size = pdfium.FS_QUADPOINTSF(), ctypes.c_float()
        pdfium.FPDFTextObj_GetFontSize(item, size)
        foot, head = (_on_page(0, y, [*outer, _matrix(item)]) for y in (0, size.value))
        sheet.sizes.append(round(math.dist(foot, head) / MM, 2))
        pdfium.FPDFPageObj_GetRotatedBounds(item, quad)
        corners = [(getattr(quad, f"x{n}"), getattr(quad, f"y{n}")) for n in (1, 2, 3, 4)]
        # Neighbouring runs of one line may just touch.
        word = shapely.Polygon([_on_page(*corner, outer) for corner in corners]).buffer(-0.08)
        if not word.is_empty:
            sheet.words.append(word)
    elif (count := pdfium.FPDFPath_CountSegments(item)) <= 9:
        _read_stroke(item, count, [*outer, _matrix(item)], sheet)


def _read_stroke(item, count, matrices, sheet):
    filled, stroked, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPath_GetDrawMode(item, filled, stroked)
    if not stroked.value:
        return
    points = []
    for number in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(item, number)
        if number and pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO:
            return
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(_on_page(x.value, y.value, matrices))
    sheet.strokes.append(points)


def images(pdf, dots_per_mm=4):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=dots_per_mm * MM).to_pil().convert("RGB") for page in document]
