"""Weighing all that has been played of a battle, and settling its handicaps.

Admirals play thousands of games and sea-lords few. So the sea-lords' scores are taken as the
admirals' plus a gap, and their games are trusted on that gap only as far as their number allows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle
from etherflyer.generate.search import fairness
from etherflyer.generate.search.fairness import SIMPLE_CAPTAINS, Fairness
from etherflyer.generate.search.plan_heats import CLOSE, find_plans, free_scores, plan_scores
from etherflyer.generate.search.samples import Sample, Sampler, Vector
from etherflyer.playtest.shape import shape_of

QUICK, FULL = "quick-sea-lord", "sea-lord"
# How far each one's scores usually are from those of the captain before him.
USUAL_GAPS = {QUICK: 0.08, FULL: 0.05}
FINE_GAMES, SIMPLE_GAMES = 2_400, 1_000
# A battle so large that it would get less than this share of the sea-lords' games gets none.
LEAST_SEARCHING_EFFORT = 0.2
# The admirals may miss by this much to suit the sea-lords, who decide if they would then still miss
# by more than the second figure.
ADMIRALS_YIELD, SEA_LORDS_YIELD = 0.014, 0.025
# A handicap is given only if it moves the score by this much, and by the second for each point.
WORTH_MOVING, WORTH_A_POINT = 0.01, 0.002
# As a share of a fleet's points. A scenario that needs more is better told to fall short.
LARGEST_HANDICAP = 0.2
# A miss counts against a candidate once it is this share of what is allowed.
HARMLESS = 0.4


@dataclass(frozen=True)
class Judge:
    aim: Fairness
    sampler: Sampler
    sea_lords_yield: float = SEA_LORDS_YIELD

    @property
    def can_search(self) -> bool:
        return self.sampler.searching_effort >= LEAST_SEARCHING_EFFORT

    def consult(self, samples: Sequence[Sample], captain: str, games: int) -> None:
        if self.can_search:
            self.sampler.play(samples, [captain], games)

    def look_closely(self, sample: Sample, plans: bool = True) -> None:
        self.sampler.play([sample], ["admiral"], FINE_GAMES)
        self.sampler.play([sample], SIMPLE_CAPTAINS, SIMPLE_GAMES)
        if plans:
            find_plans([sample], self.aim.targets, self.sampler, CLOSE)

    def gap(self, sample: Sample, offsets: Vector) -> Vector:
        """How much more each side is thought to score under sea-lords than under admirals."""
        gap, doubt = np.zeros(len(self.aim.targets)), 0.0
        for captain, usual in USUAL_GAPS.items():
            doubt += usual**2
            if captain in sample.outcomes:
                seen = sample.scores(captain, offsets) - sample.scores("admiral", offsets)
                trust = doubt / (doubt + sample.doubt(captain, offsets))
                gap, doubt = gap + trust * (seen - gap), doubt * (1 - trust)
        return gap

    def evening(self, sample: Sample) -> Vector:
        """The victory points that would make it fairest, however many."""
        targets = np.array(self.aim.targets)
        offsets = sample.offsets(targets)
        for _ in range(2 * (QUICK in sample.outcomes)):
            gap = self.gap(sample, offsets)
            width = abs(gap).max() + 1e-9
            shift = max(min(width, ADMIRALS_YIELD), width - self.sea_lords_yield)
            offsets = sample.offsets(targets - gap * shift / width)
        return offsets - offsets.min()

    def handicaps(self, sample: Sample) -> Vector:
        battle = sample.battle
        most = LARGEST_HANDICAP * max(battle.fleet_points(side.name) for side in battle.sides)
        handicaps = np.round(np.minimum(self.evening(sample), int(most)))
        moved = sample.miss("admiral", sample.scores("admiral", handicaps))
        return handicaps * (moved > max(WORTH_MOVING, WORTH_A_POINT * handicaps.max()))

    def overrules_admirals(self, sample: Sample, handicaps: Vector) -> bool:
        """Whether it is left uneven for the admirals because that makes it even for sea-lords."""
        misses = self.misses(sample, handicaps)
        admirals = misses["admiral"] * fairness.ADMIRAL_MISS
        return bool(admirals > ADMIRALS_YIELD and misses.get(FULL, np.inf) <= 1)

    def misses(self, sample: Sample, offsets: Vector) -> dict[str, float]:
        """How far it is from each aim, as a share of what is allowed: over 1 falls short."""
        targets, admirals = np.array(self.aim.targets), sample.scores("admiral", offsets)
        found = {"admiral": abs(admirals - targets).max() / fairness.ADMIRAL_MISS}
        if QUICK in sample.outcomes:
            searched = admirals + self.gap(sample, offsets)
            found[FULL] = abs(searched - targets).max() / fairness.SEA_LORD_MISS
        for captain in SIMPLE_CAPTAINS:
            if captain in sample.outcomes:
                found[captain] = sample.miss(captain, targets, offsets) / self.aim.simple_miss
        if sample.plans:
            found["plan"] = (plan_scores(sample, offsets) - targets).max() / fairness.PLAN_GAIN
            found["free"] = abs(free_scores(sample, offsets) - targets).max() / fairness.PLAN_GAIN
        found["draws"] = 1 + 2 * (sample.draws(offsets.round()) / fairness.MOST_DRAWS - 1)
        if fairness.has_set_up(sample.battle):
            found["first shot"] = 1 + sample.first_shot() - fairness.LATEST_FIRST_SHOT
        return found | dict(self._shape_misses(sample, offsets))

    def _shape_misses(self, sample: Sample, offsets: Vector) -> Iterator[tuple[str, float]]:
        if self.aim.shaped:
            battle = deployed(sample.battle)
            shape = shape_of(battle, sample.outcomes["admiral"], offsets)
            names = ("errand", "from errands", "early leader")
            yield from zip(names, self.aim.shape_misses(shape), strict=True)
            if QUICK in sample.outcomes:
                yield (
                    "searched errand",
                    self.aim.errand_miss(shape_of(battle, sample.outcomes[QUICK])),
                )

    def fault(self, sample: Sample, offsets: Vector) -> float:
        """All its misses as one figure, to which each that just meets its limit adds 1."""
        misses = np.array(list(self.misses(sample, offsets).values()))
        near = np.maximum(0, misses - HARMLESS) / (1 - HARMLESS)
        return float(np.where(near < 1, near**3, 3 * near - 2).sum())


def with_handicaps(battle: Battle, handicaps: Vector) -> Battle:
    if not handicaps.any():
        return battle
    pairs = zip(battle.sides, handicaps.tolist(), strict=True)
    totals = {side: side.handicap + extra for side, extra in pairs}
    least = min(totals.values())
    notes = tuple(replace(side, handicap=total - least) for side, total in totals.items())
    return replace(battle, side_notes=notes)
