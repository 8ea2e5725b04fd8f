from dataclasses import fields, replace

import pytest

from etherflyer.battle.rule_wording import fraction_words, rule_changes, rule_notes
from etherflyer.rules.house_rules import CLASS_TABLE, STANDARD_RULES, HouseRules, Values

TOLD = {
    "base_mm": (40, "40 mm across the flats, not our usual 30."),
    "classes": (
        (Values(40, 16, 8, 2), *CLASS_TABLE[1:]),
        "Class I has hull 40 and Turn 2, not the article’s 32 and 1.",
    ),
    "round_down": ("remainder", "has left, where the article rounds down the loss."),
    "range": (30.48, "30.48 cm, not the article’s 30."),
    "hit_on": (5, "5 or more, not just the article’s 6."),
    "reroll": (False, "only once, where the article rolls it again."),
    "arc": (90, "90° wide, not the article’s 60°."),
    "end_on_fraction": (0.33, "a third of its dice end-on, not the article’s half."),
    "acceleration": ((2, 2, 3, 4, 5), "2, 2, 3, 4 and 5 a turn in classes I to V, not the"),
    "damage_bands": ((30, 60, 90), "30, 60 and 90% of the hull, not the article’s 25, 50 and 75%."),
    "boarding_reach": (2.5, "2.5 cm away, not the article’s 1."),
    "boarding_bonus": (-2, "takes 2 from its die, where the article adds nothing."),
    "civilian_fraction": (0.4, "40% of a warship’s hull and gun dice, not the article’s half."),
}


@pytest.mark.parametrize("key", [one.name for one in fields(HouseRules) if one.name != "notes"])
def test_each_key_has_a_sentence_with_the_articles_figure(key):
    value, words = TOLD[key]
    (sentence,) = rule_changes(replace(STANDARD_RULES, **{key: value}))
    assert words in sentence


def test_notes_are_kept_apart_from_the_figures():
    rules = HouseRules(notes="Tow  at 4.\n\n No ramming.")
    assert rule_changes(rules) == rule_changes(STANDARD_RULES) == rule_notes(STANDARD_RULES) == []
    assert rule_notes(rules) == ["Tow at 4.", "No ramming."]


def test_a_fraction_is_named_as_the_rules_take_it():
    named = [fraction_words(part) for part in (0, 0.3, 0.3333, 0.67, 0.501, 1)]
    assert named == ["none", "30%", "a third", "two thirds", "50.1%", "all"]
