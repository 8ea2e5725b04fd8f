"""Every length that matters, measured in the PDF to 0.05 mm."""

import math
from itertools import combinations

import pytest
import shapely

from etherflyer.printing.options import PAPERS, PrintOptions
from etherflyer.service.printing import render_aid
from tests.printing.battles import fleet
from tests.printing.marks import bearing
from tests.printing.measuring import measure, near, sides

both_papers = pytest.mark.parametrize("paper", PAPERS)


def sheets_of(aid, battle=None, **options):
    return measure(render_aid(aid, battle, PrintOptions(**options)))


@pytest.mark.parametrize(("paper", "width", "height"), [("a4", 210, 297), ("Letter", 215.9, 279.4)])
@pytest.mark.parametrize("aid", ["cards", "tracks", "bases", "gauges", "counters"])
def test_paper_and_check_bars(aid, paper, width, height):
    for sheet in sheets_of(aid, fleet({}), paper=paper):
        assert near(sheet.width, width) and near(sheet.height, height)
        assert sheet.has_line(100) and sheet.has_line(101.6)


@both_papers
@pytest.mark.parametrize(
    ("size", "mm", "counts"),
    [
        ("poker", (63.5, 88.9), [9, 1]),
        ("63x88", (63, 88), [9, 1]),
        ("large", (88.9, 127), [4, 4, 2]),
    ],
)
def test_cards_fit_their_sleeves(paper, size, mm, counts):
    sheets = sheets_of("cards", paper=paper, card_size=size)
    assert [len(sheet.rectangles(*mm)) for sheet in sheets] == counts


@both_papers
@pytest.mark.parametrize("aid", ["bases", "counters"])
@pytest.mark.parametrize("size", [15, 30, 31.75, 100])
def test_hexagons_are_the_size_asked_and_do_not_overlap(aid, paper, size):
    sheets = sheets_of(aid, fleet({}, {}, {}, {"base_mm": 38}), paper=paper, base_mm=size)
    assert sum(len(sheet.hexagons(size)) for sheet in sheets) == 3
    assert sum(len(sheet.hexagons(38)) for sheet in sheets) == 1
    for sheet in sheets:
        shapes = map(shapely.Polygon, sheet.hexagons(size) + sheet.hexagons(38))
        assert not any(a.buffer(-0.01).intersects(b) for a, b in combinations(shapes, 2))


def test_every_cut_between_bases_runs_straight_across_the_sheet():
    (sheet,) = sheets_of("bases", fleet(*[{}] * 27))
    bases = sheet.hexagons(30)
    insides = shapely.union_all([shapely.Polygon(base).buffer(-0.05) for base in bases])
    assert len(bases) == 27
    for base in bases:
        for (x0, y0), (x1, y1) in zip(base, base[1:] + base[:1], strict=True):
            ends = [(x0 + far * (x1 - x0), y0 + far * (y1 - y0)) for far in (-20, 20)]
            assert not shapely.LineString(ends).intersects(insides)


@both_papers
def test_gauges(paper):
    (sheet,) = sheets_of("gauges", paper=paper, base_mm=38)
    assert len(sheet.rectangles(140, 14)) == 1
    assert len(sheet.rectangles(150, 14)) == 2
    assert len(sheet.rectangles(32, 10)) == 1
    side = 38 / math.sqrt(3)
    (notch,) = (gauge[4:] for gauge in sheet.closed(8) if max(sides(gauge)) < 100)
    assert all(near(length, side) for length in sides(notch)[:3])
    # Three equal sides that span two of them meet as a hexagon's do, 60 degrees apart.
    assert near(sides(notch)[3], 2 * side)


@both_papers
@pytest.mark.parametrize("hull", [1, 2, 7, 32, 41, 200])
def test_a_record_sheet_has_a_box_of_at_least_5_mm_for_each_point_of_hull(paper, hull):
    (sheet,) = sheets_of("tracks", fleet({"hull": hull}), paper=paper)
    squares = [sides(box) for box in sheet.closed(4) if near(min(sides(box)), max(sides(box)))]
    assert sum(5 <= min(square) <= 7 for square in squares) == hull


@both_papers
def test_the_arc_stick_carries_the_line_of_a_corner_past_a_base_at_full_range(paper):
    (sheet,) = sheets_of("gauges", paper=paper)
    (stick,) = (outline for outline in sheet.closed(8) if max(sides(outline)) > 100)
    lower, corner, upper, _, start, end, *_ = stick
    jaws = [bearing(corner, jaw) - bearing(corner, end) for jaw in (lower, upper)]
    assert sorted(angle % 360 for angle in jaws) == pytest.approx([120, 240], abs=0.05)
    assert shapely.LineString([corner, end]).distance(shapely.Point(start)) < 0.01
    assert len(sheet.rectangles(180, 15)) == 1 and math.dist(corner, end) + 180 >= 300 + 30


@pytest.mark.parametrize("size", ["poker", "63x88"])
@pytest.mark.parametrize("hull", [1, 8, 32, 33, 51, 64])
def test_a_card_has_a_box_of_at_least_4_mm_for_each_point_of_hull(size, hull):
    (sheet,) = sheets_of("cards", fleet({"hull": hull}), card_size=size)
    squares = [sides(box) for box in sheet.closed(4) if near(min(sides(box)), max(sides(box)))]
    assert sum(3.99 <= min(square) <= 5 for square in squares) == hull
