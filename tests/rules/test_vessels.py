import pytest

from etherflyer.rules.house_rules import CLASS_TABLE, HouseRules, Values
from etherflyer.rules.vessels import build_vessel, class_values


@pytest.mark.parametrize(
    ("number", "warship", "civilian"),
    [
        (1, (32, 16, 8, 1), (16, 8, 8, 1)),
        (2, (24, 12, 12, 2), (12, 6, 12, 2)),
        (3, (16, 8, 16, 3), (8, 4, 16, 3)),
        (4, (8, 4, 20, 4), (4, 2, 20, 4)),
        (5, (2, 1, 28, 5), (1, 0, 28, 5)),
    ],
)
def test_class_table(number, warship, civilian):
    assert class_values(number) == warship
    assert class_values(number, civilian=True) == civilian


def test_a_typed_value_is_not_halved_again():
    assert build_vessel(2, civilian=True, guns=9) == (2, 12, 9, 12, 2, True)


def test_a_variant_may_have_nothing_of_a_value():
    assert build_vessel(3, guns=0, max_speed=0, turn=0)[1:5] == (16, 0, 0, 0)


def test_house_table_is_what_a_civilian_halves_but_never_to_a_hulk():
    rules = HouseRules(classes=(Values(41, 7, 8, 2), *CLASS_TABLE[1:4], Values(1, 1, 28, 5)))
    assert class_values(1, True, rules) == (20, 3, 8, 2)
    assert class_values(5, True, rules).hull == 1
