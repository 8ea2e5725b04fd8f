"""Files at and past the limits."""

import io
from collections.abc import Callable

import openpyxl

from etherflyer.battle.model import Battle, Order, Ship, Turn
from etherflyer.rules import limits

SHIP = "[[ship]]\nclass = 3\n"
READ = """
import sys
from etherflyer.generate.fleets.sources import read_collection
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
