import csv
import io
import warnings
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, InputWarning
from etherflyer.generate.fleets.sources import read_collection

pytestmark = pytest.mark.filterwarnings("error::etherflyer.errors.InputWarning")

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


@pytest.fixture
def read(tmp_path):
    def read_saved(contents, name="box.csv"):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return read_collection(path)

    return read_saved


def xlsx(merged=None, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            tab.append(row)
        if merged:
            tab.merge_cells(merged)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows, repeat=1):
    """The least that makes an ODS file, with its last row repeated as LibreOffice would."""

    def cell(value):
        if isinstance(value, str):
            inside = f'office:value-type="string"><text:p>{value}</text:p>'
        else:
            inside = f'office:value-type="float" office:value="{value}">'
        return f"<table:table-cell {inside}</table:table-cell>"

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat if row is rows[-1] else 1}">'
        f"{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:body><table:table table:name="Box">{body}</table:table></office:body>',
        )
    return file.getvalue()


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
    ],
    ids=range(13),
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, contents):
    assert read(contents) == SHIPS


def test_workbooks(read):
    assert read(xlsx(Box=[["My fleet"], [], *ROWS]), "box.xlsx") == SHIPS
    assert read(ods(ROWS), "box.ods") == SHIPS


def test_every_visible_tab_is_read_and_the_rest_are_named(read):
    book = xlsx(Notes=[["Buy glue"]], Britain=ROWS[:2], France=ROWS[::2], Old=ROWS)
    with pytest.warns(InputWarning) as remarks:
        assert read(book, "box.xlsx") == SHIPS
    assert ["`Notes`" in str(each.message) for each in remarks] == [True, False]
    assert "`Old`: passed over, as it is hidden" in str(remarks[1].message)


def test_an_error_in_a_cell_is_not_taken_for_an_empty_one(read):
    with pytest.raises(InputError, match="`hull`: `#REF!` is not a number"):
        read(xlsx(Box=[["class", "hull"], [3, "#REF!"]]), "box.xlsx")


def test_a_merged_cell_holds_for_all_its_rows(read):
    book = xlsx("A2:A3", Box=[["side", "class"], ["France", 1], [None, 2], [None, 3]])
    assert [ship.side for ship in read(book, "box.xlsx")] == ["France", "France", ""]


def test_a_battle_file_is_a_collection_too(read):
    text = '[[ship]]\nclass = 3\nat = [1, 2]\n[[ship]]\nclass = 1\nname = "Ajax"\nat = [9, 9]'
    assert read(text, "box.TOML") == (Ship(3, "A1", "", ""), Ship(1, "A2", "Ajax", ""))


def test_sides_differ_by_more_than_letter_case(read):
    ships = read("class,side\n1,France\n2,FRANCE.\n3,Italy")
    assert [ship.side for ship in ships] == ["France", "France", "Italy"]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("class,paint scheme,based\n3,grey,yes", "not used: `paint scheme`, `based`"),
        ("name,class,qty\nGnat,3,1\nTotal,,1", "row 3: passed over, as `Total` is not a model"),
        ("class,type\n3,cruiser", "not used: `type`"),
    ],
)
def test_what_is_passed_over_is_named(read, text, remark):
    with pytest.warns(InputWarning, match=remark):
        assert len(read(text)) == 1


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


def test_a_small_workbook_of_endless_cells_is_refused(read):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD3000"] = "class"
    book.save(file := io.BytesIO())
    for contents in (file.getvalue(), ods([["class"], ["I" * 100_000]], repeat=20_000)):
        assert len(contents) < 10_000
        with pytest.raises(InputError, match="too large once unpacked"):
            read(contents, "box.xlsx")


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
            with warnings.catch_warnings(action="ignore"):
                assert read(data[:start] + typed + data[start + lost :])
        except InputError as error:
            assert "box.csv" in error.problems[0]

    check()
