"""Terrain and house rules in the referee's pictures and on the map."""

import math
from dataclasses import replace

import pytest

from etherflyer.battle.model import Order, Terrain, Turn
from etherflyer.printing.canvas.style import COLOUR
from etherflyer.printing.pictures.rock_marks import collisions
from etherflyer.printing.pictures.turns import TurnRecords
from etherflyer.referee.advice.reach import next_reach
from etherflyer.referee.game import play_battle
from etherflyer.rules.house_rules import HouseRules
from etherflyer.service import pictures
from etherflyer.service.printing import render_aid
from tests.printing.battles import BELT, strewn
from tests.printing.marks import pdf_marks
from tests.printing.measuring import measure, text_of

RULING, FIRST = play_battle(BELT), play_battle(BELT, 1)


def test_a_blocked_shot_a_collision_and_a_cloud_are_labelled():
    (text,) = text_of(pictures.referee_picture(RULING, "pdf"))
    assert "blocked by rock 1" in text and "A2 meets rock 2" in text
    (text,) = text_of(pictures.referee_picture(RULING, "pdf", turn=1))
    assert "through cloud 1, 6 dice" in text and "blocked" not in text


@pytest.mark.parametrize(("plot", "north"), [("fire B2 3 | 3", 50), ("3 | fire B2 3", 46)])
def test_a_blocked_shot_runs_to_the_rock_towards_where_its_target_then_stood(plot, north):
    ruling = play_battle(replace(BELT, turns=(BELT.turns[0], Turn((Order("A1", 6, plot),)))))
    (shot,) = TurnRecords(ruling).blocked(2)
    assert shot.pose.at == pytest.approx((66, north))
    assert math.dist(shot.stop, (53, 48)) == pytest.approx(4) and shot.stop[0] < 53
    legs = math.dist(shot.start, shot.stop) + math.dist(shot.stop, shot.pose.at)
    assert legs == pytest.approx(math.dist(shot.start, shot.pose.at))


def test_a_collision_is_marked_on_the_rim_of_its_rock():
    ((ship, rock, at),) = collisions(RULING, TurnRecords(RULING).moves[2])
    assert (ship, rock) == ("A2", "rock 2") and math.dist(at, (70, 30)) == pytest.approx(
        3, abs=0.01
    )


@pytest.mark.parametrize(
    "draw",
    [
        lambda: pictures.deployment_map(BELT, "pdf", turn=0),
        lambda: pictures.referee_picture(RULING, "pdf"),
        lambda: pictures.game_picture(FIRST, "pdf"),
        lambda: pictures.reach_picture(next_reach(FIRST, "A2"), "pdf"),
        lambda: render_aid("report", FIRST.battle),
    ],
)
def test_every_picture_has_the_rocks_to_one_scale(draw):
    (page,) = pdf_marks(pdf := draw())
    rocks = [one for one in page.filled(6) if one.fill == COLOUR.buff and one.radius > 3]
    first, second = (one for one in rocks if one.corners[0][0] == pytest.approx(one.centre[0]))
    apart = [(b - a) / first.radius * 4 for a, b in zip(first.centre, second.centre, strict=True)]
    assert apart == pytest.approx([17, -18], abs=0.02)
    assert second.radius / first.radius == pytest.approx(3 / 4, abs=0.01)
    assert "rock 1" in text_of(pdf)[0]


def test_no_place_that_a_vessel_can_reach_is_in_a_rock():
    assert min(math.dist(pose.at, (70, 30)) for pose in next_reach(FIRST, "A2").poses) >= 4.499


def test_the_report_tells_of_a_vessel_that_runs_against_a_rock():
    (text,) = text_of(render_aid("report", replace(BELT, turns=(Turn(), Turn()))))
    assert "Hare (A2) runs against rock 2." in text


def test_the_referees_picture_has_the_range_and_arcs_of_the_house_rules():
    def picture(**rules):
        turns = (Turn((Order("A1", 6, "fire B1 3 | 3"),)),)
        ruling = play_battle(replace(BELT, rules=HouseRules(**rules), turns=turns))
        return pictures.referee_picture(ruling, "pdf")

    (text,) = text_of(pdf := picture(range=40, arc=100))
    assert "40 cm range" in text and "range 40 cm (30 cm); arcs 100° (60°)" in text
    lines = [one.corners for one in pdf_marks(pdf)[0].shapes if len(one.corners) == 2]
    slopes = [
        math.degrees(math.atan2(b[0] - a[0], b[1] - a[1]))
        for a, b in lines
        if math.dist(a, b) > 100
    ]
    assert {-130, -50, 50, 130} <= set(map(round, slopes))
    assert "edge of an arc" not in text_of(picture(arc=0))[0]


@pytest.mark.parametrize("pieces", [12, 60])
def test_the_map_labels_every_vessel_and_piece(pieces):
    battle = strewn(pieces)
    (sheet,) = measure(pictures.deployment_map(battle, "pdf"))
    assert sheet.words_that_overlap() == [] and all(ship.id in sheet.text for ship in battle.ships)
    for name, piece in battle.pieces.items():
        assert (f"{name}, r {piece.radius:g}" if pieces == 12 else name.split()[1]) in sheet.text


def test_a_map_with_no_table_holds_the_whole_of_its_terrain():
    battle = replace(BELT, table=None, turns=(), terrain=(Terrain("rock", (400, 0), 100),))
    (page,) = pdf_marks(pictures.deployment_map(battle, "pdf"))
    (rock,) = (one for one in page.filled(6) if one.fill == COLOUR.buff and one.radius > 20)
    assert rock.centre[0] + rock.radius < 180
