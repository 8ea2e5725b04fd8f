"""Reading and writing battle files that have no mistakes."""

import json
import re
import tomllib
from dataclasses import fields, replace
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etherflyer.battle import model
from etherflyer.battle.model import Battle, Objective, Order, Ship, Side, Table, Turn
from etherflyer.errors import InputError, InputWarning
from etherflyer.files import values
from etherflyer.files.battle import schema
from etherflyer.files.battle.json_schema import json_schema
from etherflyer.files.battle.reader import assembled, read_house_rules
from etherflyer.files.battle.tables import as_tables
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.battle.writer import given as given_fields
from etherflyer.files.shelf import shelf
from etherflyer.files.toml.keys import tables_of
from etherflyer.files.toml.positions import key_lines, path_of
from etherflyer.referee.validation import parse_battle, read_battle
from etherflyer.rules import limits
from etherflyer.rules.house_rules import STANDARD_RULES, Values
from etherflyer.service.opening import load_battle

FIXTURES = Path(__file__).parent / "fixtures"
EVERY_KEY = FIXTURES / "format-1-every-key.toml"
BY_HAND = FIXTURES / "format-1-by-hand.toml"
SCHEMA = Path(__file__).parents[3] / "docs" / "battle.schema.json"


def test_format_1_with_every_key():
    battle = read_battle(EVERY_KEY)
    assert battle.ships[0] == Ship(
        2, "A1", "Ceres", "Britain", True, 14, 7, 11, 1, 38.1, (30, 20.5), 12.5, 6, 2, None,
        "armed merchantman", "Commodore",
    )  # fmt: skip
    assert battle.rules.classes[:2] == (Values(40, 18, 9, 2), Values(24, 12, 12, 3))
    assert battle.sides == (Side("Britain"), Side("France", 1.5, "raiders", "Stop the mails."))
    assert battle.turns[0].orders[1] == Order("B1", captured=False)
    assert battle.turns[1] == Turn()
    assert battle_text(battle) == EVERY_KEY.read_text("utf-8").partition("\n")[2]


def test_the_fixtures_use_every_key():
    texts = [path.read_text("utf-8") for path in FIXTURES.glob("*every-key.toml")]
    used = {path_of(where) for text in texts for where in key_lines(text)}
    tables = [path for path in tables_of(schema.BattleFile) if path[2:] in ((), ("I",))]
    assert {
        (*path, key) for path in tables for key in tables_of(schema.BattleFile)[path].described()
    } <= used


def test_the_file_has_a_key_for_every_field_of_the_model():
    battle = read_battle(EVERY_KEY)
    parts = [battle, battle.table, battle.rules, battle.balance, *battle.balance.sides]
    parts += [saved := read_battle(FIXTURES / "format-2-every-key.toml"), saved.unfinished]
    parts += saved.turns[0].orders
    parts += read_battle(FIXTURES / "format-2-models-every-key.toml").ships
    parts += [table := read_battle(FIXTURES / "format-2-table-every-key.toml"), *table.log]
    parts += [wider := read_battle(FIXTURES / "format-2-expansions-every-key.toml"), wider.rules]
    parts += [*wider.terrain, *wider.ships, *wider.log]
    counted = read_battle(FIXTURES / "format-2-counted-every-key.toml")
    parts += [*counted.objectives, counted.balance, *counted.balance.sides]
    parts += [*battle.ships, *battle.sides, *battle.objectives, *battle.turns[0].orders]
    for kind in set(map(type, parts)):
        read = {key for part in parts if type(part) is kind for key in given_fields(part)}
        assert read == {field.name for field in fields(kind)}


def test_format_1_as_typed_by_hand():
    battle = read_battle(BY_HAND)
    assert battle.ships == (
        Ship(3, "A2", "Resolute", "Britain", civilian=True, max_speed=14),
        Ship(4, "a1", "Vessel 2", "Britain"),
        Ship(5, "B1", "Vessel 3", "Unnamed"),
    )
    assert (battle.turn_limit, battle.table) == (8, Table(90.5, 90))
    assert (battle.rules.base_mm, battle.rules.classes[1].turn) == (31.75, 3)
    assert battle.objectives == (Objective("capture", "Britain", share=0.5),)
    assert battle.turns == (Turn((Order("A2", 7), Order("a1"))),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_editors_encoding_and_line_ends(tmp_path, encoding, newline):
    path = tmp_path / "battle.toml"
    path.write_text(EVERY_KEY.read_text("utf-8"), encoding, newline=newline)
    assert read_battle(path) == read_battle(EVERY_KEY)


def test_a_file_that_came_through_mail_or_chat():
    text = '[[ship]]\n  class = "III"\n  name = "The “Old”\xa0Lady"  # `a` “b”\n'
    pasted = "```toml\n" + text.replace("  ", "\xa0 ").replace('"III"', "“III”") + "```"
    assert parse_battle(pasted) == parse_battle(text.replace("\n", "\r")) == parse_battle(text)
    assert parse_battle(pasted).ships[0].name == "The “Old”\xa0Lady"


def test_made_up_ids_never_run_out_or_repeat():
    ships = [{"class": 3, "side": f"side {each % 30}"} for each in range(limits.SHIPS)]
    ids = [ship.id for ship in parse_battle({"ship": ships}).ships]
    assert ids[:2] + ids[26:27] + ids[30:31] == ["A1", "B1", "AA1", "A2"]
    assert len(set(ids)) == limits.SHIPS


def test_an_objective_is_worthless_only_if_it_says_so():
    def objective(**keys):
        return parse_battle({"ship": [{"class": 3}], "objective": [keys]}).objectives[0]

    assert objective(kind="damage").share == 1
    assert objective(kind="hold", at=[1, 1], radius=5).points == 5
    assert objective(kind="damage", points=4) == Objective("damage", points=4)
    assert objective(kind="damage", share=0) == Objective("damage")


words = st.text(max_size=150).map(values.words)
prose = st.lists(words | st.sampled_from([" ", "\n", '"""', "\\", "a" * 99])).map("".join)
lengths = st.floats(-1e5, 1e5)


@st.composite
def battles(draw):
    ships = st.builds(
        Ship,
        st.integers(1, 5),
        st.just(""),
        words.filter(bool),
        st.sampled_from(["Britain", "Россия"]),
        civilian=st.booleans(),
        hull=st.none() | st.integers(1, limits.HULL),
        guns=st.none() | st.integers(0, limits.GUNS),
        base_mm=st.none() | st.floats(15, 100),
        at=st.tuples(lengths, lengths) if draw(st.booleans()) else st.none(),
        heading=st.floats(-720, 720),
        design=st.none() | words,
        owner=st.none() | words,
        model=st.none() | words,
    )
    drawn = draw(st.lists(ships, min_size=1, max_size=3))
    orders = st.builds(
        Order,
        st.just("0"),
        st.none() | st.integers(0, limits.SPEED),
        st.none() | words,
        st.none() | st.integers(0, 9),
        st.none() | st.booleans(),
    )
    objectives = st.builds(Objective, st.just("damage"), share=st.floats(0, 9))
    return Battle(
        tuple(replace(ship, id=str(number)) for number, ship in enumerate(drawn)),
        title=draw(st.none() | words),
        situation=values.words(draw(prose)),
        dice_seed=draw(st.none() | st.integers(0, 2**64 - 1)),
        objectives=tuple(draw(st.lists(objectives, max_size=2))),
        turns=tuple(draw(st.lists(st.builds(Turn, st.just(()) | st.tuples(orders)), max_size=3))),
    )


@settings(max_examples=50)
@given(battles())
def test_what_is_written_reads_back_the_same(battle):
    assert assembled(battle_text(battle)) == assembled(as_tables(battle)) == battle


def test_long_prose_is_wrapped():
    battle = Battle(
        (Ship(3, "A1", "Gnat", "A"),), situation="The ether is calm. " * 40 + "For now."
    )
    assert max(map(len, battle_text(battle).splitlines())) <= 100
    assert parse_battle(battle_text(battle)) == battle


def test_house_rules_come_from_any_toml_file(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text('club = "Tuesdays"\n[rules.class.iv]\nturn = 3\n')
    with pytest.warns(InputWarning, match="`club`: this is not used"):
        assert read_house_rules(path).classes[3] == Values(8, 4, 20, 3)
    assert read_house_rules(EVERY_KEY) == read_battle(EVERY_KEY).rules
    path.write_text("[[ship]]\nclass = 3\n")
    assert read_house_rules(path) == STANDARD_RULES
    path.write_text("base_mm = 40\n")
    with pytest.raises(InputError, match=r"no \[rules\] heading"):
        read_house_rules(path)


def test_a_file_wins_over_the_ready_scenario_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = shelf()[0]
    assert load_battle(name.upper()).table is not None
    with pytest.raises(InputError, match=f"Did you mean the scenario `{name}`"):
        load_battle(name + "x")
    Path(name).write_text("[[ship]]\nclass = 3\n")
    assert load_battle(name).table is None


def test_the_committed_json_schema_is_current(etherflyer):
    """Remake it with `etherflyer schema --out docs/battle.schema.json --force`."""
    assert etherflyer("schema").json == json.loads(SCHEMA.read_text("utf-8"))


def test_the_json_schema_takes_what_is_written_and_not_mistakes():
    validator = jsonschema.Draft202012Validator(json_schema())
    validator.check_schema(validator.schema)
    validator.validate(tomllib.loads(EVERY_KEY.read_text("utf-8")))
    validator.validate(tomllib.loads(BY_HAND.read_text("utf-8-sig")))
    for text in re.findall(
        r"(?s)```toml\n(.*?)```", SCHEMA.with_name("battle-file.md").read_text("utf-8")
    ):
        if "slips" not in text:
            validator.validate({"ship": [{"class": 1}]} | tomllib.loads(text))
    for keys in (
        {"Class": "Class III"},
        {"class": 3.0, "civilian": "X"},
        {"class": "iv", "Base-mm": "4 cm"},
    ):
        assert parse_battle({"ship": [keys]}) and validator.is_valid({"ship": [keys]})
    assert validator.is_valid({"format": model.FORMAT, "ship": [{"class": 3}]})
    for ship in (
        {},
        {"class": 6},
        {"class": 3, "hul": 2},
        {"class": 3, "HULL": 201},
        {"class": "VI"},
    ):
        assert not validator.is_valid({"ship": [ship]})
