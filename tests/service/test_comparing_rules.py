from dataclasses import replace

import numpy as np
import pytest

from etherflyer import api
from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.shelf import shelf
from etherflyer.playtest import class_worth
from etherflyer.rules.house_rules import CLASS_TABLE, HouseRules


def test_worths_are_recovered_from_scores_that_follow_them():
    fights, true = class_worth.match_ups(1, 50), np.array([40, 20, 15, 10, 3])
    found = class_worth.worths(fights, 0.5 + (fights[:, 0] - fights[:, 1]) @ true / 200)
    assert found / found.sum() == pytest.approx(true / true.sum())


def test_a_class_that_is_given_more_guns_is_found_to_be_worth_more():
    table = (*CLASS_TABLE[:3], CLASS_TABLE[3]._replace(guns=12), CLASS_TABLE[4])
    compared = api.compare_rules(HouseRules(classes=table, notes="Mind."), "duel", 500, seed=1)
    worth = compared.report.worth
    assert worth["IV"].low > 1 and worth["I"].change < 0
    assert "class IV gains" in compared.sentences[3] and "not playtested" in compared.sentences[4]


def test_the_command_compares_an_example_and_draws_it(etherflyer, tmp_path):
    chart = tmp_path / "effect.svg"
    words = ("--rules", "quick-firers", "--compare", "--games", 60, "--seed", 1)
    found = etherflyer("playtest", *words, "--chart", chart, "--json").json
    assert [one["name"] for one in found["scenarios"]] == shelf()
    assert found["decision"]["high"] < 0 and "sooner" in found["sentences"][1]
    assert b"<svg" in chart.read_bytes()


@pytest.mark.parametrize("name", shelf("rules"))
def test_each_example_can_be_copied_out_and_used(name, etherflyer, tmp_path):
    etherflyer("scenarios", name, "--out", tmp_path / "copy.toml")
    by_name, copied = (
        api.Request(rules_file=each).rules for each in (name, tmp_path / "copy.toml")
    )
    assert by_name == copied != HouseRules()


def test_rules_that_captains_cannot_play_are_not_compared():
    with pytest.raises(InputError, match="change nothing"):
        api.compare_rules(HouseRules(notes="Tea at four."), "duel")


def test_a_game_that_has_begun_is_not_compared():
    begun = replace(api.load_battle("duel"), turns=(api.Turn(),))
    with pytest.raises(InputError, match="has begun"):
        api.compare_rules(HouseRules(range=20), api.parse_battle(battle_text(begun)))
