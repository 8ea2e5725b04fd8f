"""Whether a scenario from a box of models is as fair as any other, judged on fresh dice.

    python -m benchmarks.boxes [--boxes N] [--first N] [--games N]

The boxes hold 4 to 30 models, and the kinds take turns. A third of the requests use every model,
and half say how many people are coming. A request that is refused counts as falling short.
"""

import argparse
import tempfile
import warnings
from pathlib import Path
from random import Random

from benchmarks.timing import report
from etherflyer import api
from etherflyer.generate.recipes.reader import kinds
from etherflyer.service.options import command_for

DICE = 10**12  # far from any seed that `generate` measures with
# The limits in the manual, in percentage points and in turns.
ADMIRAL, EVEN_KINDS, OTHER_KINDS, DRAWS, FIRST_SHOT = 3, 7, 12, 12, 3
# A scenario's own figures come from other dice, so it may just miss a limit without knowing it.
NOISE = 2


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


def misses(battle, seed, games):
    """Each limit that is missed on fresh dice: by how much, and whether that is beyond chance."""
    sides, found = len(battle.sides), {}
    simple = EVEN_KINDS if battle.kind in ("fleet-action", "duel") and sides == 2 else OTHER_KINDS
    for captain, limit in (("brawler", simple), ("skirmisher", simple), ("admiral", ADMIRAL)):
        played = api.playtest(battle, games, seed=DICE + seed, captains=[captain], spread=False)
        found[captain] = 100 * max(abs(side.score - 1 / sides) for side in played.sides) - limit
    found["draws"] = 100 * played.draw - DRAWS
    found["first shot"] = (played.first_shot or battle.turn_limit) - FIRST_SHOT
    return {
        name: (over, over > (0.1 if name == "first shot" else NOISE))
        for name, over in found.items()
        if over > 0
    }


def judge(request, games):
    """Whether it met the limits, and whether it plainly missed one without saying so."""
    try:
        battle = api.generate(request)
    except api.InputError as error:
        print(f"{command_for(request)}: refused: {error}", flush=True)
        return False, "It would work" not in str(error)
    missed, said = misses(battle, request.seed, games), battle.balance.shortfalls
    words = ", ".join(f"{name} over by {over:.1f}" for name, (over, _) in missed.items())
    told = f"{words or 'fair'}; it owns to {len(said)} shortfalls"
    print(f"{command_for(request)}: {len(battle.ships)} vessels: {told}", flush=True)
    return not missed, not said and any(plainly for _, plainly in missed.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boxes", type=int, default=50)
    parser.add_argument("--first", type=int, default=80_001, help="the first seed")
    parser.add_argument("--games", type=int, default=5_000, help="under each style of captain")
    asked = parser.parse_args()
    warnings.simplefilter("ignore", api.InputWarning)
    with tempfile.TemporaryDirectory() as folder:
        seeds = range(asked.first, asked.first + asked.boxes)
        found = [judge(random_request(seed, Path(folder)), asked.games) for seed in seeds]
    fair, silent = map(sum, zip(*found, strict=True))
    return all(
        [
            report("% of boxes within every limit", 100 * fair / len(found), at_least=90),
            report("Boxes that fall short without saying so", silent, at_most=0),
        ]
    )


if __name__ == "__main__":
    raise SystemExit(not main())
