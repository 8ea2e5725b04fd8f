"""A computer captain in a game that is played a move at a time."""

from dataclasses import replace

from etherflyer import api
from etherflyer.api import Battle, Ship

A1 = Ship(3, "A1", "", "Blue", at=(50, 40), speed=10)
B1 = Ship(2, "B1", "", "Red", at=(70, 60), heading=180, speed=8)


def test_a_captain_leaves_the_other_sides_speeds_to_be_written():
    game = api.start_game(Battle((A1, B1)), 1).advised("admiral", "Red")
    assert (game.unwritten, game.mover) == (("A1",), None)


def test_the_captain_who_is_named_makes_the_move():
    game = api.start_game(Battle((A1, B1)), 1).write({"A1": 12, "B1": 10})

    def ends(captain):
        return {game.advised(captain, seed=seed).poses["B1"] for seed in range(8)}

    assert len(ends("random")) > len(ends("admiral"))


def test_a_captain_wastes_no_shot_on_a_vessel_that_has_just_lost_its_hull():
    def second_target(first_move):
        ships = (
            replace(A1, speed=0, guns=100),
            replace(A1, id="A2", at=(50, 50), speed=1, max_speed=1),
            Ship(1, "B1", "", "Red", at=(65, 45), hull=4, speed=2),
            Ship(5, "B2", "", "Red", at=(30, 50), speed=2),
        )
        game = api.start_game(Battle(ships), 1).write({"A1": 0, "A2": 1, "B1": 2, "B2": 2})
        game = game.fly(first_move)
        while not (shots := [shot for shot in game.ruling.shots if shot.ship == "A2"]):
            game = game.advised() if game.mover == "A2" else game.fly(straight(game))
        return shots[0].target

    assert (second_target(""), second_target("fire B1")) == ("B1", "B2")


def straight(game):
    return f"{game.choices().distance_left:g}"
