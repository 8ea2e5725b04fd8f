"""Giving the search a choice of match-ups where one size of game takes nearly all of a box."""

from dataclasses import replace
from itertools import takewhile

from etherflyer.generate.chance import stream
from etherflyer.generate.fleets.drawing import Plan
from etherflyer.generate.fleets.sizing import probes

SHARES = (0.95, 0.9, 0.86, 0.82, 0.78, 0.75)
DRAWS, PLENTY = 24, 18  # of so many draws, those that must differ


def sizes_to_search(plan: Plan) -> list[Plan]:
    """The plan and, until there are plenty of match-ups, the same at ever fewer points."""
    rng, found = stream(plan.request.seed, "variety"), set[object]()
    plans: list[Plan] = []
    for share in (1, *SHARES):
        quotas = tuple(each._replace(points=each.points * share) for each in plan.quotas)
        smaller, before = replace(plan, quotas=quotas), len(found)
        drawn = takewhile(bool, (next(probes(smaller, rng), ()) for _ in range(DRAWS)))
        found.update(tuple(fleet.make_up for fleet in fleets) for fleets in drawn)
        if len(found) > before or not plans:
            plans.append(smaller)
        if len(found) >= PLENTY * min(2, len(plans)):
            break
    return plans
