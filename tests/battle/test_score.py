"""Scoring, and every way that a game can end."""

from dataclasses import replace

import pytest

from etherflyer.battle.model import Battle, Objective, Ship, Side, Table
from etherflyer.battle.score import draw_margin, score_turn_end, standing
from etherflyer.battle.state import opening_state
from etherflyer.rules.measure import NORTH, SOUTH
from etherflyer.rules.points import points
from etherflyer.rules.vessels import build_vessel

WORTH = points(build_vessel(3))
PLACE = {"at": (90, 60), "radius": 10}
HULKED_BY_A = {"damage": 16, "status": "hulk", "shot_by": (16, 0)}
TAKEN_BY_A = {"status": "captured", "captor": 0}
GONE_NORTH = {"status": "left", "edge": NORTH}
GONE_SOUTH = {"status": "left", "edge": SOUTH}


def battle_of(*objectives, sides="AB", **settings):
    """Two class III a side, well away from the middle of the table."""
    ships = tuple(
        Ship(3, f"{side}{number}", "", side, at=(10 * number, 10 * row + 10))
        for row, side in enumerate(sides)
        for number in (1, 2)
    )
    return Battle(ships, table=Table(180, 120), objectives=objectives, **settings)


def after(battle, turns=1, **changes):
    """The standing once the named ships have been as described for so many turns."""
    state = opening_state(battle)
    ships = zip(battle.ships, state.ships, strict=True)
    state = replace(state, ships=tuple(replace(now, **changes.get(s.id, {})) for s, now in ships))
    for turn in range(1, turns + 1):
        state = score_turn_end(battle, replace(state, turn=turn))
    return standing(battle, state)


@pytest.mark.parametrize(
    ("fate", "share"),
    [
        ({}, 0),
        ({"damage": 4, "shot_by": (4, 0)}, 1 / 4),
        ({"damage": 4, "shot_by": (0, 4)}, 1 / 4),  # its friends did that
        ({"damage": 4}, 0),  # it started so
        (HULKED_BY_A, 1),
        (HULKED_BY_A | TAKEN_BY_A, 1.5),
        (TAKEN_BY_A, 1.5),
        (HULKED_BY_A | {"status": "captured", "captor": 1}, 1),  # recovered
        (GONE_NORTH, 1 / 2),
        (GONE_NORTH | {"damage": 8, "shot_by": (8, 0)}, 1 / 2 + 1 / 4),
    ],
)
def test_standard_scoring(fate, share):
    assert after(battle_of(), B1=fate).score == pytest.approx({"A": share * WORTH, "B": 0})


def test_in_a_melee_each_side_scores_its_own_shots_and_shares_a_rout():
    result = after(battle_of(sides="ABC"), C1=GONE_NORTH | {"damage": 8, "shot_by": (6, 2, 0)})
    rout = WORTH / 2 / 2 / 2
    expected = {"A": WORTH * 6 / 16 + rout, "B": WORTH * 2 / 16 + rout, "C": 0}
    assert result.score == pytest.approx(expected)


def test_an_objective_counts_only_its_side_and_ships():
    battle = battle_of(Objective("capture", "A", ("B2",), share=2, points=7))
    taken_by_b = {"status": "captured", "captor": 1}
    result = after(battle, B1=TAKEN_BY_A, B2=TAKEN_BY_A, A1=taken_by_b)
    assert result.score == pytest.approx({"A": 2 * WORTH + 7, "B": 0})


@pytest.mark.parametrize(
    ("fate", "score"),
    [
        (GONE_NORTH, {"A": 10, "B": 0}),
        (GONE_SOUTH, {"A": 0, "B": 3}),
        (GONE_NORTH | {"damage": 16}, {"A": 0, "B": 0}),
    ],
)
def test_leaving_by_the_right_edge_is_an_errand_and_by_another_is_flight(fate, score):
    battle = battle_of(
        Objective("leave", "A", points=10, edge="north"), Objective("rout", points=3)
    )
    assert after(battle, A1=fate).score == score


@pytest.mark.parametrize(
    ("fate", "score"),
    [({"damage": 15}, 10), (HULKED_BY_A, 0), (TAKEN_BY_A, 0), (GONE_NORTH, 0)],
)
def test_protecting_pays_while_the_vessel_has_hull_and_has_not_fled(fate, score):
    battle = battle_of(Objective("protect", "B", ("B1",), points=10))
    assert after(battle, B1=fate).score["B"] == score


@pytest.mark.parametrize(
    ("rival", "score"),
    [
        ({"at": (90, 70.01)}, 15),
        ({"at": (90, 70)}, 0),
        ({"at": (90, 70), "damage": 4}, 15),
        ({"at": (90, 70), "status": "waiting"}, 15),
    ],
)
def test_a_place_is_held_by_the_most_gun_dice_inside_it(rival, score):
    battle = battle_of(Objective("hold", points=5, **PLACE))
    assert after(battle, 3, A1={"at": (85, 60)}, B1=rival).score == {"A": score, "B": 0}


def test_the_game_ends_at_the_turn_limit_and_never_without_one():
    hit = {"damage": 8, "shot_by": (8, 0)}
    assert after(battle_of(turn_limit=3), 2, B1=hit).ending is None
    assert after(battle_of(), 50, B1=hit).ending is None
    result = after(battle_of(turn_limit=3), 3, B1=hit)
    assert (result.ending, result.leaders) == ("turn-limit", ("A",))


def test_a_lead_under_the_margin_is_a_draw():
    margin = draw_margin(battle_of())
    assert margin == pytest.approx(0.02 * 2 * WORTH, abs=0.05)
    assert after(battle_of(side_notes=(Side("B", margin - 0.01),))).leaders == ("A", "B")
    assert after(battle_of(side_notes=(Side("B", margin),))).leaders == ("B",)


@pytest.mark.parametrize("last", [TAKEN_BY_A, GONE_NORTH])
def test_the_game_is_fought_out_when_one_side_is_left(last):
    result = after(battle_of(), B1=TAKEN_BY_A, B2=last)
    assert (result.ending, result.leaders) == ("fought-out", ("A",))


def test_the_game_is_fought_out_when_nobody_is_left():
    hulked_by_b = HULKED_BY_A | {"shot_by": (0, 16)}
    result = after(battle_of(), A1=hulked_by_b, A2=hulked_by_b, B1=HULKED_BY_A, B2=HULKED_BY_A)
    assert (result.ending, result.leaders) == ("fought-out", ("A", "B"))


@pytest.mark.parametrize(
    ("objectives", "last"),
    [
        ((), HULKED_BY_A),
        ((), {"status": "waiting"}),
        ((Objective("leave", "A", points=1, edge="north"),), TAKEN_BY_A),
        ((Objective("hold", points=1, **PLACE),), TAKEN_BY_A),
    ],
)
def test_the_game_goes_on_while_there_is_something_to_gain(objectives, last):
    assert after(battle_of(*objectives), B1=TAKEN_BY_A, B2=last).ending is None


@pytest.mark.parametrize(
    ("objective", "ids", "fate"),
    [
        (Objective("damage", "A"), ("B1", "B2"), HULKED_BY_A),
        (Objective("damage", "A"), ("B1", "B2"), TAKEN_BY_A),
        (Objective("capture", "A"), ("B1", "B2"), TAKEN_BY_A),
        (Objective("rout", "A"), ("B1", "B2"), GONE_SOUTH),
        (Objective("leave", "A", edge="north"), ("A1", "A2"), GONE_NORTH),
    ],
)
def test_enough_vessels_win_outright_whatever_the_score(objective, ids, fate):
    battle = battle_of(replace(objective, wins_at=2), side_notes=(Side("B", 999),))
    assert after(battle, **{ids[0]: fate}).ending is None
    result = after(battle, **dict.fromkeys(ids, fate))
    assert (result.ending, result.leaders) == ("outright", ("A",))


def test_enough_turns_held_win_outright():
    battle = battle_of(Objective("hold", wins_at=3, **PLACE))
    assert after(battle, 2, B1={"at": (90, 60)}).ending is None
    result = after(battle, 3, B1={"at": (90, 60)})
    assert (result.ending, result.leaders) == ("outright", ("B",))


def test_two_outright_wins_in_one_turn_are_a_draw():
    battle = battle_of(Objective("leave", edge="north", wins_at=1))
    result = after(battle, A1=GONE_NORTH, B1=GONE_NORTH)
    assert (result.ending, result.leaders) == ("outright", ("A", "B"))


def test_a_lone_fleet_is_never_fought_out():
    assert after(battle_of(sides="A")).ending is None
