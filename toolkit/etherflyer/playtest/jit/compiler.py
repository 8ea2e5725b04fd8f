"""Compiles the engine, the captains and the rules that they call, and keeps the result."""

import gc
import hashlib
import inspect
import logging
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import platformdirs
from numba.extending import register_jitable

from etherflyer import rules
from etherflyer.playtest.captains import appraisal, exchange, gunnery, helm, judgement, poses
from etherflyer.playtest.engine import chance, games, geometry, tracks, turn
from etherflyer.playtest.engine.records import Career, Game, Outcome, Ship, layout
from etherflyer.playtest.jit import lanes_lowering  # noqa: F401 (importing it registers the type)
from etherflyer.rules import boarding, damage, firing, manoeuvres, measure, scoring, speed

MODULES = (
    *(boarding, damage, firing, manoeuvres, measure, scoring, speed),
    *(chance, games, geometry, tracks, turn),
    *(appraisal, exchange, gunnery, helm, judgement, poses),
)
# Nothing compiled allocates, so nothing need count references.
OPTIONS = {"error_model": "numpy", "_nrt": False}
SEAL = "seal"

_lock = threading.Lock()
_engine: list[Callable[..., None]] = []


def engine() -> Callable[..., None]:
    """The compiled `engine.games.play_games`."""
    with _lock:
        if not _engine:
            for module in MODULES:
                for _, function in inspect.getmembers(module, inspect.isfunction):
                    if function.__module__ == module.__name__:
                        register_jitable(**OPTIONS)(function)
            _engine.append(_load())
    return _engine[0]


def cache_folder() -> Path:
    """Numba looks only at the entry point's own file, so the name covers every source."""
    entry = Path(games.__file__)
    processor = llvmlite.binding.get_host_cpu_features().flatten()
    key = repr((str(entry), entry.stat().st_mtime, sys.version, numba.__version__, processor))
    sources = _digest(Path(rules.__file__).parent, "*.py") + _digest(entry.parents[1], "*.py")
    name = hashlib.sha256((key + sources).encode()).hexdigest()[:20]
    usual = platformdirs.user_cache_path("etherflyer", appauthor=False)
    return Path(os.environ.get("ETHERFLYER_CACHE") or usual) / name


def _digest(folder: Path, pattern: str) -> str:
    contents = (path.read_bytes() for path in sorted(folder.rglob(pattern)))
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def _load() -> Any:
    folder = cache_folder()
    # Numba runs whatever it finds, so damaged code has to be caught before it is loaded.
    with suppress(OSError):
        if (folder / SEAL).read_bytes() == _digest(folder, "*.nb?").encode():
            return _compile(folder)
    logging.getLogger(__name__).warning("Compiling the simulator. This happens once; allow 20 s.")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
    except OSError:
        return _compile(None)
    try:
        compiled = _compile(draft)
        # Another run may be doing the same; whichever renames its draft first is kept.
        with suppress(OSError):
            (draft / SEAL).write_bytes(_digest(draft, "*.nb?").encode())
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return compiled


def _compile(folder: Path | None) -> Any:
    game, outcome, career, ship = (
        numba.from_dtype(layout(record)) for record in (Game, Outcome, Career, Ship)
    )
    signature = numba.void(
        game[::1], game[::1], numba.uint64, numba.int64, outcome[::1], career[::1], ship[:, ::1]
    )
    config: Any = numba.config
    users, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    gc.disable()  # compiling makes millions of objects, and looking for cycles takes a fifth of it
    try:
        jit: Any = numba.njit
        return jit(signature, cache=folder is not None, nogil=True, **OPTIONS)(games.play_games)
    finally:
        config.CACHE_DIR = users
        gc.enable()
