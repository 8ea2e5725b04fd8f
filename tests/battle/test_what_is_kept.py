"""What a battle carries forward, and what it must drop."""

from dataclasses import replace

from etherflyer import api
from etherflyer.api import Battle, Objective, Order, Ship, Turn
from etherflyer.battle.deployment import deployed
from etherflyer.battle.fingerprint import current_balance, fingerprint
from etherflyer.battle.model import Balance


def test_an_outright_win_stands_though_the_players_go_on():
    ships = (Ship(5, "A1", "", "A", at=(0, 0)), Ship(5, "B1", "", "B", at=(20, 0)))
    objectives = (
        Objective("hold", "A", points=1, at=(0, 0), radius=5, wins_at=1),
        Objective("damage", "B", share=1, wins_at=1),
    )
    turns = (Turn(), Turn((Order("B1", 0, "fire A1", hits=2),)))
    ruling = api.play_battle(Battle(ships, objectives=objectives, turns=turns))
    assert ruling.state.ships[0].status == "hulk"
    assert (ruling.standing.ending, ruling.standing.leaders) == ("outright", ("A",))


def test_deploying_keeps_a_balance_but_does_not_revive_one_that_is_out_of_date():
    fleets = Battle((Ship(3, "A1", "", "A"), Ship(3, "B1", "", "B")))
    measured = replace(fleets, balance=Balance(4000, 1, 0.05, 11, 2, (), of=fingerprint(fleets)))
    edited = replace(measured, ships=(replace(fleets.ships[0], guns=20), fleets.ships[1]))
    assert current_balance(deployed(measured)).games == 4000
    assert current_balance(deployed(edited)) is None
