"""The kept code is never stale or damaged. These run a copy of the package in other processes."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import etherflyer
from etherflyer.playtest.jit import cache, compiler

# The entry point is swapped for one that reports a rule, so that each run compiles in a moment.
ENTRY = """
from etherflyer.rules.speed import phase_distance

def play_games(boards, openings, seed, first, outcomes, careers, log, charts):
    outcomes[0].turns = phase_distance(7, 1)
"""
PROBE = """
import numpy as np
from etherflyer.playtest.jit.compiler import engine
from etherflyer.playtest.engine.records import Career, Game, Outcome, Ship, blank

outcomes, games = blank(Outcome, 1), blank(Game, 1)
play = engine()
play(games, games, np.uint64(0), 0, outcomes, blank(Career, 1), blank(Ship, 0, 0), games[:0])
print(outcomes["turns"][0], "afresh" if play.stats.cache_misses else "kept")
"""


@pytest.fixture
def copy(tmp_path):
    package = tmp_path / "etherflyer"
    shutil.copytree(Path(etherflyer.__file__).parent, package)
    (package / "playtest/engine/games.py").write_text(ENTRY)
    return package


def start(package, **settings):
    environment = os.environ | {"ETHERFLYER_CACHE": str(package.parent / "cache")} | settings
    command = [sys.executable, "-c", PROBE]
    return subprocess.Popen(
        command,
        cwd=package.parent,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def said(process):
    return re.sub(r"Compiling.*\n", "compiling ", process.communicate()[0]).strip()


def test_code_is_kept_until_a_rule_is_edited_or_the_cache_is_damaged(copy):
    together = [start(copy), start(copy)]
    assert {said(process) for process in together} <= {"compiling 4 afresh", "4 kept"}
    assert said(start(copy)) == "4 kept"
    assert not list(copy.rglob("*.nbc"))

    (kept,) = (copy.parent / "cache").rglob("*.nbc")
    kept.write_bytes(kept.read_bytes()[:-50] + bytes(50))
    assert said(start(copy)) == "compiling 4 afresh"

    rule = copy / "rules/speed.py"
    rule.write_text(rule.read_text().replace("(speed + 1) // 2", "(speed + 11) // 2"))
    superseded = kept.parents[1]
    os.utime(superseded / "seal", (time.time() - 2 * cache.DAY,) * 2)
    assert said(start(copy)) == "compiling 9 afresh"
    assert not superseded.exists()


def test_another_processor_with_the_same_features_has_code_of_its_own(copy):
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    assert said(start(copy, NUMBA_CPU_FEATURES="")) == "compiling 4 afresh"
    assert said(start(copy, **generic)) == "compiling 4 afresh"
    again = [start(copy, NUMBA_CPU_FEATURES=""), start(copy, **generic)]
    assert [said(process) for process in again] == ["4 kept", "4 kept"]


def test_a_cache_that_cannot_be_written_is_done_without(copy):
    (copy.parent / "cache").write_text("a file, where a folder should be")
    assert said(start(copy)) == "compiling 4 afresh"


def test_the_cache_is_in_the_users_folder(monkeypatch):
    monkeypatch.delenv("ETHERFLYER_CACHE", raising=False)
    assert "etherflyer" in compiler.cache_folder().parts
    assert not compiler.cache_folder().is_relative_to(Path(etherflyer.__file__).parent)
