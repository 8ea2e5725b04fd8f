from collections import Counter

from etherflyer import api
from etherflyer.api import Battle, Objective, Ship, Table

GUNS = Ship(2, "B1", "", "B", max_speed=0, at=(100, 45))


def targets(*runners, turns):
    """Whom a battery fires at, in the first turn, of two like vessels that run for the east."""
    objectives = (Objective("damage", per_hit=1), Objective("leave", "A", edge="east", points=20))
    battle = Battle((*runners, GUNS), None, turns, Table(130, 90), objectives=objectives)
    report = api.playtest(battle, 10, seed=1, spread=False)
    orders = (order for n in range(10) for order in report.game(n).turns[0].orders)
    return Counter(order.plot.partition("fire ")[2][:2] for order in orders if order.ship == "B1")


def test_he_fires_at_the_runner_who_can_still_get_away():
    lamed = Ship(3, "A1", "", "A", guns=0, max_speed=2, speed=2, at=(85, 45), heading=90)
    sound = Ship(3, "A2", "", "A", guns=0, max_speed=6, speed=6, at=(116, 45), heading=90)
    assert targets(lamed, sound, turns=3) == {"A2": 10}


def test_he_boards_a_moored_prize_that_still_has_hull():
    battle = api.load_battle("cutting-out")
    (prize,) = (n for n, ship in enumerate(battle.ships) if ship.design == "moored prize")
    trial = api.playtest(battle, 1, seed=1, spread=False).trial
    ends = [trial.logged(number)[1][-1][prize] for number in range(40)]
    taken = [end for end in ends if end["captor"] >= 0]
    assert len(taken) >= 8 and all(end["damage"] < end["hull"] for end in taken)
