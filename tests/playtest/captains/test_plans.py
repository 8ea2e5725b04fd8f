import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from etherflyer import api
from etherflyer.battle.state import opening_state
from etherflyer.playtest.captains.plans import plans
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.plan_trials import table_value
from etherflyer.playtest.replay import with_game
from etherflyer.playtest.trial import Trial

RAID = api.parse_battle(
    {
        "table": {"width": 150, "depth": 120},
        "turn_limit": 8,
        "ship": [
            *({"class": 3, "side": "Red", "at": [50 + 10 * n, 30], "speed": 9} for n in range(3)),
            *(
                {"class": 3, "side": "Blue", "at": [50 + 10 * n, 80], "heading": 180}
                for n in range(3)
            ),
            {"id": "H", "class": 2, "side": "Blue", "at": [110, 55], "damage": 24},
        ],
        "objective": [
            {"kind": "damage"},
            {"kind": "capture", "ships": ["H"], "points": 2},
            {"kind": "leave", "side": "Red", "ships": ["A1"], "edge": "north"},
            {"kind": "hold", "side": "Blue", "at": [20, 60], "radius": 10},
        ],
    }
)


def named(battle, side):
    return {plan.name: plan for plan in plans(battle, opening_state(battle), side)}


def rulings(name, games=12):
    trial = Trial(RAID, [named(RAID, 0)[name], style("admiral")], 1)
    return [api.play_battle(with_game(RAID, trial.logged(number)[1])) for number in range(games)]


def test_plans_come_from_the_objectives():
    plain = set(named(replace(RAID, objectives=()), 0))
    assert {"no plan", "all fire on B2", "split up", "stand off", "take a lead and flee"} <= plain
    added = {"all board H", "stand guard round H", "run flat out", "screen and run"}
    assert set(named(RAID, 0)) - plain == added
    assert "hold at all costs" in named(RAID, 1)
    assert "run flat out" not in named(RAID, 1)


def test_every_plan_gives_legal_games():
    assert all(ruling.legal for name in named(RAID, 0) for ruling in rulings(name, 2))


@pytest.mark.parametrize("target", ["B1", "B3"])
def test_all_fire_on_the_vessel_that_is_named(target):
    shots = (shot for ruling in rulings(f"all fire on {target}") for shot in ruling.shots)
    targets = Counter(shot.target for shot in shots if shot.ship.startswith("A"))
    assert targets[target] > targets.total() / 2


def test_all_make_for_the_prize():
    def distance(name):
        """Of the vessels with no edge to reach, after two turns."""
        ships = (ship for each in rulings(name) for ship in each.states[2].ships[1:3])
        return max(math.dist(ship.at, RAID.ships[-1].at) for ship in ships)

    assert distance("all board H") + 5 < distance("stand off")
    assert all(ruling.state.ships[-1].captor == 0 for ruling in rulings("all board H"))


@pytest.mark.parametrize(
    ("table", "value"),
    [([[1, 0], [0, 1]], 0.5), ([[0.6, 0.7], [0.2, 0.9]], 0.6), ([[0.9, 0.1], [0.3, 0.5]], 0.42)],
)
def test_the_value_of_a_table(table, value):
    assert table_value(np.array(table)) == pytest.approx(value, abs=0.005)


def test_the_report_agrees_with_itself_and_with_a_plain_playtest():
    report = api.compare_plans(RAID, 6, seed=4)
    red, blue = report.sides
    plain = api.playtest(RAID, 6, seed=4, spread=False)
    assert red.plans[0].score == plain.sides[0].score
    assert [plan.score for plan in red.plans] == [row[0] for row in report.table]
    assert [1 - plan.score for plan in blue.plans] == pytest.approx(report.table[0])
    assert max(map(min, report.table)) - 0.01 <= red.free_score
    assert red.free_score + blue.free_score == pytest.approx(1)
    assert report == api.compare_plans(RAID, 6, seed=4, threads=1)


def test_with_more_sides_each_tries_its_plans_alone(etherflyer):
    found = etherflyer("playtest", "melee", "--plans", "--games", 2, "--seed", 1, "--json").json
    assert found["table"] is None
    assert sum(side["plans"][0]["score"] for side in found["sides"]) == pytest.approx(1)
    assert etherflyer("playtest", "melee", "--plans", "--captain", "random").status == 2
