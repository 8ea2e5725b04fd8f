"""A move by touch gets the ruling that the command gives."""

import math
from random import Random

import pytest
import shapely

from etherflyer import api
from etherflyer.referee.geometry import Base, ahead, arc_of, gap
from etherflyer.service.checking import situation_from
from etherflyer.service.plotting import Gesture, advise_on, rule_on
from etherflyer.service.setting import Other, Piece, Setting, position_of
from etherflyer.service.vessels import Described
from tests.web.battles import ROUGH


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


@pytest.mark.parametrize(("reach", "arc"), [(30, 60), (45, 120), (12, 175), (200, 10)])
def test_the_range_and_the_arcs_are_drawn_where_the_referee_has_them(folder, reach, arc):
    (folder.root / "club.toml").write_text(f"[rules]\nrange = {reach}\narc = {arc}\n")
    verdict = rule_on(position_of(folder, Setting(rules="club.toml")), Gesture(plot="R 4 | 6"))
    own, guns = Base(verdict["end"]["at"], verdict["end"]["heading"], 3), verdict["guns"]
    for at in guns["range"]:
        assert gap(own, Base(at, 0, 1e-6)) == pytest.approx(reach, abs=0.01)
    for name, outline in zip(("front", "rear"), guns["arcs"], strict=True):
        rim = [Base(at, 0, 1e-6) for at in outline if math.dist(at, own.at) > reach]
        assert {arc_of(own, spot, arc + 0.02) for spot in rim} == {name}
        assert "broadside" in {arc_of(own, spot, arc - 0.1) for spot in rim}


@pytest.mark.parametrize("seed", range(5))
def test_the_ground_that_is_shaded_is_that_which_the_rocks_hide(folder, seed):
    rng = Random(seed)
    rocks = [
        Piece("rock", *(f"{rng.randint(*span)}" for span in ((9, 28), (0, 359), (1, 6))))
        for _ in range(4)
    ]
    position = position_of(folder, Setting(speed=0, pieces=tuple(rocks)))
    shadows = map(shapely.Polygon, rule_on(position, Gesture())["guns"]["shadows"])
    shaded, flyer = shapely.union_all(list(shadows)), position.flyer
    for _ in range(300):
        at = ahead((0, 0), rng.uniform(0, 360), rng.uniform(3, 30))
        aground = any(math.dist(at, one.at) < one.radius for one in position.battle.terrain)
        if not aground and shaded.boundary.distance(shapely.Point(at)) > 0.1:
            hidden = flyer.guns.line(flyer.base, Base(at, 0, 3)).rock
            assert shaded.contains(shapely.Point(at)) == bool(hidden)


def test_terrain_and_house_rules_decide_the_targets_and_their_odds(folder):
    (folder.root / "rough.toml").write_text(ROUGH)
    position = position_of(folder, Setting(file="rough.toml", ship="A1", speed=2))
    verdict = rule_on(position, Gesture())
    assert position.data()["speeds"] == [2, 10]
    assert [one["text"] for one in verdict["balked"]] == [
        "No shot at B1: rock 1 blocks the line of fire."
    ]
    (target,) = verdict["targets"]
    assert target["brief"] == "6 dice" and "through cloud 1" in target["words"]
    assert target["odds"] == "98% to hit, 3 hits on average"
    forced = rule_on(position, Gesture(attack=("fire", "B1")))
    assert "rock 1 blocks" in forced["faults"][0]["text"]
    fort = rule_on(position_of(folder, Setting(file="rough.toml", ship="B2")), Gesture())
    assert fort["guns"]["arcs"] == [] and "all round" in fort["targets"][0]["words"]
