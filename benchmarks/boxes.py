"""Whether a scenario from a box of models is as fair as any other, judged on fresh dice.

    python -m benchmarks.boxes [--boxes N] [--first N]

The boxes hold 4 to 30 models, and the kinds take turns. A third of the requests use every model,
and half say how many people are coming. A request that is refused counts as falling short. The
limits are those of `benchmarks.balance`, less the sea-lords'.
"""

import argparse
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.judging import described, judge
from benchmarks.timing import report
from etherflyer import api
from etherflyer.generate.recipes.reader import kinds
from etherflyer.generate.search.fairness import simple_miss
from etherflyer.service.options import command_for


def random_box(rng):
    """A sheet, which may name nations and owners and hold civilians and conversions."""
    models = rng.randint(4, 30)
    nations = rng.choice([[""], [""], ["British", "German"], ["British", "French", "Russian"]])
    owners = rng.choice([[""], ["Ann", "Bob"], ["Ann", "Bob", "Cy", "club"]])
    civilians = rng.choice([0, 0, 0.2])
    rows = ["class,owner,nation,civilian,guns"]
    for _ in range(models):
        number, owner = rng.choices(range(1, 6), (2, 3, 4, 3, 2))[0], rng.randrange(12)
        civilian = "yes" if rng.random() < civilians else ""
        guns = rng.randint(2, 10) if rng.random() < 0.08 and not civilian else ""
        whose = f"{owners[owner % len(owners)]},{nations[owner % len(nations)]}"
        rows.append(f"{number},{whose},{civilian},{guns}")
    return models, "\n".join(rows) + "\n"


def random_request(seed, folder):
    rng, kind = Random(f"box {seed}"), kinds()[seed % len(kinds())]
    models, text = random_box(rng)
    (sheet := folder / f"box-{seed}-of-{models}.csv").write_text(text, "utf-8")
    least = 3 if kind == "melee" else 2
    people = rng.randint(least, max(least, min(8, models // 3))) if rng.random() < 0.5 else None
    return api.Request(kind, seed, collection=sheet, people=people, all_models=rng.random() < 1 / 3)


def judged(request):
    """The limits that it missed, and whether it said that it fell short."""
    try:
        battle = api.generate(request)
    except api.InputError as error:
        print(f"{command_for(request)}: refused: {error}", flush=True)
        return ["refused"], "It would work" in str(error)
    verdict, said = judge(battle), battle.balance.shortfalls
    failures = verdict.failures(100 * simple_miss(battle))
    print(f"{command_for(request)}: {len(battle.ships)} vessels, owns to {len(said)} shortfalls")
    print(f"  {described(battle, verdict)}", *failures, sep=" | ", flush=True)
    return failures, bool(said)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boxes", type=int, default=50)
    parser.add_argument("--first", type=int, default=80_001, help="the first seed")
    asked = parser.parse_args()
    warnings.simplefilter("ignore", api.InputWarning)
    with tempfile.TemporaryDirectory() as folder:
        seeds = range(asked.first, asked.first + asked.boxes)
        found = [judged(random_request(seed, Path(folder))) for seed in seeds]
    print("Missed:", dict(Counter(limit for failures, _ in found for limit in failures)))
    fair = sum(not failures for failures, _ in found)
    silent = sum(bool(failures) and not said for failures, said in found)
    return all(
        [
            report("% of boxes within every limit", 100 * fair / len(found), at_least=90),
            report("Boxes that fall short without saying so", silent, at_most=0),
        ]
    )


if __name__ == "__main__":
    raise SystemExit(not main())
