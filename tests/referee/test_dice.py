from dataclasses import replace
from statistics import mean

import pytest

from etherflyer.battle.model import Battle, Order, Ship, Turn
from etherflyer.errors import InputError
from etherflyer.referee.game import play_battle, roll_dice
from etherflyer.rules.boarding import boarding_chance

SHIPS = (
    Ship(1, "A1", "Ajax", "A", at=(0, 0)),
    Ship(2, "B1", "Bayard", "B", at=(20, 0)),
    Ship(3, "B2", "Brennus", "B", at=(0, 4)),
)
BROADSIDES = Turn((Order("A1", 0, "fire B1"), Order("B1", 0, "fire A1")))


def game(*turns):
    return Battle(SHIPS, turns=turns)


def test_turns_get_the_same_dice_singly_or_together():
    together = roll_dice(game(*[BROADSIDES] * 4), 7)
    singly = roll_dice(game(BROADSIDES), 7)
    for _ in range(3):
        singly = roll_dice(replace(singly, turns=(*singly.turns, BROADSIDES)))
    assert singly == together
    assert len(set(together.turns)) > 1


def test_a_seed_gives_the_same_dice_in_every_version():
    rolled = roll_dice(game(BROADSIDES, BROADSIDES), 1889)
    assert [order.hits for turn in rolled.turns for order in turn.orders] == [4, 2, 2, 4]


def test_dice_already_there_are_kept():
    turn = Turn((Order("A1", 0, "fire B1", hits=20), Order("B1", 0, "fire A1")))
    rolled = roll_dice(game(turn))
    assert rolled.turns[0].orders[0].hits == 20
    assert rolled.turns[0].orders[1].hits is not None
    assert roll_dice(rolled) == rolled


def test_with_no_seed_a_copy_does_not_show_the_dice():
    copies = [roll_dice(game(*[BROADSIDES] * 4)) for _ in range(10)]
    assert {copy.dice_seed for copy in copies} == {None}
    assert len({copy.turns for copy in copies}) > 1


def notices(battle):
    return [(one.ship, one.code) for one in play_battle(battle).notices]


def test_a_later_seed_leaves_fresh_dice_unquestioned():
    begun = roll_dice(game(*[BROADSIDES] * 3))
    assert (
        notices(
            roll_dice(replace(begun, turns=(*begun.turns, Turn((Order("B2", 0, "fire A1"),)))), 5)
        )
        == []
    )


def test_a_result_that_the_seed_does_not_give_is_noticed():
    rolled = roll_dice(game(Turn((Order("A1", 0, "board B2"), Order("B1", 0, "fire A1")))), 5)
    boarder, gunner = rolled.turns[0].orders
    edited = (
        replace(boarder, captured=not boarder.captured),
        replace(gunner, hits=gunner.hits + 1),
    )
    assert notices(rolled) == []
    assert notices(replace(rolled, turns=(Turn(edited),))) == [
        ("A1", "not-the-seed"),
        ("B1", "not-the-seed"),
    ]


@pytest.mark.parametrize(
    "order",
    [Order("A1", hits=2), Order("A1", 0, "fire B1", 1, True), Order("A1", 0, "board B2", 1, False)],
)
def test_a_result_with_no_effect_is_noticed(order):
    assert notices(game(Turn((order,)))) == [("A1", "result-ignored")]


@pytest.mark.parametrize(
    ("plot", "now"), [("fire B2", "8 dice at B2"), ("board B2", "boarding B2")]
)
def test_a_roll_is_not_kept_for_another_shot(plot, now):
    (order,) = roll_dice(game(Turn((Order("A1", 0, "fire B1"),)))).turns[0].orders
    changed = game(Turn((replace(order, plot=plot),)), BROADSIDES)
    (fault,) = play_battle(changed).violations
    assert fault.code == "roll-outdated"
    assert f"was for `16 dice at B1`, but now it is `{now}`" in fault.message
    assert roll_dice(changed) == changed


def test_a_recorded_seed_cannot_be_swapped():
    with pytest.raises(InputError, match="dice_seed = 1"):
        roll_dice(roll_dice(game(BROADSIDES), 1), 2)


def test_rolling_stops_at_an_illegal_turn():
    illegal = Turn((Order("A1", 5), Order("B1", 0, "fire A1")))
    rolled = roll_dice(game(BROADSIDES, illegal, BROADSIDES), 1)
    assert rolled.turns[0] != BROADSIDES
    assert rolled.turns[1:] == (illegal, BROADSIDES)


def test_the_dice_are_fair():
    turn = Turn((Order("B1", 0, "fire A1"), Order("A1", 0, "board B2"), Order("B2", 0, "fire A1")))
    rolled = [roll_dice(game(turn), seed).turns[0].orders for seed in range(500)]
    assert mean(shot.hits for shot, _, _ in rolled) == pytest.approx(12 / 5, abs=0.25)
    assert mean(one.captured for _, one, _ in rolled) == pytest.approx(
        boarding_chance(1, 3), abs=0.06
    )
    # A prize's shot is not played, so it gets no dice; nor does a shot get a boarding roll.
    assert all((reply.hits is None) == one.captured for _, one, reply in rolled)
    assert all(shot.captured is None and one.hits is None for shot, one, _ in rolled)


def test_a_capture_that_spoils_a_later_shot_is_recorded_without_the_hits():
    turn = Turn((Order("B2", 0, "board A1"), Order("B1", 0, "fire A1")))
    rolled = next(
        one
        for seed in range(99)
        if (one := roll_dice(game(turn), seed)).turns[0].orders[0].captured
    )
    assert rolled.turns[0].orders[1].hits is None
    assert [fault.code for fault in play_battle(rolled).violations] == ["bad-target"]
