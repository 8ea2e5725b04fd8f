from functools import cache

import pytest

from etherflyer.rules.manoeuvres import (
    STARBOARD,
    Manoeuvre,
    lowest_speed_for,
    manoeuvres,
    may_change,
    owed_after,
    whole_turns,
)
from etherflyer.rules.vessels import class_values

# One cm on each of the six headings, on a triangular grid where every place is exact.
STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))


@cache
def shift(manoeuvre, facing):
    x = y = 0
    for run, change in zip(manoeuvre.runs, (*manoeuvre.changes, 0), strict=True):
        x, y = x + run * STEPS[facing][0], y + run * STEPS[facing][1]
        facing = (facing + change) % 6
    return x, y, facing


def pose(first, second):
    x, y, facing = shift(first, 0)
    further_x, further_y, facing = shift(second, facing)
    return x + further_x, y + further_y, facing


def test_the_articles_turn_about():
    about = Manoeuvre((0, 1, 1), (STARBOARD, STARBOARD)), Manoeuvre((0, 4), (STARBOARD,))
    assert about in whole_turns(12, class_values(3).turn)
    assert about not in whole_turns(12, class_values(2).turn)
    assert about not in whole_turns(12, 3, owing=True)
    assert pose(*about) == (2, -5, 3)


def test_lowest_speeds_for_one_to_five_changes():
    assert [lowest_speed_for(changes) for changes in range(1, 6)] == [3, 5, 9, 11, 15]


@pytest.mark.parametrize(
    ("number", "plots", "poses"),
    [(1, 13, 13), (2, 141, 97), (3, 1_373, 561), (4, 12_781, 1_982), (5, 401_421, 6_911)],
)
def test_plots_and_poses_at_top_speed(number, plots, poses):
    values = class_values(number)
    ends = [pose(*plot) for plot in whole_turns(values.max_speed, values.turn)]
    assert (len(ends), len(set(ends))) == (plots, poses)


@pytest.mark.parametrize("owing", [False, True])
def test_every_manoeuvre_is_listed_once_and_keeps_the_rules(owing):
    found = manoeuvres(11, 3, owing)
    assert found[0] == Manoeuvre((11,), ())
    assert len(set(found)) == len(found)
    for each in found:
        assert sum(each.runs) + 2 * len(each.changes) == 11
        assert len(each.changes) <= 3
        assert all(run >= 1 for run in each.runs[0 if owing else 1 : -1])


def test_the_centimetre_between_changes_may_be_paid_in_parts():
    assert owed_after(1, 0.25) == 0.75
    assert owed_after(0.75, 0.7495) == 0
    assert may_change(2, 1, 0)
    assert not any([may_change(1.9, 1, 0), may_change(2, 0, 0), may_change(2, 1, 0.1)])
