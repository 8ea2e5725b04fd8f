import json
import tomllib
from pathlib import Path

import pytest

from etherflyer.rules.points import points
from etherflyer.rules.vessels import build_vessel

GAME = """\
# Our game by post
turn_limit = 2

[[ship]]
id = "A1"
side = "Britain"
class = "I"   # the flagship
at = [50, 50]

[[ship]]
id = "B1"
side = "France"
class = "III"
at = [70, 50]
speed = 4

[[turn]]
[[turn.order]]
ship = "A1"
plot = "fire B1"
hits = 4

[[turn]]
[[turn.order]]
ship = "A1"   # again!
plot = "fire B1"
"""


@pytest.fixture
def game(etherflyer):
    Path("game.toml").write_bytes(GAME.encode())
    return Path("game.toml")


def test_the_state_after_any_turn(etherflyer, game):
    states = [etherflyer("referee", game, "--turn", turn, "--json").json for turn in (0, 1, 2)]
    assert [state["ships"][1]["at"] for state in states] == [[70, 50], [70, 54], [70, 58]]
    damaged = states[1]["ships"][1]
    assert [damaged[key] for key in ("damage", "guns", "max_speed", "turn")] == [4, 6, 12, 2]
    assert damaged["next_speeds"] == list(range(1, 8))
    quarter = points(build_vessel(3)) / 4
    assert states[2]["score"] == pytest.approx({"Britain": quarter, "France": 0})
    assert [state["ending"] for state in states] == [None, None, "turn-limit"]


def test_the_last_turn_is_told_and_the_log_tells_all(etherflyer, game):
    told = etherflyer("referee", game).out
    assert "16 dice, not rolled" in told
    assert "Britain wins" in told
    assert "4 hits" not in told
    assert "4 hits" in etherflyer("referee", game, "--log").out


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_roll_adds_only_the_dice(etherflyer, game, newline):
    game.write_bytes(GAME.replace("\n", newline).encode())
    found = etherflyer("referee", game, "--roll", "--json").json
    rolled = game.read_bytes().decode()
    data = tomllib.loads(rolled)
    hits = data["turn"][1]["order"][0]["hits"]
    assert [shot["hits"] for shot in found["shots"]] == [4, hits]
    before, _, rest = rolled.rpartition(f"hits = {hits}{newline}")
    kept = (before + rest).replace(f'rolled = "16 dice at B1"{newline}', "")
    assert kept == GAME.replace("\n", newline)
    assert "unchanged" in etherflyer("referee", game, "--roll").err
    assert game.read_bytes().decode() == rolled


def test_no_dice_are_rolled_if_the_picture_is_refused(etherflyer, game):
    Path("turn.svg").write_text("Mine")
    assert etherflyer("referee", game, "--roll", "--picture", "turn.svg").status == 2
    assert game.read_text() == GAME


def test_several_files_give_the_highest_status(etherflyer, game):
    Path("fast.toml").write_text(GAME + "speed = 9\n")
    Path("typo.toml").write_text(GAME.replace("fire B1", "fire Z9"))
    assert etherflyer("referee", "fast.toml", game).status == 1
    outcome = etherflyer("referee", "typo.toml", "fast.toml", game, "--json")
    found = [(one["file"], one["legal"]) for one in map(json.loads, outcome.out.splitlines())]
    assert (outcome.status, found) == (2, [("fast.toml", False), ("game.toml", True)])
    assert outcome.err.startswith("typo.toml, line 20, turn 1, order 1 (A1): ")


def test_pictures(etherflyer, game):
    assert etherflyer("referee", game, "--picture", "turn.pdf").status == 0
    assert Path("turn.pdf").read_bytes().startswith(b"%PDF")
    assert etherflyer("referee", game, "--reach", "b1", "--picture", "reach.svg").status == 0
    assert "Within Reach" in Path("reach.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--turn", 3), "no turn 3"),
        (("--seed", 3), "needs --roll"),
        (("--reach", "A1"), "needs --picture"),
        (("--reach", "Z9", "--picture", "reach.svg"), "`Z9`"),
        (("game.toml", "--picture", "turn.svg"), "only one file"),
        (("--roll", "--rules", "game.toml"), "takes no --rules"),
    ],
)
def test_unusable_options(etherflyer, game, options, cause):
    outcome = etherflyer("referee", game, *options)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
