"""Headings as clubs write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etherflyer.errors import InputError


def sheet(headings, *columns):
    rows = zip(*(column.split("/") for column in columns), strict=True)
    return "\n".join([headings, *map(",".join, rows)])


NAMES, CLASSES = "Ash/Bay/Cob", "I/II/III"


@pytest.mark.parametrize(
    ("text", "models", "said"),
    [
        (sheet("Number,Name,Class", "1/2/3", NAMES, CLASSES), 3, "over: column `Number`"),
        (sheet("#,Name,Class", "7/8/9", NAMES, CLASSES), 3, "over: column `#`"),
        (sheet("Class,No.", CLASSES, "H1/H2/D9"), 3, "over: column `No.`"),
        (sheet("Class,No.,Qty", CLASSES, "4/9/2", "2/2/2"), 6, "over: column `No.`"),
        (sheet("Class,Number", CLASSES, "2/4/2"), 8, "`Number` as quantity"),
        (sheet("Class,No.", CLASSES, "1/1/1"), 3, "`No.` as quantity"),
        (sheet("Class,Qty", CLASSES, "x2/3×/"), 6, "`Qty` as quantity"),
        (sheet("Class,Owned", CLASSES, "1/2/3"), 6, "`Owned` as quantity"),
        (sheet("Class,Owned", CLASSES, "yes//no"), 1, "rows 3 and 4, with none owned"),
        (sheet("Class,Qty,Owned", CLASSES, "2/2/2", "x/x/"), 4, "row 4, with none owned"),
        (sheet("Class,Amount", CLASSES, "4.50/3/2"), 3, "over: column `Amount`"),
        (sheet("Class,Turns", CLASSES, "12/9/30"), 3, "over: column `Turns`"),
        (sheet("Class,Base", CLASSES, "Dover/Kiel/"), 3, "over: column `Base`"),
        (sheet("Class,Size", CLASSES, "40mm/40mm/"), 3, "`Size` (head it `base` if"),
        (sheet("Class,Fleet", CLASSES, "Mars/Mars/Venus"), 3, "`Fleet` as side"),
        (sheet("Class,Fleet points", CLASSES, "70/50/30"), 3, "over: column `Fleet points`"),
        (sheet("Class,Hull (left),Hull", "3", "2", "9"), 1, "over: column `Hull (left)`"),
        (sheet("Class,Type", "3", "cruiser"), 1, "over: column `Type`"),
    ],
)
def test_the_cells_settle_a_loose_heading(read, text, models, said):
    assert len(read(text)) == models
    assert said in read.remarks[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (sheet("Class,Number", CLASSES, "1/2/3"), "could be the quantity or a number that labels"),
        (sheet("Number,Class", "1/2/3", CLASSES), "could be the quantity"),
        (sheet("No.,Name,Class", "4/9/2", NAMES, CLASSES), "could be the quantity"),
        (sheet("Nr,Name,Class", "1/2/1", NAMES, CLASSES), "could be the quantity"),
        (sheet("Class,No.", "1/2/3/4/5", "11/12/13/13/15"), "could be the quantity"),
        (sheet("Class,Amount", CLASSES, "12/9/9"), "or a price"),
        (sheet("Class,Turns", CLASSES, "1/2/2"), "or a count of the game's turns"),
        (sheet("Class,Fleet", CLASSES, "1/2/2"), "could be the side or"),
        (sheet("Name,Size", NAMES, "1/2/2"), "could be the class or"),
        (sheet("Class,Speed,Heading", "3", "8", "90"), "or the speed that it is flying at"),
        (sheet("Type,Rate", "1/2/2", CLASSES), "`Rate` and `Type` could each be the class"),
        (sheet("Class,Qty,Owned", "3", "4", "2"), "could each be the quantity"),
        (sheet("Name,Class", NAMES, "Oak/Oak/Elm"), "`Class` holds no classes"),
    ],
)
def test_a_heading_that_the_cells_leave_in_doubt_is_refused_once(read, text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    (problem,) = caught.value.problems
    assert message in problem


@pytest.mark.parametrize("heading", ["Rate", "Type", "Size"])
def test_the_class_is_in_the_column_that_holds_classes(read, heading):
    ships = read(sheet(f"Class,{heading}", "Oak class/V class/Elm class", "Second/3rd Class/I"))
    assert [ship.class_number for ship in ships] == [2, 3, 1]
    assert f"`{heading}` as class. Passed over: column `Class`" in read.remarks[0]


def test_classes_in_words(read):
    ships = read("rate\n1st rate\nsecond-rate\nClass Three\nIV class\nRate 5")
    assert [ship.class_number for ship in ships] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    "heading", ["HE Damage", "Torp Speed", "AA Guns", "Quality", "Station", "Mount", "Site", "Cost"]
)
def test_an_extra_column_is_no_misspelling(read, heading):
    assert read(f"class,{heading}\n3,2") == read("class\n3") != read("class,damage\n3,2")
    read(f"class,{heading}\n3,2")
    assert f"Passed over: column `{heading}`" in read.remarks[0]


@pytest.mark.parametrize("heading", ["Owner", "Player", "Commander", "Owned by"])
def test_a_model_keeps_its_player(read, heading):
    assert read(f"class,{heading}\n3,Red leader")[0].player == "Red leader"


@pytest.mark.parametrize(
    ("heading", "cell", "key", "value"),
    [
        ("Speed (in)", "7", "max_speed", 18),
        ("Speed in inches", "7", "max_speed", 18),
        ("Top speed [in/turn]", "7", "max_speed", 18),
        ("Speed ″", "7", "max_speed", 18),
        ("speed_mm", "120", "max_speed", 12),
        ("Speed (in cm)", "12", "max_speed", 12),
        ("Speed (in)", "12 cm", "max_speed", 12),
        ("Speed (in)", "1.05E+01", "max_speed", 27),
        ("Speed (in)", "６", "max_speed", 15),
        ("Speed", "6 inches", "max_speed", 15),
        ("Base (in)", "1.250", "base_mm", 31.75),
        ("Speed", "4”", "max_speed", 10),
        ("Base (inches)", "1.5", "base_mm", 38.1),
        ("Base (cm across flats)", "4", "base_mm", 40),
        ("Guns (D6)", "7", "guns", 7),
        ("Hull (points)", "7", "hull", 7),
    ],
)
def test_a_unit_is_honoured(read, heading, cell, key, value):
    assert getattr(read(f"class,{heading}\n3,{cell}")[0], key) == value


@pytest.mark.parametrize(
    "heading",
    [
        *("Speed (knots)", "Speed mph", "Speed (cm per phase)", "Base (ft)", "Damage %"),
        *("Turn (°)", "Guns (in)", "Hull (mm)", "Qty (packs)", "Hull (remaining)"),
    ],
)
def test_any_other_unit_is_refused(read, heading):
    with pytest.raises(InputError, match="cannot be honoured"):
        read(f"class,{heading}\n3,2")


def test_no_word_in_brackets_is_dropped_from_a_number(read):
    @given(st.sampled_from(["Speed", "Base", "Guns", "Qty"]), st.text("bjqz%°", min_size=1))
    def check(heading, unit):
        with pytest.raises(InputError, match="cannot be honoured"):
            read(f"class,{heading} ({unit})\n3,20")

    check()
