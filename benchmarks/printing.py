"""How fast cards and the pack are made, whole process.

    python -m benchmarks.printing [--runs N] [PEER COMMAND...]

The peer is any program that makes plain ship cards. It is run with two more arguments: how many
cards, and the PDF to write. Without one, that comparison is left out.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import tomli_w

from benchmarks.timing import ETHERFLYER, compare, report, show

NAMES = (
    *("HMS Thunderer", "SMS König", "Dévastation", "Слава", "Ύδρα", "Błyskawica", "<b>R&D"),
    "SMS Kurfürst Friedrich Wilhelm der Grosse",
)


def print_command(aid: str, ships: int, folder: Path) -> list[str]:
    fleet = [
        {"class": 1 + n % 5, "name": f"{NAMES[n % len(NAMES)]} {n + 1}", "side": "AB"[n % 2]}
        for n in range(ships)
    ]
    file = folder / f"{ships}.toml"
    file.write_text(tomli_w.dumps({"ship": fleet}), encoding="utf-8")
    return [*ETHERFLYER, "print", aid, str(file), "--out", str(folder / "out.pdf"), "--force"]


def main(peer: list[str], runs: int = 5) -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commands = {
            "120 cards": print_command("cards", 120, folder),
            "1,200 cards": print_command("cards", 1200, folder),
            "six-a-side pack": print_command("pack", 12, folder),
            "sixty-a-side pack": print_command("pack", 120, folder),
        }
        if peer:
            commands["the peer's 120 cards"] = [*peer, "120", str(folder / "peer.pdf")]
        timings = compare(commands, runs)
    show(timings)
    ours = timings["120 cards"].seconds
    met = report("1,200 cards against 120", timings["1,200 cards"].seconds / ours, at_most=10)
    if peer:
        faster = timings["the peer's 120 cards"].seconds / ours
        met &= report("Times as fast as the peer", faster, at_least=10)
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("peer", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    sys.exit(not main(arguments.peer, arguments.runs))
