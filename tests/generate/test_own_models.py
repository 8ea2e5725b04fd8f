"""What becomes of a player's own models, names and games."""

import warnings
from pathlib import Path

import pytest

from etherflyer.api import InputError, Request, briefing_markdown
from tests.generate.drafts import first_draft

GAME = """
ship = [
  {id = "A1", name = "Ajax", class = 2, side = "Britain", at = [0, 0]},
  {id = "A2", name = "Hero", class = 3, side = "Britain", at = [0, 20]},
  {id = "B1", name = "Sfax", class = 3, side = "France", at = [10, 0]},
  {id = "B2", name = "Tage", class = 4, side = "France", at = [0, 23]},
  {id = "B3", name = "Dague", class = 5, side = "France", at = [10, 10]},
]
[rules]
base_mm = 25
[[turn]]
order = [
  {ship = "A1", speed = 0, plot = "fire B3", hits = 2},
  {ship = "A2", speed = 0, plot = "board B2", captured = true},
  {ship = "B1", speed = 0, plot = "fire A1", hits = 3},
]
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def made(text, kind="fleet-action", *, file="box.csv", key="collection", **options):
    """The battle from a file with this text, and what was said."""
    Path(file).write_text(text, "utf-8")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        battle = first_draft(Request(kind, **{key: file}, **options))
    return battle, "\n".join(str(each.message) for each in caught)


def test_a_game_gives_its_vessels_as_it_left_them():
    battle, said = made(GAME, file="game.toml", key="against", powers="Britain,Spain")
    mine = [(ship.name, ship.damage, ship.base_mm) for ship in battle.fleet("Britain")]
    assert mine == [("Ajax", 3, 25), ("Hero", 0, 25), ("Tage", 0, 25)]
    assert "no hull left: `Dague`" in said and "`Tage` was taken" in said
    with pytest.raises(InputError, match="Name yours first in `powers`"):
        made(GAME, file="game.toml", key="against")


def test_like_models_take_turns():
    sheet = "name,class\n" + "".join(f"Tree {n},II\n" for n in range(5))
    one = {"fleets_only": True, "sides": 1, "ships": 2}
    drawn = {ship.name for seed in range(10) for ship in made(sheet, seed=seed, **one)[0].ships}
    assert len(drawn) == 5


def test_slow_namesakes_are_numbered_and_can_reach_their_edge():
    sheet = "name,class,quantity,civilian,max_speed\nOx,II,3,y,5\n,II,4,,\n,III,5,,\n,IV,4,,\n"
    for turns in (None, 9):
        battle, _ = made(sheet, "convoy", turns=turns)
        (errand,) = (each for each in battle.objectives if each.kind == "leave")
        edge = {"west": 0, "east": battle.table.width}[errand.edge]
        oxen = [ship for ship in battle.ships if ship.id in errand.ships]
        assert all(abs(ship.at[0] - edge) < 5 * battle.turn_limit for ship in oxen)
        assert "Ox No. 1" in briefing_markdown(battle) and oxen[1].name == "Ox No. 2"
    with pytest.raises(InputError, match=r"cannot be reached in 3 turns.*with `turns=\d+`"):
        made(sheet, "convoy", turns=3)


@pytest.mark.parametrize("damage", [9, 0])
def test_the_lame_duck_is_a_real_cripple_or_else_it_is_said_to_be_lamed(damage):
    rows = f"Duck,II,Red,1,{damage}\nDrake,III,Red,3,1\nFox,III,Blue,4,\nCub,IV,Blue,2,\n"
    battle, said = made("name,class,side,quantity,damage\n" + rows, "pursuit", powers="Red,Blue")
    own = {"Duc": damage, "Dra": 1}
    altered = [ship for ship in battle.ships if ship.damage != own.get(ship.name[:3], 0)]
    assert len(altered) == said.count("in place of") == (damage == 0)
    assert all(ship.name in said for ship in altered)


def test_owners_keep_their_names_and_command_their_own_models():
    rows = "".join(f"{who}'s,{n},{who}\n" for who in ("Ann", "Bob", "Cy") for n in (2, 3, 4))
    sheet = "name,class,player\n" + rows + "Tub,1,club\nPail,2,club\nPot,3,club\n"
    for seed in range(6):
        battle, said = made(sheet, players="2,1", seed=seed)
        assert len({(ship.player, ship.side) for ship in battle.ships}) == 3
        assert {ship.player for ship in battle.ships} == {"Ann", "Bob", "Cy"}
        assert all(ship.name.startswith(ship.player) for ship in battle.ships if "'" in ship.name)
        assert "lends" not in said


def test_a_fleet_that_is_brought_is_dealt_to_its_own_players():
    sheet = "class,player\nII,Ann\nIII,Bob\nV,\n"
    battle, _ = made(sheet, key="against", players=2)
    assert [ship.player for ship in battle.ships[:3]] == ["Ann", "Bob", "Bob"]
    _, said = made(sheet, key="against", players=1, points=90)
    assert said.count(f"does not hold for {battle.sides[0].name}") == 2


def test_adjectives_become_nations_and_warships_come_first():
    rows = "II,Dutch,,2\nIII,the Netherlands,,3\nI,Swedish,,2\nIV,Swedish,,4\nIII,,y,4\nV,,y,2\n"
    for seed in range(6):
        battle, _ = made("class,side,civilian,quantity\n" + rows, seed=seed)
        assert set(battle.side_numbers) == {"Netherlands", "Sweden"}
        assert not any(ship.civilian for ship in battle.ships)


def test_sides_that_share_several_nations_models_take_other_names():
    rows = "".join(f"{n},{side},2\n" for n in (2, 3, 4) for side in ("Spain", "Italy"))
    battle, said = made("class,side,quantity\n" + rows, "melee")
    assert "too few sides" in said
    assert set(battle.side_numbers) < {
        *("Luna", "Mars", "Venus", "Mercury", "Jupiter", "Saturn", "Uranus", "Neptune")
    }
