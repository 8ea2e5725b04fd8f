"""XLSX and ODS files, with what only a workbook can hold."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet.cell_range import CellRange

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError
from etherflyer.files.collection import workbook

ROWS = [["name", "class", "qty", "base"], ["Ajax", "III", 1, 32.5], ["Épée", 2, 2, None]]
SHIPS = (Ship(3, "", "Ajax", "", base_mm=32.5), *[Ship(2, "", "Épée", "")] * 2)


def xlsx(rows=None, merged="", hidden=(), **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in (tabs or {"Box": rows}).items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name == "Old" else "visible"
        for row in cells:
            tab.append(row)
        for cells in merged.split():
            tab.merge_cells(cells)
        for number in hidden:
            tab.row_dimensions[number].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows, merged="", hidden=(), repeat=1):
    """The least that makes an ODS file, with its last row repeated as LibreOffice would."""
    merges = {each.top[0]: each for each in map(CellRange, merged.split())}

    def cell(value, corner):
        span = ""
        if merge := merges.get(corner):
            span = " ".join(f'table:number-{way}-spanned="{n}"' for way, n in merge.size.items())
        elif any(corner in each.cells for each in merges.values()):
            return "<table:covered-table-cell/>"
        if value is None:
            inside = ">"
        elif not isinstance(value, str):
            inside = f'office:value-type="float" office:value="{value}">'
        elif value.startswith("="):
            inside = f'table:formula="of:{value}">'
        else:
            inside = f'office:value-type="string"><text:p>{value}</text:p>'
        return f"<table:table-cell {span} {inside}</table:table-cell>"

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat if row is rows[-1] else 1}" '
        f'table:visibility="{"collapse" if down in hidden else "visible"}">'
        f"{''.join(cell(value, (down, across)) for across, value in enumerate(row, 1))}"
        "</table:table-row>"
        for down, row in enumerate(rows, 1)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:body {spaces}><table:table table:name="Box">{body}'
            "</table:table></office:body>",
        )
    return file.getvalue()


def edited(contents, old, new):
    with zipfile.ZipFile(io.BytesIO(contents)) as before:
        parts = {name: before.read(name) for name in before.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as after:
        for name, part in parts.items():
            after.writestr(name, part.replace(old, new))
    return file.getvalue()


each_format = pytest.mark.parametrize("saved", [xlsx, ods])


@each_format
def test_a_hidden_row_is_used_and_named(read, saved):
    assert read(saved([["My fleet"], [], *ROWS], hidden=[5])) == SHIPS
    assert "Used though hidden: row 5." in read.remarks[0]


def test_every_visible_list_of_models_is_read_and_the_other_tabs_are_named(read):
    paints = [["Name", "Type", "Qty"], ["Grey", "enamel", 2]]
    book = xlsx(Notes=[["Buy glue"]], One=ROWS[:2], Two=ROWS[::2], Paints=paints, Old=ROWS)
    assert read(book) == SHIPS
    starts = [
        "tab `Notes`: passed over, as there is no `class` column",
        "tab `One`: 1 model,",
        "tab `Two`: 2 models,",
        "tab `Paints`: passed over, as column `Type` holds no classes",
        "tab `Old`: passed over, as it is hidden",
    ]
    assert all(said.startswith(start) for said, start in zip(read.remarks, starts, strict=True))


def test_an_error_in_a_cell_is_not_taken_for_an_empty_one(read):
    with pytest.raises(InputError, match="`hull`: `#REF!` is not a number"):
        read(xlsx([["class", "hull"], [3, "#REF!"]]))


@each_format
def test_a_merged_model_counts_once_and_a_merged_side_or_class_holds_for_each(read, saved):
    rows = [
        ["side", "name", "class", "qty", "notes"],
        ["Class II", None, None, None, None],
        ["Mars", "Ash", 2, 2, "mast"],
        [None, None, None, None, "flag"],
        [None, "Bay", 4, None, None],
        [None, "Cob", None, None, None],
        [None, "Dun", 5, None, None],
    ]
    ships = read(saved(rows, "A2:E2 A3:A6 B3:B4 C3:C4 D3:D4 C5:C6"))
    assert [(ship.side, ship.name, ship.class_number) for ship in ships] == [
        *[("Mars", "Ash", 2)] * 2,
        ("Mars", "Bay", 4),
        ("Mars", "Cob", 4),
        ("", "Dun", 5),
    ]
    assert "Merged with the model above: row 4." in read.remarks[0]
    assert "row 2 (`Class II`)" in read.remarks[0]


@pytest.mark.parametrize(
    ("row", "merged", "message"),
    [
        (["Bay", 4, None, None], "C2:C3", "3 of each or 3 in all"),
        ([None, None, None, 5], "A2:A3 B2:B3", "the same model or another"),
    ],
)
def test_a_merge_that_could_mean_two_things_is_refused(read, row, merged, message):
    with pytest.raises(InputError, match=message):
        read(xlsx([["name", "class", "qty", "guns"], ["Ash", 2, 3, 9], row], merged))


@each_format
def test_formulas_need_saved_values_only_where_they_are_used(read, saved):
    for row in (["Ash", 3, "=1+2", None], ["Ash", "=1+2", 1, None]):
        with pytest.raises(InputError, match="row 2: its formulas have no saved values"):
            read(saved([ROWS[0], row]))
    assert len(read(saved([["class", "qty", "cost"], [3, 2, "=1+2"], ["Total", "=B2"]]))) == 2


def test_a_saved_value_is_used_unless_it_only_stands_in_for_one(read):
    book = edited(xlsx([["class", "qty"], [3, "=1+2"]]), b"</f><v />", b"</f><v>3</v>")
    assert len(read(book)) == 3
    with pytest.raises(InputError, match="no saved values"):
        read(edited(book, b"</f><v>3</v>", b"</f><v>0</v>"))


def test_a_small_workbook_of_endless_cells_is_refused(read):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD3000"] = "class"
    book.save(file := io.BytesIO())
    for contents in (file.getvalue(), ods([["class"], ["I" * 100_000]], repeat=20_000)):
        assert len(contents) < 10_000
        with pytest.raises(InputError, match="too large once unpacked"):
            read(contents)


@pytest.mark.parametrize(
    ("code", "cause"),
    [("import no_calamine", "No module named 'no_calamine'"), ("exit(7)", "exit status 7")],
)
def test_a_crash_of_the_reader_gives_its_cause(read, tmp_path, monkeypatch, code, cause):
    (tmp_path / "broken.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(workbook, "READER", "broken")
    with pytest.raises(InputError, match=f"the workbook reader stopped .*{cause}"):
        read(xlsx(ROWS))


@pytest.mark.parametrize(
    ("shown", "speed"), [('0" in"', 15), ('0.0\\"', 15), ('0 "cm"', 6), ("0.00", 6)]
)
def test_a_unit_in_a_cells_format_is_honoured(read, shown, speed):
    book = openpyxl.load_workbook(io.BytesIO(xlsx([["Class", "Speed"], ["II", 6]])))
    book.active["B2"].number_format = shown
    book.save(file := io.BytesIO())
    assert [ship.max_speed for ship in read(file.getvalue(), "box.xlsx")] == [speed]


def test_a_unit_that_an_ods_cell_shows_is_honoured(read):
    contents = edited(
        ods([["Class", "Speed"], ["II", 6]]), b'value="6">', b'value="6"><text:p>6 in</text:p>'
    )
    assert [ship.max_speed for ship in read(contents, "box.ods")] == [15]
