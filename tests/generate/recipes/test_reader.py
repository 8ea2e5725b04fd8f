"""A recipe of a player's own: it works without Python, and cannot do more than a recipe should."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.recipes.reader import kinds, load_recipe, parse_recipe, recipe_text
from etherflyer.generate.request import Request
from etherflyer.referee.validation import parse_battle
from tests.generate.drafts import first_draft

MANUAL = Path(__file__).parents[3] / "docs" / "recipes.md"
TENTH = re.search(r"```toml\n(# beacon.toml.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


def draft(folder, text, **options):
    (folder / "mine.toml").write_text(text, encoding="utf-8")
    return first_draft(Request(str(folder / "mine.toml"), **options))


def test_the_manuals_tenth_kind_works(tmp_path):
    battle = draft(tmp_path, TENTH)
    assert battle.kind == "beacon"
    assert [each.kind for each in battle.objectives][3:] == ["hold", "hold"]
    assert battle.command == "etherflyer generate mine.toml --seed 0 --no-playtest"


def test_a_kind_may_be_typed_in_capitals():
    typed = 'format = "1"\n' + TENTH.replace("format = 1", "").replace('"beacon"', '"Beacon"', 1)
    assert parse_recipe(typed, "mine.toml") == parse_recipe(TENTH, "mine.toml")


def test_strength_scales_a_role_and_damage_may_be_a_dial(tmp_path):
    text = TENTH.replace('name = "attacker"', 'name = "attacker"\nstrength = 1.5')
    text = text.replace('name = "garrison"', 'name = "garrison"\ndamage = "wear"')
    text += '[dial.wear]\nabout = "wear"\nrange = [0, 0.5]\nstep = 0.25\ndefault = 0\n'
    battle = draft(tmp_path, text, points=80)
    assert 114 <= battle.fleet_points(battle.sides[1].name) <= 126
    drafter = Drafter(Request(str(tmp_path / "mine.toml")))
    worn = drafter.lay_out(drafter.draw_fleets(Random(0)), {"wear": 0.5})
    assert all(s.damage == -(-s.vessel().hull // 2) for s in worn.fleet(worn.sides[0].name))


def test_every_mistake_in_the_keys_is_told_at_once_with_its_line():
    text = recipe_text("convoy").replace("turn_limit", "turn_limt").replace('"II", "III"]', '"VI"]')
    with pytest.raises(InputError) as refusal:
        parse_recipe(text, "mine.toml")
    first, second = refusal.value.problems
    assert "mine.toml, line 6" in first and "did you mean `turn_limit`" in first
    assert "group 1 (transports)" in second and "`VI` is not a class" in second


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('points = "cargo"', 'points = "crago"', "Did you mean `cargo`"),
        ('points = "cargo"', 'points = "-cargo"', "must stay between"),
        ('ships = "transports"', 'ships = "transport"', "Did you mean `transports`"),
        ('from = "east"', 'from = "raiders"', "a group above"),
        ('edge = "east"\n', "", "`leave` needs it"),
        ("share = [0.28, 0.4]\n", "", "just one with neither"),
        ("default = 54", "default = 600", "outside its range"),
        ('kind = "convoy"', 'kind = "../../elsewhere"', "small letters"),
        ('name = "raider"', 'name = "place"', "none of"),
        ("format = 1", "format = 2", "format = 1"),
        ("ships = [5, 8]", "ships = [5, 99999999]", "above the limit"),
        ("{{ quarry }}", "{% include 'secret' %}", "not allowed"),
        ("{{ quarry }}", "{{ 9 ** 9 ** 9 }}", "not allowed"),
        ("{{ quarry }}", "{{ quarry.__class__ }}", "unsafe"),
        ("{{ place }}", "{{ plaice }}", "'plaice' is undefined"),
    ],
)
def test_a_bad_recipe_is_refused(tmp_path, old, new, words):
    with pytest.raises(InputError, match=words):
        for seed in range(3):
            draft(tmp_path, recipe_text("convoy").replace(old, new), seed=seed)


@pytest.mark.parametrize("kind", kinds())
def test_every_line_of_prose_can_be_told(kind):
    recipe, told = load_recipe(kind), ""
    for seed in range(40):
        battle = first_draft(Request(kind, seed))
        told += " ".join([battle.title, battle.situation, *(s.orders for s in battle.sides)])
    story = recipe.story
    orders = [text for role in recipe.roles for text in role.orders]
    for text in (*story.titles, *story.openings, *story.causes, *story.twists, *orders):
        longest = max(re.split(r"\{\{.*?\}\}", text), key=len)
        assert " ".join(longest.split()) in told
    assert "{" not in told and "  " not in told


def test_a_name_is_never_a_template(tmp_path):
    sheet = tmp_path / "mine.csv"
    sheet.write_text("name,class\n{{ 7 * 7 }},I\n", encoding="utf-8")
    orders = [first_draft(Request(seed=n, against=sheet)).sides[1].orders for n in range(4)]
    assert any("{{ 7 * 7 }}" in text for text in orders)
    assert not any("49" in text for text in orders)


ODD = [
    "0",
    "-1",
    "1e9",
    "nan",
    "0.001",
    "200",
    '""',
    '"run"',
    "[]",
    "[0, 0]",
    "[[1]]",
    "{}",
    "true",
]


@settings(max_examples=100)
@given(st.data())
def test_a_recipe_with_any_value_changed_works_or_is_refused(tmp_path_factory, data):
    lines = recipe_text(data.draw(st.sampled_from(kinds()))).splitlines()
    keyed = [n for n, line in enumerate(lines) if re.match(r"\w+ = .*[^[]$", line)]
    number = data.draw(st.sampled_from(keyed))
    value = data.draw(st.sampled_from([None, *ODD]))
    lines[number] = "" if value is None else f"{lines[number].split()[0]} = {value}"
    try:
        battle = draft(tmp_path_factory.mktemp("recipe"), "\n".join(lines))
    except InputError as refusal:
        assert refusal.problems
    else:
        assert parse_battle(battle_text(battle)) == battle
