import pytest

from etherflyer.rules import limits
from etherflyer.rules.damage import band, damage_done, damage_track, present_values
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.vessels import build_vessel

# (class, civilian): the 25%, 50% and 75% bands as (from damage, guns, speed, Turn), then the hulk.
TABLE = {
    (1, False): [(8, 12, 6, 0), (16, 8, 4, 0), (24, 4, 2, 0), 32],
    (2, False): [(6, 9, 9, 1), (12, 6, 6, 0), (18, 3, 3, 0), 24],
    (3, False): [(4, 6, 12, 2), (8, 4, 8, 1), (12, 2, 4, 0), 16],
    (4, False): [(2, 3, 15, 3), (4, 2, 10, 2), (6, 1, 5, 0), 8],
    (5, False): [None, (1, 1, 14, 3), None, 2],
    (1, True): [(4, 6, 6, 0), (8, 4, 4, 0), (12, 2, 2, 0), 16],
    (2, True): [(3, 5, 9, 1), (6, 3, 6, 0), (9, 2, 3, 0), 12],
    (3, True): [(2, 3, 12, 2), (4, 2, 8, 1), (6, 1, 4, 0), 8],
    (4, True): [(1, 2, 15, 3), (2, 1, 10, 2), (3, 1, 5, 0), 4],
    (5, True): [None, None, None, 1],
}


@pytest.mark.parametrize(("number", "civilian"), TABLE)
def test_every_cell_of_the_damage_table(number, civilian):
    *cells, hulk = TABLE[number, civilian]
    vessel = build_vessel(number, civilian=civilian)
    track = {row.number: (row.first, *row.values[1:]) for row in damage_track(vessel)}
    assert track[0] == (0, vessel.guns, vessel.max_speed, vessel.turn)
    assert [track.get(each) for each in (1, 2, 3)] == cells
    assert track[4] == (hulk, 0, 0, 0)


def test_a_track_gives_each_point_of_damage_one_row_for_every_hull():
    for hull in range(1, limits.HULL + 1):
        vessel = build_vessel(3, hull=hull)
        rows = [row for row in damage_track(vessel) for _ in range(row.first, row.last + 1)]
        assert [row.number for row in rows] == [4 * each // hull for each in range(hull + 1)]
        assert [row.values for row in rows] == [
            present_values(vessel, each) for each in range(hull + 1)
        ]


@pytest.mark.parametrize(
    ("round_down", "guns", "speeds"),
    [("loss", [6, 5, 3, 2, 0], [9, 7, 5, 3, 0]), ("remainder", [6, 4, 3, 1, 0], [9, 6, 4, 2, 0])],
)
def test_house_rule_for_rounding(round_down, guns, speeds):
    track = damage_track(build_vessel(3, guns=6, max_speed=9), HouseRules(round_down=round_down))
    assert [row.values.guns for row in track] == guns
    assert [row.values.max_speed for row in track] == speeds


def test_three_quarters_damage_takes_all_of_any_turn():
    assert [row.values.turn for row in damage_track(build_vessel(3, turn=6))] == [6, 5, 4, 0, 0]


def test_damage_stops_at_the_hull():
    assert damage_done(8, 6, 5) == 2
    assert damage_done(8, 0, 5) == 5
    assert band(8, 20, STANDARD_RULES) == 4


def test_house_bands_begin_where_they_are_set_and_may_be_empty():
    track = damage_track(build_vessel(3), HouseRules(damage_bands=(50, 50, 100)))
    assert [row[:3] for row in track] == [(0, 0, 7), (2, 8, 15), (4, 16, 16)]
