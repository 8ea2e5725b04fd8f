import re
from pathlib import Path

from etherflyer import api
from etherflyer.service.play.lessons import lessons
from etherflyer.service.play.screen import move_view
from etherflyer.service.play.seating import CAPTAINS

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
