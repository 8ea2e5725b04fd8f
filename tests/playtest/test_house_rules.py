"""Each key of [rules], and terrain, changes the verdict and the simulation, with no new compile."""

import math
from dataclasses import fields, replace

import pytest

from etherflyer import api
from etherflyer.battle.fingerprint import current_balance, fingerprint
from etherflyer.battle.model import Battle, Objective, Order, Ship, Table, Terrain, Turn
from etherflyer.errors import InputError
from etherflyer.playtest.jit import compiler
from etherflyer.rules.house_rules import CLASS_TABLE, HouseRules

CHANGES = {
    "base_mm": 20,
    "classes": (*CLASS_TABLE[:2], CLASS_TABLE[2]._replace(guns=10), *CLASS_TABLE[3:]),
    "round_down": "remainder",
    "range": 15,
    "hit_on": 4,
    "reroll": False,
    "arc": 10,
    "end_on_fraction": 0.25,
    "acceleration": (1, 1, 1, 1, 1),
    "damage_bands": (50, 75, 90),
    "boarding_reach": 0.2,
    "boarding_bonus": -6,
    "civilian_fraction": 1,
}
each_key = pytest.mark.parametrize("key", CHANGES)
SHIPS = (
    Ship(3, "A1", "A1", "A", at=(50, 50)),
    Ship(2, "A2", "A2", "A", civilian=True, at=(30, 70), damage=3),
    Ship(1, "A3", "A3", "A", at=(90, 50), max_speed=0),
    Ship(2, "B1", "B1", "B", at=(53, 70)),
    Ship(5, "B2", "B2", "B", at=(90, 53.5), hull=40, max_speed=0),
)
ORDERS = (
    Order("A1", 3, "fire B1 2 | 1"),
    Order("A2", 0, "fire B1 |"),
    Order("A3", 0, "board B2 |"),
    Order("B1", 0, "fire A2 |"),
)
BATTLE = Battle(SHIPS, table=Table(180, 120), turn_limit=6)


def verdicts(rules):
    """What the referee finds, and rolls, in one turn on several seeds."""
    battle = replace(BATTLE, rules=rules, turns=(Turn(ORDERS),))
    rulings = (api.play_battle(api.roll_dice(battle, seed)) for seed in range(8))
    return [
        (
            [fault.code for fault in ruling.violations],
            [(shot.dice, shot.hits) for shot in ruling.shots],
            [boarding.captured for boarding in ruling.boardings],
        )
        for ruling in rulings
    ]


def simulated(battle):
    return api.playtest(battle, 40, seed=1, spread=False)


def test_every_key_is_tried():
    assert {*CHANGES, "notes"} == {field.name for field in fields(HouseRules)}


@each_key
def test_a_key_changes_the_verdict(key):
    assert verdicts(HouseRules(**{key: CHANGES[key]})) != verdicts(HouseRules())


@each_key
def test_a_key_changes_the_simulation_without_a_new_compile(key):
    changed = replace(BATTLE, rules=HouseRules(**{key: CHANGES[key]}))
    assert simulated(changed).sides != simulated(BATTLE).sides
    assert len(compiler.engine().signatures) == 1


@each_key
def test_a_key_makes_a_stored_balance_stale(key):
    battle = api.load_battle("pursuit")
    changed = replace(battle, rules=HouseRules(**{key: CHANGES[key]}))
    assert current_balance(battle) and not current_balance(changed)


def test_terrain_and_forts_make_it_stale_but_notes_do_not():
    changes = [
        {"terrain": (Terrain(kind, (10, 10), radius),)}
        for kind in ("rock", "cloud")
        for radius in (2, 3)
    ]
    changes += [{}, {"ships": (*SHIPS[:2], replace(SHIPS[2], turn=0), *SHIPS[3:])}]
    changes += [{"ships": (*SHIPS[:2], replace(SHIPS[2], fort=True), *SHIPS[3:])}]
    assert len({fingerprint(replace(BATTLE, **each)) for each in changes}) == len(changes)
    assert fingerprint(replace(BATTLE, rules=HouseRules(notes="No kicking."))) == fingerprint(
        BATTLE
    )


@pytest.mark.parametrize("captain", ["admiral", "brawler", "skirmisher", "quick-sea-lord"])
@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_captain_steers_round_a_rock_that_lies_dead_ahead(captain, number):
    ships = (
        Ship(number, "A1", "A1", "A", at=(60, 10), speed=6),
        Ship(5, "B1", "B1", "B", at=(175, 5), fort=True),
    )
    errand = Objective("leave", "A", edge="north", points=50, wins_at=1)
    rock = Terrain("rock", (60, 42), 8)
    battle = Battle(
        ships, table=Table(180, 90), objectives=(errand,), terrain=(rock,), turn_limit=16
    )
    assert api.playtest(battle, 20, seed=1, captains=[captain], spread=False).outright >= 0.9


def test_an_admiral_hides_an_unarmed_vessel_behind_a_rock():
    ships = (
        Ship(2, "A1", "A1", "A", at=(55, 44), guns=0, speed=4, heading=90, max_speed=6),
        Ship(1, "B1", "B1", "B", at=(45, 60), fort=True),
    )
    ward = Objective("protect", "A", points=40)
    battle = Battle(
        ships, table=Table(90, 90), objectives=(ward, Objective("damage", per_hit=1)), turn_limit=6
    )
    rock = Terrain("rock", (53, 54), 3)
    open_table, cover = (simulated(replace(battle, terrain=each)) for each in ((), (rock,)))
    assert 0 < cover.vessels[1].damage_dealt < 0.5 * open_table.vessels[1].damage_dealt


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("[rules]\nrange = 0", "nobody could fire"),
        ("[rules]\nrange = 201", "limit of 200"),
        ("[rules]\nhit_on = 7", "no face 7"),
        ("[rules]\nhit_on = 1", "for ever"),
        ("[rules]\nacceleration = [1, 2]", "five for I to V"),
        ("[rules]\nacceleration = 0", "below the limit of 1"),
        ("[rules]\ndamage_bands = [75, 50, 25]", "from least to most"),
        ("[rules]\nend_on_fraction = 2", "above the limit of 1"),
        ("fort = true\nspeed = 3", "a fort never moves"),
        ('[[terrain]]\nkind = "rock"\nat = [52, 50]\nradius = 1', "inside rock 1"),
        ('[[terrain]]\nkind = "reef"\nat = [9, 9]\nradius = 1', "rock"),
        ('[[terrain]]\nkind = "rock"\nat = [9, 9]\nradius = 0', "below the limit"),
        ('[[terrain]]\nkind = "cloud"\nat = [9, 9]\nradius = 1\n' * 61, "limit of 60"),
    ],
)
def test_what_makes_no_game_is_refused_with_the_cause(lines, words):
    with pytest.raises(InputError, match=words):
        api.parse_battle(f"[[ship]]\nclass = 3\nat = [50, 50]\n{lines}")


def test_rules_may_be_typed_as_people_type_them():
    typed = 'Range = "12in"\nhit_on = "5+"\nreroll = "no"\nend_on_fraction = "1/4"\n'
    typed += 'acceleration = 2\ndamage_bands = "30%, 60%, 90%"\nnotes = ["One.", "Two."]'
    figures = {"acceleration": (2,) * 5, "damage_bands": (30, 60, 90), "notes": "One.\nTwo."}
    assert api.parse_battle(f"[[ship]]\nclass = 3\n[rules]\n{typed}").rules == HouseRules(
        range=30.48, hit_on=5, reroll=False, end_on_fraction=0.25, **figures
    )


@pytest.mark.parametrize("bad", [{"hit_on": 1}, {"range": -1}, {"reroll": 2}, {"arc": math.nan}])
def test_a_program_is_refused_the_same(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        api.hit_chance(3, 1, HouseRules(**bad))
