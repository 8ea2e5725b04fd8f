"""The score sheet, added up as a player would, gives the referee's score."""

from dataclasses import replace

import pytest
from PIL import ImageChops

from etherflyer.battle.model import COUNTED_OBJECTIVES
from etherflyer.battle.score import standing
from etherflyer.printing.aids.briefing import story_of
from etherflyer.printing.aids.score_sheet import score_sheet
from etherflyer.printing.canvas.pdf import pdf_bytes
from etherflyer.printing.job import prepare
from etherflyer.printing.options import PAPERS, PrintOptions
from etherflyer.printing.sheets import Layout
from etherflyer.printing.tallies import Tallies
from etherflyer.referee.game import play_battle
from tests.printing.as_a_player import add_up
from tests.printing.battles import FINISHED, finished, fleet, six_a_side
from tests.printing.measuring import images, text_of

each_game = pytest.mark.parametrize("kind", FINISHED)
either_scoring = pytest.mark.parametrize("whole", [False, True], ids=["shares", "whole"])


def printed(battle, **options):
    job = prepare(battle, PrintOptions(**options))
    layout = Layout(job)
    layout.add(score_sheet(job, story_of(job)))
    return pdf_bytes(layout.pages([""]), "")


@each_game
@either_scoring
def test_the_tallies_come_to_the_score_at_every_turn_and_have_room_for_it(kind, whole):
    ruling = play_battle(finished(kind, whole))
    for state in ruling.states:
        tallies = Tallies(ruling.battle, state, as_it_stands=True)
        for side, score in zip(
            ruling.battle.sides, standing(ruling.battle, state).score.values(), strict=True
        ):
            lines = [line.merged() for line in tallies.of(side.name)]
            assert side.handicap + sum(line.score for line in lines) == pytest.approx(score)
            assert all(one.done <= one.most for line in lines for one in line.tallies)


@pytest.mark.parametrize("kind", ["convoy", "melee"])
@either_scoring
def test_the_printed_ticks_add_up_to_the_score(kind, whole):
    battle = finished(kind, whole)
    score = list(play_battle(battle).standing.score.values())
    # A share is printed to a tenth in each run.
    assert add_up(printed(battle)) == pytest.approx(score, abs=1e-9 if whole else 0.25)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("ships", [(0, 6), (0, 3, 6, 9), range(12)], ids=len)
def test_it_is_one_sheet_with_no_dead_space(paper, ships):
    battle = replace(six_a_side(), objectives=COUNTED_OBJECTIVES)
    pdf = printed(replace(battle, ships=tuple(battle.ships[n] for n in ships)), paper=paper)
    (text,), (image,) = text_of(pdf), images(pdf, 2)
    assert "1 VP each" in text and "5 VP each" in text and "12 last" in text
    # No band of 15 mm across the sheet, inside its frame, is bare.
    bands = (
        image.crop((26, top, image.width - 26, top + 30)) for top in range(26, image.height - 70)
    )
    assert all(ImageChops.invert(band).getbbox() for band in bands)


def test_a_lone_fleet_has_a_sheet_for_whoever_fights_it():
    (text,) = text_of(printed(fleet({"name": "Nile", "side": "Red"})))
    assert "The enemy of Red" in text and "S1 Nile" in text


def test_an_armada_is_counted_and_not_ticked():
    ships = [{"class_number": 1, "side": side} for side in ("Red", "Blue") for _ in range(50)]
    (text,) = text_of(printed(fleet(*ships, objectives=COUNTED_OBJECTIVES)))
    assert "Count each enemy hull box" in text and "Tick each" not in text
