import subprocess
import sys
from pathlib import Path

import pytest

FLEETS = "".join(
    f'[[ship]]\nclass = {number}\nside = "{side}"\nname = "[red]<b>{side}{number}"\n'
    for side in ("Mars", "Venus")
    for number in (2, 4)
)


@pytest.fixture
def run(etherflyer):
    Path("game.toml").write_text(FLEETS)
    return etherflyer


def test_the_json_has_the_promised_fields(run):
    result = run("playtest", "game.toml", "--games", 200, "--seed", 3, "--json").json
    assert (result["games"], result["seed"]) == (200, 3)
    assert 0 <= result["draw"] < 0.3
    assert 8 < result["mean_turns"] <= 12
    assert [side["name"] for side in result["sides"]] == ["Mars", "Venus"]
    for side in result["sides"]:
        assert side["win"] <= side["score"]
        assert side["score_low"] < side["score"] < side["score_high"]


def test_the_report_says_who_played_and_shows_names_as_typed(run):
    out = run(
        "playtest", "game.toml", "--games", 50, "--captain", "brawler", "--captain", "random"
    ).out
    for words in ("50 games, seed ", "computer captains", "[red]<b>Mars2", "random", "skirmisher"):
        assert words in out


def test_saved_games_are_legal_and_never_replace_a_file(run):
    options = ("playtest", "game.toml", "--games", 9, "--save-games", "games", "--keep", 3)
    assert run(*options, "--seed", 1).status == 0
    saved = sorted(Path("games").iterdir())
    assert len(saved) == 3
    assert run("referee", *saved).status == 0
    before = saved[0].read_text()
    assert run(*options, "--seed", 2).status == 2
    assert saved[0].read_text() == before


def test_the_chart_and_the_typical_game_are_drawn(run):
    run("playtest", "game.toml", "--games", 20, "--chart", "chart.pdf", "--picture", "game.svg")
    assert Path("chart.pdf").read_bytes().startswith(b"%PDF")
    assert "<svg" in Path("game.svg").read_text()


def test_advice_can_be_pasted_or_appended(run):
    pasted = FLEETS + run("advise", "game.toml", "--side", "Mars").out
    run("advise", "game.toml", "--side", "Mars", "--append")
    assert Path("game.toml").read_text() == pasted
    assert run("advise", "game.toml", "--side", "venus", "--reply", "--append").status == 0
    ruled = run("referee", "game.toml", "--json").json
    assert ruled["legal"]
    assert all(ship["speed"] > 0 for ship in ruled["ships"])


@pytest.mark.parametrize("command", ["advise", "playtest --games 5 --no-spread"])
def test_playing_on_from_unrolled_dice_is_remarked_on(run, command):
    ships = '[[ship]]\nclass = 1\nside = "{}"\nat = [{}, 50]\n'
    turn = '[[turn]]\n[[turn.order]]\nship = "A1"\nplot = "fire B1 |"\n'
    Path("game.toml").write_text(ships.format("A", 50) + ships.format("B", 70) + turn)
    outcome = run(*command.split(), "game.toml")
    assert outcome.status == 0 and "turn 1 has dice still to roll" in outcome.err
    run("referee", "game.toml", "--roll", "--seed", 1)
    assert "still to roll" not in run(*command.split(), "game.toml").err


def test_a_finished_game_has_no_figures_for_turns_never_played(run):
    Path("game.toml").write_text(f"turn_limit = 1\n{FLEETS}[[turn]]\n")
    out = run("playtest", "game.toml", "--games", 5, "--no-spread").out
    assert "already over" in out and "Nobody fires" not in out


@pytest.mark.parametrize(
    "command",
    ["advise game.toml", "referee game.toml", "print cards game.toml", "fleet --no-playtest"],
)
def test_commands_that_do_not_simulate_never_import_numba(run, command):
    ending = f"sys.exit(cli.run({command.split()}) or 'numba' in sys.modules)"
    code = f"import sys; from etherflyer import cli; {ending}"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
