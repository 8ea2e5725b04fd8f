"""A move by touch gets the ruling that the command gives."""

import math
from random import Random

import pytest

from etherflyer import api
from etherflyer.referee.geometry import Base, arc_of, gap
from etherflyer.service.checking import situation_from
from etherflyer.service.plotting import Gesture, advise_on, rule_on
from etherflyer.service.setting import Other, Setting, position_of
from etherflyer.service.vessels import Described
from tests.web.battles import SKIRMISH


@pytest.mark.parametrize("seed", range(30))
def test_taps_targets_and_repairs_all_pass_the_referee(folder, seed):
    rng = Random(seed)
    numeral, speed = rng.choice(["I", "II", "III", "IV", "V"]), rng.randint(3, 8)
    places = [
        (rng.randint(6, 36), 120 * n + rng.randint(0, 60), rng.randint(0, 359)) for n in range(3)
    ]
    others = tuple(Other(f"B{n}", *map(str, place)) for n, place in enumerate(places))
    position = position_of(folder, Setting(class_name=numeral, speed=speed, others=others))
    typed = [f"{one.id} {one.distance} {one.bearing} {one.heading}" for one in others]
    situation = situation_from(Described(numeral), speed, 0, None, typed, api.HouseRules())

    def ruling(plot, speed=speed):
        return api.check_plot(situation._replace(was=speed), speed, plot).review

    to = rng.choice(position.data()["reach"])
    verdict = rule_on(position, Gesture(to=to))
    assert verdict["legal"] and ruling(verdict["plot"]).ruling.legal
    assert math.dist(verdict["end"]["at"], to) < 0.01
    offered = {one["target"]: one for one in verdict["targets"]}
    for other in others:
        firing = rule_on(position, Gesture(to=to, attack=("fire", other.id)))
        judged = ruling(firing["plot"]).ruling
        assert firing["legal"] == judged.legal == (other.id in offered)
        assert firing["move"] == verdict["plot"]
        if judged.legal:
            assert offered[other.id]["brief"].startswith(f"{judged.shots[0].dice} d")
            assert offered[other.id]["odds"] == firing["attack"]["odds"]
    wrong = rule_on(position, Gesture(plot="R R 9"))
    assert [one["text"] for one in wrong["faults"]] == [
        one.message for one in ruling("R R 9").ruling.violations
    ]
    repairs = advise_on(position, "R R 9")
    assert repairs and all(ruling(one["plot"], one["speed"]).ruling.legal for one in repairs)


def test_the_range_and_the_arcs_are_drawn_where_the_referee_has_them(folder):
    verdict = rule_on(position_of(folder, Setting()), Gesture(plot="R 4 | 6"))
    own, guns = Base(verdict["end"]["at"], verdict["end"]["heading"], 3), verdict["guns"]
    for at in guns["range"]:
        assert gap(own, Base(at, 0, 1e-6), 60) == pytest.approx(30, abs=0.01)
    for arc in ("front", "rear"):
        assert {arc_of(own, Base(at, 0, 1e-6), 60) for at in guns[arc][1:]} == {arc}
        assert math.dist(guns[arc][1], guns[arc][-1]) == pytest.approx(31.73, abs=0.01)


def test_a_game_is_checked_as_it_stands_with_the_others_still(folder):
    name = folder.add("game", ".toml", (SKIRMISH + "[[turn]]\n").encode())
    position = position_of(folder, Setting(name, "B1"))
    assert [ship["at"] for ship in position.data()["scene"]["ships"]] == [[60, 42], [80, 42]]
    assert position.data()["speeds"] == [5, 11]
    blocked = position_of(folder, Setting(name, "B1", moved=(("A1", "80", "32", "0"),)))
    (fault,) = rule_on(blocked, Gesture(plot="4 | 4"))["faults"]
    assert "touches A1" in fault["text"] and fault["at"] == [80, 35]


def test_a_vessel_that_cannot_stop_cannot_be_boarded(folder):
    for was, legal in ((8, False), (3, True)):
        name = folder.add("a", ".toml", SKIRMISH.replace("speed = 8", f"speed = {was}").encode())
        position = position_of(
            folder, Setting(name, moved=(("B1", "60", "33.5", "180"),), was="0", speed=0)
        )
        assert rule_on(position, Gesture(plot="board B1"))["legal"] == legal
        offered = rule_on(position, Gesture())["targets"]
        assert any(one["kind"] == "board" for one in offered) == legal
