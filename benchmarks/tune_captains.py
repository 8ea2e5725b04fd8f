"""Tunes the captains by self-play and rewrites playtest/captains/styles.toml.

    python -m benchmarks.tune_captains [--steps N] [--rate R] [--seed N] [--afresh]
        [STYLE[:DOCTRINE]]...

An evolution strategy: each step plays opposite nudges of every setting on the same battles and
dice, and moves towards those that did better. The last third of the steps is averaged.
"""

import argparse
import tomllib
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
import tomli_w

from benchmarks.armadas import any_start, in_parallel, standard_vessel, variant_vessel
from etherflyer.battle.score import goals
from etherflyer.battle.state import opening_state
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.recipes.reader import kinds
from etherflyer.generate.request import Request
from etherflyer.playtest import captains
from etherflyer.playtest.captains.plans import plans
from etherflyer.playtest.captains.stakes import task_of
from etherflyer.playtest.captains.styles import ANY_TASK, Doctrine, Style, style
from etherflyer.playtest.trial import Trial
from etherflyer.rules import limits

FILE = Path(captains.__file__).with_name("styles.toml")
HEADER = "# Written by `python -m benchmarks.tune_captains`. engine/records.py explains each.\n\n"

FLEET = {
    "plans": (1, 1),
    "foresight": (1, 1),
    "whim": (0.02, 0.2),
    "silence": (0, 6),
    "threshold": (0, 6),
    "finish": (0, 3),
    "spoils": (0, 3),
    "overkill": (0, 3),
    "patience": (0, 2),
    "horizon": (5, 90),
    "company": (0, 2),
    "share": (0, 1),
    "frailty": (0, 4),
    "grapple": (0.1, 5),
    "boarding": (0, 1.5),
    "wariness": (0, 4),
}
ERRANDS = {
    "duty": (0.3, 30),
    "tarry": (0, 2),
    "station": (0.3, 20),
    "huddle": (0, 1.2),
    "halt": (0, 1.5),
    "quest": (0.3, 20),
    "rally": (0, 1),
    "thwart": (0, 4),
    "hinder": (0, 4),
    "haste": (0, 10),
    "shelter": (0, 1),
    "escort": (0, 12),
    "screen": (0, 40),
    "hunt": (0, 12),
    "harry": (0, 40),
}
MOODS = [
    f"{cause}_{mood}" for mood in ("caution", "dash", "greed") for cause in ("late", "lead", "pace")
]
FLEET |= dict.fromkeys(MOODS, (-4, 4))
HELM = {
    "look": (0, 3),
    "prospect": (0, 3),
    "peril": (0, 5),
    "danger": (0, 3),
    "dart": (0, 1.5),
    "reach": (0, 1.5),
    "rake": (0, 1.5),
    "blur": (1, 30),
    "standoff": (0, 45),
    # Every captain seeks battle, or two cautious ones would never meet.
    "closing": (0.2, 5),
    "opening": (0, 3),
    "stalk": (0, 1),
    "line": (0, 6),
    "berth": (0, 1.5),
    "cohesion": (0, 1.5),
    "edge": (0.8, 8),
    "braking": (0, 2),
    "pace": (0, 1.5),
    "steadiness": (0, 6),
    "steerage": (0, 1),
    "initiative": (0, 0.5),
    "thrift": (0, 0.3),
    "chase": (0, 8),
    "linger": (0.25, 1.5),
}
# What makes each style itself. The simple two steer by their own foe alone, and have no moods.
UNSEEN = ("prospect", "peril", "danger", "dart", "reach", "rake", "berth", "company", "share")
SIMPLE = dict.fromkeys(["foresight", "frailty", *UNSEEN, *MOODS], (0, 0))
STYLE_BOUNDS = {
    "admiral": {},
    "brawler": SIMPLE | {"standoff": (0, 8), "closing": (0.5, 3), "boarding": (0.7, 1.5)},
    "skirmisher": SIMPLE | {"standoff": (27, 36), "opening": (1, 3), "boarding": (0, 0)},
}
OPPONENTS = {
    "admiral": ("self",) * 3 + ("past", "random") + ("skirmisher",) * 5 + ("brawler",) * 3,
    "brawler": ("self", "admiral", "skirmisher", "random", "random"),
    "skirmisher": ("self", "admiral", "admiral", "brawler", "random"),
}
# "planned" is an admiral with any of his plans.
ERRAND_OPPONENTS = ("admiral",) * 5 + ("planned",) * 3 + ("brawler", "skirmisher")
TASKS = ("station", "passage", "chase", "quest", "raid", "crossing")
# The fleet sizes that each doctrine is tuned on, by its `fewest`.
SIZES = {0: (2, 3, 3, 3, 3, 4), 5: (5, 6, 6, 7), 9: (9, 12, 12)}
ALL_SIZES = (2, 3, 3, 4, 5, 6, 6, 6, 12)
# Scoring is worth this much for its own sake, so that nobody learns to hide.
CONTEMPT = 0.04
PAIRS, GAMES, NUDGE = 40, 40, 0.1


class Space:
    """A style's settings as a point in a unit cube, squared so that small weights get room."""

    def __init__(self, name, doctrine=()):
        self.name = name
        groups = {
            "fleet": FLEET | ERRANDS if "task" in doctrine else FLEET,
            "heavy": HELM,
            "medium": HELM,
            "light": HELM,
            "crippled": HELM,
        }
        groups |= {group: HELM for group in ("runner", "ward") if group in doctrine}
        self.keys = [(group, key) for group, bounds in groups.items() for key in bounds]
        bounds = [STYLE_BOUNDS[name].get(key, groups[group][key]) for group, key in self.keys]
        self.low, self.high = np.array(bounds, float).T
        self.power = np.where(self.low < 0, 1, 2)

    def settings(self, point):
        values = self.low + (self.high - self.low) * np.clip(point, 0, 1) ** self.power
        found = {}
        for (group, key), value in zip(self.keys, values, strict=True):
            found.setdefault(group, {})[key] = round(float(value), 3)
        return found

    def style(self, point):
        return Style(self.name, (Doctrine(**self.settings(point)),))

    def point(self, settings):
        values = np.array([settings[group].get(key, 0) for group, key in self.keys])
        part = np.clip((values - self.low) / (self.high - self.low + 1e-12), 0, 1)
        return part ** (1 / self.power)


@cache
def scenarios():
    """Drafts of every kind, from seeds that no measurement uses, evened up by a handicap."""
    requests = [Request(kind, seed) for kind in kinds() for seed in range(9000, 9060)]
    requests += [Request(seed=seed, ships=(3, 3)) for seed in range(9000, 9030)]
    return in_parallel(evened, [(Drafter(request).first_draft(),) for request in requests])


def evened(battle):
    sides = len(battle.sides)
    outcomes = Trial(battle, [style("admiral")] * sides, 1).play(0, 60).outcomes
    means = outcomes["scores"][:, :sides].mean(axis=0)
    notes = zip(battle.sides, (means.max() - means).round().tolist(), strict=True)
    return replace(battle, side_notes=tuple(replace(side, handicap=vp) for side, vp in notes))


def training_sides(tasks, fewest, most):
    """Each scenario of the size, with each of its sides that has one of the tasks."""
    return [
        (battle, side)
        for battle in scenarios()
        if fewest <= len(battle.ships) / len(battle.sides) < most
        for side in range(len(battle.sides))
        if task_of(side, goals(battle, opening_state(battle))) in tasks
    ]


def training_battle(rng, sizes):
    size = rng.choice(sizes)
    fleet = [
        variant_vessel(rng) if rng.random() < 0.15 else standard_vessel(rng) for _ in range(size)
    ]
    return any_start(rng, fleet, fleet), rng.randrange(2)


def lead(battle, side, captain, opponent, games, seed):
    """Wins less losses, with narrow ones counting less, and less what the dice's luck explains."""
    sides = len(battle.sides)
    styles = [captain if number == side else opponent for number in range(sides)]
    if opponent == "planned":
        state, rng = opening_state(battle), Random(seed)
        planned = (rng.choice(plans(battle, state, number)) for number in range(sides))
        styles = [captain if number == side else plan for number, plan in enumerate(planned)]
    outcomes = Trial(battle, styles, seed).play(0, games).outcomes
    scores, luck = outcomes["scores"][:, :sides], outcomes["luck"][:, :sides]
    # A lead varies from game to game by about this much.
    scale = 2.5 * np.sqrt(sum(ship.cost() for ship in battle.ships) / sides)
    ahead = (scores[:, side] - np.delete(scores, side, axis=1).max(axis=1)) / scale
    lucky = (luck[:, side] - np.delete(luck, side, axis=1).mean(axis=1)) / scale
    won = (outcomes["winners"] >> side & 1) * 2.0 - 1
    result = np.where(outcomes["outright"], won, np.tanh(1.5 * ahead))
    return (result - 0.7 * lucky + CONTEMPT * scores[:, side] / scale).mean()


def climb(space, point, steps, rng, draw_battle, draw_opponent, rate=0.015):
    """Yield the point after each step. `draw_opponent` is given the points so far."""
    noise = np.random.default_rng(rng.getrandbits(32))
    history, drift, spread = [point], 0, 0
    for step in range(1, steps + 1):
        nudges = noise.standard_normal((PAIRS, len(point)))
        jobs = []
        for nudge in nudges:
            (battle, side), opponent = draw_battle(rng), draw_opponent(history)
            seed = rng.getrandbits(48)
            for sign in (1, -1):
                captain = space.style(point + sign * NUDGE * nudge)
                jobs.append((battle, side, captain, opponent, GAMES, seed))
        leads = np.reshape(in_parallel(lead, jobs), (PAIRS, 2))
        slope = (leads[:, 0] - leads[:, 1]) @ nudges / PAIRS
        drift = 0.7 * drift + 0.3 * slope
        spread += ((slope**2).mean() - spread) / min(step, 20)
        point = np.clip(point + rate * (1 - 0.7 * step / steps) * drift / np.sqrt(spread), 0, 1)
        history.append(point)
        yield point


def tune(name, number, steps, rng, afresh, rate):
    """Tune one doctrine of a style, and save it."""
    tuned = tomllib.loads(FILE.read_text("utf-8"))
    doctrine = tuned[name][number]
    task, fewest = doctrine.get("task"), doctrine["fewest"]
    space = Space(name, doctrine)
    peers = [each["fewest"] for each in tuned[name] if each.get("task") == task]
    start = np.full(len(space.keys), 0.45) if afresh else space.point(doctrine)
    if task:
        most = min((each for each in peers if each > fewest), default=limits.PLAYTEST_SHIPS)
        others = {each.get("task") for each in tuned[name]}
        tasks = set(TASKS) - others if task == ANY_TASK else {task}
        draw_battle = partial(Random.choice, seq=training_sides(tasks, fewest, most))
    else:
        draw_battle = partial(training_battle, sizes=SIZES[fewest] if peers[1:] else ALL_SIZES)

    def draw_opponent(history):
        chosen = rng.choice(ERRAND_OPPONENTS if task else OPPONENTS[name])
        if chosen == "planned":
            return chosen
        if chosen in ("self", "past"):
            return space.style(history[-1] if chosen == "self" else rng.choice(history))
        return style(chosen)

    points = list(climb(space, start, steps, rng, draw_battle, draw_opponent, rate))
    doctrine |= space.settings(np.mean(points[-steps // 3 :], axis=0))
    FILE.write_text(HEADER + tomli_w.dumps(tuned), "utf-8")
    style.cache_clear()
    print(f"{name}, doctrine {number}: {steps * PAIRS * 2 * GAMES:,} games")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "styles", nargs="*", default=["admiral", "brawler", "skirmisher", "admiral"]
    )
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--rate", type=float, default=0.015, help="less for a final polish")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--afresh", action="store_true", help="forget the present settings")
    options = parser.parse_args()
    stream = Random(options.seed)
    for chosen in options.styles:
        name, _, only = chosen.partition(":")
        for number in [int(only)] if only else range(len(style(name).doctrines)):
            tune(name, number, options.steps, stream, options.afresh, options.rate)
