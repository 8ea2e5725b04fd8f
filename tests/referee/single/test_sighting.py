"""A quick answer is the referee's own, and the clock is another way to give degrees."""

from random import Random

import pytest

from etherflyer import api
from etherflyer.referee.single.relative_position import parse_other, parse_spot
from etherflyer.rules.house_rules import STANDARD_RULES


def other(text):
    return parse_other(text, 3, STANDARD_RULES)


@pytest.mark.parametrize("seed", range(40))
def test_a_sighting_agrees_with_a_shot_from_the_same_place(seed):
    rng = Random(seed)
    target = other(f"B1 {rng.uniform(4, 38):.1f} {rng.randrange(360)} {rng.randrange(360)}")
    vessel = api.build_vessel(rng.randint(1, 5))
    situation = api.Situation(vessel, 0, rng.randrange(vessel.hull), others=[target])
    (seen,) = api.sight(situation)
    shots = api.check_plot(situation, 0, "fire B1 |").review.ruling.shots
    fired = [(shot.range, shot.arc, shot.dice) for shot in shots]
    assert fired == [(seen.range, seen.shot.arc, seen.shot.dice)] * seen.in_range


@pytest.mark.parametrize(
    ("clock", "degrees"),
    [
        *((text, 90) for text in ("3:00", "03:00", "3 o'clock", "3 O’Clock", "3oclock", "3oc")),
        *(("12:00", 0), ("10:30", 315), ("1:30 o'clock", 45), ("6 oc", 180)),
    ],
)
def test_bearings_and_headings_by_the_clock(clock, degrees):
    assert other(f"B1 20 {clock} {clock}") == other(f"B1 20 {degrees} {degrees}")
    assert parse_spot(f"distance=9 bearing={clock}") == parse_spot(f"9 {degrees}")


@pytest.mark.parametrize("place", ["20 13:00 0", "20 3:60 0", "20 15 o'clock 0", "3:00 90 0"])
def test_what_is_not_on_the_clock_is_refused(place):
    with pytest.raises(api.InputError, match=r"not on the clock|distance must be a number"):
        other(f"B1 {place}")
