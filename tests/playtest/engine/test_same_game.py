"""The simulator plays the game that the referee rules on."""

import math
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from etherflyer.files.battle.writer import battle_text
from etherflyer.playtest.captains.styles import STYLES
from etherflyer.playtest.engine import geometry
from etherflyer.playtest.report import playtest
from etherflyer.referee import geometry as shapes
from etherflyer.referee.game import play_battle
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.validation import parse_battle
from etherflyer.rules.boarding import in_reach
from etherflyer.rules.firing import in_range
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.measure import direction
from tests.playtest.battles import awkward_battle, disagreements, expanded_battle, fleets


def awkward_report(seed, make=awkward_battle):
    battle = make(seed)
    captains = [STYLES[(seed + side) % 4] for side in range(len(battle.sides))]
    return playtest(battle, 1, seed=seed, captains=captains, spread=False)


def test_the_referee_replays_saved_games_to_the_same_end():
    seen = Counter()
    for seed in range(60):
        report = awkward_report(seed)
        saved = parse_battle(battle_text(report.game(0)))
        assert disagreements(report, 0, saved) == [], seed
        ruling = play_battle(saved)
        seen.update(notice.code for notice in ruling.notices)
        seen.update("hulk taken" if each.hulk else "boarding" for each in ruling.boardings)
        seen[ruling.standing.ending] += 1
    rare = {"baulked", "left-table", "hulk taken", "boarding", "outright", "fought-out"}
    assert rare <= set(seen)


def test_it_does_so_under_house_rules_and_among_terrain():
    seen = Counter()
    for seed in range(40):
        report = awkward_report(seed, expanded_battle)
        saved = parse_battle(battle_text(report.game(0)))
        assert disagreements(report, 0, saved) == [], seed
        ruling, forts = play_battle(saved), {ship.id for ship in saved.ships if ship.fort}
        seen.update("rock" for move in ruling.moves if move.stopped_by in saved.rocks)
        seen.update("cloud" for shot in ruling.shots if shot.cloud)
        seen.update("fort" for shot in ruling.shots if shot.ship in forts)
    assert set(seen) == {"rock", "cloud", "fort"}


def test_the_replay_would_notice_a_difference():
    report = playtest(fleets([2, 3], [2, 3]), 1, seed=1, spread=False)
    game = report.game(0)
    turn = next(n for n, turn in enumerate(game.turns) if any(each.hits for each in turn.orders))
    orders = tuple(replace(order, hits=0) for order in game.turns[turn].orders)
    turns = (*game.turns[:turn], replace(game.turns[turn], orders=orders), *game.turns[turn + 1 :])
    assert disagreements(report, 0, replace(game, turns=turns))


@pytest.mark.parametrize("seed", range(100, 108))
def test_a_game_in_progress_is_played_on_from_where_it_stands(seed):
    game = awkward_report(seed).game(0)
    begun = replace(game, turns=game.turns[:3])
    report = playtest(begun, 1, seed=2, spread=False)
    assert report.turns_played == len(begun.turns)
    assert report.game(0).turns[:3] == begun.turns
    assert disagreements(report, 0) == []


def as_ship(base, arc=60):
    sine, cosine = direction(arc / 2)
    headings = [direction(base.heading + 60 * side) for side in range(6)]
    east, north = zip(*headings, strict=True)
    return SimpleNamespace(
        x=base.at[0],
        y=base.at[1],
        apothem=base.across / 2,
        east=east,
        north=north,
        arc_sine=sine,
        arc_cosine=cosine,
    )


HEADINGS = st.sampled_from([0, 30, 60, 90, 180]) | st.floats(0, 360)
SIZES = st.sampled_from([3.0]) | st.floats(1.5, 10)


@st.composite
def pairs(draw):
    """Two bases that do not overlap, often close or near the limit of range."""
    own = shapes.Base((50.0, 40.0), draw(HEADINGS), draw(SIZES))
    size, bearing = draw(SIZES), draw(HEADINGS)
    clear = draw(st.sampled_from([0, 1, 30]) | st.floats(0, 2) | st.floats(0, 32))
    at = shapes.ahead(own.at, bearing, (own.across + size) / 2 + clear)
    other, board = shapes.Base(at, draw(HEADINGS), size), Occupancy()
    board.put(0, other)
    assume(board.in_the_way(own) is None)
    return own, other, board


@settings(max_examples=400)
@given(pairs(), st.sampled_from([60, 60, 0, 180]) | st.floats(0, 180))
def test_distance_and_arc_are_shapelys(pair, arc):
    own, other, _ = pair
    ship, target, gap = as_ship(own, arc), as_ship(other), shapes.gap(own, other)
    game = SimpleNamespace(rules=STANDARD_RULES)
    assert geometry.gap(ship, *own.at, target) == pytest.approx(gap, abs=1e-9 if gap else 2e-3)
    assert geometry.can_fire(game, ship, *own.at, target) == in_range(gap, STANDARD_RULES)
    assert geometry.can_board(game, ship, *own.at, target) == in_reach(gap, STANDARD_RULES)
    assert geometry.end_on(ship, *own.at, 0, target) == (
        shapes.arc_of(own, other, arc) != "broadside"
    )


@settings(max_examples=400)
@given(pairs(), st.integers(1, 30))
def test_contact_is_shapelys(pair, run):
    own, other, board = pair
    ship, target, met = as_ship(own), as_ship(other), board.first_met(own, run)
    assert geometry.collides(ship, *own.at, 0, run, target) == (met is not None)
    if met:
        assert math.isclose(
            geometry.contact(ship, *own.at, 0, run, target, 0), met[0], abs_tol=1e-6
        )
