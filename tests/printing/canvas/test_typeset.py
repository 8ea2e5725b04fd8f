"""Fonts, other scripts, and text that must fit."""

from itertools import combinations

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageChops, ImageStat

from etherflyer.errors import InputError
from etherflyer.printing.art.ornament import emblem
from etherflyer.printing.canvas.drawing import Drawing, Text
from etherflyer.printing.canvas.paths import Box
from etherflyer.printing.canvas.pdf import Page, pdf_bytes
from etherflyer.printing.canvas.style import Press, Type, advance
from etherflyer.printing.canvas.typeset import fit, wrap
from etherflyer.printing.options import PrintOptions
from etherflyer.service.printing import render_aid
from tests.printing.battles import fleet
from tests.printing.measuring import images, text_of


@pytest.fixture
def own_font(tmp_path):
    """A font of blocks for a few characters of several scripts."""
    widths = {"三": 1000, "笠": 1000, "א": 900, "ב": 300, **dict.fromkeys("अINS ", 500)}
    names = {character: f"u{ord(character):X}" for character in widths}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for character, width in widths.items():
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for corner in ((0, 700), (width, 700), (width, 0)):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[names[character]] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(character): name for character, name in names.items()})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(
        {".notdef": (500, 0), **{names[c]: (w, 0) for c, w in widths.items()}}
    )
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
    font.setupOS2(fsType=0)
    font.setupPost()
    font.save(tmp_path / "blocks.ttf")
    return tmp_path / "blocks.ttf"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        *((name, name) for name in ("<b>R&D", "(a\\b) {{ x }}", "Ύδρα", "Ἀθηνᾶ", "Слава", "Їжак")),
        ("Błyskawica Ψαρά", "Błyskawica Ψαρά"),
        ("Ko\u0308nig", "König"),
    ],
)
def test_names_print_as_typed(typed, printed):
    assert printed in text_of(render_aid("cards", fleet({"name": typed})))[0]


def test_a_character_that_no_font_has_names_each_ship():
    with pytest.raises(InputError) as raised:
        render_aid("cards", fleet({"name": "三笠"}, {}, {"player": "笠"}))
    first, second = raised.value.problems
    assert "`S1`" in first and "U+4E09" in first and "`fonts`" in first
    assert "`S3`" in second and "its player" in second


def test_a_font_of_ones_own_prints_other_scripts(own_font):
    pdf = render_aid("cards", fleet({"name": "IJN 三笠"}), PrintOptions(fonts=(own_font,)))
    assert "IJN 三笠" in text_of(pdf)[0]


def test_hebrew_runs_from_the_right_and_its_figures_from_the_left(own_font):
    figures, space, letters = Press(fonts=(own_font,)).runs("אב 12", "text")
    assert (figures.text, space.text) == ("12", " ")
    starts = [numbers[0] for step, numbers in letters.outline if step == "M"]
    # The narrow second letter comes first on the page.
    assert starts == pytest.approx([0, 0.3])


def test_a_script_is_shaped_apart_from_the_latin_beside_it(own_font):
    runs = Press(fonts=(own_font,)).runs("INS अ", "display")
    assert [(run.text, run.outline is not None) for run in runs] == [("INS ", False), ("अ", True)]


@pytest.mark.parametrize("content", [None, b"", b"not a font at all", b"OTTO" + bytes(99)])
def test_a_file_that_is_no_font_is_named(tmp_path, content):
    path = tmp_path / "odd.ttf"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"odd\.ttf"):
        render_aid("cards", None, PrintOptions(fonts=(path,)))


@given(st.text("iW Жλé-", max_size=150), st.floats(6, 60), st.floats(3, 14))
def test_fitted_text_stays_in_its_box(text, width, height):
    drawing = Drawing(Press())
    fit(drawing, Box(0, 0, width, height), text, Type("display", 13))
    for item in drawing.items:
        assert isinstance(item, Text)
        right = item.x + advance(item.run, item.style) * item.style.em
        assert item.x >= -1e-6 and right <= width + 1e-6
        assert item.y - item.style.cap >= 0 and item.y <= height
    printed = "".join(item.run.text for item in drawing.items).replace(" ", "")
    assert printed == text.replace(" ", "") or "…" in printed


def test_a_figure_stays_with_its_unit():
    assert wrap(Press(), "within about 30 cm", Type("text", 10), 25) == ["within about", "30 cm"]


def test_the_sides_emblems_differ_in_black_and_white():
    press, pages = Press(), []
    for side in range(12):
        page = Drawing(press, 10, 10)
        page.place(emblem(press, side), 5, 5, 5)
        pages.append(Page(page))
    badges = [
        image.convert("L").point(lambda v: 255 * (v > 128))
        for image in images(pdf_bytes(pages, ""))
    ]
    for first, second in combinations(badges, 2):
        assert ImageStat.Stat(ImageChops.difference(first, second)).mean[0] > 0.04 * 255


def test_a_name_loses_its_middle_at_7_points_but_a_figure_stays_whole():
    name, style = Press().within("Imperator Aleksandr II", Type("text", 10), 15)
    assert style.size == 7 and name.startswith("Imp") and "…" in name and name.endswith("II")
    assert Press().within("100.5", Type("text", 10), 4)[0] == "100.5"
