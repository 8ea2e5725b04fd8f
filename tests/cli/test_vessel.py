from pathlib import Path

import pytest

from etherflyer.rules.points import points
from etherflyer.rules.vessels import build_vessel


def values(facts):
    return [facts[key] for key in ("hull", "guns", "max_speed", "turn")]


def test_ship_gives_the_full_hull_and_the_rest_after_damage(etherflyer):
    facts = etherflyer("ship", "ii", "--civilian", "--damage", 3, "--json").json
    assert values(facts) == [12, 5, 9, 1]
    assert facts["points"] == points(build_vessel(2, civilian=True), 3)
    assert [row["first"] for row in facts["bands"]] == [0, 3, 6, 9, 12]


def test_ship_says_that_a_damaged_vessel_scores_its_undamaged_points(etherflyer):
    whole = points(build_vessel(3))
    assert f"scoring uses its undamaged {whole:g}\n" in etherflyer("ship", 3, "--damage", 5).out
    assert etherflyer("ship", 3, "--damage", 5, "--json").json["undamaged_points"] == whole
    assert "scoring" not in etherflyer("ship", 3).out


def test_ship_takes_variant_values(etherflyer):
    options = ["--hull", 9, "--guns", 0, "--max-speed", 7, "--turn", 6]
    assert values(etherflyer("ship", 4, "--civilian", *options, "--json").json) == [9, 0, 7, 6]


def test_ship_marks_the_present_band_and_skips_those_out_of_reach(etherflyer):
    rows = [line.split() for line in etherflyer("ship", "V", "--damage", 1).out.splitlines()[4:]]
    assert [row[0] for row in rows] == ["sound", "50%", "hulk"]
    assert rows[1] == ["50%", "1", "1", "0", "14", "3", "<", "now"]


def test_house_rules_reach_both_commands(etherflyer):
    Path("club.toml").write_text('[rules]\nround_down = "remainder"\nclass.V.guns = 3\n')
    options = ["--damage", 1, "--rules", "club.toml", "--json"]
    assert etherflyer("ship", "V", *options).json["guns"] == 1
    assert etherflyer("odds", "--class", "V", *options).json["dice"] == 1
    assert etherflyer("odds", *options[2:]).json["volleys"][8]["dice"] == 3


def test_odds_of_a_volley_are_exact_and_add_up(etherflyer):
    facts = etherflyer("odds", "--dice", 5, "--end-on", "--json").json
    assert (facts["dice"], facts["mean"]) == (2, 0.4)
    assert [row["exact"] for row in facts["hits"][:2]] == ["25/36", "25/108"]
    assert facts["hits"][1]["at_least"] == pytest.approx(11 / 36)
    assert sum(row["chance"] for row in facts["hits"]) == pytest.approx(1, abs=1e-11)


def test_odds_against_a_target(etherflyer):
    facts = etherflyer("odds", "--class", "V", "--target", "V", "--json").json
    bands = [(row["band"], row["exact"]) for row in facts["bands"]]
    assert bands == [("sound", "5/6"), ("50%", "5/36"), ("hulk", "1/36")]
    assert facts["boarding"]["exact"] == "5/12"


def test_a_hulk_is_taken_without_a_roll_and_takes_nothing(etherflyer):
    pair = ["odds", "--class", "V", "--target", "V"]
    assert "without a roll" in etherflyer(*pair, "--target-damage", 2).out
    assert "Boarding" not in etherflyer(*pair, "--damage", 2).out


def test_long_odds_are_not_shown_as_certainties(etherflyer):
    first, second = etherflyer("odds", "--dice", 100).out.splitlines()[3:5]
    assert (first.split(), second.split()) == (["0", "<0.1%", "100.0%"], ["1", "<0.1%", ">99.9%"])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("ship VI", "not a class"),
        ("ship V --damage 3", "hull of 2"),
        ("ship I --hull 201", "200"),
        ("ship I --hull nan", "--hull"),
        ("ship I --rules absent.toml", "no such file"),
        ("odds --dice 101", "100"),
        ("odds --dice -1", "--dice"),
        ("odds --target III", "--target needs --class or --dice"),
        ("odds --guns 0", "--guns needs --class"),
        ("odds --dice 4 --target-damage 2", "--target-damage needs --target"),
    ],
)
def test_unusable_input(etherflyer, command, cause):
    result = etherflyer(*command.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
