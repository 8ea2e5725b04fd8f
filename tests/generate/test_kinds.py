"""What must hold for every kind of scenario, on any seed."""

import math
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etherflyer import api
from etherflyer.battle.model import Table, Turn
from etherflyer.battle.objective_wording import Objectives
from etherflyer.battle.score import counted
from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.fleets.navies import built_in_designs, powers
from etherflyer.generate.recipes.reader import kinds, recipe_text
from etherflyer.generate.request import Request
from etherflyer.referee.game import play_battle
from etherflyer.referee.validation import parse_battle
from etherflyer.rules.damage import present_values
from etherflyer.rules.speed import highest_speed
from etherflyer.words.templates import Templates
from tests.generate.drafts import first_draft

SEEDS = range(20)
every_kind = pytest.mark.parametrize("kind", kinds())


@cache
def drafts(kind):
    return [first_draft(Request(kind, seed)) for seed in SEEDS]


def make_up(battle, side):
    return tuple(sorted(ship.vessel(battle.rules) for ship in battle.fleet(side.name)))


def furthest(ship, turns):
    speed, gone = ship.speed, 0
    for _ in range(turns):
        most = present_values(ship.vessel(), ship.damage).max_speed
        speed = highest_speed(speed, ship.class_number, most)
        gone += speed
    return gone


def assert_set_out_well(battle):
    for ship in battle.ships:
        assert all(part == int(part) for part in ship.at)
        assert 0 < ship.at[0] < battle.table.width and 0 < ship.at[1] < battle.table.depth
        assert ship.heading % 15 == 0
    for one, other in combinations(battle.ships, 2):
        corners = (one.base_cm(battle.rules) + other.base_cm(battle.rules)) / math.sqrt(3)
        assert math.dist(one.at, other.at) > corners


def test_there_are_eleven_kinds():
    assert set(kinds()) == {
        *("fleet-action", "duel", "convoy", "blockade-run", "cutting-out"),
        *("pursuit", "ambush", "salvage", "melee", "raid", "passage"),
    }


@every_kind
def test_fleets_are_near_their_points_and_unlike(kind):
    for seed, battle in enumerate(drafts(kind)):
        wanted = Drafter(Request(kind, seed)).points
        assert all(abs(battle.fleet_points(s.name) / wanted - 1) <= 0.05 for s in battle.sides)
        assert len({make_up(battle, side) for side in battle.sides}) == len(battle.sides)


@every_kind
def test_no_fleet_is_of_clones_or_a_swarm(kind):
    for battle in drafts(kind):
        for side in battle.sides:
            fleet = make_up(battle, side)
            assert max(Counter(fleet).values()) <= max(2, (len(fleet) + 1) // 2)
            assert sum(vessel.class_number == 5 for vessel in fleet) <= len(fleet) / 3
            assert len(fleet) <= {"duel": 2, "melee": 4}.get(kind, 8)


@every_kind
def test_twenty_seeds_give_many_match_ups_even_counting_only_classes(kind):
    match_ups = {
        frozenset(tuple(vessel.class_number for vessel in make_up(battle, s)) for s in battle.sides)
        for battle in drafts(kind)
    }
    assert len(match_ups) >= (8 if kind == "duel" else 16)
    assert len({battle.situation for battle in drafts(kind)}) >= 18


@every_kind
def test_a_draft_is_a_battle_file_that_the_referee_can_play(kind):
    for battle in drafts(kind)[:5]:
        assert parse_battle(battle_text(battle)) == battle
        assert len({ship.name for ship in battle.ships}) == len(battle.ships)
        assert all(side.orders for side in battle.sides)
        assert battle.balance is None
        assert play_battle(replace(battle, turns=(Turn(),))).legal


@every_kind
def test_the_first_shot_comes_by_the_third_turn(kind):
    for battle in drafts(kind)[:8]:
        assert api.playtest(battle, 20, seed=1, spread=False).first_shot <= 3


@every_kind
def test_each_side_scores_whole_numbers_in_five_short_lines(kind):
    for battle in drafts(kind)[:8]:
        assert battle.scores_whole
        for side in battle.sides:
            lines = list(Objectives(battle, Templates()).of(side.name))
            assert len(lines) <= 5 and max(map(len, lines)) <= 150
            assert not re.search(r"\d\.\d", " ".join(lines))


@pytest.mark.parametrize("points", [None, 45, 250])
def test_a_recipe_in_shares_and_tenths_is_scored_in_whole_numbers(points, tmp_path):
    text = recipe_text("convoy").replace("per_hit = 2", "share = 1.7")
    (recipe := tmp_path / "old.toml").write_text(text.replace('points = "cargo"', "share = 0.55"))
    battle = first_draft(Request(str(recipe), 1, points=points))
    passage, bounty = battle.objectives[-2:]
    mean = fmean(ship.cost() for ship in battle.ships if ship.id in passage.ships)
    assert battle.scores_whole
    assert (passage.points, bounty.per_hit) == (round(0.55 * mean), 2)


@pytest.mark.parametrize("kind", ["convoy", "blockade-run", "pursuit", "passage"])
def test_every_vessel_sent_to_an_edge_can_reach_it_at_any_setting(kind):
    for seed in SEEDS:
        drafter = Drafter(Request(kind, seed))
        longest = {dial.name: dial.high for dial in drafter.dials}
        battle = drafter.lay_out(drafter.draw_fleets(Random(seed)), longest)
        errands = (each for each in battle.objectives if each.kind == "leave")
        for errand, ship in product(errands, battle.ships):
            if counted(errand, errand.side, ship):
                way = ship.at[0] if errand.edge == "west" else battle.table.width - ship.at[0]
                assert ship.heading == {"east": 90, "west": 270}[errand.edge]
                assert furthest(ship, battle.turn_limit) > way


def test_the_prize_is_moored_and_both_sides_want_the_hulk():
    for battle in drafts("cutting-out"):
        (prize,) = (ship for ship in battle.ships if ship.design == "moored prize")
        assert (prize.speed, prize.vessel().max_speed) == (0, 0)
        gunnery = battle.objectives[0]
        assert set(gunnery.ships) == {ship.id for ship in battle.ships if ship is not prize}
    for battle in drafts("salvage"):
        (hulk,) = (ship for ship in battle.ships if ship.damage == ship.vessel().hull)
        paid = {each.side for each in battle.objectives if each.ships == (hulk.id,)}
        assert paid == set(battle.side_numbers)


def test_transports_are_plain_civilians_and_the_trap_arrives_late():
    for battle in drafts("convoy"):
        (errand,) = (each for each in battle.objectives if each.kind == "leave")
        transports = [ship for ship in battle.ships if ship.id in errand.ships]
        assert all(ship.civilian and ship.hull is None for ship in transports)
        assert len(transports) >= 2
    for battle in drafts("ambush"):
        assert {ship.arrives for ship in battle.fleet(battle.sides[1].name)} == {None, 2}


def test_every_variant_and_power_turns_up():
    ships = [ship for kind in kinds() for battle in drafts(kind) for ship in battle.ships]
    assert {design.name for design in built_in_designs()} <= {ship.design for ship in ships}
    assert {ship.side for ship in ships} == {power.side for power in powers()}


def test_each_power_has_names_enough_and_favours_real_designs():
    assert len(powers()) >= 8
    for power in powers():
        assert len({*power.large, *power.medium, *power.small, *power.merchant}) >= 40
        assert set(power.favours) <= {design.name for design in built_in_designs()}


def test_powers_build_what_they_favour():
    drafter = Drafter(Request(powers=("Italy", "Japan")))
    rng = Random(1)
    pairs = [drafter.draw_fleets(rng) for _ in range(200)]
    italy, japan = (
        Counter(ship.design for pair in pairs for ship in pair[n].ships) for n in (0, 1)
    )
    assert italy["fast battleship"] > 3 * japan["fast battleship"]
    assert japan["gunboat"] > 2 * italy["gunboat"]


@settings(max_examples=50)
@given(st.data())
def test_any_table_size_and_dial_setting_is_set_out_well(data):
    kind = data.draw(st.sampled_from(kinds()))
    request = Request(
        kind,
        seed=data.draw(st.integers(0, 10**6)),
        points=data.draw(st.sampled_from([None, 60, 150, 300])),
        sides=data.draw(st.integers(3, 6)) if kind == "melee" else None,
        table=Table(*data.draw(st.tuples(st.floats(90, 240), st.sampled_from([90, 91.5, 120])))),
    )
    drafter = Drafter(request)
    dials = {dial.name: data.draw(st.floats(dial.low, dial.high)) for dial in drafter.dials}
    battle = drafter.finish(drafter.lay_out(drafter.draw_fleets(Random(0)), dials))
    assert_set_out_well(battle)
    assert parse_battle(battle_text(battle)) == battle


@every_kind
def test_every_dial_changes_the_battle(kind):
    drafter = Drafter(Request(kind, 1))
    fleets = drafter.draw_fleets(Random(1))
    for dial in drafter.dials:
        low, high = (drafter.lay_out(fleets, {dial.name: end}) for end in (dial.low, dial.high))
        assert low != high
    with pytest.raises(InputError, match="not a dial"):
        drafter.lay_out(fleets, {"luck": 1})


def test_finishing_changes_nothing_that_affects_play():
    drafter = Drafter(Request("convoy", 4, players=(2,)))
    bare = drafter.lay_out(drafter.draw_fleets(Random(4)))
    bare = replace(bare, side_notes=(replace(bare.sides[0], handicap=3), bare.sides[1]))
    done = drafter.finish(bare)
    assert tuple(replace(ship, name="", player=None) for ship in done.ships) == bare.ships
    assert done.objectives == bare.objectives
    assert [side.handicap for side in done.sides] == [3, 0]


def test_a_slight_strength_leans_within_the_tolerance_and_a_large_one_moves_it():
    drafter, rng = Drafter(Request(points=100)), Random(2)
    for _ in range(50):
        strong, weak = drafter.draw_fleets(rng, (1.04, 0.96))
        assert 95 <= weak.points <= 101 and 98.8 <= strong.points <= 105
        assert 114 <= drafter.draw_fleets(rng, (1.2, 1))[0].points <= 126


def test_only_the_portable_stream_is_used(monkeypatch):
    expected = battle_text(drafts("melee")[3])
    monkeypatch.setattr(Random, "getrandbits", None)
    monkeypatch.setattr(Random, "_randbelow", None)
    assert battle_text(first_draft(Request("melee", 3))) == expected
