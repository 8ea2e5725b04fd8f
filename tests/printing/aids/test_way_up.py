"""A sheet is neither mirrored nor upside down, which no measure of its lengths would show."""

import math

import pytest

from etherflyer.printing.aids.bases import FACE
from etherflyer.printing.canvas.style import COLOUR
from etherflyer.printing.options import AIDS
from etherflyer.service.printing import render_aid
from tests.printing.battles import BELT, fleet
from tests.printing.marks import bearing, pdf_marks, same_way


@pytest.mark.parametrize("aid", [aid for aid in AIDS if aid not in ("pack", "report")])
def test_a_sheet_reads_from_the_top_down_to_its_number(aid):
    sheet = pdf_marks(render_aid(aid, fleet({}, terrain=BELT.terrain[:1])))[0]
    first, foot = sheet.letters[0], sheet.word("Sheet 1 of")
    assert sheet.mirrored() == []
    assert same_way(first.stands, 0) and same_way(foot.stands, 0)
    assert 0 > first.at[1] > foot.at[1] > -297


def test_the_arrow_of_a_base_points_at_the_flat_between_its_arcs_lines():
    (sheet,) = pdf_marks(render_aid("bases", fleet({"base_mm": FACE})))
    front, rear = (shape for shape in sheet.filled(3) if shape.fill == COLOUR.cream)
    centre = front.corners[0]
    inked = [shape for shape in sheet.filled(4) if shape.fill == COLOUR.sides[0]]
    (arrow,) = (shape for shape in inked if 10 < math.dist(shape.centre, centre) < FACE / 2)
    assert same_way(bearing(centre, arrow.centre), 0)
    assert same_way(bearing(rear.centre, front.centre), 0)
    point, *barbs = sorted(arrow.corners, key=lambda corner: -corner[1])
    assert point[0] == pytest.approx(centre[0], abs=0.01) and point[1] > barbs[0][1] + 1
