"""The options of a request: each is honoured, or refused with a way out."""

import re
from dataclasses import replace

import pytest

from etherflyer.api import generate
from etherflyer.battle.model import Table
from etherflyer.battle.wording import minutes_to_play
from etherflyer.cli.output import as_flags
from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text
from etherflyer.generate import option_values as parsing
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.fleets.sources import read_collection
from etherflyer.generate.recipes.reader import kinds
from etherflyer.generate.request import Request
from etherflyer.referee.validation import parse_battle, read_battle
from etherflyer.rules.house_rules import CLASS_TABLE, STANDARD_RULES, HouseRules, Values
from tests.generate.drafts import first_draft

MINE = """
[[ship]]
class = "II"
id = "B1"
name = "Hotspur"
side = "Home Fleet"
damage = 2

[[ship]]
class = "III"
id = "X"
name = "Vixen"
side = "Home Fleet"
guns = 10
base_mm = 38

[[ship]]
class = "III"
id = "B2"
name = "Otter"
side = "Home Fleet"
"""
CLASSES = [1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5]
BOX = "name,class,civilian\n" + "".join(f"Model {n},{c},\n" for n, c in enumerate(CLASSES))
TRANSPORTS = "Tub,II,yes\nPail,II,yes\nPot,III,yes\nPan,III,yes\n"


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def fleets(battle):
    return [battle.fleet(side.name) for side in battle.sides]


def vessels(fleet):
    return sorted(ship.vessel() for ship in fleet)


@pytest.mark.parametrize("points", [16, 40, 75, 200, 1000])
def test_points_are_met(points):
    battle = first_draft(Request(points=points))
    assert all(abs(battle.fleet_points(s.name) / points - 1) <= 0.05 for s in battle.sides)
    assert len({ship.name for ship in battle.ships}) == len(battle.ships)


@pytest.mark.parametrize("kind", kinds())
def test_ships_and_classes_are_honoured(kind):
    battle = first_draft(Request(kind, ships=(6, 6), classes=(3, 4)))
    assert {len(fleet) for fleet in fleets(battle)} == {6}
    assert {ship.class_number for ship in battle.ships} <= {3, 4}
    plain = first_draft(Request(kind, variants=False))
    chosen = [ship for ship in plain.ships if ship.design not in ("moored prize", "depot")]
    assert all(ship.hull is None and ship.turn is None for ship in chosen)


@pytest.mark.parametrize("kind", kinds())
def test_every_player_commands_more_than_a_class_v(kind):
    players = (3, 2, 1) if kind == "melee" else (3, 2)
    for seed in range(5):
        battle = first_draft(Request(kind, seed, players=players))
        real = [
            ship
            for ship in battle.ships
            if ship.class_number < 5
            and ship.vessel().max_speed
            and ship.damage < ship.vessel().hull
        ]
        assert len({ship.player for ship in real}) == sum(players)
        assert len({(ship.player, ship.side) for ship in battle.ships}) == sum(players)


def test_civilians_can_be_required_or_barred():
    for seed in range(8):
        some = first_draft(Request(seed=seed, civilians=True))
        assert all(any(ship.civilian for ship in fleet) for fleet in fleets(some))
        assert not any(s.civilian for s in first_draft(Request(seed=seed, civilians=False)).ships)


def test_mirror_gives_one_make_up_under_different_names():
    battle = first_draft(Request("melee", mirror=True))
    first, *rest = fleets(battle)
    assert all(vessels(fleet) == vessels(first) for fleet in rest)
    assert len({ship.name for ship in battle.ships}) == len(battle.ships)


def test_powers_and_tilt_are_in_the_order_given():
    drafter = Drafter(Request("convoy", powers=("dutch", "FRANCE"), tilt=(3, 2)))
    assert drafter.sides == ("Netherlands", "France")
    assert drafter.targets == (0.6, 0.4)


def test_a_longer_evening_gets_a_larger_game_that_still_fits():
    sizes = []
    for minutes in (45, 120, 240):
        battle = first_draft(Request(minutes=minutes))
        assert minutes_to_play(len(battle.ships), battle.turn_limit) <= minutes
        sizes.append(len(battle.ships))
    assert sizes[0] < sizes[1] < sizes[2]


def test_house_rules_price_the_fleets_and_are_kept():
    rules = HouseRules(60, tuple(row._replace(hull=2 * row.hull) for row in CLASS_TABLE))
    battle = first_draft(Request(points=200, rules=rules, table=Table(90, 90)))
    assert parse_battle(battle_text(battle)).rules == rules
    assert all(190 <= battle.fleet_points(side.name) <= 210 for side in battle.sides)


def test_own_designs_turn_up_with_their_power(saved):
    path = saved("d.toml", '[[design]]\nname = "ram"\nclass = 3\nhull = 21\npowers = "Italy"\n')
    for seed in range(6):
        battle = first_draft(Request(seed=seed, designs=path, powers=("Italy", "Spain")))
        assert {(s.side, s.hull) for s in battle.ships if s.design == "ram"} == {("Italy", 21)}


@pytest.mark.parametrize("kind", kinds())
def test_all_sides_come_out_of_one_box_and_no_model_twice(kind, saved):
    path = saved("box.csv", BOX + TRANSPORTS)
    for seed in range(3):
        battle = first_draft(Request(kind, seed, collection=path))
        # A model that stands in is told by `model`, and plays another class under another name.
        names = [(ship.model or ship.name).partition(",")[0] for ship in battle.ships]
        assert len(set(names)) == len(names)
        for name, ship in zip(names, battle.ships, strict=True):
            row = f"\n{name}," + f"{ship.class_number}," * (not ship.model)
            assert row in BOX or f"{name}," in TRANSPORTS


def test_models_keep_to_their_own_sides_unless_shared(saved):
    rows = "Red,I,1\nRed,III,4\nBlue,II,3\nBlue,IV,3\nGreen,V,1\n"
    path = saved("box.csv", "side,class,quantity\n" + rows)
    battle = first_draft(Request(collection=path))
    assert {(s.side, s.class_number) for s in battle.ships} <= {
        *(("Red", 1), ("Red", 3), ("Blue", 2), ("Blue", 4))
    }
    shared = first_draft(Request(collection=path, shared=True, powers=("Spain", "Italy")))
    assert list(shared.side_numbers) == ["Spain", "Italy"]


def test_a_mirror_from_a_box_needs_a_model_for_each_side(saved):
    battle = first_draft(Request(collection=saved("box.csv", BOX), mirror=True))
    assert vessels(fleets(battle)[0]) == vessels(fleets(battle)[1])
    assert len({ship.name for ship in battle.ships if "Model" in ship.name}) == len(battle.ships)


def test_a_fleet_cannot_be_brought_where_every_side_has_carriers(saved):
    with pytest.raises(InputError, match=r"several groups.*It would work"):
        first_draft(Request("passage", against=saved("mine.toml", MINE)))


@pytest.mark.parametrize("kind", sorted({*kinds()} - {"passage"}))
def test_a_fleet_that_is_brought_stays_as_it_is_and_comes_first(kind, saved):
    path = saved("mine.toml", MINE)
    battle = first_draft(Request(kind, against=path))
    mine = read_battle(path)
    kept = tuple(replace(ship, at=None, heading=0, speed=0) for ship in fleets(battle)[0])
    assert kept == mine.ships
    for side in battle.sides[1:]:
        assert abs(battle.fleet_points(side.name) / mine.fleet_points("Home Fleet") - 1) <= 0.05
    assert parse_battle(battle_text(battle)) == battle


def test_a_power_asked_for_is_the_opponent_of_a_fleet_with_no_side(saved):
    mine = saved("mine.csv", "class\nII\nIII\n")
    assert Drafter(Request(against=mine, powers=("France",))).sides[1] == "France"


def test_models_that_are_brought_are_not_also_drawn_from_the_box(saved):
    box = saved("box.csv", BOX + "Hotspur,II,\nOtter,III,\n")
    for seed in range(10):
        battle = first_draft(Request(seed=seed, collection=box, against=saved("mine.toml", MINE)))
        assert not {"Hotspur", "Otter"} & {ship.name for ship in fleets(battle)[1]}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"kind": "convy"}, "Did you mean `convoy`"),
        ({"kind": "convoy", "civilians": False}, "work without --no-civilians"),
        ({"kind": "convoy", "sides": 3}, "is for 2 sides"),
        ({"kind": "convoy", "mirror": True}, "work without --mirror"),
        ({"kind": "melee", "sides": 2}, "3 to 6 sides"),
        ({"kind": "convoy", "ships": (1, 1)}, "without --ships"),
        ({"points": 300, "ships": (2, 2)}, "cannot come to 300.*without --ships"),
        ({"points": 300, "minutes": 30}, "without --length"),
        ({"classes": (3,), "variants": False, "ships": (4, 4)}, "with --mirror"),
        ({"ships": (2, 2), "players": (3,)}, "--ships allows 2"),
        ({"classes": (5,)}, "only a class V"),
        ({"powers": ("Frnace",)}, "Did you mean `France`"),
        ({"powers": ("France", "French")}, "different powers"),
        ({"tilt": (1, 1, 1)}, "3 figures for 2 sides"),
        ({"tilt": (99, 1)}, "10% of the wins"),
        ({"tilt": (1, -1)}, "10% of the wins"),
        ({"table": Table(80, 120)}, "from 90"),
        ({"points": float("nan")}, "--points must be"),
        ({"points": 100_000}, "cannot come to"),
        ({"seed": -1}, "--seed must be"),
        (
            {"points": 2000, "table": Table(90, 90), "rules": HouseRules(100)},
            "with --table 360x360",
        ),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, words):
    with pytest.raises(InputError) as refusal:
        first_draft(Request(**options))
    assert re.search(words, "".join(refusal.value.worded(as_flags)))
    assert "--" not in str(refusal.value)


def test_the_points_that_a_refusal_offers_do_work(saved):
    request = Request(points=400, collection=saved("box.csv", BOX))
    with pytest.raises(InputError, match="800 are needed") as refusal:
        Drafter(request)
    offered = float(re.search(r"with `points=(\d+)`", str(refusal.value))[1])
    assert Drafter(replace(request, points=offered)).points == offered > 80


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (parsing.parse_table, "180 x 120", Table(180, 120)),
        (parsing.parse_table, "6x4", Table(180, 120)),
        (parsing.parse_table, "3' × 3'", Table(90, 90)),
        (parsing.parse_table, "1,5x1.2m", Table(150, 120)),
        (parsing.parse_minutes, "90", 90),
        (parsing.parse_minutes, "1h30", 90),
        (parsing.parse_minutes, "2.5 hours", 150),
        (parsing.parse_ships, "4-6", (4, 6)),
        (parsing.parse_players, "3,2", (3, 2)),
        (parsing.parse_tilt, "60:40", (60, 40)),
        (parsing.parse_classes, "ii-IV, 1", (1, 2, 3, 4)),
    ],
)
def test_values_are_read_as_typed(parse, text, value):
    assert parse(text) == value
    for bad in ("", "many", "-3", "9" * 5000):
        with pytest.raises(InputError):
            parse(bad)


def test_a_sheets_damage_is_held_against_the_house_rules(tmp_path):
    (sheet := tmp_path / "box.csv").write_text("class,damage\nIV,9\n")
    sturdy = replace(STANDARD_RULES, classes=(Values(12, 4, 20, 4),) * 5)
    assert [ship.damage for ship in read_collection(sheet, sturdy)] == [9]


def test_a_misspelt_side_in_a_sheet_is_asked_about(tmp_path):
    (sheet := tmp_path / "box.csv").write_text("side,class,quantity\nIran,III,3\nIraq,II,2\n")
    request = Request(collection=sheet, fleets_only=True, playtest=False)
    with pytest.raises(InputError, match="the side `Iraq`: did you mean `Iran`"):
        generate(request)
    assert len(generate(replace(request, powers=("Iran", "Iraq"))).sides) == 2


@pytest.mark.parametrize("seed", range(8))
def test_owners_sit_where_most_of_their_models_are(tmp_path, seed):
    rows = [
        f"{owner} {kind},{kind},{owner}"
        for owner in ("Red", "Blue")
        for kind in ("II", "III", "IV")
    ]
    (sheet := tmp_path / "box.csv").write_text("\n".join(["name,class,owner", *rows]))
    battle = generate(Request(collection=sheet, points=45, seed=seed, playtest=False))
    own = sum(ship.cost() for ship in battle.ships if ship.name.startswith(ship.player))
    assert own >= sum(ship.cost() for ship in battle.ships) / 2 - 1e-6
