"""An evening from who is coming and what is in the box."""

import re
import warnings
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from etherflyer.api import InputError, Request, Ship, battle_text, briefing_markdown, parse_battle
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.fleets.party import sides_for
from etherflyer.generate.fleets.players import Commands
from etherflyer.generate.recipes.reader import kinds, load_recipe
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.service.options import command_for
from tests.generate.drafts import first_draft

CLUB = """name,class,quantity,owner,nation,civilian
Lion,I,1,Ann,British,
Hart,II,2,Ann,British,
Wren,IV,3,Ann,British,
Adler,II,2,Bob,German,
Falke,III,2,Bob,German,
Spatz,V,3,Bob,German,
Aigle,I,1,Cy,French,
Lynx,III,3,Cy,French,
Collier,III,3,club,,yes
Packet,II,1,club,,yes
"""
SIX = "name,class\nOne,I\nTwo,II\nThree,III\nTrey,III\nFour,IV\nFive,V\n"


@pytest.fixture
def night(tmp_path, monkeypatch):
    """Makes a battle from a sheet's text, and gives what was said as well."""
    monkeypatch.chdir(tmp_path)

    def make(sheet, kind="fleet-action", **options):
        Path("box.csv").write_text(sheet, "utf-8")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            battle = first_draft(Request(kind, collection="box.csv", **options))
        assert parse_battle(battle_text(battle)) == battle
        return battle, "\n".join(str(each.message) for each in caught)

    return make


def teams(battle):
    return sorted(len({ship.player for ship in battle.fleet(side.name)}) for side in battle.sides)


@pytest.mark.parametrize(
    "party", [{"players": "3,2"}, {"people": 5}, {"people": "cy,Bob,Ann,Di,Ed"}]
)
@pytest.mark.parametrize("seed", range(3))
def test_every_owner_is_seated_with_his_own_models_and_loans_are_stated(night, party, seed):
    battle, said = night(CLUB, seed=seed, **party)
    assert teams(battle) == [2, 3]
    assert sum("Alliance" in side.name for side in battle.sides) == 1
    assert {ship.owner for ship in battle.ships if ship.owner == ship.player} == {
        "Ann",
        "Bob",
        "Cy",
    }
    seats = {ship.player: ship.side for ship in battle.ships}
    assert all(seats[ship.owner] == ship.side for ship in battle.ships if ship.owner != "club")
    lent = [ship for ship in battle.ships if ship.owner not in (ship.player, "club")]
    assert briefing_markdown(battle).count("lent by") == len(lent) > 0
    for ship in lent:
        assert re.search(f"`{ship.owner}` lends .*{ship.id}.* to `{ship.player}`", said)


def test_the_models_of_someone_who_is_not_coming_stay_at_home(night):
    battle, said = night(CLUB, people="Bob,Cy,Anne")
    assert "Ann" not in {ship.owner for ship in battle.ships}
    assert "`Anne` owns none of the models. Did you mean `Ann`?" in said


def test_opponents_who_own_one_nation_keep_their_models_under_other_flags(night):
    rows = "".join(
        f"{n},{who},British\n" for who, own in (("Ann", "134"), ("Bob", "2244")) for n in own
    )
    battle, said = night("class,owner,nation\n" + rows + "3,club,French\n", people=2)
    assert all(ship.owner in (ship.player, "club") for ship in battle.ships)
    assert "Britain" not in battle.side_numbers and "any model may serve any side" in said


def test_eight_in_a_melee_are_four_pairs_with_a_warship_each(night):
    battle, said = night(CLUB, "melee", people=8)
    assert teams(battle) == [2] * 4 and "has only" not in said
    armed = {ship.player for ship in battle.ships if ship.class_number < 5 and not ship.civilian}
    assert len(armed) == 8


def test_a_free_for_all_has_equal_teams_where_it_can():
    assert [sides_for(n, 3, 6) for n in range(3, 13)] == [3, 4, 5, 6, 4, 4, 3, 5, 6, 6]


def test_namesakes_are_told_apart_and_the_command_is_recorded():
    request = Request(people="Ann, Mary Jo,Ann", powers="Britain+France,Russia", playtest=False)
    battle = first_draft(request)
    assert {ship.player for ship in battle.ships} == {"Ann", "Ann 2", "Mary Jo"}
    assert list(battle.side_numbers) == ["Anglo-French Alliance", "Russia"]
    assert '--people "Ann,Mary Jo,Ann" --powers Britain+France,Russia' in command_for(request)


@pytest.mark.parametrize("people", ["3,2", "", "Ann,club", 0, 73, True, 2.5])
def test_what_is_no_party_is_refused(people):
    with pytest.raises(InputError, match="`people`"):
        Request(people=people)


@pytest.mark.parametrize("seed", range(30))
def test_commands_are_dealt_whole_and_everyone_has_a_warship(seed):
    rng, names = Random(seed), ["Ann", "Bob"]
    ships = [
        Ship(rng.randint(1, 5), "", "", "", rng.random() < 0.2, player=rng.choice([*names, None]))
        for _ in range(rng.randint(2, 9))
    ]
    players = rng.randint(2, 4)
    ships += [Ship(3, "", "", "", player="Ann")] * players
    hands = Commands(ships, names, players, STANDARD_RULES).hands
    assert sorted(ship for hand in hands for ship in hand) == list(range(len(ships)))
    assert all(any(ships[n].class_number < 5 and not ships[n].civilian for n in h) for h in hands)


@pytest.mark.parametrize("kind", kinds())
def test_every_model_plays_in_every_kind(night, kind):
    for sheet, number in ((SIX, 6), (CLUB, 21)):
        battle, _ = night(sheet, kind, all_models=True)
        real = (re.split(",| No", ship.model or ship.name)[0] for ship in battle.ships)
        rows = [line.split(",") for line in sheet.splitlines()[1:]]
        assert Counter(real) == {row[0]: int([*row, 1][2]) for row in rows}
        assert len(battle.ships) == number


def test_a_small_box_is_used_up_if_that_makes_an_even_game(night):
    assert len(night(SIX, people=2)[0].ships) == 6


def test_warships_stand_in_for_transports_only_where_there_are_none(night):
    battle, said = night(SIX, "convoy")
    transports = [ship for ship in battle.ships if ship.civilian]
    assert transports and transports == [ship for ship in battle.ships if ship.model]
    for ship in transports:
        assert f"{ship.name} ({ship.id}) is played by {ship.model}" in said
        assert f"played by {ship.model}" in briefing_markdown(battle)
        assert ship.vessel() == Ship(ship.class_number, "", "", "", civilian=True).vessel()
    assert not any(ship.model for ship in night(CLUB, "convoy")[0].ships)


@pytest.mark.parametrize("all_models", [False, True])
def test_a_prize_has_the_class_that_its_recipe_gives_it(night, all_models):
    groups = (group for role in load_recipe("cutting-out").roles for group in role.groups)
    (wanted,) = (group for group in groups if group.design)
    sheet = "name,class,quantity,base\nHeavy,I,3,50\nStout,II,4,50\n"
    battle, _ = night(sheet, "cutting-out", all_models=all_models)
    (prize,) = (ship for ship in battle.ships if ship.design == wanted.design)
    assert prize.class_number in wanted.classes and prize.base_mm == 50
    assert prize.model in ("Heavy, class I", "Stout, class II")


@pytest.mark.parametrize(
    ("kind", "options", "words", "way"),
    [
        ("fleet-action", {"people": 8}, "models include 5.*`people=5`", {"people": 5}),
        ("melee", {"people": 2}, "too many for 2 people.*as a `fleet-action`", {"people": 3}),
        ("duel", {"people": 1}, "too many for 1 person.*`people=2`", {"people": 2}),
        ("duel", {"people": 3, "players": 2}, "4 places for 3.*without `players`", {"players": ()}),
        ("duel", {"all_models": True, "classes": "I-IV"}, "has class V", {"classes": "I-V"}),
        ("duel", {"all_models": True, "minutes": 15}, "All 6 models would take", {"minutes": 90}),
        ("duel", {"all_models": True, "points": 20}, "share all of.*points=5", {"points": 53}),
    ],
)
def test_what_makes_no_game_gets_the_reason_and_the_nearest_request(
    night, kind, options, words, way
):
    with pytest.raises(InputError, match=words):
        night(SIX, kind, **options)
    assert night(SIX, kind, **options | way)[0].ships


def test_a_box_too_small_for_a_kind_is_offered_the_plainest(night):
    with pytest.raises(InputError, match="as a `fleet-action`"):
        night("class\nII\nIII\nIV\n", "melee", all_models=True, points=27)


def test_allies_may_be_brought_from_one_file(tmp_path):
    (mine := tmp_path / "mine.csv").write_text("class,side\nII,Britain\nIII,France\nI,Spain\n")
    request = Request(against=mine, powers="Britain+France,Japan")
    assert [ship.class_number for ship in first_draft(request).fleet("Anglo-French Alliance")] == [
        2,
        3,
    ]
    with pytest.raises(InputError, match="different powers"):
        first_draft(replace(request, against=None, powers="Britain+France,France"))


def test_the_search_is_shown_smaller_games_too_if_one_size_takes_all_of_a_nation(tmp_path):
    rows = "".join(f"{n},{side}\n" for side, own in (("A", "123344"), ("B", "223344")) for n in own)
    (box := tmp_path / "box.csv").write_text("class,side\n" + rows)
    drafter, rng = Drafter(Request(collection=box)), Random(1)
    drawn = {tuple(fleet.make_up for fleet in drafter.draw_fleets(rng, (1, 1))) for _ in range(30)}
    assert len(drawn) > 5


def test_two_unlike_models_are_offered_an_uneven_game(night):
    with pytest.raises(InputError, match="with `all_models=True`"):
        night("class\nII\nIII\n", "duel")
    assert "No fleets of equal points" in night("class\nII\nIII\n", "duel", all_models=True)[1]
