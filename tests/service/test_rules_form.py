"""House rules go from a form to a file and back, and leave a player's comments alone."""

import tomllib
from dataclasses import fields
from random import Random

import pytest

from etherflyer import api
from etherflyer.errors import InputError
from etherflyer.files.battle.reader import read_house_rules
from etherflyer.rules.house_rules import HouseRules
from etherflyer.service.editing import open_draft, save_draft
from etherflyer.service.folder import Changed
from etherflyer.service.rulebook import RULES_OF, rulebook
from etherflyer.service.rules_form import KEYS, open_rules, rules_typed, save_rules, typed_rules
from tests.web.battles import ROUGH, SKIRMISH

TYPED = {
    "range": "12in",
    "hit_on": "5+",
    "reroll": "no",
    "arc": "0",
    "end_on_fraction": "1/3",
    "acceleration": "2 2 3 3 4",
    "damage_bands": "30/60/100",
    "round_down": "remainder",
    "boarding_reach": "2.5",
    "boarding_bonus": "-1",
    "civilian_fraction": "75%",
    "base_mm": "25",
    "notes": 'Tow a "hulk".\nRam at speed 8.',
    "class": {"II": {"turn": "3"}, "V": {"hull": "4", "guns": "0"}},
}
WRITTEN = [
    "# Ours.\n[rules]  # agreed\nrange = 30  # for now\n",
    "# Ours.\n[rules]  # agreed\narc = 90\n[rules.class.II]\nturn = 2  # for now\n",
    "# Ours.\n[rules.class.I]  # agreed\nhull = 40  # for now\n",
    "# Ours.\n# agreed\nrules = { hit_on = 5, class = { I = { hull = 40 } } }  # for now\n",
    "# Ours.\nrules.range = 40  # agreed\nrules.hit_on = 5  # for now\n",
]


def some(seed):
    rng = Random(seed)
    return {key: TYPED[key] for key in rng.sample(sorted(TYPED), rng.randint(1, len(TYPED)))}


def test_every_figure_has_a_field_and_a_rule_that_it_is_marked_on():
    keys = {key for group in KEYS.values() for key in group}
    assert keys | {"classes", "notes"} == {one.name for one in fields(HouseRules)} == set(RULES_OF)
    rules = rules_typed(TYPED)
    assert set(rules.changes) == set(RULES_OF) and rules_typed(typed_rules(rules)) == rules
    book = rulebook(rules)
    assert len(book.changes) == len(RULES_OF) and len(book.notes) == 2
    marked = book.html.partition('id="rule-14"')[2].partition('id="rule-15"')[0]
    assert "The guns reach 30.48 cm" in marked and marked.count("House rule") == 1
    assert "House rule." not in rulebook(HouseRules()).html and "line of fire" in book.expansion


@pytest.mark.parametrize("seed", range(20))
def test_a_file_of_rules_is_changed_in_place(folder, seed):
    name = folder.add("club", ".toml", WRITTEN[seed % len(WRITTEN)].encode())
    for typed in (some(seed), some(-seed - 100)):
        save_rules(folder, typed, "", name, open_rules(folder, name)["version"])
        assert read_house_rules(folder.file(name)) == rules_typed(typed)
    assert all(note in folder.text(name) for note in ("# Ours.", "# agreed", "# for now"))


@pytest.mark.parametrize("seed", range(12))
def test_a_battle_s_rules_and_terrain_are_changed_in_place(folder, seed):
    name = folder.add("a", ".toml", (text := (ROUGH, SKIRMISH)[seed % 2]).encode())
    for typed in (some(seed), some(-seed - 100), {}):
        opened = open_draft(folder, name)
        terrain = [
            *opened["draft"]["terrain"][1:],
            {"kind": "rock", "at": [9, seed], "radius": "2"},
        ]
        save_draft(
            folder, name, opened["draft"] | {"rules": typed, "terrain": terrain}, opened["version"]
        )
        battle = api.load_battle(folder.file(name))
        assert battle.rules == rules_typed(typed) and len(battle.terrain) == len(terrain)
        assert tomllib.loads(folder.text(name))["format"] == 2
    assert all(line.partition("#")[2] in folder.text(name) for line in text.splitlines())


def test_no_save_overwrites_an_unseen_change_a_battle_or_an_example(folder):
    name = save_rules(folder, {"range": "40"}, "Long shots")
    seen = open_rules(folder, name)["version"]
    folder.file(name).write_text("[rules]\nrange = 50\n")
    with pytest.raises(Changed):
        save_rules(folder, {"range": "45"}, "", name, seen)
    battle = folder.add("a", ".toml", ROUGH.encode())
    assert open_rules(folder, battle)["file"] == open_rules(folder, "long-guns")["file"] == ""
    with pytest.raises(InputError, match="not a file of house rules"):
        save_rules(folder, {"range": "45"}, "", battle, open_draft(folder, battle)["version"])


@pytest.mark.parametrize("notes", ["9" * 5_000, "\ud800"], ids=["digits", "half a character"])
def test_no_file_is_written_that_could_not_be_read(folder, notes):
    with pytest.raises(InputError):
        save_rules(folder, {"notes": notes}, "Club")
    assert folder.files() == {}
