"""A Request takes the plain values that a program would try first, and refuses the rest by name."""

from dataclasses import fields
from pathlib import Path

import pytest

from etherflyer.api import InputError, Request, Table


@pytest.mark.parametrize(
    ("name", "given", "kept"),
    [
        ("collection", "fleet.csv", Path("fleet.csv")),
        ("kind", Path("raid.toml"), "raid.toml"),
        ("points", "64.5", 64.5),
        ("turns", 8.0, 8),
        *(("ships", given, (5, 5)) for given in (5, "5", [5])),
        *(("ships", given, (4, 6)) for given in ("4-6", [4, 6], range(4, 7))),
        *(("players", given, (3, 2)) for given in ("3,2", [3, 2])),
        ("players", 2, (2,)),
        *(("classes", given, (3,)) for given in ("III", 3)),
        *(("classes", given, (2, 3)) for given in ("II-III", ["III", "II"], {2, 3})),
        *(("table", given, Table(180, 120)) for given in ("6x4ft", (180, 120), [180, 120])),
        ("minutes", "1h30", 90),
        *(("powers", given, ("Spain", "Italy")) for given in ("Spain, Italy", ["Spain", "Italy"])),
        *(("tilt", given, (60, 40)) for given in ("60:40", [60, 40])),
    ],
)
def test_plain_values_are_taken(name, given, kept):
    assert getattr(Request(**{name: given}), name) == kept


@pytest.mark.parametrize("name", [field.name for field in fields(Request)])
@pytest.mark.parametrize(
    "bad", [-1, float("nan"), float("inf"), b"x", {}, [None], [-2, -1], object]
)
def test_a_bad_value_is_refused_by_name(name, bad):
    with pytest.raises(InputError, match=f"`{name}`"):
        Request(**{name: bad})


@pytest.mark.parametrize(
    "name", ["seed", "points", "sides", "ships", "players", "classes", "turns"]
)
def test_true_is_not_a_number(name):
    with pytest.raises(InputError, match=f"`{name}`"):
        Request(**{name: True})


def test_a_file_of_rules_is_read(tmp_path):
    (tmp_path / "house.toml").write_text("[rules]\nbase_mm = 25\n")
    assert Request(rules_file=str(tmp_path / "house.toml")).rules.base_mm == 25


def test_fleets_alone_have_no_table():
    with pytest.raises(InputError, match="`table` is for a scenario"):
        Request(fleets_only=True, table="6x4")


@pytest.mark.parametrize("other", [{"playtest": False}, {"fleets_only": True}])
def test_only_a_playtested_scenario_can_be_thorough(other):
    with pytest.raises(InputError, match="`thorough` is"):
        Request(thorough=True, **other)
