import math
import re
from pathlib import Path

import pytest

from etherflyer import api
from etherflyer.errors import InputError
from etherflyer.service.play.hints import hint
from etherflyer.service.play.lessons import lessons
from etherflyer.service.play.screen import move_view
from etherflyer.service.play.seating import CAPTAINS
from tests.web.battles import ROUGH, SKIRMISH

DOCS = Path(__file__).parents[3] / "docs"


def test_each_captain_s_strength_is_the_one_that_was_measured():
    text = (DOCS / "measurements.md").read_text("utf-8")

    def cell(row, column):
        return float(re.search(rf"(?m)^\| {row} \|.*", text)[0].split("|")[column].strip(" *"))

    measured = {
        name: cell(name.capitalize().replace("k-s", "k s"), 2) for name in list(CAPTAINS)[4:]
    }
    measured |= {name: 100 - cell(f"Admiral against {name}", 4) for name in list(CAPTAINS)[:3]}
    manual = (DOCS / "playing.md").read_text("utf-8")
    for name, wins in measured.items():
        assert CAPTAINS[name][1] == round(wins)
        assert f"| `{name}` | {round(wins)} |" in manual


def test_the_starter_teaches_the_rules_that_come_up_in_it():
    battle = api.load_battle("starter")
    game, taught = api.start_game(battle, seed=1), []
    mine = {ship.id for ship in battle.fleet(battle.sides[0].name)}
    while not game.over:
        now = lessons(game, mine, move_view(game, game.choices()) if game.mover in mine else None)
        assert len(now) <= 4
        taught += [lesson["title"] for lesson in now]
        game = game.advised()
    assert taught[:3] == ["Winning", "Speeds", "Moving"]
    assert {"Turning", "Firing", "Hits", "Damage"} <= set(taught)
    assert taught.count("Damage") == taught.count("Hits") == 1


def test_lessons_follow_the_house_rules_and_the_terrain():
    game, taught = api.start_game(api.parse_battle(ROUGH.replace("limit = 2", "limit = 4")), 1), {}
    while not game.over:
        move = move_view(game, game.choices()) if game.mover == "A1" else None
        taught |= {one["title"]: one["text"] for one in lessons(game, {"A1"}, move)}
        game = game.advised()
    assert {"House rules", "Rocks", "Forts"} <= set(taught)
    assert "by 4 a turn" in taught["Speeds"]
    assert "Each 4 or more" in taught["Hits"] and "no die is rolled again" in taught["Hits"]


def test_only_clear_ways_and_open_shots_are_offered_and_a_blocked_one_is_explained():
    game = api.start_game(api.parse_battle(ROUGH.replace("[60, 30]", "[60, 34]")), 1)
    game = game.write({"A1": 10, "B1": 0, "B2": 0}).fly("").fly("")
    move = move_view(game, game.choices())
    assert min(math.dist(end, (60, 45)) for end in move["ends"]) >= 6.5
    assert [one["do"] for one in move["course"]["attacks"]] == ["Fire at B2"]
    assert [one["text"] for one in move["course"]["balked"]] == [
        "No shot at B1: rock 1 blocks the line of fire."
    ]


@pytest.mark.parametrize("adviser", ["skirmisher", "brawler", "admiral"])
def test_a_hint_is_what_that_captain_would_do(adviser):
    game, name = api.start_game(api.parse_battle(ROUGH), 1), CAPTAINS[adviser][0]
    advice = hint(game, ["A1"], adviser, None)
    assert advice["speeds"] == game.speeds_advised(adviser, ["A1"]) and name in advice["why"][0]
    game = game.advised()
    while game.mover != "A1":
        game = game.advised()
    (why,) = hint(game, [], adviser, None)["why"]
    assert why.startswith(name) and f"`{game.plot_advised(adviser)}`" in why


def test_the_sea_lord_thinks_in_another_process_about_one_hint_at_a_time():
    game = api.start_game(api.parse_battle(SKIRMISH), 1).write({"A1": 12, "B1": 8})

    def elsewhere(function, asked, captain, *_):
        assert (asked.mover, captain) == ("B1", "sea-lord")
        with pytest.raises(InputError, match="busy"):
            hint(game, [], "quick-sea-lord", elsewhere)
        return "L 2"

    for _ in range(2):
        assert hint(game, [], "sea-lord", elsewhere)["course"]["plot"] == "L 2"
    with pytest.raises(InputError, match="random"):
        hint(game, [], "random", elsewhere)
