"""Sheets and designs, changed without harm to what else their files hold."""

import io

import openpyxl
import pytest

from etherflyer.errors import InputError
from etherflyer.files.collection.sheet import read_sheet
from etherflyer.service import designing
from etherflyer.service.designing import Sketch
from etherflyer.service.folder import Changed
from etherflyer.service.model_sheets import open_sheet, save_sheet, understand

SHEET = (
    'Our box\r\n\r\nShip; Rate;Notes\r\n"Ærø";III;"two\nlines"\r\nGnat;VI;\r\nTotal;;=SUM(A1)\r\n'
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_mending_a_cell_changes_only_its_row(folder, encoding):
    name = folder.add("box", ".csv", SHEET.encode(encoding))
    sheet = open_sheet(folder, name)
    with pytest.raises(InputError, match=r"rows\.4.*not a class"):
        understand(folder, name, sheet.rows, sheet.version)
    sheet.rows[4][1] = "V"
    assert [one["name"] for one in understand(folder, name, sheet.rows, sheet.version)] == [
        "Ærø",
        "Gnat",
    ]
    save_sheet(folder, name, sheet.rows, sheet.version)
    assert folder.path(name).read_bytes() == SHEET.replace("VI", "V").encode(encoding)
    with pytest.raises(Changed):
        save_sheet(folder, name, [["class"]], sheet.version)


def test_a_typed_name_is_no_formula_and_reads_back(folder):
    names = ["=1+1", "@Home", "-2+3", 'A "B", C']
    saved = save_sheet(folder, "", [["Name", "Class"], *([name, "I"] for name in names)], None)
    assert [ship.name for ship in read_sheet(folder.path(saved))] == names
    assert not any(line.lstrip('"')[0] in "=@-" for line in folder.text(saved).splitlines())


def test_a_workbook_is_left_alone_and_mended_as_a_copy(folder):
    book = openpyxl.Workbook()
    book.active.append(["Only a note"])
    tab = book.create_sheet("Fleet")
    for row in (["Name", "Class"], ["Ceres", 2], [None, None], ["Gnat", 5]):
        tab.append(row)
    for cells in ("A2:A3", "B2:B3"):
        tab.merge_cells(cells)
    book.save(data := io.BytesIO())
    sheet = open_sheet(folder, name := folder.add("box", ".xlsx", data.getvalue()))
    assert (sheet.tab, sheet.version) == (1, None)
    saved = save_sheet(folder, name, sheet.rows, None)
    assert read_sheet(folder.path(saved)) == read_sheet(folder.path(name))
    assert folder.path(name).read_bytes() == data.getvalue()


def test_designs_are_added_changed_and_removed_round_what_was_written_by_hand(folder):
    text = '# Ours.\n[[design]]\nname = "ram"  # Ann\'s\nclass = 2\nweight = 3\nguns = 9\n'
    name = folder.add("designs", ".toml", text.encode())

    def seen():
        return designing.open_design(folder, name, "")["place"]["version"]

    designing.save_design(folder, name, seen(), Sketch("scout", class_name="V", max_speed="30"))
    designing.save_design(
        folder, name, seen(), Sketch("ram", class_name="II", guns="14"), was="ram"
    )
    with pytest.raises(InputError, match="already a design"):
        designing.save_design(folder, name, seen(), Sketch("RAM"))
    added = designing.vessels_to_add(folder)["Your designs"]
    assert added[1] == {"design": "scout", "class": "V", "max_speed": 30}
    designing.remove_design(folder, name, seen(), "scout")
    assert folder.text(name) == text.replace("9", "14")
