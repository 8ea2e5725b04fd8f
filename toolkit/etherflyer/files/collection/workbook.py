"""The cells of a spreadsheet's own file: XLSX, XLS or ODS.

A file of a few kilobytes can describe billions of cells, and calamine cannot be stopped once it
starts to lay them out. So it runs in a process of its own, which is ended at the limits.
"""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from etherflyer.errors import InputError
from etherflyer.rules import limits

WATCH_SECONDS = 0.02
TOO_LARGE = (
    f"too large once unpacked: the limits are {limits.FILE_BYTES / 1e6:g} MB of cells, and "
    f"{limits.WORKBOOK_MB} MB and {limits.WORKBOOK_SECONDS} s to open it. Save the list as CSV."
)


class Tab(NamedTuple):
    name: str
    hidden: bool
    rows: list[tuple[int, list[str]]]  # those that are not empty, with their numbers


def read_tabs(path: Path) -> list[Tab]:
    command = [sys.executable, "-P", "-m", __name__, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as reader:
        try:
            output = _watched(reader)
        finally:
            reader.kill()
    # A reader that says nothing was ended, by the watch or for want of memory.
    answer = json.loads(output) if output and reader.returncode == 0 else TOO_LARGE
    if isinstance(answer, str):
        raise InputError(f"{path}: {answer}")
    return [Tab(*tab) for tab in answer]


def _watched(reader: "subprocess.Popen[bytes]") -> bytes:
    import psutil

    while True:
        with suppress(subprocess.TimeoutExpired):
            return reader.communicate(timeout=WATCH_SECONDS)[0]
        with suppress(psutil.NoSuchProcess):
            # On Windows, an environment's Python starts the real one as its child.
            process = psutil.Process(reader.pid)
            for each in (process, *process.children()):
                megabytes, seconds = each.memory_info().rss / 1e6, sum(each.cpu_times()[:2])
                if megabytes > limits.WORKBOOK_MB or seconds > limits.WORKBOOK_SECONDS:
                    each.kill()
                    return b""


def _answer(path: str) -> str:
    """JSON: the tabs, or a sentence that says why there are none."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with Path(path).open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            tabs = [
                Tab(
                    about.name,
                    about.visible != SheetVisibleEnum.Visible,
                    _rows(book.get_sheet_by_name(about.name)),
                )
                for about in book.sheets_metadata
                if about.typ == SheetTypeEnum.WorkSheet
            ]
    except MemoryError:
        return json.dumps(TOO_LARGE)
    except BaseException as error:  # a panic in calamine is not an Exception
        return json.dumps(f"not a spreadsheet that can be opened ({str(error)[:100]}).")
    size = sum(len(cell) + 1 for tab in tabs for _, row in tab.rows for cell in row)
    return json.dumps(tabs if size <= limits.FILE_BYTES else TOO_LARGE)


def _rows(sheet: Any) -> list[tuple[int, list[str]]]:
    from python_calamine import MergedCellsNotSupported

    # An error such as #REF! would otherwise come as an empty cell, and pass for the usual value.
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    merged = []
    with suppress(MergedCellsNotSupported):
        merged = sheet.merged_cell_ranges
    # A cell merged down several rows, as a side often is, holds for each of them.
    for (top, left), (bottom, _) in merged:
        for row in cells[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = cells[top][left]
    return [
        (number, [_text(cell) for cell in row])
        for number, row in enumerate(cells, 1)
        if any(cell != "" for cell in row)
    ]


def _text(cell: object) -> str:
    # Unlike a typed "1.250", a number in a cell cannot be a thousand and something.
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:f}"
    return str(getattr(cell, "value", cell))


if __name__ == "__main__":
    print(_answer(sys.argv[1]))
