import math

import pytest

from etherflyer.printing.art.deck_plans import deck_plan
from etherflyer.printing.art.silhouettes import HEIGHT, LENGTH, silhouette
from etherflyer.printing.art.terrain import terrain_art
from etherflyer.printing.canvas.paths import Placement
from etherflyer.printing.canvas.style import BLACK, Press


def corners(drawing):
    """Of each shape."""
    outlines = (pose.move(item.outline) for item, pose in drawing.flattened(Placement()))
    return [[numbers[-2:] for _, numbers in outline if numbers] for outline in outlines]


@pytest.mark.parametrize("kind", ["rock", "cloud"])
@pytest.mark.parametrize("radius", [0.3, 1.2, 2, 5, 17, 60, 1000])
def test_the_outline_is_the_disc_and_nothing_lies_outside_it(kind, radius):
    for number in range(4):
        *shapes, outline = corners(terrain_art(Press(number == 0), kind, radius, number))
        assert [math.hypot(*at) for at in outline] == pytest.approx([radius] * len(outline))
        assert max(math.hypot(*at) for shape in shapes for at in shape) <= radius + 0.05


@pytest.mark.parametrize("class_number", range(1, 6))
def test_a_fort_fits_where_a_vessel_does(class_number):
    plan = corners(deck_plan(Press(), class_number, False, BLACK, fort=True))
    assert max(math.hypot(*at) for shape in plan for at in shape) <= 50
    side = [at for shape in corners(silhouette(Press(), class_number, False, True)) for at in shape]
    assert all(abs(x) <= LENGTH / 2 and abs(y) <= HEIGHT / 2 for x, y in side)
