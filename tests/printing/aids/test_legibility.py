"""No type is under 7 points, and none is cut short to keep it so."""

from dataclasses import replace

import pytest

from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.pdf import Page, pdf_bytes
from etherflyer.printing.canvas.style import Press, Type
from etherflyer.printing.options import PrintOptions
from etherflyer.service.printing import render_aid
from tests.printing.battles import extremes, finished, six_a_side
from tests.printing.measuring import measure


def test_the_measure_gives_the_size_of_type_as_it_is_printed():
    page, part = Drawing(Press(), 50, 50), Drawing(Press())
    part.text(0, 0, "Small", Type("text", 8))
    page.place(part, 5, 20, scale=0.75, angle=30)
    page.place(part, 5, 40)
    assert measure(pdf_bytes([Page(page)], ""))[0].sizes == [6, 8]


@pytest.mark.parametrize(
    ("aid", "battle", "options"),
    [
        ("pack", six_a_side, {}),
        ("pack", lambda: six_a_side(3), {"paper": "letter", "card_size": "63x88", "base_mm": 15}),
        ("pack", lambda: finished("convoy"), {"turn": 8, "ink_saving": True, "base_mm": 20}),
        ("orders", lambda: finished("ambush", whole=True), {"turn": 0, "by_post": True}),
        ("orders", lambda: replace(six_a_side(), turn_limit=40), {}),
        ("report", lambda: finished("melee"), {"paper": "letter"}),
    ],
)
def test_every_word_is_whole_clear_of_the_others_and_at_least_7_points(aid, battle, options):
    for number, sheet in enumerate(measure(render_aid(aid, battle(), PrintOptions(**options))), 1):
        assert min(sheet.sizes) >= 7 and "…" not in sheet.text, number
        assert sheet.words_that_overlap() == [], number


def test_the_longest_names_and_greatest_vessels_do_not_shrink_the_type():
    assert min(min(sheet.sizes) for sheet in measure(render_aid("pack", extremes()))) >= 7
