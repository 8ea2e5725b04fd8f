import math
from dataclasses import replace

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Ship, Table
from etherflyer.errors import InputError
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.measure import direction


def fleets(sizes, bases=(None,), table=None):
    ships = tuple(
        Ship(3, f"{side}-{each}", "", str(side), base_mm=bases[each % len(bases)])
        for side, size in enumerate(sizes)
        for each in range(size)
    )
    return Battle(ships, table=table)


def hexagon(ship, rules):
    radius = ship.base_cm(rules) / math.sqrt(3)
    corners = (direction(ship.heading + 30 + 60 * each) for each in range(6))
    return shapely.Polygon([(ship.at[0] + radius * x, ship.at[1] + radius * y) for x, y in corners])


def assert_clear_and_on_the_table(battle):
    bases = [hexagon(ship, battle.rules) for ship in battle.ships]
    first, second = shapely.STRtree(bases).query(bases, predicate="intersects")
    assert (first == second).all()
    for ship in battle.ships:
        assert 0 <= ship.at[0] <= battle.table.width
        assert 0 <= ship.at[1] <= battle.table.depth


def test_two_fleets_face_each_other_out_of_range():
    battle = deployed(fleets([3, 2]))
    assert battle.table == Table(180, 120)
    assert [(*ship.at, ship.heading, ship.speed) for ship in battle.ships] == [
        (82, 38, 0, 0),
        (90, 38, 0, 0),
        (98, 38, 0, 0),
        (94, 82, 180, 0),
        (86, 82, 180, 0),
    ]


@pytest.mark.parametrize("sides", [2, 3, 4, 5, 6])
def test_no_two_sides_of_three_start_in_range(sides):
    battle = deployed(fleets([3] * sides))
    for ship in battle.fleet("0"):
        for enemy in battle.ships[3:]:
            assert (
                hexagon(ship, battle.rules).distance(hexagon(enemy, battle.rules))
                > STANDARD_RULES.range
            )


@pytest.mark.parametrize("sides", [1, 2, 3, 4, 6, 25, 100])
def test_two_thousand_ships_get_a_table_large_enough(sides):
    assert_clear_and_on_the_table(deployed(fleets([2000 // sides] * sides, (15, 100, 30))))


@pytest.mark.parametrize(("sides", "each"), [(2, 40), (3, 12), (4, 12), (5, 8), (6, 6)])
def test_a_club_night_fits_the_smallest_table(sides, each):
    battle = deployed(fleets([each] * sides, table=Table(90, 90)))
    assert battle.table == Table(90, 90)
    assert_clear_and_on_the_table(battle)


@given(
    st.lists(st.integers(1, 30), min_size=1, max_size=9),
    st.lists(st.integers(15, 100), min_size=1, max_size=3),
    st.none() | st.builds(Table, st.integers(10, 300), st.integers(10, 300)),
)
def test_bases_never_meet(sizes, bases, table):
    try:
        battle = deployed(fleets(sizes, bases, table))
    except InputError:
        assert table is not None
    else:
        assert_clear_and_on_the_table(battle)


def test_a_table_that_is_too_small_is_named():
    with pytest.raises(InputError, match="200 ships on a table of 40 x 40 cm"):
        deployed(fleets([100, 100], table=Table(40, 40)))


def test_a_given_speed_is_kept_and_the_rest_start_at_rest():
    first, second = fleets([2]).ships
    battle = deployed(Battle((replace(first, speed=3), replace(second, damage=8))))
    assert [ship.speed for ship in battle.ships] == [3, 0]


def test_a_placed_battle_is_left_alone():
    battle = Battle((Ship(3, "A1", "", "A", at=(1, 2)),))
    assert deployed(battle) is battle
