"""Scoring by counting and adding whole numbers."""

from dataclasses import replace
from random import Random

import pytest

from etherflyer import api
from etherflyer.battle.fingerprint import fingerprint
from etherflyer.battle.model import COUNTED_OBJECTIVES, Objective
from etherflyer.battle.objective_wording import Objectives
from etherflyer.battle.score import draw_margin
from etherflyer.errors import InputError
from etherflyer.words.templates import Templates
from tests.battle.test_score import GONE_NORTH, GONE_SOUTH, TAKEN_BY_A, after, battle_of

HIT = {"damage": 5, "shot_by": (5, 0)}


@pytest.mark.parametrize(
    ("fate", "score"),
    [
        (HIT, 5),
        ({"damage": 5}, 0),  # it started so
        (HIT | TAKEN_BY_A, 5 + 11 + 5),
        (HIT | GONE_NORTH, 5 + 11),
        ({"damage": 3, "shot_by": (0, 3)}, 3),  # its friends did that
    ],
)
def test_hits_prizes_and_flight(fate, score):
    assert after(battle_of(*COUNTED_OBJECTIVES), B1=fate).score == {"A": score, "B": 0}


@pytest.mark.parametrize(
    ("fate", "passage", "kept"),
    [(HIT, 0, 22), (HIT | GONE_NORTH, 3 + 22, 22), (HIT | GONE_SOUTH, 0, 0), (TAKEN_BY_A, 0, 0)],
)
def test_hull_that_is_left(fate, passage, kept):
    leave = Objective("leave", "B", ("B1",), points=3, edge="north", per_box=2)
    protect = Objective("protect", "B", ("B1",), per_box=2)
    assert after(battle_of(leave), B1=fate).score["B"] == passage
    assert after(battle_of(leave, protect), B1=fate).score["B"] == passage + kept


def test_scores_stay_whole_among_any_number_of_sides():
    rng = Random(12)
    for sides in ("AB", "ABC", "ABCDEF"):
        battle = battle_of(*COUNTED_OBJECTIVES, sides=sides)
        for _ in range(30):
            fates = {}
            for ship in battle.ships:
                shot_by = tuple(rng.randrange(3) for _ in sides)
                fate = rng.choice([{}, GONE_NORTH])
                fates[ship.id] = fate | {"shot_by": shot_by, "damage": sum(shot_by)}
            scores = after(battle, **fates).score.values()
            assert any(scores) and all(score % 1 == 0 for score in scores)


def test_the_draw_margin_is_whole_only_where_the_scores_are():
    assert draw_margin(battle_of()) == 0.7
    assert draw_margin(battle_of(*COUNTED_OBJECTIVES)) == 1


def test_a_change_of_rate_withdraws_a_balance():
    battle = battle_of(*COUNTED_OBJECTIVES)
    dearer = replace(battle, objectives=(Objective("damage", per_hit=2), *battle.objectives[1:]))
    assert fingerprint(battle) != fingerprint(dearer)


def test_a_file_with_a_rate_is_format_2_and_has_no_usual_worth_beside_it():
    text = api.battle_text(battle_of(*COUNTED_OBJECTIVES))
    assert text.startswith("format = 2")
    assert api.parse_battle(text).objectives == COUNTED_OBJECTIVES


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('kind = "damage"\nper_hit = 1.5', "whole"),
        ('kind = "damage"\nper_hit = -1', "per_hit"),
        ('kind = "capture"\nper_hit = 1', "no use for this"),
        ('kind = "damage"\nper_box = 1', "no use for this"),
    ],
)
def test_a_rate_that_cannot_be_used_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        api.parse_battle(f"{api.battle_text(battle_of())}\n[[objective]]\n{keys}\n")


def test_each_way_to_score_is_one_short_line():
    battle = battle_of(
        *COUNTED_OBJECTIVES,
        Objective("damage", "A", ("B1",), per_hit=2),
        Objective("leave", "B", edge="north", points=9),
    )
    told = Objectives(battle, Templates())
    assert list(told.of("A")) == [
        "Gunnery: 1 VP for each hit on an enemy.",
        "Prizes: 5 VP for taking an enemy.",
        "Flight: 1 VP for each hull box left on an enemy that flees the table by an edge not in "
        "its orders.",
        "Bounty: 2 VP more for each hit on B1.",
    ]
    assert list(told.against("A")) == [
        "Passage, for B: 9 VP for each vessel that leaves by the north edge with hull left."
    ]
