"""Timing whole processes side by side, and printing each target beside its result."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ETHERFLYER = [sys.executable, "-m", "etherflyer"]
# Exit status 1 is a verdict of "illegal", which is still a whole run.
FINISHED = (0, 1)
SAMPLE_SECONDS = 0.002


class Timing(NamedTuple):
    seconds: float
    peak_mb: float


def python(code: str) -> list[str]:
    return [sys.executable, "-c", code]


def compare(
    commands: dict[str, list[str]], runs: int = 7, cwd: Path | None = None
) -> dict[str, Timing]:
    """Each command's median time and its peak memory.

    The commands take turns, so that a busy spell slows all alike. Memory is sampled in a first,
    untimed run, which also fills the caches; a command that writes files needs `--force`.
    """
    peaks = {name: _run(command, cwd, watch=True).peak_mb for name, command in commands.items()}
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            seconds[name].append(_run(command, cwd, watch=False).seconds)
    return {name: Timing(statistics.median(seconds[name]), peaks[name]) for name in commands}


def report(
    what: str, result: float, *, at_most: float | None = None, at_least: float | None = None
) -> bool:
    """Print a result beside its target, and say whether it is met."""
    bounds = {"at least": at_least, "at most": at_most}
    target = " and ".join(
        f"{word} {bound:g}" for word, bound in bounds.items() if bound is not None
    )
    met = (at_least is None or result >= at_least) and (at_most is None or result <= at_most)
    print(f"{what}: {result:,.2f} (target {target}) {'met' if met else 'MISSED'}", flush=True)
    return met


def show(timings: dict[str, Timing]) -> None:
    width = max(map(len, timings))
    for name, timing in timings.items():
        print(f"{name:<{width}}  {timing.seconds:7.3f} s  {timing.peak_mb:5.0f} MB", flush=True)


def _run(command: list[str], cwd: Path | None, *, watch: bool) -> Timing:
    # An installed program has its bytecode cached, so the timed one must too.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=cwd, env=environment, stdout=subprocess.DEVNULL, stderr=errors
        )
        peak = _peak_bytes(process) if watch else 0
        status = process.wait()
        seconds = time.perf_counter() - start
        errors.seek(0)
        said = errors.read().decode(errors="replace")
    if status not in FINISHED or "Traceback" in said:
        raise RuntimeError(f"{' '.join(command)} ended with status {status}:\n{said}")
    return Timing(seconds, peak / 1e6)


def _peak_bytes(process: subprocess.Popen[bytes]) -> int:
    peak = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            watched = psutil.Process(process.pid)
            family = (watched, *watched.children(recursive=True))
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(SAMPLE_SECONDS)
    return peak
