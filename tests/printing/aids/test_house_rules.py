"""The paper follows each house rule, and marks it beside the article's figure."""

import math
from dataclasses import fields, replace

import pytest
import shapely
from markdown_it import MarkdownIt
from PIL import ImageChops

from etherflyer.battle.rule_wording import rule_changes
from etherflyer.printing.canvas.style import COLOUR
from etherflyer.printing.options import PAPERS, PrintOptions
from etherflyer.rules.house_rules import CLASS_TABLE, HouseRules, Values
from etherflyer.service.generating import briefing_markdown
from etherflyer.service.printing import render_aid
from etherflyer.words.templates import built_in_templates
from tests.printing.battles import BELT, EVERY_RULE, extremes, fleet
from tests.printing.marks import bearing, pdf_marks, svg_marks
from tests.printing.measuring import images, measure, near, text_of

# By key: a value, and for each aid what it then prints and does not print under the article's.
PRINTED = {
    "base_mm": (40, {"bases": "40 mm across", "gauges": "40 mm base"}),
    "classes": (
        (*CLASS_TABLE[:2], Values(20, 8, 16, 3), *CLASS_TABLE[3:]),
        {"cards": "article 16 Hull 20", "reference": "24 20 (16) 8", "tracks": "Hull 20"},
    ),
    "round_down": ("remainder", {"cards": " 3 1 7 2 ", "reference": "What is left is rounded"}),
    "range": (40, {"gauges": "The whole is 40 cm", "reference": "one vessel within 40 cm"}),
    "hit_on": (5, {"reference": "1 or more hits, % 33 56 70"}),
    "reroll": (False, {"reference": "2 or more hits, % 0 3 7"}),
    "arc": (0, {"cards": "All round 8 dice", "reference": "All the dice bear all round"}),
    "end_on_fraction": (
        0.25,
        {"tracks": " 8 2 16 3 ", "gauges": "1/4 dice if", "reference": "Roll a quarter of the"},
    ),
    "acceleration": (
        (7,) * 5,
        {"cards": "Acceleration ±7", "orders": "±7 a turn", "tracks": "acceleration ±7 ·"},
    ),
    "damage_bands": (
        (50, 75, 100),
        {"tracks": "5 6 7 8 4 16 3", "reference": "50% (25) 75% (50) all"},
    ),
    "boarding_reach": (2, {"gauges": "tab is 2 cm", "reference": "a hulk within 2 cm"}),
    "boarding_bonus": (1, {"reference": "You win, % 8 17 28 42 58"}),
    "civilian_fraction": (0.75, {"cards": "article 8 Hull 12", "tracks": "Hull 12"}),
    "notes": ("No ramming.", {"reference": "Not playtested: No ramming."}),
}
SHIPS = fleet({}, {"civilian": True, "guns": 5, "max_speed": 10})


def words(aid, rules, **options):
    return " ".join(text_of(render_aid(aid, replace(SHIPS, rules=rules), PrintOptions(**options))))


@pytest.mark.parametrize("key", [one.name for one in fields(HouseRules)])
def test_each_key_changes_the_figures_that_are_printed(key):
    value, printed = PRINTED[key]
    for aid, figures in printed.items():
        assert figures in words(aid, HouseRules(**{key: value})), aid
        assert figures not in words(aid, HouseRules()), aid


@pytest.mark.parametrize("paper", PAPERS)
def test_every_change_is_told_beside_the_articles_figure(paper):
    battle = replace(BELT, rules=EVERY_RULE, turns=BELT.turns[:1])
    sheets = text_of(render_aid("pack", battle, PrintOptions(paper)))
    report = " ".join(text_of(render_aid("report", battle)))
    pack, changes = " ".join(sheets), rule_changes(EVERY_RULE)
    # The reference has the first two in its class table and its rule for damage.
    assert "Hull 40 (32) 24" in pack and "House rule. What is left is rounded down" in pack
    for text, told in (
        (pack, changes[2:]),
        (report, changes),
        (briefing_markdown(battle), changes),
    ):
        assert [change for change in told if change not in text] == []
        assert "Not playtested: A hulk may be towed at speed 4." in text
    assert "This game has house rules" in sheets[0]
    assert all("· house rules" in sheet for sheet in sheets)


@pytest.mark.parametrize("aid", ["cards", "tracks", "orders", "bases", "counters", "gauges"])
def test_an_aid_that_is_printed_alone_marks_what_it_follows(aid):
    assert "arcs 90° (60°)" in words(aid, HouseRules(arc=90))
    assert "house rules" not in words(aid, HouseRules(base_mm=40)).lower()


def test_notes_stay_text():
    battle, typed = replace(SHIPS, rules=EVERY_RULE), EVERY_RULE.notes.splitlines()[1]
    assert typed in words("reference", EVERY_RULE)
    html = MarkdownIt().render(briefing_markdown(battle))
    assert "&lt;b&gt;{{ 7 * 7 }}&lt;/b&gt; # no *ramming*" in html


def test_a_reworded_reference_still_marks_the_house_rules(tmp_path):
    text = built_in_templates()["reference.j2"].replace("{{ range }} cm", "a foot")
    (tmp_path / "reference.j2").write_text(text, "utf-8")
    told = words("reference", HouseRules(range=40), templates=tmp_path)
    assert "a foot" in told and "House rule. The guns reach 40 cm, not the article’s 30." in told


@pytest.mark.parametrize(
    ("reach", "parts"),
    [
        (1, [1]),
        (12.7, [12.7]),
        (18, [18]),
        (19, [10, 9]),
        (45.5, [16, 16, 13.5]),
        (64, [16] * 4),
        (200, [13, 13, 13, 11]),
    ],
)
def test_the_range_stick_is_the_range_or_says_how_many_make_it(reach, parts):
    (sheet,) = measure(render_aid("gauges", replace(SHIPS, rules=HouseRules(range=reach, arc=0))))
    assert all(len(sheet.rectangles(cm * 10, 14)) == parts.count(cm) for cm in parts)
    assert sum(parts) == reach or f"{reach / sum(parts):g} times this stick" in sheet.text


@pytest.mark.parametrize(("reach", "size"), [(0.3, (32, 3)), (2.5, (32, 25)), (5, (50, 14))])
def test_the_boarding_tab_is_the_reach(reach, size):
    (sheet,) = measure(render_aid("gauges", fleet({}, rules=HouseRules(boarding_reach=reach))))
    assert len(sheet.rectangles(*size)) == 1


@pytest.mark.parametrize(
    ("arc", "base"), [(1, 15), (40, 100), (60, 30), (90, 30), (150, 15), (180, 100)]
)
def test_the_arc_template_fits_the_base_and_its_sides_are_the_arcs_lines(arc, base):
    pdf = render_aid("gauges", fleet({"base_mm": base}, rules=HouseRules(arc=arc)))
    cream = [one for page in pdf_marks(pdf) for one in page.shapes if one.fill == COLOUR.cream]
    corners = [one.corners for one in cream if one.radius > 20][1]
    spread = arc if arc >= 60 else 180 - arc
    curve, notch = corners[: math.ceil(spread / 60) + 1], corners[math.ceil(spread / 60) + 1 :]
    first, last = bearing(notch[-1], curve[0]), bearing(notch[0], curve[-1])
    assert (last - first) % 360 == pytest.approx(spread, abs=0.05)
    out, radius = math.radians(first), 46 + base / (2 if arc >= 60 else math.sqrt(3))
    x, y = curve[0][0] - radius * math.sin(out), curve[0][1] - radius * math.cos(out)
    port_bow = first + arc / 2 - 30 if arc >= 60 else first - arc / 2 - 30
    spokes = [math.radians(port_bow + 60 * n) for n in range(6)]
    far = base / math.sqrt(3)
    rim = shapely.LinearRing([(x + far * math.sin(b), y + far * math.cos(b)) for b in spokes])
    assert rim.buffer(0.05).contains(shapely.LineString(notch))


@pytest.mark.parametrize("arc", [20, 90, 120])
def test_a_base_is_marked_with_the_arcs_on_paper_and_for_a_laser(arc):
    battle = fleet({}, rules=HouseRules(arc=arc))
    (paper,) = pdf_marks(render_aid("bases", battle))
    laser = svg_marks(render_aid("bases", battle, PrintOptions(format="svg")))
    for marks in (paper, laser):
        lines = [one.corners for one in marks.shapes if len(one.corners) == 2]
        bearings = {round(bearing(*line)) % 360 for line in lines}
        assert {arc // 2, 180 - arc // 2, 180 + arc // 2, 360 - arc // 2} <= bearings
        assert 30 not in bearings


LEAST = HouseRules(
    *(15, (Values(1, 0, 0, 0),) * 5, "loss", 1, 1, False, 0.5, 0),
    *((1,) * 5, (1, 1, 1), 0.01, -10, 0),
)
MOST = HouseRules(
    *(100, (Values(200, 100, 60, 6),) * 5, "remainder", 200, 2, True, 180, 0.99),
    *((60,) * 5, (100,) * 3, 20, 10, 1, ("W" * 90 + " word" * 30 + "\n") * 82),
)
ODD = replace(EVERY_RULE, range=13.99, arc=37.25, boarding_reach=2.55, damage_bands=(1, 2, 3))


@pytest.mark.parametrize(
    ("rules", "battle", "paper"),
    [(LEAST, BELT, "a4"), (MOST, SHIPS, "letter"), (ODD, BELT, "letter"), (ODD, extremes(), "a4")],
    ids=["least", "most", "odd", "odd vessels"],
)
def test_the_limits_of_every_figure_print_without_overflow(rules, battle, paper):
    ships = tuple(replace(ship, damage=0) for ship in battle.ships)
    battle = replace(battle, ships=ships, rules=rules, turns=(), turn_limit=8)
    pdf = render_aid("pack", battle, PrintOptions(paper))
    for number, (sheet, image) in enumerate(zip(measure(pdf), images(pdf, 2), strict=True), 1):
        assert sheet.words_that_overlap() == [] and min(sheet.sizes) >= 7, number
        assert sheet.words_that_cross_a_frame() == [] or "NORTH" in sheet.text, number
        assert "…" not in sheet.text or len(ships) > 4, number
        left, top, right, bottom = (n / 2 for n in ImageChops.invert(image).getbbox())
        assert min(left, top, image.width / 2 - right, image.height / 2 - bottom) >= 5.5, number
        assert near(sheet.width, PAPERS[paper][0])
