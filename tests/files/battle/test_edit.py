from dataclasses import replace

import pytest

from etherflyer.battle.model import Order, Turn
from etherflyer.errors import InputError
from etherflyer.files.battle.edit import with_dice, with_orders
from etherflyer.referee.validation import parse_battle

SHIPS = 'ship = [{ class = 3 }, { class = 3, side = "France" }]\n'
GAME = """\
# A game by post

# The fleets
[[ship]]
class = 3
[[turn]]
  [[turn.order]]
  ship = "A1"   # mine
  plot = '''
fire B1'''

  # Your reply
  [[turn.order]]
  ship = "B1"
  hits = 0
# A late arrival
[[ship]]
class = 3
side = "France"
"""
LAYOUTS = [
    GAME,
    GAME.replace("\n", "\r\n"),
    GAME.rstrip(),
    GAME.replace("turn", "Turn").replace("order", '"order"'),
    SHIPS + "[[turn]]",
    SHIPS + '[[turn]]\norder = [\n  { ship = "A1" },  # mine\n]\n',
    SHIPS + 'turn = [{ Order = [{ ship = "A1" }] }]\n',
    SHIPS + "turn = [{}]\n",
]


def rolled(battle):
    turns = (
        Turn(tuple(replace(order, hits=2 if order.hits is None else 0) for order in turn.orders))
        for turn in battle.turns
    )
    return replace(battle, turns=tuple(turns), dice_seed=7)


def test_dice_go_beside_their_orders_and_nothing_else_moves():
    expected = GAME.replace("B1'''\n", "B1'''\n  hits = 2\n")
    expected = expected.replace("# The fleets", "dice_seed = 7\n\n# The fleets")
    assert with_dice(GAME, rolled(parse_battle(GAME))) == expected


def test_dice_that_are_written_stay_as_they_are():
    battle = parse_battle(GAME)
    changed = Turn((battle.turns[0].orders[0], Order("B1", hits=5)))
    assert with_dice(GAME.rstrip(), replace(battle, turns=(changed,))) == GAME.rstrip()


@pytest.mark.parametrize("text", LAYOUTS)
def test_dice_are_added_in_any_layout(text):
    battle = rolled(parse_battle(text))
    edited = with_dice(text, battle)
    assert parse_battle(edited) == battle
    assert edited.count("#") == text.count("#")
    assert edited.count("\r\n") == (edited.count("\n") if "\r" in text else 0)


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_later_turn_is_started_in_any_layout(text):
    orders = (Order("A1", 3, 'R | 1 fire "Vessel 2"'), Order("B1", 0))
    turns = parse_battle(with_orders(text, 3, orders)).turns
    assert turns == (*parse_battle(text).turns, Turn(), Turn(orders))


@pytest.mark.parametrize("text", [GAME.replace('ship = "B1"', 'ship = "A2"'), *LAYOUTS[4:]])
def test_orders_join_a_turn_that_is_begun(text):
    text = text.replace("class = 3\n[[turn]]", "class = 3\n[[ship]]\nclass = 1\n[[turn]]")
    (before,) = parse_battle(text).turns
    edited = with_orders(text, 1, [Order("B1", 3)])
    assert parse_battle(edited).turns == (Turn((*before.orders, Order("B1", 3))),)


def test_an_order_is_never_replaced():
    with pytest.raises(InputError, match="Turn 1 already has orders for `B1`"):
        with_orders(GAME, 1, [Order("B1", 3)])


def test_orders_that_would_spoil_the_file_are_refused():
    with pytest.raises(InputError, match="limit of 200"):
        with_orders(GAME, 201, [Order("B1", 3)])
