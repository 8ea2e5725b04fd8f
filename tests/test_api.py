"""Every public function takes the plain values that a user would try, and refuses bad ones."""

import inspect
import math
from dataclasses import fields, replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from etherflyer import api

DUEL = api.Battle(
    (
        api.Ship(3, "A1", "Ajax", "Red", at=(40, 40)),
        api.Ship(3, "B1", "Bayard", "Blue", at=(60, 40)),
    ),
    table=api.Table(120, 90),
    turn_limit=2,
)
CRUISER = api.build_vessel(3)
WRITING = api.start_game(DUEL, 1)
MOVING = WRITING.write({"A1": 1, "B1": 2})
FUNCTIONS = {name: one for name in api.__all__ if inspect.isfunction(one := getattr(api, name))}
FUNCTIONS |= {"write": WRITING.write, "advised": WRITING.advised}
FUNCTIONS |= {"fly": MOVING.fly, "choices": MOVING.choices, "plot_to": MOVING.choices().plot_to}
ARGUMENTS = [
    (name, key) for name, one in FUNCTIONS.items() for key in inspect.signature(one).parameters
]
RECORDS = {
    "situation": (api.Situation(CRUISER, 12), api.Situation._fields, "check_plot"),
    "options": (api.PrintOptions(), [one.name for one in fields(api.PrintOptions)], "render_aid"),
    "rules": (api.HouseRules(), [one.name for one in fields(api.HouseRules)], "points"),
    "vessel": (CRUISER, CRUISER._fields, "points"),
    "battle": (DUEL, [one.name for one in fields(api.Battle)], "play_battle"),
    "request": (api.Request(), [one.name for one in fields(api.Request)], "generate"),
}
FREE_TEXT = {
    "source",
    "map_file",
    "text",
    "plot",
    "after",
    "name_or_path",
    "battle",
    "request",
    "rules",
    "templates",
    "fonts",
    "encoding",
}

never_right = (
    st.sampled_from([math.nan, math.inf, -math.inf, object(), len.__class__, b"III", 1j, 10**400])
    | st.floats(-1e6, -0.5).filter(lambda number: number % 1)
    | st.lists(st.sampled_from([object(), None, math.nan]), min_size=1, max_size=3)
)


@cache
def needed():
    ruling, advice = api.play_battle(DUEL), api.advise(DUEL)
    words = {"name_or_path": "starter", "text": "[[ship]]\nclass = 1", "plot": "1", "aid": "cards"}
    numbers = dict.fromkeys(
        ("class_number", "attacker", "defender", "dice", "hits", "damage", "speed"), 1
    )
    records = {name: record[0] for name, record in RECORDS.items()}
    return {
        **words,
        **numbers,
        **records,
        "ruling": ruling,
        "advice": advice,
        "speeds": {},
        "end": None,
    }


def call(name, **changed):
    parameters = inspect.signature(FUNCTIONS[name]).parameters
    good = {key: needed()[key] for key, one in parameters.items() if one.default is one.empty}
    return FUNCTIONS[name](**good | changed)


@pytest.mark.parametrize(("name", "key"), ARGUMENTS)
@settings(max_examples=12, phases=[Phase.generate])
@given(never_right | st.integers(max_value=-1))
def test_a_bad_argument_is_refused_by_name(name, key, value):
    if key == "progress" and callable(value):
        value = None
    with pytest.raises(api.InputError, match=f"`{key}`"):
        call(name, **{key: value})


@pytest.mark.parametrize(("name", "key"), [one for one in ARGUMENTS if one[1] not in FREE_TEXT])
def test_an_unknown_name_is_refused(name, key):
    with pytest.raises(api.InputError, match=f"`{key}`"):
        call(name, **{key: "zeppelin"})


@pytest.mark.parametrize(
    ("key", "field"), [(key, field) for key, one in RECORDS.items() for field in one[1]]
)
@settings(max_examples=8, phases=[Phase.generate])
@given(never_right)
def test_a_bad_field_is_refused_by_name(key, field, value):
    record, _, name = RECORDS[key]
    changed = getattr(record, "_replace", lambda **change: replace(record, **change))
    with pytest.raises(api.InputError) as refusal:
        call(name, **{key: changed(**{field: value})})
    assert field.removesuffix("_notes").removesuffix("s") in str(refusal.value)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"class_number": 0}, "`class`"),
        ({"damage": 99}, "more than its hull"),
        ({"at": (60, 41)}, "overlaps"),
        ({"id": "b1"}, "repeated"),
        ({"heading": math.nan}, "`heading`"),
    ],
)
def test_a_battle_built_in_code_is_checked_as_a_file_is(change, said):
    loaded = api.parse_battle(api.battle_text(DUEL))
    battle = replace(loaded, ships=(replace(DUEL.ships[0], **change), DUEL.ships[1]))
    for name in (name for name, key in ARGUMENTS if key == "battle"):
        with pytest.raises(api.InputError, match=f"`battle`.*ship .*{said}"):
            call(name, battle=battle)


def test_plain_values_work(tmp_path):
    (rules := tmp_path / "club.toml").write_text("[rules.class.III]\nguns = 10")
    assert api.build_vessel("III") == api.build_vessel(np.int64(3)) == CRUISER
    assert api.build_vessel("iii", rules=str(rules)).guns == 10
    assert api.boarding_chance("I", "V") == api.boarding_chance(1, 5)
    assert api.play_battle("starter") == api.play_battle(api.load_battle(Path("starter")))
    loose = api.Battle([replace(ship, class_number="III", at=list(ship.at)) for ship in DUEL.ships])
    assert api.play_battle(loose).battle.ships == DUEL.ships
    assert api.deployment_map(DUEL, "PNG").startswith(b"\x89PNG")
    options = api.PrintOptions(base_mm="4cm", sides="red", templates=str(tmp_path))
    assert api.render_aid("Bases", DUEL, options).startswith(b"%PDF")
    report = api.playtest(DUEL, "10", seed=np.int32(1), captains="brawler", spread=False)
    assert [side.captain for side in report.sides] == ["brawler"] * 2
    assert report.game(np.int64(9)).turns
    with pytest.raises(api.InputError, match="`number`"):
        report.game(10)


def test_the_others_stand_on_bases_like_ones_own():
    def dice(**base):
        other = api.Ship(3, "B1", "Bayard", "Blue", at=(8.45, 18.13), heading=90, **base)
        near = api.Situation(api.build_vessel(2), 8, base_mm=40, others=[other])
        return api.check_plot(near, 8, "fire B1 4 | 4").review.ruling.shots[0].dice

    assert (dice(), dice(base_mm=30)) == (12, 6)
