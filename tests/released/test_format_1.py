"""Files as version 0.1.0 wrote them. They are never edited: every later version must open them.

results.json has what that version's referee made of each.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from etherflyer import api
from etherflyer.battle.fingerprint import current_balance

FOLDER = Path(__file__).parent / "format-1"
RESULTS = json.loads((FOLDER / "results.json").read_text("utf-8"))

each_file = pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*.toml")))


@each_file
def test_it_keeps_its_score(etherflyer, name):
    found = etherflyer("referee", FOLDER / name, "--json").json
    found["damage"] = [ship["damage"] for ship in found["ships"]]
    assert found["legal"]
    assert {key: found[key] for key in RESULTS[name]} == RESULTS[name]


@each_file
def test_its_balance_holds_until_it_is_edited(name):
    battle = api.load_battle(FOLDER / name)
    assert battle.balance.of
    assert current_balance(battle) == battle.balance
    first, *rest = battle.ships
    assert current_balance(replace(battle, ships=(replace(first, name="Renamed"), *rest)))
    assert not current_balance(replace(battle, ships=(replace(first, guns=99), *rest)))


@each_file
def test_it_opens_whole(name):
    text = (FOLDER / name).read_text("utf-8")
    assert sorted(api.battle_text(api.parse_battle(text)).split()) == sorted(text.split())
