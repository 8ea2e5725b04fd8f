"""Aids and maps show a game as it stands."""

from dataclasses import replace

import pytest

from etherflyer.battle.fingerprint import fingerprint
from etherflyer.battle.model import (
    STANDARD_OBJECTIVES,
    Balance,
    Battle,
    Objective,
    Order,
    Ship,
    SideBalance,
    Table,
    Turn,
)
from etherflyer.battle.score import draw_margin
from etherflyer.errors import InputError, InputWarning
from etherflyer.printing.options import PrintOptions
from etherflyer.referee.game import play_battle
from etherflyer.service.pictures import deployment_map, game_picture, referee_picture
from etherflyer.service.printing import render_aid
from etherflyer.words.figures import figure
from tests.printing.measuring import images, measure, text_of

OPENING = Battle(
    (
        Ship(3, "A1", "Nile", "Red", at=(50, 40), speed=4),
        Ship(4, "A2", "Hare", "Red", at=(5, 20), heading=270, speed=12),
        Ship(3, "A3", "Hook", "Red", at=(100, 60)),
        Ship(2, "B1", "Sfax", "Blue", at=(70, 44), speed=2),
        Ship(5, "B2", "Gnat", "Blue", at=(100, 63.5), damage=2),
        Ship(3, "B3", "Late", "Blue", at=(150, 100), arrives=4),
    ),
    "Two Turns On",
    turn_limit=6,
    table=Table(180, 120),
    objectives=(*STANDARD_OBJECTIVES, Objective("hold", points=2, at=(50, 45), radius=10)),
)
FIRST = Turn((Order("A1", 6, "3 fire B1 | 3", hits=7), Order("A3", 0, "board B2", captured=True)))
SECOND = Turn((Order("A1", 4, "2 fire B1 | R", hits=17), Order("B1", 2, "1 fire A1 | 1", hits=5)))
SCORES = tuple(SideBalance(name, 0.5, 0.5, 0.48, 0.52, 0.5, 0.5) for name in ("Red", "Blue"))
BALANCE = Balance(4000, 1, 0.05, 5, 2, SCORES, of=fingerprint(OPENING))
GAME = replace(OPENING, turns=(FIRST, SECOND), balance=BALANCE)


def words(aid, battle=GAME, **options):
    return " ".join(text_of(render_aid(aid, battle, PrintOptions(**options))))


@pytest.mark.parametrize("aid", ["cards", "tracks"])
@pytest.mark.parametrize(("turn", "damage"), [(0, 0), (1, 0), (None, 5)])
def test_the_damage_of_the_turns_is_struck(aid, turn, damage):
    struck = replace(OPENING, ships=(replace(OPENING.ships[0], damage=damage), *OPENING.ships[1:]))
    played, set_up = (
        images(render_aid(aid, battle, PrintOptions(ships=("A1",), turn=after)))[0].crop(
            (0, 0, 800, 500)
        )
        for battle, after in ((GAME, turn), (struck, 0))
    )
    assert played.tobytes() == set_up.tobytes()


@pytest.mark.parametrize("aid", ["cards", "tracks", "orders"])
def test_fates_are_marked(aid):
    text, fates = words(aid).lower(), ("taken by red", "left by the west edge", "after turn 2")
    assert all(fate in text for fate in fates)
    assert not any(fate in words(aid, turn=0).lower() for fate in fates)


def test_the_log_goes_on_from_the_next_turn():
    text = words("orders", ships=("A1",))
    assert "before 3 4 5 6 last A1 Nile ±3 a turn, up to 12 4 " in text
    assert "hulk, −2 a turn 2 " in words("orders", ships=("B1",))


def test_the_pack_gives_places_now_and_scoring_and_balance_from_the_opening():
    pdf = render_aid("pack", GAME)
    text, score = " ".join(text_of(pdf)), play_battle(GAME).standing.score
    assert (
        "50 cm from west 48 cm from south at the north edge, 5 cm from east 4 5 1 cm straight"
        in text
    )
    assert f"{figure(score['Red'])} VP for Red and {figure(score['Blue'])} VP for Blue" in text
    assert f"less than {figure(draw_margin(OPENING))} VP is a draw" in text
    assert "4,000 times" in text and "measured from the opening" in text
    assert f"The total after turn 2 was {figure(score['Red'])}." in text
    assert "Damage shown is already done" not in text
    assert all(sheet.words_that_overlap() == [] for sheet in measure(pdf))


def test_turn_0_is_the_opening():
    assert deployment_map(GAME, turn=0) == deployment_map(OPENING)
    (text,) = text_of(deployment_map(GAME, "pdf", secrets=True))
    assert "after turn 2" in text and "B1, hulk" in text and "B3, turn 4" in text
    assert "A2" not in text and "B2" not in text


def test_a_finished_game_gives_its_result():
    assert "over, and was won by Red" in words("pack", replace(GAME, turn_limit=2))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Order("A1", 16, "8 | 8"), "is not legal"),
        (Order("A1", 4, "2 fire B1 | 2"), "not yet rolled"),
    ],
)
def test_a_turn_that_is_not_settled_is_not_shown(order, cause):
    battle = replace(GAME, turns=(FIRST, Turn((order,))))
    with pytest.warns(InputWarning, match=f"Turn 2 .*{cause}"):
        assert "after turn 1" in words("cards", battle)
    with pytest.raises(InputError, match=f"{cause}.*`turn=1`"):
        words("cards", battle, turn=2)


@pytest.mark.parametrize(
    ("draw", "arguments", "name"),
    [
        (deployment_map, {"format": "jpg"}, "format"),
        (deployment_map, {"turn": 3}, "turn"),
        (deployment_map, {"fonts": ["nowhere.ttf"]}, "fonts"),
        (referee_picture, {"turn": -1}, "turn"),
        (referee_picture, {"turn": 1.5}, "turn"),
        (game_picture, {"format": "stl"}, "format"),
    ],
)
def test_a_picture_names_a_bad_argument(draw, arguments, name):
    with pytest.raises(InputError, match=f"^`{name}`"):
        draw(GAME if draw is deployment_map else play_battle(GAME), **arguments)
