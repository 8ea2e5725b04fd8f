import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, InputWarning
from etherflyer.files.collection.sheet import read_sheet
from etherflyer.rules.house_rules import CLASS_TABLE, HouseRules

ROWS = [
    ["name", "class", "quantity", "side", "civilian", "guns", "design", "base", "damage"],
    ["Resolute", "III", 1, "Britain", "no", 10, "monitor", 32.5, 2],
    ["Téméraire", "II", 2, "France", "yes", "", "", "", ""],
]
SHIPS = (
    Ship(3, "", "Resolute", "Britain", guns=10, design="monitor", base_mm=32.5, damage=2),
    *[Ship(2, "", "Téméraire", "France", civilian=True)] * 2,
)
PLAIN = "".join(",".join(map(str, row)) + "\n" for row in ROWS)


@pytest.mark.parametrize(
    "contents",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("cp1252"),
        PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace(",", ";").replace("32.5", "32,5"),
        PLAIN.replace("32.5", '"32,5"'),
        "sep=;\nMy fleet, as of May\n\n" + PLAIN.replace(",", ";").replace("\n", "\n;;\n"),
        "".join(" , ".join(map(str, row[::-1])) + " \n" for row in ROWS),
        PLAIN.replace("III", "Class iii").replace(",II,2,", ",2.0,2.0,").replace("yes", "x"),
        PLAIN.replace("III", "3").replace("yes", "TRUE").replace(",,,,", ",-,,n/a"),
        PLAIN.replace("name,class,quantity,side", "Ship Name,TYPE,Qty.,Nation"),
        PLAIN.replace("guns", "Gun dice").replace("base", "Base (cm)").replace("32.5", "3.25"),
        PLAIN + PLAIN.partition("\n")[0] + "\nSold,I,0\n",
        PLAIN.replace("\n", "\n-----,-----\n"),
    ],
    ids=range(14),
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, contents):
    assert read(contents) == SHIPS


def test_a_battle_file_is_a_collection_too(read):
    text = '[[ship]]\nclass = 3\nat = [1, 2]\n[[ship]]\nclass = 1\nname = "Ajax"\nat = [9, 9]'
    assert read(text, "box.TOML") == (Ship(3, "A1", "", ""), Ship(1, "A2", "Ajax", ""))


def test_sides_and_players_differ_by_more_than_letter_case(read):
    ships = read("class,side,Owner\n1,France,Red\n2,FRANCE.,red\n3,Italy,")
    assert [(ship.side, ship.player) for ship in ships] == [
        *[("France", "Red")] * 2,
        ("Italy", None),
    ]


def test_one_remark_tells_what_was_understood(read):
    read("My box\nShip,Rate,Qty,Paint,\nGnat,5,3,grey,old\nAjax,1,0\n,,,blue\nTotal,,3")
    assert read.remarks == [
        "3 models, from `Ship` as name, `Rate` as class and `Qty` as quantity. Passed over: "
        "columns `Paint` and 5 (no heading); row 1, above the headings; "
        "rows 5 (`blue`) and 6 (`Total`); row 4, with none owned."
    ]


def test_damage_is_checked_against_the_hull_of_the_house_rules(tmp_path):
    (path := tmp_path / "box.csv").write_text("class,damage\n5,3")
    rules = HouseRules(classes=(*CLASS_TABLE[:4], CLASS_TABLE[4]._replace(hull=4)))
    with pytest.warns(InputWarning, match="1 model"):
        assert read_sheet(path, rules)[0].damage == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row of headings"),
        ("Resolute,III\n", "no row of headings"),
        ("name,class\n", "no models"),
        ("name,side\nGnat,Italy", "row 1: there is no `class` column"),
        ("name,clas,side\nGnat,5,Italy", "column `clas`: did you mean `class`?"),
        ("class,quantitiy\n3,2", "did you mean `quantity`?"),
        ("class,gnus\n3,2", "did you mean `guns`?"),
        ("class,Class\n3,2", "two columns are headed"),
        ("name,class\nGnat,\nAjax,1", "row 2 (Gnat): `class`: this is empty"),
        ("name,class\nGnat,VI", "`VI` is not a class"),
        ("Gnat,V\nname,class\nAjax,I", "row 1: this looks like a model"),
        ("class,base\n3,32,5", "more cells than headings"),
        ('class,notes\n3,"6 inch\n4,fine\n', "row 2: a quote is opened and never closed"),
        ('class,notes\n3,"' + "4,fine\n" * 30_000, "Close its quote"),
        ("class,qty\n3,1.000", "could mean 1 or 1000"),
        ("class,qty\n3,-", "could mean none or one"),
        ("class\n" + "3\n" * 30_000, "limit of 20,000 rows"),
        ("class,qty\n3,-1", "below the limit of 0"),
        ("class,qty\n3,1.5", "not a whole number"),
        ("class,qty\n3,1e99", "above the limit of 2,000"),
        ("class,qty\n3,2000\n3,1", "row 3: this takes the sheet above the limit of 2,000"),
        ("class,hull\n3,NaN", "`hull`: `NaN` is not a number"),
        ("class,damage\n5,3", "more than its hull of 2"),
        ("class,civilian\n5,maybe", "neither yes nor no"),
        ("PK\x03\x04 and no more", "not a spreadsheet that can be opened"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    (problem,) = caught.value.problems
    assert "box.csv" in problem
    assert message in problem


def test_every_bad_cell_is_listed(read):
    with pytest.raises(InputError) as caught:
        read("class,qty,guns\n9,x,1\n3,1,101")
    assert len(caught.value.problems) == 3


def test_any_names_survive_any_delimiter(read):
    names = st.lists(st.text(",;|\t\"' \nAé#", min_size=1).map("x{}x".format), min_size=1)

    @given(names, st.sampled_from(",;\t|"))
    def check(names, delimiter):
        rows = [["name", "class"], *([name, 3] for name in names)]
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
        assert [ship.name for ship in read(text.getvalue())] == names

    check()


def test_any_slip_is_read_or_refused(read):
    @given(st.integers(0, len(PLAIN)), st.integers(0, 9), st.binary(max_size=4))
    def check(start, lost, typed):
        data = PLAIN.encode()
        try:
            assert read(data[:start] + typed + data[start + lost :])
        except InputError as error:
            assert "box.csv" in error.problems[0]

    check()
