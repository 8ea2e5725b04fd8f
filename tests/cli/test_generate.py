import shlex
from pathlib import Path

import pdfplumber
import pytest

from etherflyer.battle.fingerprint import current_balance
from etherflyer.files.shelf import shelf
from etherflyer.generate.recipes.reader import kinds
from etherflyer.referee.validation import read_battle
from etherflyer.service.opening import load_battle

FILES = ["briefing.md", "map.svg", "pack.pdf", "scenario.toml"]
BOX = "name,class,quantity\nBig,I,2\nStout,II,4\nMiddling,III,6\nSmall,IV,6\n"


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}


def test_a_seed_is_picked_and_its_command_remakes_the_same_bytes(etherflyer):
    made = etherflyer("generate", "duel", "--json").json
    first = contents(f"output/duel-{made['seed']}")
    assert list(first) == FILES and len(made["files"]) == len(FILES)
    again = etherflyer(*shlex.split(made["command"])[1:], "--out", "again")
    assert f"(seed {made['seed']})" in again.out
    assert contents("again") == first


def test_an_edited_file_is_kept_and_nothing_is_written_without_force(etherflyer):
    Path("game").mkdir()
    Path("game/briefing.md").write_text("Mine")
    refused = etherflyer("generate", "duel", "--seed", 1, "--out", "game")
    assert refused.status == 2 and "--force" in refused.err
    assert contents("game") == {"briefing.md": b"Mine"}
    assert etherflyer("generate", "duel", "--seed", 1, "--out", "game", "--force").status == 0
    assert list(contents("game")) == FILES


def test_paper_and_templates_reach_the_pack(etherflyer):
    assert etherflyer("scenarios", "templates").status == 0
    Path("templates/length.j2").write_text("Length\n\nHome by suppertime.")
    options = ("--seed", 1, "--out", "game", "--paper", "letter", "--templates", "templates")
    assert etherflyer("generate", "duel", *options).status == 0
    assert "suppertime" in Path("game/briefing.md").read_text("utf-8")
    with pdfplumber.open("game/pack.pdf") as pack:
        assert sorted((pack.pages[0].width, pack.pages[0].height)) == [612, 792]
        assert any("suppertime" in page.extract_text() for page in pack.pages[:3])


def test_the_recorded_command_has_every_option_and_no_folders(etherflyer, tmp_path):
    Path("my box.csv").write_text(BOX)
    Path("house.toml").write_text("[rules]\nbase_mm = 25\n")
    options = ["--from", tmp_path / "my box.csv", "--rules", tmp_path / "house.toml", "--shared"]
    options += ["--points", 64.5, "--ships", "3-5", "--players", "2,1", "--classes", "II-IV"]
    options += ["--powers", "Spain,United States", "--no-civilians", "--no-variants", "--seed", 0]
    made = etherflyer("fleet", *options, "--no-playtest", "--out", "one.toml", "--json").json
    assert str(tmp_path) not in Path("one.toml").read_text("utf-8")
    assert etherflyer(*shlex.split(made["command"])[1:], "--out", "two.toml").status == 0
    assert Path("one.toml").read_bytes() == Path("two.toml").read_bytes()


@pytest.mark.parametrize("sides", [1, 2, 5])
def test_fleet_makes_fleets_alone(etherflyer, sides):
    made = etherflyer(
        "fleet", "--points", 90, "--sides", sides, "--out", "f.toml", "--json", "--no-playtest"
    ).json
    battle = read_battle("f.toml")
    assert battle.table is None and all(ship.at is None for ship in battle.ships)
    assert len(made["sides"]) == sides
    for side in made["sides"]:
        assert side["points"] == pytest.approx(battle.fleet_points(side["name"]), abs=0.01)
        assert side["points"] == pytest.approx(90, rel=0.05)


def test_fleet_writes_nothing_unless_asked(etherflyer):
    shown = etherflyer("fleet", "--seed", 3, "--players", 2, "--no-playtest")
    assert "Player 4" in shown.out and "--out fleets.toml" in shown.out
    assert contents(".") == {}


@pytest.mark.parametrize(
    "arguments",
    [
        ("generate", "siege"),
        ("generate", "nowhere.toml"),
        ("generate", "--points", "inf"),
        ("generate", "--table", "2x2ft"),
        ("generate", "--templates", "nowhere"),
        ("generate", "--sides", 1),
        ("generate", "--paper", "foolscap"),
        ("fleet", "--from", "."),
        ("fleet", "--players", 0),
        ("scenarios", "../pyproject"),
        ("scenarios", "--recipe"),
    ],
)
def test_bad_input_is_status_2_and_writes_nothing(etherflyer, arguments):
    outcome = etherflyer(*arguments)
    assert (outcome.status, outcome.out) == (2, "") and outcome.err
    assert contents(".") == {}


def test_scenarios_lists_and_copies(etherflyer):
    listing = etherflyer("scenarios", "--json").json
    assert [kind["name"] for kind in listing["kinds"]] == kinds()
    assert [ready["name"] for ready in listing["shelf"]] == shelf()
    assert "blockade-run" in etherflyer("scenarios").out
    for name in shelf():
        ready = load_battle(name)
        assert etherflyer("scenarios", name).status == 0
        assert read_battle(f"{name}.toml") == ready
    assert etherflyer("scenarios", "duel", "--recipe").out == "Wrote duel-recipe.toml\n"
    assert etherflyer("scenarios", "designs").status == 0
    assert etherflyer("fleet", "--designs", "designs.toml", "--no-playtest").status == 0


def test_fleets_alone_are_playtested_and_get_no_handicap(etherflyer):
    made = etherflyer("fleet", "--ships", 2, "--seed", 4, "--out", "f.toml", "--json").json
    assert made["balance"]["games"] == 4000
    assert [side["handicap"] for side in made["sides"]] == [0, 0]
    assert (
        current_balance(read_battle("f.toml")).sides[0].score
        == made["balance"]["sides"][0]["score"]
    )


def test_the_recorded_command_is_quoted_as_every_shell_reads_it(etherflyer):
    Path("Ann's box & bits.csv").write_text(BOX)
    options = ["--from", "Ann's box & bits.csv", "--powers", "Spain,United States", "--seed", 1]
    assert etherflyer("fleet", *options, "--no-playtest", "--json").json["command"] == (
        """etherflyer fleet --seed 1 --powers "Spain,United States" """
        """--from "Ann's box & bits.csv" --no-playtest"""
    )
