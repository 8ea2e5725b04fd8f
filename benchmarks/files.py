"""Reading and writing files: growth with size, and the cost of the worst files within 5 MB."""

import tempfile
import time
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from benchmarks.timing import compare, python, report, show
from etherflyer.files.battle.edit import with_additions
from etherflyer.files.battle.writer import battle_text
from etherflyer.referee.validation import parse_battle
from tests.files.extremes import READ, game, unusable_files

CAP_SECONDS, CAP_MB = 10, 600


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
            "edit": [
                processor_seconds(with_additions, text, battle, replace(battle, dice_seed=1))
                for text, battle in zip(texts, (small, large), strict=True)
            ],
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
