"""Files as large as are taken, each refused or read in a process with a cap on memory and time."""

import subprocess
import sys
from dataclasses import replace

import pytest

from etherflyer.files.battle.writer import battle_text
from etherflyer.rules import limits
from tests.files.extremes import READ, game, unusable_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (300_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
"""
# Those that would pass the caps if nothing stopped them. The benchmark tries them all.
WORST = ["dotted-key.toml", "deep-headings.toml", "long-number.toml", "rows.csv", "far-corner.xlsx"]


def capped(code, path):
    return subprocess.run(
        [sys.executable, "-c", CAPS + code, path], capture_output=True, check=False
    )


@pytest.mark.parametrize("name", WORST)
def test_the_worst_files_are_refused(tmp_path, name):
    (tmp_path / name).write_bytes(unusable_files()[name]())
    result = capped(READ, tmp_path / name)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_file_at_the_limits_is_read(tmp_path):
    ships, turns = game(limits.SHIPS, 0), game(12, limits.TURNS)
    (tmp_path / "a.toml").write_text(battle_text(replace(ships, turns=turns.turns)))
    code = "import sys, etherflyer.referee.validation as f; b = f.read_battle(sys.argv[1])\n"
    result = capped(code + "print(len(b.ships), len(b.turns))", tmp_path / "a.toml")
    assert result.stdout.split() == [b"2000", b"200"]
