"""The tip of main beside an earlier one: what `generate` writes, and the referee's speed.

python -m benchmarks.against_release [COMMIT]
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.referee import actions_side_by_side
from benchmarks.timing import compare, python, report, show
from etherflyer import api
from etherflyer.generate.recipes.reader import kinds

ROOT = Path(__file__).parents[1]
RELEASE, SEEDS = "de1901e", (1, 2, 3)
REVIEW = """
from etherflyer import api
battle = api.load_battle("turn.toml")
for _ in range(200): api.review_battle(battle)
"""


def installed(source, folder):
    """Code that puts a copy of the toolkit first on the path. It shares this one's libraries."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*pip, folder, source], check=True)
    first = f"import sys; sys.path.insert(0, {str(folder)!r})\n"
    return first + "import etherflyer; assert etherflyer.__file__.startswith(sys.path[0])\n"


def command(prelude, *arguments):
    return [*python(f"{prelude}from etherflyer.__main__ import main; main()"), *map(str, arguments)]


def same_bytes(versions, folder):
    differing = Counter()
    for kind, seed in ((kind, seed) for kind in kinds() for seed in SEEDS):
        written = []
        for name, prelude in versions.items():
            out = folder / f"{name}-{kind}-{seed}"
            made = command(prelude, "generate", kind, "--seed", seed, "--out", out)
            subprocess.run(made, check=True, capture_output=True)
            written.append({path.name: path.read_bytes() for path in out.iterdir()})
        if changed := [name for name in written[0] if written[0][name] != written[1][name]]:
            differing.update(changed)
            print(f"{kind}, seed {seed}: {', '.join(changed)}")
    print(f"Files that differ: {dict(differing)}")
    return report("Battles that differ", differing["scenario.toml"], at_most=0)


def speed(versions, folder):
    (folder / "turn.toml").write_text(api.battle_text(actions_side_by_side(1)), "utf-8")
    commands = {}
    for name, prelude in versions.items():
        commands[f"check, {name}"] = command(prelude, "check", "R1R1|R4", "-c", "III", "-s", 12)
        commands[f"referee, {name}"] = command(prelude, "referee", "turn.toml")
        commands[f"200 reviews, {name}"] = python(prelude + REVIEW)
    show(timings := compare(commands, runs=15, cwd=folder))
    ratios = {
        what: timings[f"{what}, now"].seconds / timings[f"{what}, then"].seconds
        for what in ("check", "referee", "200 reviews")
    }
    met = [report(f"{what}, now / then", ratio, at_most=1) for what, ratio in ratios.items()]
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commits = {"then": sys.argv[1] if sys.argv[1:] else RELEASE, "now": "main"}
        versions = {
            when: installed(f"git+{ROOT.as_uri()}@{commit}", folder / when)
            for when, commit in commits.items()
        }
        raise SystemExit(not all([speed(versions, folder), same_bytes(versions, folder)]))
