"""Commands that simulate refuse what they can before they start, and say what would work."""

from pathlib import Path

import pytest

from tests.generate.audit import offers
from tests.generate.random_requests import Case


@pytest.fixture
def unplayed(etherflyer, monkeypatch):
    """Runs a command, and fails the test if it starts a game."""
    monkeypatch.setattr(
        "etherflyer.playtest.trial.Trial.__init__", lambda *_, **__: pytest.fail("It played.")
    )
    return etherflyer


@pytest.mark.parametrize(
    ("command", "taken"),
    [
        ("generate duel --seed 1", "output/duel-1/pack.pdf"),
        ("generate duel --out game", "game/scenario.toml"),
        ("generate duel --out game --force", "game"),
        ("fleet --out fleets.toml", "fleets.toml"),
        ("rebalance duel", "output/duel-rebalanced/briefing.md"),
        ("playtest duel --chart chart.svg --picture game.svg", "game.svg"),
        ("playtest duel --save-games games --keep 60", "games/game-0060.toml"),
    ],
)
def test_a_name_that_is_taken_is_refused_before_any_game(unplayed, command, taken):
    Path(taken).parent.mkdir(parents=True, exist_ok=True)
    Path(taken).write_text("Mine")
    outcome = unplayed(*command.split())
    assert (outcome.status, outcome.out) == (2, "") and str(Path(taken)) in outcome.err
    assert [path for path in Path().rglob("*") if path.is_file()] == [Path(taken)]
    assert Path(taken).read_text() == "Mine"


def test_a_long_list_of_refusals_is_cut_short(unplayed):
    Path("games").touch()
    lines = unplayed("playtest", "duel", "--save-games", "games", "--keep", 60).err.splitlines()
    assert len(lines) == 6 and "55 more" in lines[-1]


def test_two_pictures_cannot_share_a_file(unplayed):
    outcome = unplayed("playtest", "duel", "--chart", "a.svg", "--picture", "a.svg", "--force")
    assert outcome.status == 2 and "a file each" in outcome.err


def test_a_name_that_cannot_be_printed_is_refused_before_rebalancing(unplayed):
    ships = '[[ship]]\nclass = 3\nside = "A"\nname = "三笠"\n[[ship]]\nclass = 3\nside = "B"\n'
    Path("game.toml").write_text(ships, "utf-8")
    outcome = unplayed("rebalance", "game.toml")
    assert outcome.status == 2 and "no font has" in outcome.err


def test_a_generated_scenario_is_rebalanced_under_its_folders_name(unplayed):
    unplayed("scenarios", "duel", "--out", "night/scenario.toml")
    Path("output/night-rebalanced/pack.pdf").mkdir(parents=True)
    assert "night-rebalanced" in unplayed("rebalance", "night/scenario.toml").err


def test_the_same_command_may_be_given_again_unless_its_file_was_edited(unplayed):
    command = ("fleet", "--seed", 1, "--no-playtest", "--out", "fleets.toml")
    assert [unplayed(*command).status for _ in range(2)] == [0, 0]
    edited = Path("fleets.toml").read_bytes() + b"# mine\n"
    Path("fleets.toml").write_bytes(edited)
    assert unplayed(*command).status == 2
    assert Path("fleets.toml").read_bytes() == edited


@pytest.mark.parametrize("sides", [2, 5])
@pytest.mark.parametrize("models", ["I,2", "I,1\nII,1\nIII,2"])
def test_a_small_collection_is_told_what_would_work(unplayed, models, sides):
    Path("box.csv").write_text(f"class,quantity\n{models}\n")
    asked = {"--points": 30, "--sides": sides, "--seed": 1, "--from": "box.csv"}
    asked["--no-playtest"] = True
    refusal = unplayed(*str(Case(None, asked)).split()).err
    ways = list(offers(Case(None, asked), refusal.strip()))
    assert any("--from" in way.options for way in ways), refusal
    for way in ways:
        assert unplayed(*str(way).split()).status == 0
