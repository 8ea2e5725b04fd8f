"""Finding each side's best plan, so that a battle can be judged with both free to follow it."""

from collections.abc import Iterator, Sequence

import numpy as np

from etherflyer.battle.deployment import deployed
from etherflyer.battle.state import opening_state
from etherflyer.generate.search.samples import Bout, Sample, Sampler, Vector
from etherflyer.playtest.captains.plans import plans
from etherflyer.playtest.captains.styles import Style, style
from etherflyer.playtest.plan_trials import table_value

# The games for each plan in a heat, and how many go on from it. The best then plays a final.
Heats = tuple[tuple[tuple[int, int], ...], int]
ROUGH: Heats = ((36, 3), (160, 1)), 450
CLOSE: Heats = ((80, 3), (360, 1)), 1_200
TOGETHER = "every side's plan"


def alone(sample: Sample, side: int, plan: Style) -> Bout:
    """One side follows a plan, against admirals who have none."""
    styles = [
        plan if each == side else style("admiral") for each in range(len(sample.battle.sides))
    ]
    return Bout(sample, f"{side}: {plan.name}", styles)


def best_alone(sample: Sample) -> Iterator[Bout]:
    return (alone(sample, side, plan) for side, plan in enumerate(sample.plans))


def find_plans(
    samples: Sequence[Sample], targets: Sequence[float], sampler: Sampler, heats: Heats = ROUGH
) -> None:
    fields = []
    for sample in samples:
        battle, offsets = deployed(sample.battle), sample.offsets(targets)
        state = opening_state(battle)
        fields += [(sample, n, offsets, plans(battle, state, n)[1:]) for n in range(len(targets))]
    for games, places in heats[0]:
        sampler.fight((alone(one, n, plan) for one, n, _, left in fields for plan in left), games)
        for sample, side, offsets, left in fields:
            left.sort(key=lambda one: -sample.scores(alone(sample, side, one).name, offsets)[side])
            del left[places:]
    for sample in samples:
        best = [left[0] for one, _, _, left in fields if one is sample]
        if [plan.name for plan in best] != [plan.name for plan in sample.plans]:
            sample.outcomes.pop(TOGETHER, None)
        sample.plans = best
    together = (Bout(sample, TOGETHER, sample.plans) for sample in samples)
    sampler.fight(together, ROUGH[1])
    sampler.fight((bout for one in samples for bout in best_alone(one)), heats[1])


def plan_scores(sample: Sample, offsets: Vector) -> Vector:
    """What each side's best plan scores against the admiral."""
    bouts = enumerate(best_alone(sample))
    return np.array([sample.scores(bout.name, offsets)[side] for side, bout in bouts])


def free_scores(sample: Sample, offsets: Vector) -> Vector:
    """Two sides each follow their plans as often as is best. More sides all follow theirs."""
    together = sample.scores(TOGETHER, offsets)
    if len(sample.plans) > 2:
        return together
    first, second = plan_scores(sample, offsets)
    table = [[sample.scores("admiral", offsets)[0], 1 - second], [first, together[0]]]
    value = table_value(np.array(table), rounds=60)
    return np.array([value, 1 - value])
