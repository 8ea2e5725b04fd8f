"""The referee's speed, its agreement with a plain second referee, and a long fuzz of its parser.

python -m benchmarks.referee [speed] [agreement] [fuzz] [--battles N] [--plots N]
"""

import argparse
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.timing import ETHERFLYER, compare, python, report, show
from etherflyer.battle.model import Battle, Order, Ship, Turn
from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text
from etherflyer.referee.advice.review import review_battle
from etherflyer.referee.game import play_battle
from etherflyer.referee.notation import format_plot, parse_plot
from etherflyer.referee.single.check import Situation, check_plot
from etherflyer.referee.single.relative_position import parse_other
from etherflyer.referee.validation import parse_battle
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.vessels import build_vessel
from tests.referee.scrums import disagreements, scrum

# A fleet of six, by class, speed and plot. Every vessel has an unrolled shot and a tie of speed.
FLEET = (
    (1, 6, "3 | R 1 fire {}"),
    (2, 8, "R 2 | 1 fire {} L 1"),
    (3, 12, "L 1 R 1 | 3 fire {} 3"),
    (3, 12, "L 1 R 1 | 6 fire {}"),
    (4, 14, "L 1 R 2 | 2.5 fire {} 4.5"),
    (5, 20, "4 R 1 R 1 | fire {} R 1 R 1 L 2"),
)
FUZZ_PIECES = (
    *"0123456789..||  LRPSFlrpsf\"'“”‘’,-+e_\t\n\x00\u00a0\u2028ſİ٣²\ud800",
    *("fire", "board", "FIRE ", " fire B1 ", " board b1", '""', "1e9", "nan", "9" * 30, "0.0005"),
)


def actions_side_by_side(across: int, deep: int = 1) -> Battle:
    """One turn of so many six-a-side actions, each in its own 60 cm square."""
    ships, orders = [], []
    for number in range(across * deep):
        west, south = number % across * 60, number // across * 60
        for side, enemy, north, heading in (("A", "B", 10, 0), ("B", "A", 44, 180)):
            for place, (class_number, speed, plot) in enumerate(FLEET):
                name, at = f"{side}{number}-{place}", (west + 10 * place, south + north)
                ships.append(
                    Ship(class_number, name, name, side, at=at, heading=heading, speed=speed)
                )
                orders.append(Order(name, speed, plot.format(f"{enemy}{number}-{place}")))
    battle = Battle(tuple(ships), turns=(Turn(tuple(orders)),))
    assert play_battle(battle).legal
    return battle


def speed() -> bool:
    battles = {"12": actions_side_by_side(1), "120": actions_side_by_side(5, 2)}
    battles["1200"] = actions_side_by_side(10, 10)
    fast = [*ETHERFLYER, "check", "--class", "V", "--speed", "28"]
    commands = {
        "import typer, shapely": python("import typer, shapely"),
        "check": [*ETHERFLYER, "check", "R1R1|R4", "--class", "III", "--speed", "12"],
        "check class V": [*fast, "R 3 R 3 L 2 | 4 L 2 R 4"],
        "repair class V": [*fast, "R R 3 L L 3 | 4 R 2 R 5"],
        "repair class V, blocked": [*fast, "14 | 14", "--other", "B1 12 0 90"],
        **{f"referee {size}": [*ETHERFLYER, "referee", f"{size}.toml"] for size in battles},
    }
    with tempfile.TemporaryDirectory() as folder:
        for size, battle in battles.items():
            Path(folder, f"{size}.toml").write_text(battle_text(battle), "utf-8")
        timings = compare(commands, cwd=Path(folder))
    show(timings)
    seconds = {name: timing.seconds for name, timing in timings.items()}
    # Starting Python hides how the ruling itself grows, so that is timed alone too.
    seconds |= {f"ruling {size}": _review_seconds(battle) for size, battle in battles.items()}
    targets = (
        ("check", "import typer, shapely", 2),
        ("referee 12", "import typer, shapely", 3),
        ("referee 120", "referee 12", 15),
        ("referee 1200", "referee 120", 15),
        ("ruling 120", "ruling 12", 15),
        ("ruling 1200", "ruling 120", 15),
        ("repair class V", "check class V", 2),
        ("repair class V, blocked", "check class V", 2),
    )
    met = [report(f"{a} / {b}", seconds[a] / seconds[b], at_most=most) for a, b, most in targets]
    return all(met)


def _review_seconds(battle: Battle) -> float:
    times = []
    for _ in range(5):
        start = time.process_time()
        review_battle(battle)
        times.append(time.process_time() - start)
    return statistics.median(times)


def agreement(battles: int) -> bool:
    """Both referees had one author: this finds slips, not a shared misreading of the rules."""
    differing, seen = 0, Counter()
    for seed in range(battles):
        battle = scrum(seed, expanded=seed % 3 == 0)  # with house rules and terrain
        if found := disagreements(battle):
            differing += 1
            print(f"scrum({seed}): {found[0]}")
        ruling = play_battle(parse_battle(battle, "scrum"))
        seen.update(finding.code for finding in ruling.violations + ruling.notices)
        seen.update(turns=ruling.state.turn, shots=len(ruling.shots))
        seen.update({"boardings": len(ruling.boardings), "legal battles": ruling.legal})
    print(", ".join(f"{what} {number:,}" for what, number in seen.most_common()))
    return report(f"Disagreements in {battles:,} crowded battles", differing, at_most=0)


def fuzz(plots: int) -> bool:
    """Any text is refused as an input error, or reads back the same and can be ruled on."""
    dice, failures, read = random.Random(1), 0, 0
    others = (parse_other("B1 8 10 90 speed=3", 3, STANDARD_RULES),)
    for _ in range(plots):
        text = "".join(dice.choices(FUZZ_PIECES, k=dice.randint(0, 12)))
        try:
            plot = parse_plot(text)
            read += 1
            assert parse_plot(format_plot(plot)) == plot
            if read % 50 == 0:
                situation = Situation(build_vessel(dice.randint(1, 5)), 6, others=others)
                check_plot(situation, dice.randint(0, 12), text)
        except InputError:
            pass
        except Exception as error:
            failures += 1
            print(f"{text!a}: {error!r}")
    return report(f"Failures in {plots:,} random plots, {read:,} readable", failures, at_most=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "agreement", "fuzz"])
    parser.add_argument("--battles", type=int, default=3_000)
    parser.add_argument("--plots", type=int, default=1_000_000)
    asked = parser.parse_args()
    parts = {
        "speed": speed,
        "agreement": lambda: agreement(asked.battles),
        "fuzz": lambda: fuzz(asked.plots),
    }
    met = [parts[name]() for name in asked.parts]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
