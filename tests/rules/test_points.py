import pytest
from hypothesis import given
from hypothesis import strategies as st

from etherflyer.rules import limits
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.points import points
from etherflyer.rules.vessels import Vessel, build_vessel

VESSELS = st.builds(
    Vessel,
    st.integers(1, 5),
    st.integers(1, limits.HULL),
    st.integers(0, limits.GUNS),
    st.integers(0, limits.SPEED),
    st.integers(0, limits.TURN),
)
RULES = st.builds(HouseRules, round_down=st.sampled_from(["loss", "remainder"]))


def test_a_class_i_costs_32():
    assert points(build_vessel(1)) == 32


@given(VESSELS)
def test_the_manuals_formula_gives_the_same_by_hand(vessel):
    _, hull, guns, speed, turn, _ = vessel
    might = 0.5 + hull + 2 * guns + hull * guns / 16
    handling = 18 + min(max(6, speed), 12) + max(0, speed - 12) / 4 + 2 * turn
    assert points(vessel) == pytest.approx(max(0.5, might * handling / 84.4), abs=0.05)


@given(VESSELS, st.sampled_from(["hull", "guns", "max_speed", "turn"]), st.floats(0, 1), RULES)
def test_no_better_value_costs_less_and_nothing_is_free(vessel, value, hurt, rules):
    better = vessel._replace(**{value: getattr(vessel, value) + 1})
    damage = int(hurt * vessel.hull)
    assert points(better, damage, rules) >= points(vessel, damage, rules) > 0


@given(VESSELS, RULES)
def test_damage_never_adds_to_the_cost(vessel, rules):
    costs = [points(vessel, damage, rules) for damage in range(vessel.hull + 1)]
    assert costs == sorted(costs, reverse=True)
