"""Advice allows for what has already happened in the game."""

from etherflyer import api
from etherflyer.api import Battle, Order, Ship, Table, Turn
from etherflyer.referee.advice.reach import next_reach

A1 = Ship(3, "A1", "", "Blue", at=(50, 40))


def test_the_chance_of_leaving_a_hulk_goes_by_the_hull_that_is_left():
    cripple = Ship(3, "B1", "", "Red", at=(70, 40), damage=15)
    battle = Battle((A1, cripple), turns=(Turn((Order("A1", 0, "fire B1"),)),))
    (aim,) = api.review_battle(battle).aims
    assert aim.hulk_chance == aim.hit_chance == 1 - api.hit_chance(8, 0)


def test_reach_shows_only_the_vessels_that_are_on_the_table():
    others = (
        Ship(3, "B1", "", "Red", at=(70, 40)),
        Ship(3, "B2", "", "Red", at=(50, 58), speed=10),
        Ship(3, "B3", "", "Red", at=(30, 40), arrives=4),
    )
    ruling = api.play_battle(Battle((A1, *others), table=Table(100, 60), turns=(Turn(),)))
    assert [now.status for now in ruling.state.ships[2:]] == ["left", "waiting"]
    assert [name for name, _, _ in next_reach(ruling, "A1").others] == ["B1"]
