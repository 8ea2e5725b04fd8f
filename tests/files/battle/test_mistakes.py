"""What a player is told about a battle file that cannot be used."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.toml.positions import key_lines
from etherflyer.referee.validation import parse_battle

EVERY_KEY = (Path(__file__).parent / "fixtures" / "format-1-every-key.toml").read_text("utf-8")
SHIP = '[[ship]]\nclass = 3\nside = "Britain"\n'
OBJECTIVE = SHIP + "[[objective]]\n"
ORDER = SHIP + '[[turn]]\n[[turn.order]]\nship = "A1"\n'


def problems(text):
    with pytest.raises(InputError) as caught:
        parse_battle(text, "fleet.toml")
    return caught.value.problems


def test_every_mistake_is_listed_at_once_from_the_top_down():
    assert problems(
        """\
titel = "Phobos"
[[ship]]
clas = "III"
name = "Resolute"
[[ship]]
class = IV
[[ship]]
class = 5
id = "Z9"
damage = 3
[[turn]]
[[turn.order]]
ship = "Z99"
[[turn.order]]
ship = "Resolute"
speed = 2.5
"""
    ) == (
        "fleet.toml, line 1: `titel`: did you mean `title`?",
        "fleet.toml, line 3, ship 1 (Resolute): `clas`: did you mean `class`?",
        "fleet.toml, line 6: cannot read `class = IV`. "
        "Put text in double quotes, and numbers without units.",
        "fleet.toml, line 10, ship 3 (Z9): `damage`: 3 is more than its hull. "
        "A hulk has damage = 2.",
        "fleet.toml, line 13, turn 1, order 1 (Z99): `ship`: There is no ship `Z99`. "
        "Did you mean `Z9`?",
        "fleet.toml, line 16, turn 1, order 2 (Resolute): `speed`: `2.5` is not a whole number.",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there are no ships"),
        ("ship = []", "there are no ships"),
        ("[ship]\nclass = 3", "[[ship]] line, in double brackets"),
        ("[[ships]]\nclass = 3", "did you mean `ship`?"),
        ('[[ship]]\nname = "Gnat"', "ship 1 (Gnat): `class`: this is missing"),
        ("[[ship]]\nclass = true", "`true` is not a class"),
        ("format = 3\nwarp = 9", "this file is format 3"),
        ("format = 0\n" + SHIP, "below the limit of 1"),
        (SHIP + "Class = 2", "given twice"),
        (SHIP + "class = 2", "line 4: cannot read `class = 2`. This key is given twice"),
        (SHIP + "hull = true", "`true` is not a number"),
        (SHIP + "hull = 0", "below the limit of 1"),
        (SHIP + "hull = 201", "limit of 200"),
        (SHIP + "hull = 0x" + "f" * 900, "a huge number is above the limit"),
        (SHIP + "hull = " + "9" * 9000, "limit of 1,000 digits"),
        (SHIP + "guns = 101", "limit of 100"),
        (SHIP + "max_speed = 61", "limit of 60"),
        (SHIP + "speed = -1", "below the limit of 0"),
        (SHIP + "turn = 7", "limit of 6"),
        (SHIP + "base_mm = 3", "15 to 100 mm"),
        (SHIP + "heading = nan", "`nan` is not a number"),
        (SHIP + "heading = inf", "above the limit"),
        (SHIP + 'heading = "1,250"', "could mean 1.25 or 1250"),
        (SHIP + "at = [30,5, 20]", "two numbers"),
        (SHIP + "at = [1e300, 0]", "above the limit"),
        (SHIP + "at = 30, 20", "Write a place as [30, 20]"),
        (SHIP + "position = [1, 2]", "did you mean `at`?"),
        (SHIP + "turn_limit = 3", "It goes at the top"),
        (SHIP + "colour = 3", "unknown key. The keys here are: "),
        (SHIP + 'civilian = "perhaps"', "Write true or false"),
        (SHIP + "civilian = TRUE", "in small letters"),
        (SHIP + "name = ‘Gnat’", "straight quotes"),
        (SHIP + "name = 1889-05-01", "is not text"),
        (SHIP + f'name = "{"n" * 1001}"', "limit of 1,000 characters"),
        (SHIP + '"\\u001b[2J" = 1', "`\\x1b[2j`"),
        (SHIP + 'id = "A1"\n' + SHIP + 'id = "a1"', "line 8, ship 2 (a1): `id`: `a1` is repeated"),
        (SHIP + "at = [1, 2]\n" + SHIP, "ship 2: `at`: this is missing"),
        (SHIP + "at = [1, 2]\n" + SHIP + "at = 3", "two numbers"),
        (SHIP + "[table]\nwidth = 90", "[table]: `depth`: this is missing"),
        (SHIP + "[[table]]\nwidth = 90", "in single brackets"),
        (SHIP + '[rules]\nround_down = "up"', "Use one of `loss`, `remainder`"),
        (SHIP + "damage = 20\n[rules.class.3]\nhul = 20", "line 6, [rules.class.III]: `hul`"),
        (SHIP + '[[side]]\nname = "Britian"', "Did you mean `Britain`?"),
        (SHIP + '[[side]]\nname = "Britain"\n' * 2, "is repeated"),
        (OBJECTIVE + 'kind = "leav"\nedge = "north"', "Did you mean `leave`?"),
        (OBJECTIVE + 'kind = "leave"', "`edge`: this is missing"),
        (OBJECTIVE + 'kind = "hold"\nat = [1, 1]', "`radius`: this is missing"),
        (OBJECTIVE + 'kind = "hold"\nat = [1, 1]\nradius = 5\nshare = 1', "no use for this"),
        (OBJECTIVE + 'kind = "damage"\nedge = "north"', "only a `leave` objective"),
        (OBJECTIVE + 'kind = "protect"\nwins_at = 1', "no use for this"),
        (OBJECTIVE + 'kind = "capture"\nwins_at = 2', "can never be reached"),
        (OBJECTIVE + 'kind = "capture"\nside = "Mars"', "There is no side `Mars`"),
        (OBJECTIVE + 'kind = "capture"\nships = ["Q"]', "There is no ship `Q`"),
        (OBJECTIVE + 'kind = "capture"\nships = []', "the list is empty"),
        (OBJECTIVE + 'kind = "capture"\nships = "A1"', "write a list"),
        (OBJECTIVE + 'kind = "damage"\nside = "Britain"\nships = ["A1"]', "this side's own"),
        (SHIP + 'at = [1, 1]\n[[objective]]\nkind = "leave"\nedge = "east"', "Add a [table]"),
        (EVERY_KEY.replace("at = [90, 60]", "at = [90, 600]"), "off the 182.88 x 120 table"),
        (EVERY_KEY.replace('name = "Britain"', 'name = "Albion"'), "not the sides"),
        (ORDER + '[[turn.order]]\nship = "a1"', "already has an order this turn"),
        (ORDER.replace("class", "idd = 7\nclass").replace("A1", "7"), "did you mean `id`?"),
        (SHIP + "hul = 30\ndamage = 20", "did you mean `hull`?"),
        (ORDER + "hits = -1", "below the limit of 0"),
        (SHIP + '[[turn.order]]\nship = "A1"', "[[turn]] line"),
        (SHIP + '[[order]]\nship = "A1"', "Its heading is `turn.order`"),
        (SHIP * 2001, "2,001 ships is above the limit of 2,000"),
        ("ship = [" + "{class = 3}," * 2001 + "]", "2,001 ships is above the limit of 2,000"),
        (SHIP + "[[turn]]\n" * 201, "201 turns is above the limit of 200"),
        (SHIP + '[[objective]]\nkind = "rout"\n' * 25, "limit of 24"),
        ("".join(f"[[ship]]\nclass = 1\nside = {each}\n" for each in range(101)), "limit of 100"),
        ("title = " + "[" * 5000, "nested too deeply"),
        ("title" + ".a" * 5000 + " = 1", "nested past the limit"),
    ],
    ids=lambda value: value[-30:],
)
def test_one_mistake_gets_one_message_that_names_it(text, message):
    (problem,) = problems(text)
    assert problem.startswith("fleet.toml")
    assert message in problem


def test_a_flood_of_mistakes_is_cut_short_and_says_so():
    found = problems("[[ship]]\nclass = 9\n" * 2000)
    assert len(found) == 201
    assert "more mistakes" in found[-1]


def test_lines_are_not_misled_by_prose_that_looks_like_toml():
    text = f'situation = """\n{SHIP}[ # \\""" \'\'\'\n"""\n{SHIP}hull = 0'
    assert "line 10, ship 1: `hull`" in problems(text)[0]


def assert_read_or_refused(read):
    try:
        battle = read()
    except InputError as error:
        assert error.problems
        assert all(problem.startswith("fleet.toml") for problem in error.problems)
    else:
        assert parse_battle(battle_text(battle)) == battle


scalars = st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates()
keys = st.sampled_from(["class", "ship", "order", "I", "kind", "name", "x"])
flat = scalars | st.dictionaries(keys, scalars, max_size=2)
anything = flat | st.lists(flat, max_size=2) | st.lists(st.lists(flat, max_size=1), max_size=1)


@settings(max_examples=300)
@given(st.sampled_from(list(key_lines(EVERY_KEY))), anything)
def test_any_value_at_any_key_is_read_or_refused(where, value):
    data = table = tomllib.loads(EVERY_KEY)
    for part in where[:-1]:
        table = table[part]
    table[where[-1]] = value
    assert_read_or_refused(lambda: parse_battle(data, "fleet.toml"))


@settings(max_examples=300)
@given(
    st.integers(0, len(EVERY_KEY)), st.integers(0, 30), st.text("[]{}\"'=#.,\\\n -1aé", max_size=4)
)
def test_any_slip_of_the_fingers_is_read_or_refused(start, lost, typed):
    text = EVERY_KEY[:start] + typed + EVERY_KEY[start + lost :]
    assert_read_or_refused(lambda: parse_battle(text, "fleet.toml"))
