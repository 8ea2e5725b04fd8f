"""Repairs, aim, ties, reach and routes, each against a slower and plainer way to the answer."""

import math
import random
from dataclasses import replace
from itertools import pairwise, permutations

import pytest

from etherflyer.battle.model import Turn
from etherflyer.referee.advice.review import review_battle
from etherflyer.referee.advice.ties import tie_notices
from etherflyer.referee.game import play_battle, play_turns
from etherflyer.referee.geometry import after, angle_between
from etherflyer.referee.notation import Plot, format_plot
from etherflyer.referee.records import Pose
from etherflyer.referee.single.check import Situation, check_plot, reach, route_to
from etherflyer.referee.single.relative_position import Spot, parse_other
from etherflyer.referee.turn import TurnInPlay
from etherflyer.referee.validation import parse_battle
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.manoeuvres import whole_turns
from etherflyer.rules.vessels import build_vessel
from tests.referee.plots import manoeuvre_steps
from tests.referee.scrums import scrum


def situation(class_number, was, *others, owed=0, **variant):
    ships = tuple(parse_other(text, 3, STANDARD_RULES) for text in others)
    return Situation(build_vessel(class_number, **variant), was, owed=owed, others=ships)


def with_order(battle, number, ship, **changes):
    turns = list(battle.turns[:number])
    orders = turns[-1].orders
    turns[-1] = Turn(tuple(replace(one, **changes) if one.ship == ship else one for one in orders))
    return replace(battle, turns=tuple(turns))


def rounded(pose):
    return round(pose.at[0], 5), round(pose.at[1], 5), pose.heading


@pytest.mark.parametrize("expanded", [False, True])
def test_every_vessel_at_fault_is_offered_repairs_that_work(expanded):
    mended = 0
    for seed in range(100, 130):
        battle = parse_battle(scrum(seed, slips=0.6, expanded=expanded), "scrum")
        review = review_battle(battle)
        faults = {(one.ship, one.code) for one in review.ruling.violations}
        # No order can mend a result that the dice cannot give.
        astray = {ship for ship, code in faults if code != "too-many-hits"}
        assert {one.ship for one in review.repairs} == astray
        for repair in review.repairs:
            again = with_order(
                battle, repair.turn, repair.ship, speed=repair.speed, plot=repair.plot
            )
            left = {(one.ship, one.code) for one in play_battle(again).violations}
            assert left <= {fault for fault in faults if fault[0] != repair.ship}
            mended += 1
    assert mended > 50


@pytest.mark.parametrize(
    ("plot", "others", "first_repair"),
    [
        ("R 1 R 2 | R 4", (), "R 1 R 1 | R 4"),
        ("7 | 5", (), "6 | 6"),
        ("2.5 R 1 | 6", (), "2.5 R 1.5 | 6"),
        ("fire B1 6 | 6 fire B1", ("B1 20 90 0",), "fire B1 6 | 6"),
        ("fire B1 6 | 6", ("B1 34.5 0 0",), "2 fire B1 4 | 6"),
        ("fire B1 6 | 6", ("B1 90 0 0",), "6 | 6"),
    ],
)
def test_the_nearest_repair(plot, others, first_repair):
    repair = check_plot(situation(3, 12, *others), 12, plot).review.repairs[0]
    assert (repair.speed, repair.plot) == (12, first_repair)


def test_a_repair_steers_close_enough_to_board():
    near_miss = situation(3, 12, "B1 ahead=6 starboard=4.6 hulk")
    repair = check_plot(near_miss, 12, "6 board B1 | 6").review.repairs[0]
    assert check_plot(near_miss, repair.speed, repair.plot).review.ruling.boardings[0].captured


def test_repair_and_route_at_the_limits_of_speed_and_turn():
    fastest = situation(5, 60, "B1 10 0 0", max_speed=60, turn=6)
    repair = check_plot(fastest, 60, "30 | 30").review.repairs[0]
    assert check_plot(fastest, 60, repair.plot).review.ruling.legal
    assert math.dist(route_to(fastest, Spot((0, 20), 180), 60).end.at, (0, 20)) < 0.6


def test_aim_finds_as_many_dice_as_trying_every_half_centimetre():
    dice, improved = random.Random(3), 0
    for _ in range(25):
        other = f"B1 {dice.uniform(12, 30)} {dice.uniform(-25, 25)} 90 speed={dice.choice([0, 16])}"
        here = situation(3, 12, other)
        [aim] = check_plot(here, 12, "fire B1 12").review.aims
        tries = [check_plot(here, 12, f"{n / 2} fire B1 {12 - n / 2}") for n in range(0, 25)]
        assert aim.dice >= max(shot.dice for one in tries for shot in one.review.ruling.shots)
        [shot] = check_plot(here, 12, aim.plot).review.ruling.shots
        assert (shot.dice, shot.arc, shot.range) == (aim.dice, aim.arc, pytest.approx(aim.range))
        assert float(aim.hit_chance) == pytest.approx(1 - (5 / 6) ** aim.dice)
        improved += aim.dice > aim.planned_dice
    assert improved > 5


def test_aim_does_not_look_past_where_a_vessel_is_baulked():
    baulked = situation(3, 12, "B1 18 20 0", "B2 3.5 0 0", turn=0)
    [aim] = check_plot(baulked, 12, "fire B1 12").review.aims
    assert (aim.planned_dice, aim.dice) == (4, 4)


def test_a_tie_is_noticed_exactly_when_some_order_changes_the_verdict():
    def verdict(turn):
        return {one[1:3] for one in turn.violations}, {
            one[1:3] for one in turn.boardings if one.captured
        }

    noticed = 0
    for seed in range(1_000, 1_060):
        data = scrum(seed, turns=1, slips=1)
        ships = [ship for ship in data["ship"] if "arrives" not in ship][:4]
        dice = random.Random(seed)
        plots = ["8", "R 6", "fire {} 8", "4 | board {} 4"]
        orders = [
            {"ship": one["id"], "speed": 8, "plot": dice.choice(plots).format(ships[0]["id"])}
            for one in ships
        ]
        battle = parse_battle({"ship": ships, "turn": [{"order": orders}]}, "scrum")
        [turn] = play_turns(battle)[1]
        rolls = (
            TurnInPlay(battle, turn.before, turn.orders, one).play()
            for one in permutations(turn.flyers)
        )
        depends = any(one != other for one, other in pairwise(map(verdict, rolls)))
        assert bool(tie_notices(turn)) == depends, seed
        noticed += depends
    assert noticed > 5


@pytest.mark.parametrize(
    ("class_number", "poses"), [(1, 13), (2, 97), (3, 561), (4, 1_982), (5, 6_911)]
)
def test_poses_at_top_speed(class_number, poses):
    speed = build_vessel(class_number).max_speed
    assert len(reach(situation(class_number, speed), speed).poses) == poses


@pytest.mark.parametrize("owed", [0, 0.3])
def test_reach_and_routes_match_trying_every_plot(owed):
    crowded = situation(3, 10, "B1 6 20 10", "B2 7 -70 100 speed=4", owed=owed)
    ends = []
    for first, second in whole_turns(10, 3, owing=bool(owed)):
        plot = Plot(manoeuvre_steps(first), manoeuvre_steps(second))
        ruling = check_plot(crowded, 10, format_plot(plot)).review.ruling
        if not any(move.stopped_by for move in ruling.moves if move.ship == "Yours"):
            ends.append(after(Pose((0, 0), 0), plot.steps))
    assert set(map(rounded, reach(crowded, 10).poses)) == set(map(rounded, ends))
    for spot in (Spot((0, 12), None), Spot((5, -1), 300), Spot((-30, 4), 0)):
        off = [0 if spot.heading is None else angle_between(e.heading, spot.heading) for e in ends]
        facing = [end for end, degrees in zip(ends, off, strict=True) if degrees == min(off)]
        found = route_to(crowded, spot, 10)
        assert found.review.ruling.legal
        assert math.dist(found.end.at, spot.at) == pytest.approx(
            min(math.dist(end.at, spot.at) for end in facing)
        )
