"""Generated ground."""

import math
from dataclasses import replace
from itertools import combinations, product

import pytest

from etherflyer import api
from etherflyer.errors import InputError
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.recipes.reader import kinds, parse_recipe, recipe_text
from etherflyer.generate.request import Request
from etherflyer.generate.search.refits import _additions
from tests.generate.drafts import first_draft

OWN_GROUND = ("passage", "raid")


@pytest.mark.parametrize("kind", kinds())
def test_the_table_is_open_unless_the_kind_or_the_player_wants_terrain(kind):
    plain, light, heavy = (
        len(first_draft(Request(kind, 1, terrain=how)).terrain) for how in (None, "light", "heavy")
    )
    assert bool(plain) == (kind in OWN_GROUND)
    assert plain + 2 <= light < heavy


@pytest.mark.parametrize("kind", kinds())
def test_terrain_is_set_out_with_a_tape_and_leaves_room_to_pass(kind):
    for seed in range(4):
        battle = first_draft(Request(kind, seed, terrain="heavy"))
        assert api.parse_battle(api.battle_text(battle)) == battle
        for (x, y), radius in ((piece.at, piece.radius) for piece in battle.terrain):
            assert x % 1 == y % 1 == radius % 1 == 0
            assert min(x, y, battle.table.width - x, battle.table.depth - y) >= radius
        for one, other in combinations(battle.rocks.values(), 2):
            assert math.dist(one.at, other.at) - one.radius - other.radius >= 9
        for rock, (at, _) in product(battle.rocks.values(), battle.marks):
            assert math.dist(rock.at, at) > rock.radius


@pytest.mark.parametrize("kind", ["fleet-action", "convoy", "salvage"])
def test_even_light_terrain_lies_where_it_changes_the_games(kind):
    for seed in range(4):
        battle = first_draft(Request(kind, seed, terrain="light"))
        with_it, without = (
            api.playtest(one, 20, seed=1, spread=False).sides
            for one in (battle, replace(battle, terrain=()))
        )
        assert with_it != without


def test_like_sides_get_like_ground():
    battle = first_draft(Request(seed=3, mirror=True, terrain="heavy"))
    turned = {replace(one, at=(180 - one.at[0], 120 - one.at[1])) for one in battle.terrain}
    assert turned == set(battle.terrain) != set()


def test_the_search_has_other_layouts_to_try():
    drafter = Drafter(Request("raid", 2))
    assert len({drafter.lay_out(drafter.proof, layout=n).terrain for n in range(5)}) == 5


def test_a_raid_has_a_depot_and_two_armed_forts():
    forts = [ship for ship in first_draft(Request("raid", 5)).ships if ship.fort]
    assert [bool(ship.vessel().guns) for ship in forts] == [False, True, True]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"kind": "raid", "terrain": "none"}, "needs its terrain"),
        ({"terrain": "hevy"}, "heavy"),
        ({"terrain": "light", "fleets_only": True}, "is for a scenario"),
    ],
)
def test_terrain_that_cannot_be_had_is_refused(asked, words):
    with pytest.raises(InputError, match=words):
        first_draft(Request(**asked))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('from = "depot"\nat = [-24', 'from = "deport"\nat = [-24', "no such place"),
        ("count = [3, 4]", "count = 59", "limit of 60"),
        ("count = 2\n", "count = 2\narrives = 3\n", "there from the start"),
    ],
)
def test_a_mistake_in_a_recipes_terrain_is_named(old, new, words):
    with pytest.raises(InputError, match=words):
        parse_recipe(recipe_text("raid").replace(old, new))


def test_a_vessel_that_rebalancing_adds_is_not_set_down_in_a_rock():
    ships = (api.Ship(3, "A1", "One", "A", at=(40, 40)), api.Ship(3, "B1", "Two", "B", at=(80, 80)))
    rocks = (
        api.Terrain("rock", (40 + 9 * east, 40 + 9 * north), 6)
        for east, north in ((0, 1), (0, -1), (1, 0), (-1, 0))
    )
    battle = api.Battle(ships, table=api.Table(120, 120), terrain=tuple(rocks))
    refits = list(_additions(battle, "A"))
    assert refits and all(api.play_battle(refit.battle).legal for refit in refits)


def test_a_fort_in_a_box_is_never_made_to_arrive_late(tmp_path):
    (box := tmp_path / "box.toml").write_text(
        "[[ship]]\nclass = 3\nfort = true\n" * 5 + "[[ship]]\nclass = 3\n" * 5
    )
    for seed in range(4):
        battle = first_draft(Request("ambush", seed, collection=box, all_models=True))
        assert api.parse_battle(api.battle_text(battle)) == battle
