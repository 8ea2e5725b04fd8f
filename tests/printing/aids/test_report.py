"""The account of a game agrees with the referee."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from etherflyer.battle.model import Objective, Turn
from etherflyer.battle.wording import ship_name
from etherflyer.errors import InputError, InputWarning
from etherflyer.printing.account import Account
from etherflyer.printing.options import PrintOptions
from etherflyer.referee.game import play_battle
from etherflyer.service.printing import render_aid
from etherflyer.words.figures import figure
from tests.printing.battles import FINISHED, extremes, finished, fleet
from tests.printing.measuring import measure, text_of
from tests.printing.test_moment import GAME, OPENING

OVER = replace(GAME, turn_limit=2)


def test_the_turning_points_are_told_in_order_and_placed_where_they_happened():
    events = Account(play_battle(OVER)).turning_points()
    assert [(event.turn, event.words) for event in events] == [
        (1, "Nile (A1) draws first blood, with 7 hits on Sfax (B1)."),
        (1, "Hare (A2) quits the table, by the west edge."),
        (1, "The mark is taken by Red."),
        (1, "The lead passes to Red, and stays there."),
        (2, "Sfax (B1) scores 5 hits on Nile (A1), from 9 dice."),
        (2, "Nile (A1) scores 17 hits on Sfax (B1), from 8 dice."),
        (2, "Sfax (B1) is shot to a hulk."),
    ]
    assert events[1].at[0] < 0 and events[2].at == (50, 45) and events[-1].at == (70, 48)


def test_each_vessels_fate_is_given():
    (text,) = text_of(render_aid("report", OVER))
    assert "Victory for Red" in text and "Nile (A1) III Red 24 11/16 damaged" in text
    assert "Gnat (B2) V Blue 0 0/2 taken by Red" in text and "Sfax (B1) II Blue 5 0/24 hulk" in text
    assert "8/8 left by the west edge" in text and "Hook (A3) III Red 0 16/16 unharmed" in text


@pytest.mark.parametrize("kind", FINISHED)
def test_a_stored_game_is_told_on_one_page_with_its_score(kind):
    battle = finished(kind)
    (text,), result = text_of(render_aid("report", battle)), play_battle(battle).standing
    assert all(
        re.search(rf"{side}[-—\d. ]* {figure(score)} [A-Z]", text)
        for side, score in result.score.items()
    )
    assert all(ship_name(ship) in text for ship in battle.ships)
    assert f"Victory for {result.leaders[0]}" in text and "Turning points" in text


def test_the_map_has_each_vessels_track_to_one_scale():
    battle = fleet(
        {"at": (0, 0), "speed": 10, "side": "Red"},
        {"at": (50, 0), "speed": 4, "heading": 90, "side": "Blue"},
        turns=(Turn(),),
    )
    (sheet,) = measure(render_aid("report", battle))
    tracks = [
        line
        for line in sheet.strokes
        if len(line) == 4 and line[0] != line[1] == line[2] != line[3]
    ]
    (east, north) = ((end[0] - start[0], end[1] - start[1]) for start, *_, end in tracks)
    assert north == pytest.approx((0, east[0] * 2.5), abs=0.01) and east[0] > 1
    assert "No shot was fired" in sheet.text and "Nothing to choose between" in sheet.text


def test_an_outright_win_is_told_whatever_the_score():
    race = Objective("leave", "Red", ("A2",), edge="west", wins_at=1)
    battle = replace(GAME, objectives=(race,), turns=(Turn(),))
    (text,) = text_of(render_aid("report", battle))
    assert "won outright in turn 1" in text and "Hare (A2) gets through" in text


def test_the_png_is_one_picture_fit_for_print():
    image = Image.open(BytesIO(render_aid("report", OVER, PrintOptions(format="png"))))
    assert image.format == "PNG" and image.height > image.width > 1500


def test_the_longest_names_keep_clear_of_one_another():
    for sheet in measure(render_aid("report", replace(extremes(), turns=(Turn(),), turn_limit=1))):
        assert sheet.words_that_overlap() == [] and min(sheet.sizes) >= 7


def test_a_game_that_is_not_over_has_no_victor():
    with pytest.warns(InputWarning, match="as far as turn 2 of 6"):
        (text,) = text_of(render_aid("report", GAME))
    assert "The advantage lies with Red" in text and "Victory for" not in text


@pytest.mark.parametrize(
    ("battle", "options", "complaint"),
    [
        (None, {}, "no turn has been played"),
        (OPENING, {}, "no turn has been played"),
        (OVER, {"turn": 0}, "no turn has been played"),
        (OVER, {"sides": ("Red",)}, "every vessel"),
        (OVER, {"format": "svg"}, "`report` as .png"),
    ],
)
def test_what_cannot_be_told_is_refused(battle, options, complaint):
    with pytest.raises(InputError, match=complaint):
        render_aid("report", battle, PrintOptions(**options))
