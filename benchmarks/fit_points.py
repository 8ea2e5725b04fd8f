"""Fits the points formula to the admirals' results, and tests the one in rules/points.py.

    python -m benchmarks.fit_points fit           prints weights, to be rounded into the rules
    python -m benchmarks.fit_points predict abuse tests them on fleets and dice of their own

Points are also victory points, so a new formula changes the games. Each round of the fit plays
afresh, and moves half-way to the weights that suit what it saw.
"""

import sys
from itertools import count, product
from random import Random
from statistics import fmean

import numpy as np
from scipy.optimize import least_squares
from scipy.stats import norm

from benchmarks.armadas import any_start, in_parallel, scaled, standard_vessel, variant_vessel
from benchmarks.timing import report
from etherflyer.generate.search.samples import Sample
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.trial import Trial, shares
from etherflyer.rules import points as formula
from etherflyer.rules.damage import present_values
from etherflyer.rules.house_rules import CLASS_TABLE
from etherflyer.rules.vessels import CLASS_NUMBERS, build_vessel

ADMIRALS = [style("admiral")] * 2
ROUNDS = 3
# The fit prices a design up until its own kind would score no more than this against mixed fleets.
CEILING = 0.58
# How many designs are left, and the mixed fleets that each then meets, heat by heat.
HEATS = ((None, 5), (60, 20), (10, 100))


def standard(rng):
    return standard_vessel(rng), 0


def anything(rng):
    """Half are standard; the rest variants, civilians or damaged."""
    sort = rng.choices(("standard", "variant", "civilian", "damaged"), (50, 35, 7, 8))[0]
    if sort == "civilian":
        return build_vessel(rng.randint(1, 4), civilian=True), 0
    vessel = variant_vessel(rng) if sort == "variant" else standard_vessel(rng)
    return vessel, rng.randrange(vessel.hull) if sort == "damaged" else 0


def cost(fleet):
    return sum(formula.points(*entry) for entry in fleet)


def fleet_of(rng, wanted, draw, tolerance=0.01):
    for attempt in count():
        fleet, slack = [], wanted * (tolerance + attempt / 20_000)
        while cost(fleet) < wanted - slack:
            fleet.append(draw(rng))
        if cost(fleet) <= wanted + slack:
            return fleet
    return None


def near_even(rng):
    first = fleet_of(rng, rng.uniform(60, 150), anything, 0.1)
    return first, fleet_of(rng, cost(first) * rng.uniform(0.9, 1.1), anything, 0.03)


def like_numbers(rng):
    size = rng.randint(3, 8)
    return [anything(rng) for _ in range(size)], [anything(rng) for _ in range(size)]


def designs_to_try(rng):
    """Each value at half, once and twice its class's, the civilians, and 300 at random between."""
    factors = list(product((0.5, 1, 2), repeat=4))
    designs = {scaled(build_vessel(n), *each) for n in CLASS_NUMBERS for each in factors}
    for _ in range(300):
        designs.add(scaled(standard_vessel(rng), *(2 ** rng.uniform(-1, 1) for _ in range(4))))
    return sorted(designs | {build_vessel(n, civilian=True) for n in CLASS_NUMBERS})


def against_mixed(rng, design):
    """About 100 points of one design, or 30 of it if that is less, and an equal mixed fleet."""
    clones = [(design, 0)] * min(30, max(2, round(100 / formula.points(design))))
    return clones, fleet_of(rng, cost(clones), standard)


def played(pairs, games, rng):
    def play(battle, seed):
        return Sample(battle, {"admiral": Trial(battle, ADMIRALS, seed).play(0, games).outcomes})

    return in_parallel(play, [(any_start(rng, *pair), rng.getrandbits(40)) for pair in pairs])


def scores(pairs, games, rng):
    """The first side's plain share of the wins."""
    return np.array(
        [shares(each.outcomes["admiral"], 2)[:, 0].mean() for each in played(pairs, games, rng)]
    )


def lead(first, second):
    """What the score is predicted from: the lead in points, over the root of the total."""
    return (first - second) / np.sqrt(first + second)


def pricer(pairs):
    """A function from weights to each pair's lead, which prices each sort of vessel once."""
    sorts = sorted({entry for pair in pairs for fleet in pair for entry in fleet})
    place = {entry: number for number, entry in enumerate(sorts)}
    counts = np.zeros((2, len(pairs), len(sorts)))
    for number, pair in enumerate(pairs):
        for side, fleet in enumerate(pair):
            np.add.at(counts[side, number], [place[entry] for entry in fleet], 1)
    values = [
        (vessel.hull - damage, *present_values(vessel, damage)[1:]) for vessel, damage in sorts
    ]

    def leads(weights):
        scale = formula.CLASS_I_POINTS / formula.strength(*CLASS_TABLE[0], weights)
        return lead(*(counts @ [abs(scale * formula.strength(*each, weights)) for each in values]))

    return leads


def fit():
    rng = Random("fit")
    designs, meetings = designs_to_try(rng), 6
    for _ in range(ROUNDS):
        mixed = [near_even(rng) for _ in range(500)]
        clones = [against_mixed(rng, design) for design in designs for _ in range(meetings)]
        seen = np.array([each.scores("admiral")[0] for each in played(mixed, 32, rng)])
        won = np.array([each.scores("admiral")[0] for each in played(clones, 12, rng)])
        won = won.reshape(-1, meetings).mean(axis=1)
        best = best_weights(pricer(mixed), seen, pricer(clones), won)
        formula.WEIGHTS = formula.Weights(
            *((np.array(formula.WEIGHTS) + best) / 2).round(2).tolist()
        )
        prices = [formula.points(build_vessel(number)) for number in CLASS_NUMBERS]
        print(f"{(won > 0.65).sum()} designs over 65%; now {formula.WEIGHTS}, {prices}", flush=True)
    return True


def best_weights(mixed_leads, seen, clone_leads, won):
    def misses(guess):
        steepness, weights = guess[0], formula.Weights(*guess[1:])
        edge = steepness * clone_leads(weights).reshape(len(won), -1).mean(axis=1)
        at_equal_points = norm.cdf(norm.ppf(won.clip(0.02, 0.98)) - edge)
        abuse = np.maximum(0, at_equal_points - CEILING)
        mixed = norm.cdf(steepness * mixed_leads(weights)) - seen
        return np.concatenate([mixed, 0.2 * (norm.cdf(edge) - won), 4 * abuse])

    return least_squares(misses, [0.45, *formula.WEIGHTS], bounds=(0, np.inf)).x[1:]


def predict():
    """Each pricing gets its best steepness on one half of the fleets, and is judged on the rest."""
    rng, met = Random("predict"), []
    pricings = {"points": cost, "hull": lambda fleet: sum(one.hull - hurt for one, hurt in fleet)}
    for draw in (like_numbers, near_even):
        pairs = [draw(rng) for _ in range(400)]
        seen, errors = scores(pairs, 400, rng), {}
        for name, price in pricings.items():
            leads = np.array([lead(*map(price, pair)) for pair in pairs])
            tried = np.arange(0, 1, 0.01)
            misses = abs(norm.cdf(tried[:, None] * leads) - seen)
            best = misses[:, ::2].mean(axis=1).argmin()
            errors[name] = 100 * misses[best, 1::2].mean()
            print(
                f"{draw.__name__}, by {name}: steepness {tried[best]:.2f}, error {errors[name]:.1f}"
            )
        # What differs between two line-ups of the same fleets is beyond any formula.
        again = scores(
            [[rng.sample(each, len(each)) for each in pair] for pair in pairs[:100]], 400, rng
        )
        floor = 100 * abs(again - seen[:100]).mean() / np.sqrt(2)
        print(f"{draw.__name__}: the line-up, start and dice alone account for {floor:.1f}")
        met.append(report(f"{draw.__name__}: mean error", errors["points"], at_most=5))
        ratio = errors["points"] / errors["hull"]
        met.append(report(f"{draw.__name__}: against hull alone", ratio, at_most=0.5))
    return all(met)


def abuse():
    rng = Random("abuse")
    field = designs_to_try(rng)
    print(f"{len(field)} designs")
    for places, fleets in HEATS:
        results = {
            design: fmean(scores([against_mixed(rng, design) for _ in range(fleets)], 16, rng))
            for design in field[:places]
        }
        field = sorted(results, key=results.get, reverse=True)
    for design in field[:5]:
        print(f"{results[design]:.1%} at {formula.points(design)} points: {design}")
    return report(
        "The best design's score against mixed fleets", 100 * results[field[0]], at_most=65
    )


if __name__ == "__main__":
    parts = {"fit": fit, "predict": predict, "abuse": abuse}
    met = [parts[name]() for name in sys.argv[1:] or ("predict", "abuse")]
    sys.exit(not all(met))
