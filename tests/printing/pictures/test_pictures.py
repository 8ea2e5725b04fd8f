"""The referee's pictures, the map and the playtest's chart."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from etherflyer.battle.model import Battle, Order, Ship, Table, Turn
from etherflyer.errors import InputError, InputWarning
from etherflyer.playtest.report import SideResult, VesselResult, playtest
from etherflyer.printing.canvas.paths import Box
from etherflyer.printing.canvas.style import Press
from etherflyer.printing.pictures.table_view import TableView
from etherflyer.referee.advice.reach import next_reach
from etherflyer.referee.game import play_battle
from etherflyer.service import pictures
from etherflyer.service.opening import load_battle
from etherflyer.service.picture_file import PictureFile
from tests.printing.battles import six_a_side
from tests.printing.measuring import measure, text_of


def duel(*plots):
    ships = (
        Ship(3, "A1", "", "<b>R&D", at=(50, 20), speed=12),
        Ship(3, "B1", "", "Russia", at=(75, 30), heading=180),
    )
    turns = tuple(Turn((Order("A1", 12, plot),)) for plot in plots)
    return play_battle(Battle(ships, "A <i>duel", table=Table(180, 120), turns=turns))


def test_the_referee_draws_the_first_turn_with_a_fault_and_says_what_it_was():
    ruling = duel("6 fire B1 | 6", "7 | 6", "6 | 6")
    (text,) = text_of(pictures.referee_picture(ruling, "pdf"))
    assert "Turn 2: 1 fault" in text and text.count("Fault 1") == 2 and "(rule 7)" in text
    (text,) = text_of(pictures.referee_picture(ruling, "pdf", turn=1))
    assert f"A1 fires at B1: {ruling.shots[0].range:.1f} cm, broadside, 8 dice" in text
    with pytest.raises(InputError, match="no turn 4"):
        pictures.referee_picture(ruling, turn=4)


def test_a_step_in_a_caption_is_set_in_quotation_marks():
    (text,) = text_of(pictures.referee_picture(duel("R R 2 | 6"), "pdf"))
    assert "(“R”)" in text and "`" not in text


def test_the_three_formats_are_one_picture():
    ruling = duel("6 | 6")
    root = ElementTree.fromstring(pictures.referee_picture(ruling, "svg"))
    (sheet,) = measure(pictures.referee_picture(ruling, "pdf"))
    image = Image.open(BytesIO(pictures.referee_picture(ruling, "png")))
    size = [float(root.get(side).removesuffix("mm")) for side in ("width", "height")]
    assert size == pytest.approx([sheet.width, sheet.height], abs=0.01)
    assert image.width / image.height == pytest.approx(size[0] / size[1], abs=0.01)
    labels = [element.get("aria-label") for element in root.iter() if element.get("aria-label")]
    assert "A <i>duel" in labels
    assert all(label in sheet.text for label in labels)


def test_a_game_has_a_panel_for_each_turn():
    (text,) = text_of(pictures.game_picture(duel("6 | 6", "6 | 6", "R 4 | 6"), "pdf"))
    assert [f"Turn {n}" in text for n in (1, 2, 3, 4)] == [True, True, True, False]
    assert "The opening" in text_of(pictures.game_picture(duel(), "pdf"))[0]


def test_each_panel_has_the_score_as_its_own_turn_ended():
    turns = (Turn(), Turn((Order("A1", 12, "fire B1 6 | 6", hits=8),)))
    ruling = play_battle(replace(duel().battle, turns=turns))
    (text,) = text_of(pictures.game_picture(ruling, "pdf"))
    score = round(ruling.standing.score["<b>R&D"], 1)
    assert score > 0 and "Turn 1 0 0" in text and f"Turn 2 {score:g} 0" in text


def test_the_reach_picture_counts_its_poses():
    reach = next_reach(duel(), "A1")
    (text,) = text_of(pictures.reach_picture(reach, "pdf"))
    assert f"{len(reach.poses):,} ways to end the turn, at speeds 9 to 15" in text


def test_the_map_measures_from_the_nearer_edges_and_shows_the_objectives():
    battle = six_a_side()
    late = replace(battle.ships[0], at=(163, 111), arrives=3)
    battle = replace(battle, ships=(late, *battle.ships[1:]))
    (text,) = text_of(pictures.deployment_map(battle, "pdf", secrets=True))
    assert {"17", "9"} <= set(text.split()) and "163" not in text
    assert all(
        words in text for words in ("A1, turn 3", "way out for Russia’s B1", "hold within 15 cm")
    )


@pytest.mark.parametrize(("sides", "each"), [(6, 4), (2, 12)])
def test_a_crowded_map_labels_every_ship_legibly(sides, each):
    ships = [Ship(3, f"{side}{n}", "", side) for side in "ABCDEF"[:sides] for n in range(each)]
    (sheet,) = measure(pictures.deployment_map(Battle(tuple(ships)), "pdf"))
    assert {ship.id for ship in ships} <= set(sheet.text.split())
    assert sheet.words_that_overlap() == []


def test_a_map_has_all_four_edges_at_any_scale():
    for width in range(90, 130):
        chart = TableView(Press(), Box(0, 0, 120, 120), width + 0.37, width + 0.37)
        chart.ground(Table(120, 120))
        assert sum(item.width == 0.5 for item in chart.items) == 4


def test_the_chart_gives_every_figure_and_says_who_played():
    chart = replace(
        playtest(load_battle("duel"), 1, seed=1),
        games=2000,
        sides=[
            SideResult("Britain", "admiral", 0, 0, 0, 0.999, 0.99, 1, 0),
            SideResult("", "admiral", 0, 0, 0, 0.001, 0, 0.01, 0),
        ],
        draw=0.043,
        spread={"brawler": [0.61, 0.39], "skirmisher": [0, 1]},
        vessels=[VesselResult("A1", "Hood", "Britain", 0.72, 13.4)],
    )
    (sheet,) = measure(pictures.playtest_chart(chart, "pdf"))
    shown = ("2,000 games", "99.9%", "99.0 to 100.0", "4.3%", "61.0%", "72%", "13.4", "computer")
    assert [words for words in shown if words not in sheet.text] == []
    assert sheet.words_that_overlap() == []


def test_a_pictures_name_gives_its_format(tmp_path):
    with pytest.warns(InputWarning, match="Drew"):
        PictureFile(tmp_path / "turn.PNG").draw("deployment_map", six_a_side())
    assert (tmp_path / "turn.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match=r"\.svg, \.png or \.pdf"):
        PictureFile(Path("turn.jpg"))


@pytest.mark.parametrize("table", [Table(0.01, 0.01), Table(100_000, 1), None])
def test_a_table_of_any_size_can_be_drawn(table):
    ships = (Ship(1, "A1", "", "", base_mm=100, at=(0, 0)), Ship(1, "A2", "", "", at=(-9e4, 9e4)))
    (sheet,) = measure(pictures.deployment_map(Battle(ships, table=table), "pdf"))
    assert "NORTH" in sheet.text and sheet.height < 250
