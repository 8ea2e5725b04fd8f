"""The referee is held to each case in docs/casebook."""

import tomllib
from pathlib import Path

import pytest

CASEBOOK = Path(__file__).parents[2] / "docs" / "casebook"
CASES = sorted(CASEBOOK.glob("*.toml"))


def expected(case):
    comment = case.read_text("utf-8").split("# Expected:\n")[1].split("\n\n")[0]
    return tomllib.loads("\n".join(line.removeprefix("#") for line in comment.splitlines()))


def assert_has(found, wanted):
    for key, value in wanted.items():
        assert found[key] == pytest.approx(value, abs=0.00051), key


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(etherflyer, case):
    wanted, outcome = expected(case), etherflyer("referee", case, "--json")
    found = outcome.json
    assert wanted.keys() <= {"faults", "notices", "shots", "ships", "repairs"}
    assert {f"{one['ship']} {one['code']}" for one in found["violations"]} == set(wanted["faults"])
    assert (found["legal"], outcome.status) == ((False, 1) if wanted["faults"] else (True, 0))
    assert {one["code"] for one in found["notices"]} >= set(wanted.get("notices", ()))
    if "shots" in wanted:
        for shot, wanted_shot in zip(found["shots"], wanted["shots"], strict=True):
            assert_has(shot, wanted_shot)
    ships = {ship["id"]: ship for ship in found["ships"]}
    for name, wanted_ship in wanted.get("ships", {}).items():
        assert_has(ships[name], wanted_ship)
    at_fault = (one.split()[0] for one in wanted["faults"])
    assert {one["ship"] for one in found["repairs"]} == set(wanted.get("repairs", at_fault))


def test_the_index_lists_every_case():
    index = (CASEBOOK / "README.md").read_text("utf-8")
    assert len(CASES) == index.count(".toml) |") > 70
    assert all(f"({case.name})" in index for case in CASES)
