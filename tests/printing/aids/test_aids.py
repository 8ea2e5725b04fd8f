"""What the aids say, and what holds for all of them."""

import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from io import BytesIO

import pdfplumber
import pypdfium2
import pytest
from PIL import ImageChops, ImageStat

from etherflyer.errors import InputError, InputWarning
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import rectangle
from etherflyer.printing.canvas.pdf import Page, pdf_bytes
from etherflyer.printing.canvas.style import Press, Type
from etherflyer.printing.options import AIDS, PAPERS, PrintOptions
from etherflyer.rules.house_rules import CLASS_TABLE, HouseRules, Values
from etherflyer.rules.points import points
from etherflyer.service.printing import render_aid
from etherflyer.words.figures import figure
from etherflyer.words.templates import built_in_templates
from tests.printing.battles import extremes, fleet, six_a_side
from tests.printing.measuring import images, measure, text_of

both_papers = pytest.mark.parametrize("paper", PAPERS)


def words(aid, battle=None, **options):
    return " ".join(text_of(render_aid(aid, battle, PrintOptions(**options))))


@pytest.fixture(scope="module")
def pack():
    return render_aid("pack", six_a_side())


@both_papers
@pytest.mark.parametrize(("players", "turns"), [(1, 12), (1, 20), (2, 12), (2, 20)])
def test_a_six_a_side_pack_takes_at_most_twelve_sheets(paper, players, turns):
    battle = replace(six_a_side(players), turn_limit=turns)
    assert len(text_of(render_aid("pack", battle, PrintOptions(paper)))) <= 12


@both_papers
def test_so_does_one_of_seven_a_side(paper):
    battle = six_a_side()
    more = (replace(one, id=f"{one.id[0]}7", at=(20, one.at[1])) for one in battle.ships[3::6])
    battle = replace(battle, ships=(*battle.ships, *more))
    assert len(text_of(render_aid("pack", battle, PrintOptions(paper)))) <= 12


def test_the_score_sheet_says_how_a_mark_is_held():
    assert "whose centres are near enough. In a tie nobody" in words("orders", six_a_side())
    assert "In a tie nobody" not in words("orders", replace(six_a_side(), objectives=()))


@both_papers
@pytest.mark.parametrize("players", [3, 6])
def test_each_further_player_adds_only_his_own_sheet(paper, players):
    assert (
        len(text_of(render_aid("pack", six_a_side(players), PrintOptions(paper))))
        <= 8 + 2 * players
    )


@both_papers
def test_eight_vessels_share_a_record_sheet(paper):
    battle = fleet(*[{"class_number": 1, "name": "Majestic", "design": "ram"}] * 8)
    (sheet,) = measure(render_aid("tracks", battle, PrintOptions(paper)))
    assert sheet.words_that_overlap() == sheet.words_that_cross_a_frame() == []


def test_each_bookmark_and_line_of_contents_leads_to_its_sheet(pack):
    sheets = text_of(pack)
    with pypdfium2.PdfDocument(pack) as document:
        marks = {mark.get_title(): mark.get_dest().get_index() for mark in document.get_toc()}
    assert {"Briefing", "Ship Cards", "Bases", "Counters", "Gauges", "Score Sheet"} <= set(marks)
    for title, page in marks.items():
        assert title in sheets[page] or title == "Ship Cards"
        assert f"{page + 1} {title}" in sheets[0] or f"{page + 1}–{page + 2} {title}" in sheets[0]


def test_scaling_is_off_and_every_font_is_embedded(pack):
    with pdfplumber.open(BytesIO(pack)) as pdf:
        assert pdf.doc.catalog["ViewerPreferences"].resolve()["PrintScaling"].name == "None"
        fonts = pdf.pages[0].page_obj.resources["Font"].resolve().values()
        assert fonts
        for font in fonts:
            assert "FontFile2" in font.resolve()["FontDescriptor"].resolve()


def test_another_process_makes_the_same_bytes(pack):
    script = (
        "import sys; from etherflyer.service.printing import render_aid;"
        "from tests.printing.battles import six_a_side;"
        "sys.stdout.buffer.write(render_aid('pack', six_a_side()))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == pack


@both_papers
@pytest.mark.parametrize("battle", [six_a_side(2), extremes()], ids=["usual", "extreme"])
def test_no_text_overlaps_or_leaves_its_frame_and_no_ink_is_in_the_margin(paper, battle):
    pdf = render_aid("pack", battle, PrintOptions(paper))
    for number, (sheet, image) in enumerate(zip(measure(pdf), images(pdf), strict=True), 1):
        assert sheet.words_that_overlap() == [], number
        # The map's labels lie over its lines on purpose, each on a white ground.
        assert sheet.words_that_cross_a_frame() == [] or "NORTH" in sheet.text, number
        left, top, right, bottom = (n / 4 for n in ImageChops.invert(image).getbbox())
        assert min(left, top, image.width / 4 - right, image.height / 4 - bottom) >= 6, number


def test_the_measure_notices_text_that_overlaps_or_leaves_its_frame():
    page, frame = Drawing(Press(), 50, 50), Drawing(Press())
    frame.stroke(rectangle(0, 0, 12, 10))
    frame.text(1, 5, "Far too long", Type("text", 10))
    for y in (5, 6):
        page.place(frame, 5, y, angle=10)
    (sheet,) = measure(pdf_bytes([Page(page)], ""))
    assert sheet.words_that_overlap() and sheet.words_that_cross_a_frame()


def test_ink_saving_has_no_colour_and_uses_less_ink():
    colour, saving = (
        images(render_aid("cards", None, PrintOptions(ink_saving=on)), 8)[0] for on in (False, True)
    )
    assert ImageChops.difference(saving, saving.convert("L").convert("RGB")).getbbox() is None
    ink = [255 - ImageStat.Stat(image.convert("L")).mean[0] for image in (colour, saving)]
    assert ink[1] < 0.7 * ink[0]


@pytest.mark.parametrize("aid", [aid for aid in AIDS if aid != "report"])
def test_with_no_file_it_prints_the_standard_vessels(aid):
    shown = {
        "reference": ["Hull 32 24 16 8 2", "Ruling."],
        "gauges": ["30 mm base"],
        "counters": ["W1", "C5", "FIRED", "HULK", "PRIZE"],
        "terrain": ["Rock 1", "Cloud 1"],
    }.get(aid, ["Dreadnought", "Lighter"])
    text = words(aid)
    assert [word for word in shown if word not in text] == []


def test_a_card_marks_variant_and_civilian_values_and_gives_undamaged_points():
    battle = fleet({"name": "Swift", "civilian": True, "max_speed": 21, "damage": 4})
    text = words("cards", battle)
    assert "halved Hull 8 halved Gun dice 4 usually 16 Max speed 21 Turn 3" in text
    assert f"Acceleration ±3 Points {figure(points(battle.vessels[0]))} " in text
    assert "CLASS III CIVILIAN" in text


def test_the_reference_is_one_page_and_follows_the_house_rules():
    rules = HouseRules(40, (Values(50, 20, 60, 2), *CLASS_TABLE[1:]), "remainder")
    for paper in PAPERS:
        (text,) = text_of(render_aid("reference", None, PrintOptions(paper, rules=rules)))
        assert "Hull 50 (32) 24 16 8 2" in text and "Bases are 40 mm" in text
        assert "What is left is rounded down" in text
    assert "You win, % 3 8 17 28 42 58 72 83 92" in words("reference")


def test_the_pdfs_version_is_one_that_has_its_keys(pack):
    assert pack.startswith(b"%PDF-1.7") and b"/Duplex" in pack


@pytest.mark.parametrize(("sizes", "told"), [((40, 40), "40"), ((25, None), "25 and 30")])
def test_a_pack_gives_one_account_of_its_bases(sizes, told):
    text = words("pack", fleet(*({"base_mm": size} for size in sizes)))
    assert re.findall(r"(\d+(?: and \d+)?) mm across the flats", text) == [told] * 4


@pytest.mark.parametrize(
    ("speed", "parts"), [(28, [14]), (35, [18]), (50, [13, 12]), (60, [15, 15])]
)
@pytest.mark.parametrize("by_house_rule", [False, True])
def test_the_move_rule_and_the_phase_table_reach_the_top_speed(speed, parts, by_house_rule):
    rules = HouseRules(classes=(*CLASS_TABLE[:4], Values(2, 1, speed, 5)))
    battle = fleet({}, rules=rules) if by_house_rule else fleet({"max_speed": speed})
    sheets = measure(render_aid("gauges", battle))
    for length, count in Counter([*parts, 15, 15]).items():
        assert sum(len(sheet.rectangles(length * 10, 14)) for sheet in sheets) == count
    assert re.search(rf" {speed}( \d+)? First phase", words("reference", battle))


@both_papers
def test_the_reference_has_the_odds_and_turns_of_variants(paper):
    battle = fleet({"guns": 22, "turn": 6, "max_speed": 60}, {"guns": 100})
    text = words("reference", battle, paper=paper)
    rolled = re.search(r"Dice rolled ([\d ]+) 1 or more", text)[1].split()
    assert {"22", "17", "11", "8", "100", "75", "37"} <= set(rolled)
    assert "six need" in text and "A variant has the values on its card" in text


def test_a_sides_own_sheets_say_how_it_can_lose():
    battle = six_a_side()
    race = replace(battle.objectives[3], wins_at=1)
    text = words(
        "pack", replace(battle, objectives=(*battle.objectives[:3], race)), sides=("Britain",)
    )
    assert "won outright by Russia when Russia One (B1) has left" in text
    assert "ends after turn 12" in text and "2 VP for Russia" in text
    assert "the earlier shot takes the last of it" in text


def test_a_size_of_base_that_cannot_be_set_up_or_has_no_effect_is_told():
    close = fleet({"at": (20, 20)}, {"at": (25, 20)})
    with pytest.raises(InputError, match=r"`base_mm`: .*S1 and S2 overlap"):
        words("pack", close, base_mm=60)
    assert "60 mm" in words("bases", close, base_mm=60)
    with pytest.warns(InputWarning, match="not used"):
        assert "40 mm" in words("bases", fleet({"base_mm": 40}), base_mm=60)


def test_a_part_of_the_reference_that_would_vanish_is_told(tmp_path):
    text = built_in_templates()["reference.j2"] + "\n# ramming: Ramming\n\nNot allowed.\n"
    (tmp_path / "reference.j2").write_text(text, "utf-8")
    with pytest.warns(InputWarning, match="`ramming` is none of sequence"):
        words("reference", templates=tmp_path)


def test_every_wrong_option_is_named_at_once():
    wrong = {"paper": "a3", "format": "jpg", "peg_mm": -1, "ships": ("Z8", "Z9"), "turn": 2}
    with pytest.raises(InputError) as refusal:
        render_aid("crads", six_a_side(), PrintOptions(**wrong))
    named = [problem.split("`")[1] for problem in refusal.value.problems]
    assert named == ["aid", "paper", "format", "peg_mm", "ships", "ships", "turn"]


def test_a_reprint_keeps_to_what_was_picked():
    battle = six_a_side()
    one = words("pack", battle, ships=("b2",), parts=("cards", "tracks"))
    assert one.count("Russia Two") == 2 and "Russia One" not in one and "Gauges" not in one
    side = words("pack", battle, sides=("Russia",))
    assert "Orders for Russia" in side and "Britain One" not in side


def test_the_first_sheet_has_the_story_and_one_line_on_fairness(pack):
    first, *others = text_of(pack)
    assert "mails are overdue" in first and first.count("%") == 2 and "Britain 50%" in first
    assert "interval" not in first and sum("95% interval" in sheet for sheet in others) == 1


def test_counters_are_left_out_for_models_unless_they_are_asked_for():
    battle = fleet({"owner": "club"}, {"owner": "Ann"}, {})

    def counters(battle, **options):
        sheets = measure(render_aid("pack", battle, PrintOptions(**options)))
        return sum(len(sheet.hexagons(30)) for sheet in sheets) - len(battle.ships)

    assert counters(battle) == 1 and counters(replace(battle, ships=battle.ships[:2])) == 0
    assert counters(battle, all_counters=True) == counters(battle, parts=("bases", "counters")) == 3


@pytest.mark.parametrize(
    ("aid", "options", "complaint"),
    [
        ("crads", {}, "Did you mean `cards`"),
        ("cards", {"paper": "a3"}, "no paper `a3`"),
        ("cards", {"card_size": "huge"}, "`poker`, `63x88`, `large`"),
        ("cards", {"ships": ("Z9",)}, "no ship `Z9`"),
        ("cards", {"sides": ("Rusia",)}, "Did you mean `Russia`"),
        ("cards", {"parts": ("map",)}, "Only the pack"),
        ("cards", {"players": ("Ann",)}, "No ship here has a `player`"),
        ("cards", {"format": "png"}, "cannot be made as PNG"),
        ("cards", {"format": "stl"}, "cannot be made as STL"),
        ("pack", {"parts": ("mpa",)}, "no part of the pack"),
        ("bases", {"base_mm": 101}, "15 to 100 mm"),
        ("bases", {"base_mm": float("nan")}, "15 to 100 mm"),
    ],
)
def test_bad_options_name_their_cause(aid, options, complaint):
    with pytest.raises(InputError, match=complaint):
        render_aid(aid, six_a_side(), replace(PrintOptions(), **options))
