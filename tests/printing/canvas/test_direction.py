"""Names that run from the right, read back from the order of their glyphs on the page."""

import re
from functools import cache

import pytest
from bidi import get_display
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given, seed
from hypothesis import strategies as st

from etherflyer.printing.canvas.direction import as_prose, in_english
from etherflyer.printing.canvas.drawing import Drawing, Text
from etherflyer.printing.canvas.glyphs import shaped
from etherflyer.printing.canvas.style import Press, Type
from etherflyer.printing.canvas.typeset import paragraph, wrap

# The last stands for a ye that is joined to the letter after it.
GLYPHS = "אבגשלוםתיصقرکشتیها١٢()[]-,.12HMSab^"


@pytest.fixture(scope="module")
def press(tmp_path_factory):
    """With a font whose nth glyph is a triangle of height n + 1, so that it can be read back."""
    names = [f"g{n}" for n in range(len(GLYPHS))]
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", "space")}
    for height, name in enumerate(names, 1):
        pen = TTGlyphPen(None)
        pen.moveTo((0, height))
        pen.lineTo((400, 0))
        pen.lineTo((0, 0))
        pen.closePath()
        glyphs[name] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({32: "space", **dict(zip(map(ord, GLYPHS), names, strict=True))})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Wedges", "styleName": "Regular", "psName": "Wedges"})
    font.setupOS2(fsType=0)
    font.setupPost()
    joined = f"sub {names[GLYPHS.index('ی')]} by {names[-1]};"
    features = f"languagesystem arab dflt; feature medi {{ {joined} }} medi;"
    addOpenTypeFeaturesFromString(font.font, features)
    font.save(path := tmp_path_factory.mktemp("fonts") / "wedges.ttf")
    return Press(fonts=(path,))


def seen(press, text):
    """The glyphs of a line, from left to right."""
    shown = ""
    for run in press.runs(text, "text"):
        if run.outline is None:
            shown += run.text
        elif run.font.path in press.fonts:
            tops = (numbers[1] for step, numbers in run.outline if step == "M")
            shown += "".join(GLYPHS[round(-top * 1000) - 1] for top in tops)
        else:
            shown += re.sub(
                r"[][()]", built_in_brackets(press).get(run.outline, "?"), run.text[::-1]
            )
    return shown


@cache
def built_in_brackets(press):
    path = press.runs("(", "text")[0].font.path
    return {shaped(path, bracket, False)[0]: bracket for bracket in "()[]"}


@pytest.mark.parametrize(
    ("typed", "from_the_left"),
    [
        ("صقر ١٢", ["١", "٢", " ", "ر", "ق", "ص"]),
        ("שלום (ב)", ["(", "ב", ")", " ", "ם", "ו", "ל", "ש"]),
        ("HMS בת-ים", ["HMS ", "ם", "י", "-", "ת", "ב"]),
        ("A1 אב [ג] 12", ["A1 12 ", "[", "ג", "]", " ", "ב", "א"]),
        ("אב (A1)", ["(A1) ", "ב", "א"]),
        ("אב 1-2", ["1-2 ", "ב", "א"]),
        ("ab \u202eHMS", ["ab HMS"]),
        ("a\u200cb", ["ab"]),
    ],
)
def test_known_orders(press, typed, from_the_left):
    assert seen(press, typed) == "".join(from_the_left)


def test_a_non_joiner_parts_two_letters_and_a_joiner_joins_one(press):
    assert "^" in seen(press, "کشتیها") and "^" in seen(press, "کشتی\u200d")
    assert "^" not in seen(press, "کشتی\u200cها")


@seed(1889)
@given(text=st.text("אבقر١12ab -,.", max_size=14))
def test_any_line_is_in_the_librarys_order(press, text):
    text = " ".join(text.split())
    assert seen(press, text) == get_display(text)


def test_every_line_of_a_paragraph_runs_one_way(press):
    lines = wrap(press, "HMS Thunderer אב sails", Type("text", 10), 27)
    assert [seen(press, line) for line in lines] == ["HMS Thunderer", "בא sails"]
    page = Drawing(press)
    paragraph(page, 0, 0, 100, "אב must be taken.", Type("text", 10))
    assert not isinstance(page.items[0], Text) and page.items[1].run.text == " must be taken."


def test_our_own_sentence_runs_from_the_left_whatever_names_it_holds(press):
    sentence = "אב אב אב: A1."
    ours, theirs = (press.runs(as_prose(one), "text") for one in (in_english(sentence), sentence))
    assert ours[-1].text.endswith("A1.") and not theirs[-1].text.endswith("A1.")
