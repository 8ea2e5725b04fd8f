from dataclasses import replace

import numpy as np
import pytest

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Objective, Ship, Side, Table
from etherflyer.playtest.captains.shortlists import shortlists
from etherflyer.playtest.captains.styles import RIVALS, style
from etherflyer.playtest.engine.records import SHORTLIST_CHANGES
from etherflyer.playtest.report import playtest
from etherflyer.playtest.trial import Trial
from etherflyer.rules.manoeuvres import Manoeuvre, manoeuvres
from etherflyer.rules.scoring import CAPTURED, LEFT
from tests.playtest.battles import fleets

SIX = [1, 2, 3, 3, 4, 5]
TABLE = Table(180, 120)


def score(first, second):
    report = playtest(fleets(SIX, SIX), 600, seed=4, captains=[first, second], spread=False)
    return report.sides[0].score


@pytest.mark.parametrize(
    "first, second, least",
    [
        ("admiral", "random", 0.85),
        ("admiral", "brawler", 0.6),
        ("admiral", "skirmisher", 0.6),
        ("brawler", "random", 0.7),
        ("skirmisher", "random", 0.7),
    ],
)
def test_the_pecking_order(first, second, least):
    assert score(first, second) >= least


def test_the_brawler_fights_closer_than_the_skirmisher():
    brawl, skirmish = (
        playtest(fleets(SIX, SIX), 100, seed=1, captains=[name], spread=False).mean_range
        for name in ("brawler", "skirmisher")
    )
    assert brawl + 5 < skirmish


def test_speeds_are_written_blind():
    """Whatever the enemy, listed first, is about to write, the admiral writes the same."""
    ships = [replace(ship, speed=6) for ship in deployed(fleets(SIX, SIX)).ships]
    battle, admiral = Battle(tuple(ships), table=TABLE), style("admiral")
    slow, fast = (admiral.altered("", pace=pace, steadiness=99) for pace in (0, 1.5))
    for number in range(5):
        speeds = [
            Trial(battle, [foe, admiral], 1).logged(number)[1][0]["speed"] for foe in (slow, fast)
        ]
        assert (speeds[0][:6] < speeds[1][:6]).all()
        assert (speeds[0][6:] == speeds[1][6:]).all()


def test_a_handicap_changes_the_score_and_not_the_play():
    battle = deployed(fleets(SIX, SIX))
    even, helped = (
        Trial(replace(battle, side_notes=notes), [style("admiral")] * 2, 1).play(0, 20).outcomes
        for notes in ((), (Side("A", handicap=15),))
    )
    assert helped["scores"] - even["scores"] == pytest.approx(np.tile([15, 0, 0, 0, 0, 0], (20, 1)))


def endings(battle, captain, games=40):
    trial = Trial(battle, [style(captain)] * 2, 1)
    return np.array([trial.logged(number)[1][-1] for number in range(games)])


IDLER = Ship(5, "B9", "B9", "B", guns=0, max_speed=0, at=(170, 110))


@pytest.mark.parametrize("captain", RIVALS)
def test_a_vessel_that_cannot_turn_brakes_before_the_edge(captain):
    cripple = Ship(1, "A1", "A1", "A", at=(170, 92), speed=6, damage=8)
    far = replace(IDLER, at=(5, 119))
    assert (endings(Battle((cripple, far), table=TABLE), captain)["status"][:, 0] != LEFT).all()


@pytest.mark.parametrize("captain", RIVALS)
def test_a_hulk_is_fetched(captain):
    ships = (
        Ship(4, "A1", "A1", "A", at=(60, 40)),
        Ship(1, "B1", "B1", "B", at=(75, 70), damage=32),
    )
    taken = endings(Battle((*ships, IDLER), table=TABLE), captain)["status"][:, 1] == CAPTURED
    assert taken.mean() >= 0.9


@pytest.mark.parametrize("captain", ["admiral", "brawler"])
def test_a_moored_prize_is_boarded(captain):
    prize = Ship(3, "B1", "B1", "B", hull=100, guns=0, max_speed=0, at=(70, 62))
    goal = Objective("capture", "A", ("B1",), points=50, wins_at=1)
    battle = Battle((Ship(3, "A1", "A1", "A", at=(60, 40)), prize), table=TABLE, objectives=(goal,))
    # Her crew may board back, so either may end as the prize.
    taken = endings(battle, captain)["status"] == CAPTURED
    assert taken.any(axis=1).mean() >= 0.9
    assert taken[:, 1].any()


@pytest.mark.parametrize("captain", RIVALS)
@pytest.mark.parametrize("edge", ["north", "east", "south", "west"])
def test_an_exit_is_run_for(captain, edge):
    goal = Objective("leave", "A", share=1, edge=edge, wins_at=1)
    runner = Ship(3, "A1", "A1", "A", at=(90, 60), speed=8)
    battle = Battle((runner, IDLER), table=TABLE, objectives=(goal,))
    assert playtest(battle, 40, seed=1, captains=[captain], spread=False).outright >= 0.9


@pytest.mark.parametrize("distance", [0, 1, 2, 3, 7, 14])
def test_shortlists_are_legal_distinct_and_favour_no_side(distance):
    for changes in range(SHORTLIST_CHANGES + 1):
        for owing in (False, True):
            courses = shortlists(distance)[changes, int(owing)]
            ways = [
                Manoeuvre(tuple(runs[:legs]), tuple(sides[: legs - 1]))
                for legs, runs, sides in zip(
                    courses["legs"], courses["runs"], courses["sides"], strict=True
                )
                if legs
            ]
            legal = manoeuvres(distance, changes, owing)
            assert len(set(ways)) == len(ways) == min(15, len(legal))
            assert set(ways) <= set(legal)
            assert {way._replace(changes=tuple(-n for n in way.changes)) for way in ways} == set(
                ways
            )
