"""The process that opens a workbook. It prints JSON: the tabs, or why there are none."""

import io
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from etherflyer.files.collection.layout import Layout, ods_layouts, xlsx_layouts
from etherflyer.files.collection.rows import UNSAVED, Row, Tab
from etherflyer.files.collection.workbook import TOO_LARGE
from etherflyer.rules import limits
from etherflyer.words.figures import line
from etherflyer.words.quoting import plain


def answer(path: Path) -> list[Tab] | str:
    try:
        tabs = _tabs(path.read_bytes())
    except MemoryError:
        return TOO_LARGE
    except PasswordError:
        return "locked with a password. Save a copy without one."
    except BaseException as error:  # a panic in calamine is not an Exception
        return f"not a spreadsheet that can be opened ({plain(line(str(error)))[:100]})."
    size = sum(len(cell) + 1 for tab in tabs for row in tab.rows for cell in row.cells)
    return tabs if size <= limits.FILE_BYTES else TOO_LARGE


def _tabs(data: bytes) -> list[Tab]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    layouts, is_ods = {}, False
    if data.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(data))
        if is_ods := "content.xml" in archive.namelist():
            layouts = ods_layouts(archive)
        elif "xl/workbook.xml" in archive.namelist():
            layouts = xlsx_layouts(archive)
    tabs = []
    for about in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        layout = layouts.get(about.name, Layout())
        if not is_ods:
            layout.merged = sheet.merged_cell_ranges
        # An error such as #REF! would otherwise come as an empty cell, which has a meaning.
        cells: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        filled = {
            down: [_text(cell) for cell in row]
            for down, row in enumerate(cells)
            if any(cell != "" for cell in row)
        }
        hidden = about.visible != SheetVisibleEnum.Visible
        tabs.append(Tab(about.name, _rows(filled, layout), hidden, about.name in layouts))
    return tabs


def _rows(filled: dict[int, list[str]], layout: Layout) -> list[Row]:
    unsaved, carried, covered = (defaultdict[int, list[int]](list) for _ in range(3))

    def put(down: int, place: int, text: str) -> None:
        cells = filled.setdefault(down, [])
        cells += [""] * (place + 1 - len(cells))
        cells[place] = text

    for down, place in layout.unsaved:
        put(down, place, UNSAVED)
        unsaved[down].append(place)
    for (down, place), unit in layout.units:
        put(down, place, f"{filled[down][place]} {unit}")
    last = max(filled, default=0)
    for (top, left), (bottom, right) in layout.merged:
        text = "".join(filled.get(top, [])[left : left + 1])
        for down in (down for down in range(top, min(bottom, last) + 1) if down in filled):
            # A file may keep what the other cells held before the merge, which nobody can see.
            for place in range(left + 1, min(right + 1, len(filled[down]))):
                put(down, place, "")
                covered[down].append(place)
            if down > top:
                put(down, left, text)
                carried[down].append(left)
    hidden = {down for rows in layout.hidden for down in rows[: max(0, last + 1 - rows.start)]}
    return [
        Row(down + 1, cells, down in hidden, carried[down], covered[down], unsaved[down])
        for down, cells in sorted(filled.items())
        if any(cells)
    ]


def _text(cell: object) -> str:
    # Unlike a typed "1.250", a number in a cell cannot be a thousand and something.
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:f}"
    return str(getattr(cell, "value", cell)).strip()


if __name__ == "__main__":
    print(json.dumps(answer(Path(sys.argv[1]))))
