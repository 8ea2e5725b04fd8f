"""Compiles the engine, the captains and the rules that they call, and keeps the result."""

import functools
import gc
import inspect
import logging
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import llvmlite
import numba
from numba.core.registry import cpu_target
from numba.extending import register_jitable

from etherflyer import rules
from etherflyer.playtest.captains import (
    appraisal,
    cover,
    errands,
    exchange,
    gunnery,
    helm,
    judgement,
    outlook,
    poses,
    search,
)
from etherflyer.playtest.engine import chance, games, geometry, tracks, turn
from etherflyer.playtest.engine.records import Career, Game, Outcome, Ship, layout
from etherflyer.playtest.jit import (
    cache,
    lanes_lowering,  # noqa: F401 (importing it registers the type)
)
from etherflyer.rules import boarding, damage, firing, manoeuvres, measure, scoring, speed, terrain

MODULES = (
    *(boarding, damage, firing, manoeuvres, measure, scoring, speed, terrain),
    *(chance, games, geometry, tracks, turn),
    *(appraisal, cover, errands, exchange, gunnery, helm, judgement, outlook, poses, search),
)
# The innermost loops call these, which are just too long for the compiler to inline unasked.
INLINED = (
    exchange.harm,
    appraisal.note_openness,
    cover.in_the_open,
    cover.cover_from,
    geometry.end_on,
    tracks.is_clear,
)
# Nothing compiled allocates, so nothing need count references.
OPTIONS = {"error_model": "numpy", "_nrt": False}

Job = Literal["games", "searched move"]

_lock = threading.Lock()
_engines: dict[str, Callable[..., None]] = {}


def engine(job: Job = "games") -> Callable[..., None]:
    """`games.play_games` or `search.search_board`, each compiled only when it is first wanted."""
    with _lock:
        if job not in _engines:
            _register()
            folder = cache_folder(job)
            _engines[job] = _load(job, folder)
            cache.prune(folder)
    return _engines[job]


@functools.cache
def _register() -> None:
    for module in MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(**OPTIONS, forceinline=function in INLINED)(function)


def _entry(job: Job) -> Callable[..., None]:
    return search.search_board if job == "searched move" else games.play_games


def cache_folder(job: Job = "games") -> Path:
    """Named for all that is in Numba's own key, so that a folder of this name is never a miss.

    Numba looks only at the entry point's own file, so the name covers every other source too.
    """
    entry = Path(inspect.getfile(_entry(job)))
    processor = cpu_target.target_context.codegen().magic_tuple()  # system, name and features
    tools = sys.version, numba.__version__, llvmlite.__version__
    entry_point = entry.stat().st_mtime, _entry(job).__code__.co_code
    packages = Path(rules.__file__).parent, entry.parents[1]
    sources = [cache.digest(package, "*.py") for package in packages]
    return cache.folder_for((str(entry), sys.prefix, processor, job), (tools, entry_point, sources))


def _load(job: Job, folder: Path) -> Any:
    if cache.claim(folder):
        return _compile(job, folder)
    what = "simulator" if job == "games" else "sea-lord"
    logging.getLogger(__name__).warning("Compiling the %s. This happens once; allow 30 s.", what)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=f"{folder.name}-", dir=folder.parent))
    except OSError:
        return _compile(job, None)
    try:
        compiled = _compile(job, draft)
        cache.keep(draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return compiled


def _compile(job: Job, folder: Path | None) -> Any:
    game, outcome, career, ship = (
        numba.from_dtype(layout(record)) for record in (Game, Outcome, Career, Ship)
    )
    results = outcome[::1], career[::1], ship[:, ::1]
    charts = game[::1]
    signature = numba.void(game[::1], game[::1], numba.uint64, numba.int64, *results, charts)
    if job == "searched move":
        signature = numba.void(game[::1], charts, numba.int64, numba.int64)
    config: Any = numba.config
    users, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    gc.disable()  # compiling makes millions of objects, and looking for cycles takes a fifth of it
    try:
        jit: Any = numba.njit
        return jit(signature, cache=folder is not None, nogil=True, **OPTIONS)(_entry(job))
    finally:
        config.CACHE_DIR = users
        gc.enable()
