from collections import Counter
from dataclasses import replace

import pytest

from etherflyer.battle.model import Battle, Order, Ship, Turn
from etherflyer.errors import InputError
from etherflyer.playtest.captains.styles import STYLES
from etherflyer.playtest.report import playtest
from etherflyer.referee.game import play_battle, roll_dice
from etherflyer.service.advising import advise, with_advice
from etherflyer.service.opening import load_battle
from tests.playtest.battles import awkward_battle, fleets


@pytest.mark.parametrize("seed", range(16))
def test_advice_is_legal_in_any_game_in_progress(seed):
    game = playtest(awkward_battle(seed), 1, seed=seed, spread=False).game(0)
    game = replace(game, turns=game.turns[: len(game.turns) // 2])
    for side in ("A", None):
        advice = advise(game, side, captain=STYLES[seed % 4])
        ruling = play_battle(roll_dice(with_advice(game, advice), seed))
        assert ruling.legal
        assert ruling.state.turn == advice.turn
        before = zip(game.ships, ruling.states[-2].ships, strict=True)
        able = {
            ship.id for ship, now in before if now.status == "active" and side in (None, ship.side)
        }
        assert able <= {order.ship for order in advice.orders}


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game_can_be_advised_and_is_fought(seed):
    game = load_battle("starter")
    for _ in range(8):
        game = roll_dice(with_advice(game, advise(game, seed=seed)), 1)
    ruling = play_battle(game)
    assert ruling.legal
    assert len(ruling.shots) > 3 * len(game.ships)
    with pytest.raises(InputError, match="ended with turn 8"):
        advise(game)


def test_a_reply_cannot_see_the_speeds_that_it_answers():
    game = playtest(fleets([2, 3], [2, 3]), 1, seed=1, spread=False).game(0)
    was = play_battle(game, 3).state.ships[0].speed
    speeds = []
    for speed in (max(0, was - 2), was + 1):
        mine = replace(game, turns=(*game.turns[:3], Turn((Order("A1", speed),))))
        advice = advise(mine, "b", reply=True)
        assert (advice.turn, advice.joins) == (4, True)
        speeds.append({order.ship: order.speed for order in advice.orders})
    assert speeds[0] == speeds[1]
    assert set(speeds[0]) == {"B1", "B2"}


def test_mistaken_requests_are_named():
    game = fleets([3], [3])
    with pytest.raises(InputError, match="There is no side `C`"):
        advise(game, "C")
    with pytest.raises(InputError, match="A reply needs"):
        advise(game, "A", reply=True)
    with pytest.raises(InputError, match="already has orders for A1"):
        advise(with_advice(game, advise(game, "A")), "A", reply=True)


TIED = Battle(
    (
        Ship(3, "A1", "Ajax", "A", at=(0, 0), max_speed=0),
        Ship(3, "A2", "Argus", "A", at=(0, 10), max_speed=0),
        Ship(3, "B1", "Bayard", "B", at=(20, 0), max_speed=0),
    ),
    turns=(Turn((Order("A2"), Order("A1"))),),
)


def test_a_reply_rolls_for_its_ties_and_keeps_the_players_own_sequence():
    listed = Counter()
    for seed in range(45):
        game = with_advice(TIED, advise(TIED, "B", seed=seed, reply=True))
        listed[" ".join(order.ship for order in game.turns[0].orders)] += 1
    assert set(listed) == {"B1 A2 A1", "A2 B1 A1", "A2 A1 B1"}
    assert min(listed.values()) >= 8


def test_with_no_seed_a_tie_cannot_be_foreseen():
    assert len({str(advise(TIED, "B", reply=True).ahead_of) for _ in range(20)}) > 1
