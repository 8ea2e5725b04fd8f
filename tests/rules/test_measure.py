import pytest

from etherflyer.rules.boarding import in_reach
from etherflyer.rules.firing import in_range
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.measure import EAST, NO_EDGE, NORTH, SOUTH, WEST, direction, edge_crossed


def test_a_thousandth_of_a_centimetre_goes_to_the_player():
    assert in_range(30.001, STANDARD_RULES)
    assert not in_range(30.0011, STANDARD_RULES)
    assert in_reach(1.001, STANDARD_RULES)
    assert not in_reach(1.0011, STANDARD_RULES)


@pytest.mark.parametrize(("heading", "step"), [(0, (0, 1)), (90, (1, 0)), (-90, (-1, 0))])
def test_headings_run_clockwise_from_north(heading, step):
    assert direction(heading) == pytest.approx(step)


@pytest.mark.parametrize(
    ("x", "y", "edge"),
    [
        (0, 120.001, NO_EDGE),
        (90, 120.002, NORTH),
        (181, 60, EAST),
        (90, -1, SOUTH),
        (-1, 60, WEST),
        (183, 121, EAST),
        (-1, -2, SOUTH),
    ],
)
def test_a_vessel_leaves_by_the_edge_that_it_is_furthest_beyond(x, y, edge):
    assert edge_crossed(x, y, 180, 120) == edge
