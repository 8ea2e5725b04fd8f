"""Reading and writing files: growth with size, and the cost of the worst files within 5 MB."""

import io
import tempfile
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

import openpyxl

from benchmarks.timing import compare, python, report, show
from etherflyer.battle.edit import with_orders
from etherflyer.battle.model import Battle, Order, Ship, Turn
from etherflyer.battle.reader import parse_battle
from etherflyer.battle.writer import battle_text
from etherflyer.rules import limits

SHIP = "[[ship]]\nclass = 3\n"
CAP_SECONDS, CAP_MB = 10, 600
READ = """
import sys
from etherflyer.battle.sheet import read_collection
from etherflyer.errors import InputError
try:
    read_collection(sys.argv[1])
except InputError:
    sys.exit(0)
sys.exit(3)
"""


def filled(start: str, piece: str, end: str = "") -> bytes:
    """As many pieces as the largest file holds."""
    count = (limits.FILE_BYTES - len(start + end) - 100) // len(piece.format(999_999))
    return (start + "".join(map(piece.format, range(count))) + end).encode()


def far_corner() -> bytes:
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD3000"] = "class"
    book.save(file := io.BytesIO())
    return file.getvalue()


def unusable_files() -> dict[str, Callable[[], bytes]]:
    return {
        "over-5-mb.toml": lambda: b" " * (limits.FILE_BYTES + 1),
        "ships.toml": lambda: filled("", SHIP),
        "turns.toml": lambda: filled(SHIP, "[[turn]]\n"),
        "brackets.toml": lambda: filled("title = ", "["),
        "dotted-key.toml": lambda: filled("title", ".a", " = 1"),
        "headings.toml": lambda: filled("", "[a{}]\n"),
        "deep-headings.toml": lambda: filled("", "[a{}.b.c.d.e.f.g]\n"),
        "unknown-keys.toml": lambda: filled(SHIP, "k{} = 1\n"),
        "bad-lines.toml": lambda: filled(SHIP, "name = Gnat\n"),
        "long-list.toml": lambda: filled(SHIP + "at = [", "1,", "]"),
        "long-name.toml": lambda: filled(SHIP + 'name = "', "n", '"'),
        "open-quotes.toml": lambda: filled(SHIP, '\\",'),
        "long-number.toml": lambda: filled(SHIP + "hull = ", "9"),
        "rows.csv": lambda: filled("class\n", "3\n"),
        "bad-rows.csv": lambda: filled("class\n", "9\n"),
        "empty-rows.csv": lambda: filled("class\n", "\n"),
        "no-models.csv": lambda: filled("class,qty\n", "3,0\n"),
        "notes.csv": lambda: filled("class,notes\n", ",a\n"),
        "columns.csv": lambda: filled("class", ",a"),
        "quantity.csv": lambda: b"class,quantity\n3,999999999999\n",
        "far-corner.xlsx": far_corner,
    }


def game(ships: int, turns: int) -> Battle:
    fleet = tuple(Ship(3, f"A{n}", f"Gnat {n}", "Britain", at=(n * 5.5, 20)) for n in range(ships))
    turn = Turn(tuple(Order(ship.id, 12, "R 1 R 1 | R 2 fire A0 2", 1) for ship in fleet))
    return Battle(fleet, turns=(turn,) * turns)


def processor_seconds(job: Callable[..., object], *arguments: object) -> float:
    times = []
    for _ in range(5):
        start = time.process_time()
        job(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def growth() -> None:
    for what, small, large in (
        ("2,000 ships against 200", game(200, 0), game(2000, 0)),
        ("200 turns against 20", game(12, 20), game(12, 200)),
    ):
        texts = [battle_text(small), battle_text(large)]
        jobs = {
            "write": [processor_seconds(battle_text, battle) for battle in (small, large)],
            "read": [processor_seconds(parse_battle, text) for text in texts],
            "edit": [processor_seconds(with_orders, text, 1, []) for text in texts],
        }
        for job, (less, more) in jobs.items():
            report(f"{job} {what} ({more * 1000:.0f} ms)", more / less, at_most=15)
        bare = processor_seconds(tomllib.loads, texts[1])
        report("  reading against tomllib alone", jobs["read"][1] / bare, at_most=3)


def refusals() -> None:
    with tempfile.TemporaryDirectory() as folder:
        commands = {}
        for name, contents in unusable_files().items():
            Path(folder, name).write_bytes(contents())
            commands[name] = [*python(READ), name]
        timings = compare(commands, runs=1, cwd=Path(folder))
    show(timings)
    report(
        "slowest refusal, s", max(each.seconds for each in timings.values()), at_most=CAP_SECONDS
    )
    report("largest refusal, MB", max(each.peak_mb for each in timings.values()), at_most=CAP_MB)


if __name__ == "__main__":
    growth()
    refusals()
