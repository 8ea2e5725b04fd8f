from dataclasses import replace

import pytest

from etherflyer.battle.model import Order, Turn
from etherflyer.errors import InputError
from etherflyer.files.battle.edit import with_additions
from etherflyer.files.battle.reader import assembled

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
    "```toml\n" + SHIPS + "[[turn]]\n\xa0 [[turn.order]]\nship\xa0= “A1”\n```\n",
    SHIPS + '[[turn]]\n[[turn."\\u006frder"]]\nship = "A1"',
    SHIPS + '[[turn]]\norder = [\n  { ship = "A1" }  # mine, [or yours]\n  ,]\n',
    SHIPS + 'turn = [\n  { "\\u006frder" = [{ ship = "A1", plot = "fire \'{,}\'" }] }  # one\n]',
]


def added(text, change):
    """The edited text, which must hold every character that was there, in order."""
    edited = with_additions(text, assembled(text), change(assembled(text)))
    rest = iter(edited)
    assert all(character in rest for character in text)
    assert edited.count("\r\n") == (edited.count("\n") if "\r\n" in text else 0)
    return edited


def with_turns(battle, *turns):
    return replace(battle, turns=turns)


def rolled(battle):
    turns = (
        Turn(tuple(replace(order, hits=2 if order.hits is None else 0) for order in turn.orders))
        for turn in battle.turns
    )
    return replace(battle, turns=tuple(turns), dice_seed=7)


def test_dice_go_beside_their_orders_and_nothing_else_moves():
    expected = GAME.replace("B1'''\n", "B1'''\n  hits = 2\n")
    expected = expected.replace("# The fleets", "dice_seed = 7\n\n# The fleets")
    assert added(GAME, rolled) == expected


@pytest.mark.parametrize("text", LAYOUTS)
def test_dice_are_added_in_any_layout(text):
    edited = added(text, rolled)
    assert assembled(edited) == rolled(assembled(text))
    assert edited.count("#") == text.count("#")


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_later_turn_is_started_in_any_layout(text):
    later = (Turn(), Turn((Order("A1", 3, 'R | 1 fire "Vessel 2"'), Order("B1", 0))))
    edited = added(text, lambda battle: with_turns(battle, *battle.turns, *later))
    assert assembled(edited).turns == (*assembled(text).turns, *later)


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("text", [GAME.replace('ship = "B1"', 'ship = "A2"'), *LAYOUTS[4:]])
def test_orders_join_a_turn_that_is_begun_at_any_place(text, place):
    text = text.replace("class = 3\n[[turn]]", "class = 3\n[[ship]]\nclass = 1\n[[turn]]")
    before = assembled(text).turns[0].orders
    turn = Turn((*before[:place], Order("B1", 3), *before[place:]))
    edited = added(text, lambda battle: with_turns(battle, turn))
    assert assembled(edited).turns == (turn,)
    assert ('# Your reply\n  [[turn.order]]\n  ship = "A2"' in edited) == ("# Your" in text)


def test_old_line_ends_are_kept():
    assert added(GAME.replace("\n", "\r"), rolled) == added(GAME, rolled).replace("\n", "\r")


def test_what_is_written_is_never_changed():
    first, _ = assembled(GAME).turns[0].orders
    with pytest.raises(InputError, match="without changing what is there"):
        added(GAME, lambda battle: with_turns(battle, Turn((first, Order("B1", hits=5)))))


def test_orders_that_would_spoil_the_file_are_refused():
    with pytest.raises(InputError, match="limit of 200"):
        added(GAME, lambda battle: with_turns(battle, *battle.turns, *[Turn()] * 200))
