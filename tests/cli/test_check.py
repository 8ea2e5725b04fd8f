import subprocess
import sys
from pathlib import Path

import pytest

CLASS_III = ("--class", "III", "--speed", 12)


def test_the_articles_turn_about(etherflyer):
    outcome = etherflyer("check", "R1R1|R4", *CLASS_III)
    assert outcome.status == 0
    assert "4 cm astern and 1.73 cm to starboard, facing the opposite way" in outcome.out
    found = etherflyer("check", "R1R1|R4", *CLASS_III, "--json").json
    assert found["end"] == pytest.approx({"ahead": -4, "starboard": 3**0.5, "heading": 180})
    assert (found["changes_left"], found["next_speeds"]) == (0, list(range(9, 16)))


def test_every_fault_on_paper_is_listed(etherflyer):
    plot = "R R 1 R fire B1 | 1 R 3 fire B1"
    outcome = etherflyer("check", plot, *CLASS_III, "--was", 5, "--json")
    found = [
        (one["code"], one["rule"], one["phase"], one["step"]) for one in outcome.json["violations"]
    ]
    assert outcome.status == 1
    assert found == [
        ("speed", 5, None, None),
        ("distance", 8, 1, 4),
        ("straight-run", 10, 1, 2),
        ("turn-limit", 9, 2, 2),
        ("second-action", 14, 2, 4),
    ]


@pytest.mark.parametrize(
    ("plot", "options", "code"),
    [
        ("R 4 | 6", ("--owed", 1), "straight-run"),
        ("R 4 | 6", ("--turn", 0), "turn-limit"),
        ("6 | 6", ("--damage", 8), "speed"),
        ("6 | 6", ("--civilian", "--damage", 4), "speed"),
        ("6 | 6", ("--other", "B1 15.2 0 0", "--base", "1.5in"), "collision"),
        ("6 | 6", ("--other", "B1 4 0 0 speed=13"), "collision"),
        ("fire B1 12", ("--other", "B1 gap=30.1 40 17"), "out-of-range"),
        ("6 board b1 6", ("--other", "B1 ahead=6 port=4"), "boarding-speed"),
        ("6 board B1 6", ("--other", "B1 ahead=6 port=4 friend"), "bad-target"),
    ],
)
def test_options_that_make_a_plot_illegal(etherflyer, plot, options, code):
    assert etherflyer("check", plot, *CLASS_III).status == 0
    found = etherflyer("check", plot, *CLASS_III, *options, "--json").json
    assert [one["code"] for one in found["violations"]] == [code]


def test_a_gap_is_measured_between_the_bases(etherflyer):
    other = "B1 gap=12.5 -75 40 base=50mm"
    [shot] = etherflyer("check", "fire B1 12", *CLASS_III, "--other", other, "--json").json["shots"]
    assert (shot["range"], shot["arc"]) == (12.5, "broadside")


def test_a_hulk_moves_at_the_speed_given(etherflyer):
    other = "B1 10 0 0 hulk class=IV speed=8"
    [shot] = etherflyer("check", "fire B1 12", *CLASS_III, "--other", other, "--json").json["shots"]
    assert shot["range"] == 10 + 4 - 3


def test_house_rules(etherflyer):
    Path("club.toml").write_text("[rules]\nbase_mm = 40\n")
    arguments = ("check", "12", *CLASS_III, "--other", "B1 15.5 0 0")
    assert etherflyer(*arguments).status == 0
    assert etherflyer(*arguments, "--rules", "club.toml").status == 1


def test_a_route_tries_every_legal_speed(etherflyer):
    found = etherflyer("check", "-c", 3, "--was", 12, "--to", "15 0 0", "--json").json
    assert (found["speed"], found["plot"], found["miss"]) == (15, "8 | 7", 0)


def test_reach(etherflyer):
    arguments = ("check", "-c", "I", "--speed", 8, "--reach")
    assert "13 poses" in etherflyer(*arguments, "--picture", "reach.svg").out
    assert "<svg" in Path("reach.svg").read_text("utf-8")
    assert {"ahead": 8, "starboard": 0, "heading": 0} in etherflyer(*arguments, "--json").json[
        "ends"
    ]


def test_a_picture_replaces_nothing_without_force(etherflyer):
    Path("plot.png").write_text("mine")
    arguments = ("check", "R1R2|R4", *CLASS_III, "--picture", "plot.png")
    assert (etherflyer(*arguments).status, Path("plot.png").read_text()) == (2, "mine")
    assert etherflyer(*arguments, "--force").status == 1
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("12x",), "character 3"),
        ((), "Give one of"),
        (("12", "--reach"), "Give one of"),
        (("12", "--owed", "nan"), "owed"),
        (("12", "--base", "2mm"), "15 to 100 mm"),
        (("12", "--picture", "plot.gif"), ".svg, .png or .pdf"),
        (("12", "--other", ""), "Give an id"),
        (("12", "--other", "20 45 180"), "Give an id"),
        (("12", "--other", "B1 20"), "a distance and a bearing"),
        (("12", "--other", "B1 20 45 0 7"), "`7` is not understood"),
        (("12", "--other", "B1 -20 45"), "below the limit of 0"),
        (("12", "--other", "B1 distance=nan bearing=0"), "must be a number"),
        (("12", "--other", "B1 20 45 sped=3"), "`speed=`"),
        (("12", "--other", "B1 20 45 speed=61"), "above the limit of 60"),
        (("12", "--other", "B1 20 45 hulk hulk"), "twice"),
        (("12", "--other", "B1 2 0"), "overlap"),
        (("12", "--other", "B1 20 0", "--other", "b1 30 0"), "id of its own"),
        (("fire B2 12", "--other", "B1 20 0"), "`B2`"),
        (("--to", "999999 0"), "limit"),
        (("--to", "9 0", "--was", 3), "0 to 6"),
    ],
)
def test_unusable_input(etherflyer, arguments, cause):
    outcome = etherflyer("check", *arguments, *CLASS_III)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_a_plain_check_imports_nothing_heavy():
    code = (
        "import sys; from etherflyer.cli import run\n"
        "assert run(['check', 'R1R2|R4', '-c', '3', '-s', '12']) == 1\n"
        "heavy = 'numba shapely filelock reportlab etherflyer.files.shelf'\n"
        "assert not sys.modules.keys() & heavy.split()"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_with_no_plot_it_gives_the_range_the_arc_the_dice_and_the_odds(etherflyer):
    outcome = etherflyer("check", "--class", "III", "--other", "B1 20 90 0")
    assert outcome.status == 0
    assert "B1, class III: range 16.54 cm, broadside, 8 dice." in outcome.out
    assert "1.6 hits on average, 77% for one or more" in outcome.out
    others = ("--other", "B1 20 0 90 class=V", "--other", "B2 3.5 180 0 hulk", "--other", "C 40 0")
    boat, hulk, far = etherflyer("check", "-c", "III", *others, "--json").json["others"]
    assert (boat["shot"]["arc"], boat["shot"]["dice"], boat["reply"]["dice"]) == ("front", 4, 1)
    assert boat["shot"]["hulk_chance"] == pytest.approx(1 - (5 / 6) ** 4 * (1 + 4 / 6), abs=1e-6)
    assert boat["changes"] == {"port": 8, "starboard": 8}
    assert (hulk["boarding"], hulk["reply"]) == (1, None)
    assert (far["in_range"], far["shot"]["dice"]) == (False, 0)


def test_a_quick_answer_can_be_drawn(etherflyer):
    etherflyer("check", "-c", "II", "--other", "B1 20 3:00 0 speed=9", "--picture", "shot.svg")
    assert "12 dice" in Path("shot.svg").read_text("utf-8")
