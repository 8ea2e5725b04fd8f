"""Terrain and forts on paper: the cut-outs, the set-up and the rules."""

import math
import re
from dataclasses import replace
from itertools import combinations

import pytest
import shapely
from PIL import ImageChops

from etherflyer.battle.model import Terrain
from etherflyer.errors import InputError, InputWarning
from etherflyer.printing.canvas.style import COLOUR
from etherflyer.printing.options import PAPERS, PrintOptions
from etherflyer.service.generating import briefing_markdown
from etherflyer.service.printing import render_aid
from tests.printing.as_a_player import lay_terrain
from tests.printing.battles import BELT, fleet, six_a_side, strewn
from tests.printing.marks import pdf_marks
from tests.printing.measuring import images, measure, near, text_of

OPENING = replace(BELT, turns=())


def discs(page):
    """A rim is six curves, with no fill. A base has as many corners, but stands on a flat."""
    rims = (one for one in page.shapes if len(one.corners) == 6 and not one.fill)
    round_ = (
        one
        for one in rims
        if all(near(math.dist(at, one.centre), one.radius) for at in one.corners)
    )
    return [one for one in round_ if near(one.corners[0][0], one.centre[0])]


@pytest.mark.parametrize("paper", PAPERS)
def test_sixty_pieces_are_true_to_size_clear_of_one_another_and_closely_packed(paper):
    battle = strewn(60)
    pdf = render_aid("terrain", battle, PrintOptions(paper))
    pages, (width, height) = [discs(page) for page in pdf_marks(pdf)], PAPERS[paper]
    radii = sorted(10 * piece.radius for piece in battle.terrain)
    assert sorted(one.radius for page in pages for one in page) == pytest.approx(radii, abs=0.05)
    for page in pages:
        for one, other in combinations(page, 2):
            assert math.dist(one.centre, other.centre) > one.radius + other.radius + 1.9
        for one in page:
            x, y = one.centre
            assert min(x, width - x, -y, height + y) >= one.radius + 6
    assert len(pages) <= math.ceil(math.pi * sum(r**2 for r in radii) / (0.55 * width * height))


@pytest.mark.parametrize(("paper", "radius"), [("a4", 10), ("letter", 17)])
def test_tiles_that_are_joined_at_their_marks_make_the_disc(paper, radius):
    battle = fleet({}, terrain=(Terrain("rock", (0, 0), radius),))
    pdf, windows, marks = render_aid("terrain", battle, PrintOptions(paper)), [], []
    for page, sheet in zip(pdf_marks(pdf), measure(pdf), strict=True):
        frames = [box for box in sheet.closed(4) if shapely.Polygon(box).area > 5000]
        assert sheet.has_line(100)
        # Each tile shows the whole disc through a window, so its rim says where the window is.
        rings = [one for one in page.shapes if not one.fill and near(one.radius, 2.6)]
        each = len(rings) // len(frames)
        for number, (rim, frame) in enumerate(zip(discs(page), frames, strict=True)):
            x, y = rim.centre
            assert near(rim.radius, radius * 10)
            windows.append(shapely.Polygon([(a - x, b - sheet.height - y) for a, b in frame]))
            own = rings[number * each : (number + 1) * each]
            marks = [shapely.Point(one.centre[0] - x, one.centre[1] - y) for one in own]
    windows = [window.buffer(0.01) for window in windows]
    assert shapely.union_all(windows).contains(shapely.Point(0, 0).buffer(radius * 10))
    assert all(sum(window.contains(mark) for window in windows) >= 2 for mark in marks)
    assert all(sum(window.contains(mark) for mark in marks) >= 2 for window in windows)


def test_the_largest_piece_is_tiled_and_its_cost_is_told():
    with pytest.warns(InputWarning, match=r"takes \d\d sheets"):
        pdf = render_aid("terrain", fleet({}, terrain=(Terrain("cloud", (0, 0), 100),)))
    assert all(re.search(r"Cloud 1 row \d+ of \d+, column \d+", text) for text in text_of(pdf))


def test_only_a_battle_with_terrain_has_cut_outs():
    assert not any("errain" in text for text in text_of(render_aid("pack", six_a_side())))
    for aid, options in (("terrain", {}), ("pack", {"parts": ("terrain",)})):
        with pytest.raises(InputError, match=r"no \[\[terrain\]\]"):
            render_aid(aid, six_a_side(), PrintOptions(**options))


def test_small_pieces_fill_the_room_that_the_packs_other_sheets_leave():
    few = replace(six_a_side(), terrain=OPENING.terrain[:3:2])
    pack = " ".join(sheets := text_of(render_aid("pack", few)))
    assert len(sheets) == len(text_of(render_aid("pack", six_a_side())))
    assert "Rock 1 radius 4 cm" in pack and "Rock 2 radius 3 cm" in pack


@pytest.mark.parametrize(("pieces", "paper"), [(1, "a4"), (12, "letter"), (60, "a4")])
def test_a_tape_lays_every_piece_from_a_pack_that_is_legible(pieces, paper):
    battle = strewn(pieces)
    battle = replace(battle, terrain=(*battle.terrain[1:], Terrain("cloud", (-2, 123), 6)))
    pdf = render_aid("pack", battle, PrintOptions(paper))
    laid = lay_terrain(" ".join(text_of(pdf)), battle.table)
    assert laid.keys() == battle.pieces.keys()
    for name, piece in battle.pieces.items():
        assert math.dist(laid[name][0], piece.at) < 0.08 and laid[name][1] == piece.radius
    for number, (sheet, image) in enumerate(zip(measure(pdf), images(pdf, 2), strict=True), 1):
        assert sheet.words_that_overlap() == [] and min(sheet.sizes) >= 7, number
        left, top, right, bottom = (n / 2 for n in ImageChops.invert(image).getbbox())
        assert min(left, top, image.width / 2 - right, image.height / 2 - bottom) >= 5.5, number


@pytest.mark.parametrize("paper", PAPERS)
def test_the_rules_of_the_terrain_in_play_are_on_the_reference_as_our_own(paper):
    (text,) = text_of(render_aid("reference", OPENING, PrintOptions(paper)))
    told = ("Terrain: our own expansion", "Rocks.", "Clouds.", "Forts.")
    assert all(words in text and words in briefing_markdown(OPENING) for words in told)
    (clouds,) = text_of(render_aid("reference", fleet({}, terrain=OPENING.terrain[1:2])))
    assert "Rocks." not in clouds and "Forts." not in clouds
    assert "Nothing blocks" in clouds and "Nothing blocks" not in text and "variant" not in text


def test_a_fort_has_no_speed_to_write_and_no_end_on_dice():
    def words(aid):
        return " ".join(text_of(render_aid(aid, OPENING, PrintOptions(ships=("B1",)))))

    for aid in ("cards", "tracks", "orders"):
        assert "dice, all round" in words(aid)
        assert not any(word in words(aid) for word in ("end-on", "±", "usually"))
    assert "always speed 0 0 0 0 0 0 0 0 0 0 " in words("orders") and "II Fort" in words("counters")
    blue = text_of(render_aid("orders", OPENING, PrintOptions(sides=("Blue",))))[0]
    assert re.findall(r"B\d", blue.partition("always 0.")[2]) == ["B2"]
    for aid, wash in (("bases", COLOUR.cream), ("counters", COLOUR.mist)):
        (page,) = pdf_marks(render_aid(aid, OPENING))
        assert sum(one.fill == wash for one in page.filled(3)) == 2 * 3
