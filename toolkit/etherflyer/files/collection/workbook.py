"""The cells of a spreadsheet's own file: XLSX, XLS or ODS.

A file of a few kilobytes can describe billions of cells, and calamine cannot be stopped once it
starts to lay them out. So `unpacking` runs in a process of its own, which is ended at the limits.
"""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from etherflyer.errors import InputError
from etherflyer.files.collection.rows import Row, Tab
from etherflyer.rules import limits
from etherflyer.words.quoting import plain

# How zipped (XLSX, ODS) and older (XLS) workbooks start.
WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
READER = "etherflyer.files.collection.unpacking"
WATCH_SECONDS = 0.02
TOO_LARGE = (
    f"too large once unpacked: the limits are {limits.FILE_BYTES / 1e6:g} MB of cells, and "
    f"{limits.WORKBOOK_MB} MB and {limits.WORKBOOK_SECONDS} s to open it. Save the list as CSV."
)


def read_tabs(path: Path) -> list[Tab]:
    command = [sys.executable, "-P", "-m", READER, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as reader:
        try:
            said = _watched(reader)
        finally:
            reader.kill()
    # Rust ends the process when it is refused memory, and these are its words.
    if said is None or b"memory allocation of" in said[1]:
        raise InputError(f"{path}: {TOO_LARGE}")
    if reader.returncode:
        last = said[1].decode(errors="replace").strip().rpartition("\n")[2][:300]
        cause = plain(last) or f"exit status {reader.returncode}"
        raise InputError(f"{path}: the workbook reader stopped ({cause}). Save the list as CSV.")
    answer = json.loads(said[0].splitlines()[-1])
    if isinstance(answer, str):
        raise InputError(f"{path}: {answer}")
    return [Tab(name, [Row(*row) for row in rows], *rest) for name, rows, *rest in answer]


def _watched(reader: "subprocess.Popen[bytes]") -> tuple[bytes, bytes] | None:
    """The reader's output and errors, or None if it passed a limit."""
    import psutil

    while True:
        with suppress(subprocess.TimeoutExpired):
            return reader.communicate(timeout=WATCH_SECONDS)
        with suppress(psutil.NoSuchProcess):
            # On Windows, an environment's Python starts the real one as its child.
            process = psutil.Process(reader.pid)
            for each in (process, *process.children()):
                megabytes, seconds = each.memory_info().rss / 1e6, sum(each.cpu_times()[:2])
                if megabytes > limits.WORKBOOK_MB or seconds > limits.WORKBOOK_SECONDS:
                    each.kill()
                    return None
