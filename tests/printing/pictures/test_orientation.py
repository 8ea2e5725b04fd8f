"""In every picture north is up, east is right, and a bow points along its heading."""

import math
from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from etherflyer.battle.model import Battle, Objective, Order, Ship, Table, Turn
from etherflyer.printing.canvas.style import COLOUR
from etherflyer.referee.advice.reach import next_reach
from etherflyer.referee.game import play_battle
from etherflyer.service import pictures
from tests.printing.marks import bearing, pdf_marks, same_way, svg_marks
from tests.printing.measuring import images

# No flip or turn leaves these as they were, and each is known on paper by the size of its base.
SHIPS = (
    Ship(3, "A1", "", "Blue", base_mm=100, at=(21, 17), heading=20, speed=6),
    Ship(3, "B1", "", "Red", base_mm=90, at=(57, 26), heading=290),
    Ship(3, "B2", "", "Red", base_mm=80, at=(33, 49), heading=130),
)
BATTLE = Battle(
    SHIPS,
    "Which Way Up",
    table=Table(80, 60),
    objectives=(Objective("leave", "Blue", share=1, edge="east"),),
    turns=(Turn((Order("A1", 6, "3 | R 1"),)),),
)
OPENING = [(ship.at, ship.heading) for ship in SHIPS]
# A1 has gone 3 cm on a heading of 20 degrees, and 1 cm on one of 80.
PLAYED = [((23.01, 19.99), 80), *OPENING[1:]]
PICTURES = {
    "deployment_map": (lambda: replace(BATTLE, turns=()), OPENING),
    "referee_picture": (lambda: play_battle(BATTLE), PLAYED),
    "game_picture": (lambda: play_battle(BATTLE), PLAYED),
    "reach_picture": (lambda: next_reach(play_battle(BATTLE, 0), "A1"), OPENING),
}

each_picture = pytest.mark.parametrize("picture", PICTURES)
each_format = pytest.mark.parametrize("format", ["svg", "pdf"])


@cache
def drawn(picture, format):
    return getattr(pictures, picture)(PICTURES[picture][0](), format)


@cache
def marks_of(picture, format):
    file = drawn(picture, format)
    return svg_marks(file) if format == "svg" else pdf_marks(file)[0]


def bases(marks):
    """The three bases, and the mm of paper to a cm of table."""
    found = sorted(marks.filled(6), key=lambda shape: -shape.radius)[:3]
    return found, found[0].radius * math.sqrt(3) / 10


def on_paper(marks, picture, at):
    """Where a place on the table belongs, if A1 is where it should be."""
    ((first, *_), scale), (origin, _) = bases(marks), PICTURES[picture][1][0]
    return tuple(first.centre[n] + (at[n] - origin[n]) * scale for n in (0, 1))


@each_picture
@each_format
def test_north_is_up_and_east_is_right(picture, format):
    marks = marks_of(picture, format)
    for base, (at, _) in zip(bases(marks)[0], PICTURES[picture][1], strict=True):
        assert base.centre == pytest.approx(on_paper(marks, picture, at), abs=0.1)


@each_picture
@each_format
def test_a_bow_is_a_flat_of_the_base_with_an_arrow_along_the_heading(picture, format):
    marks = marks_of(picture, format)
    arrows = [shape for shape in marks.filled(4) if shape.fill in COLOUR.sides]
    for base, (_, heading) in zip(bases(marks)[0], PICTURES[picture][1], strict=True):
        assert any(same_way(bearing(base.centre, at), heading + 30) for at in base.corners)
        assert any(
            same_way(bearing(base.centre, arrow.tip), heading)
            and same_way(bearing(arrow.centre, arrow.tip), heading)
            for arrow in arrows
            if math.dist(arrow.centre, base.centre) < 1.5 * base.radius
        )


@pytest.mark.parametrize("picture", ["deployment_map", "referee_picture", "game_picture"])
@each_format
def test_a_deck_plan_lies_along_the_heading(picture, format):
    marks = marks_of(picture, format)
    brass = [shape for shape in marks.filled(4) if shape.fill == COLOUR.buff]
    for base, (_, heading) in zip(bases(marks)[0], PICTURES[picture][1], strict=True):
        aboard = [one for one in brass if math.dist(one.centre, base.centre) < base.radius]
        mirror = max(aboard, key=lambda shape: shape.radius)  # a class III carries it aft
        assert same_way(bearing(mirror.centre, base.centre), heading)


@each_picture
@each_format
def test_the_words_are_upright_under_the_title(picture, format):
    marks = marks_of(picture, format)
    title, label = marks.letters[0], marks.word("B2")
    assert marks.mirrored() == []
    assert same_way(title.stands, 0) and same_way(label.stands, 0)
    assert 0 > title.at[1] > label.at[1]


@each_picture
def test_the_png_is_the_pdf_the_same_way_up(picture):
    png = Image.open(BytesIO(drawn(picture, "png"))).convert("L").resize((120, 120))
    page = images(drawn(picture, "pdf"))[0].convert("L").resize(png.size)

    def unlikeness(image):
        return ImageStat.Stat(ImageChops.difference(png, image)).mean[0]

    assert unlikeness(page) < min(unlikeness(page.transpose(way)) for way in Image.Transpose) / 2


@each_format
def test_the_maps_edges_are_named_and_measured_where_they_lie(format):
    marks = marks_of("deployment_map", format)
    west, south = on_paper(marks, "deployment_map", (0, 0))
    east, north = on_paper(marks, "deployment_map", (80, 60))

    def edge_of(words):
        x, y = marks.word(words).at
        beyond = {"north": y > north, "east": x > east, "south": y < south, "west": x < west}
        return [edge for edge in beyond if beyond[edge]]

    # The figures are B2's from the west edge, B1's from the east and the south, and so on.
    written = {
        "north": ("NORTH", "33"),
        "east": ("EAST", "way out", "26"),
        "south": ("SOUTH", "21", "23"),
        "west": ("WEST", "17", "11"),
    }
    for edge, texts in written.items():
        assert [edge_of(text) for text in texts] == [[edge]] * len(texts)
    arrows = [one for one in marks.filled(4) if one.fill == COLOUR.accent and one.radius > 1.5]
    way_out = [one for one in arrows if south < one.tip[1] < north and west < one.tip[0] < east]
    assert way_out
    assert all(east - one.tip[0] < 2 for one in way_out)
    assert all(same_way(bearing(one.centre, one.tip), 90) for one in way_out)


@each_format
def test_reach_has_a_whisker_at_each_end_along_its_heading(format):
    marks = marks_of("reach_picture", format)
    lines = [shape.corners for shape in marks.shapes if len(shape.corners) == 2]
    for at, heading in PICTURES["reach_picture"][0]().poses:
        spot = on_paper(marks, "reach_picture", at)
        here = [bearing(*line) for line in lines if math.dist(line[0], spot) < 0.05]
        assert any(same_way(way, heading) for way in here)
