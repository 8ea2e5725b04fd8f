"""The search for a fair scenario: many fleets under cheap captains, and a few under dear ones."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.generate.chance import between, pick, stream
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.fleets.drawing import TOLERANCE, Fleet
from etherflyer.generate.request import Request
from etherflyer.generate.search import fairness
from etherflyer.generate.search.adjustment import ROUGH_GAMES, Adjuster, Settings
from etherflyer.generate.search.fairness import Fairness
from etherflyer.generate.search.judge import FULL, QUICK, Judge, with_handicaps
from etherflyer.generate.search.measurement import measured
from etherflyer.generate.search.plan_heats import find_plans
from etherflyer.generate.search.samples import Sample, Sampler, Vector
from etherflyer.generate.setup.whole_numbers import with_stakes
from etherflyer.playtest.captains.styles import RIVALS
from etherflyer.playtest.report import Progress
from etherflyer.playtest.shape import shape_of
from etherflyer.rules import limits


class Effort(NamedTuple):
    waves: int  # of fleets drawn
    # How many go on to each heat, and the games that each style of captain plays in it.
    heats: tuple[tuple[int, int], ...]
    broods: int  # the most times that the best of them are varied, if too few will do
    adjusted: int  # how many then have their dials turned
    planned: int  # and how many are tried against plans
    searched: tuple[tuple[int, str, int], ...]  # the sea-lords' heats: places, captain and games
    hearings: int  # the most times that all this is done
    games: int  # that it usually comes to, as a Sampler counts them


USUAL = Effort(
    5,
    ((60, 48), (26, 128)),
    4,
    12,
    7,
    ((4, QUICK, 32), (2, QUICK, 80), (1, QUICK, 160), (1, FULL, 40)),
    2,
    360_000,
)
THOROUGH = Effort(
    10,
    ((130, 48), (60, 128), (36, 300)),
    6,
    24,
    14,
    ((8, QUICK, 48), (4, QUICK, 140), (2, QUICK, 300), (2, FULL, 40), (1, FULL, 200)),
    1,
    2_200_000,
)
FLEETS_ALONE = Effort(5, ((26, 48), (10, 160), (4, 400)), 0, 2, 0, (), 1, 22_000)
# Fleets drawn in a wave, and the admirals' games that each plays at first.
WAVE, FIRST_GAMES = 24, 40
# More fleets are drawn, up to so many times, while too few are as good as this before any
# sea-lord has been troubled.
ROUNDS, PROMISING = 2, 1.2
# Each brood comes from so many of the best, and is bred until that many are as good as this.
PARENTS, BROOD, WELL_BRED = 4, 36, 0.8
ERRANDS_IN_HAND, MOST_STAKES = 0.045, 2.5
LAYOUTS = 1_000_000
SAFE = 0.95  # of each miss that is allowed
# The handicap, as a share of a fleet's points, that counts as much as just meeting one limit.
HEAVY_HANDICAP = 0.15


@dataclass
class Candidate(Sample):
    fleets: tuple[Fleet, ...] = ()
    layout: int = 0  # of its terrain
    promise: float = math.inf
    shortlisted: bool = False


def search(request: Request, progress: Progress = lambda done, total: None) -> Battle:
    """A scenario, or fleets alone, searched for fairness and then measured on fresh dice."""
    drafter = Drafter(request)
    bare = drafter.first_draft()
    battle = drafter.finish(bare)  # a fault in a recipe's prose is found before any search
    if drafter.will_playtest:
        found = _Search(drafter, bare, progress)
        best = found.best()
        bare = with_handicaps(best.battle, found.handicaps(best))
        seed = int(stream(request.seed, f"{drafter.recipe.kind} measure").random() * 1e9)
        battle = measured(drafter.finish(bare), best, found.judge, seed, request.thorough)
    drafter.announce(bare, battle)
    return battle


class _Search:
    def __init__(self, drafter: Drafter, draft: Battle, progress: Progress) -> None:
        request, kind = drafter.request, drafter.recipe.kind
        # Between two like sides, a dial or a handicap could only answer the luck of the dice.
        alike = request.mirror and not request.tilt and len(drafter.sides) == 2
        self._adjustable = not (request.fleets_only or alike)
        self._effort = (
            FLEETS_ALONE if request.fleets_only else THOROUGH if request.thorough else USUAL
        )
        self._aim = Fairness(drafter.targets, fairness.simple_miss(draft), draft.has_errands)
        dice = stream(request.seed, f"{kind} search")
        self._sampler = Sampler(draft, dice, progress, self._effort.games)
        self.judge = Judge(self._aim, self._sampler)
        # A very large battle gets too few games to show that a second look is called for.
        self._persists = not request.fleets_only and self.judge.can_search
        self._drafter, self._rng = drafter, stream(request.seed, f"{kind} candidates")
        self._strength = np.ones(len(drafter.sides))
        self._settings: Settings = {}
        self._pool: list[Candidate] = []  # the best first
        self._seen: set[object] = set()

    def best(self) -> Sample:
        """If the winner falls short once the sea-lords have had their say, others are heard."""
        waiting, winners, effort = list[Sample](), list[Sample](), self._effort
        places = effort.searched[0][0] if effort.searched else effort.adjusted
        for _ in range(effort.hearings if self._persists else 1):
            waiting = sorted(waiting + self._finalists(), key=self._fault)
            if waiting:
                winners.append(self._heard(waiting[:places]))
                del waiting[:places]
            misses = self.judge.misses(winners[-1], self.handicaps(winners[-1]))
            if max(misses.values()) <= SAFE:
                break
        return min(winners, key=self._fault)

    def _heard(self, left: list[Sample]) -> Sample:
        """The winner of the sea-lords' heats."""
        for places, captain, games in self._effort.searched:
            left = sorted(left, key=self._fault)[:places]
            for sample in left if places <= 2 else ():
                self.judge.look_closely(sample, bool(sample.plans))
            self.judge.consult(left, captain, games)
        for sample in left:
            self.judge.look_closely(sample, bool(sample.plans))
        return min(left, key=self._fault)

    def handicaps(self, sample: Sample) -> Vector:
        return self.judge.handicaps(sample) * self._adjustable

    def _finalists(self) -> list[Sample]:
        """Those that the cheap captains and their plans find fairest."""
        effort, found = self._effort, list[Sample]()
        for _ in range(ROUNDS if self._persists else 1):
            adjusted = [self._adjusted(each) for each in self._shortlist()]
            self._sampler.play((sample for sample, _ in adjusted), RIVALS, ROUGH_GAMES)
            adjusted.sort(key=lambda pair: self._fault(pair[0]))
            fresh = [sample for sample, _ in adjusted][: effort.planned or None]
            if effort.planned:
                find_plans(fresh, self._aim.targets, self._sampler)
            found += fresh
            promising = sum(self._fault(sample) <= PROMISING for sample in found)
            if not adjusted or 2 * promising >= effort.planned:
                break
            # Where the kind's own settings are far out, the next fleets start from better ones.
            self._settings = adjusted[0][1]
        return found

    def _shortlist(self) -> list[Candidate]:
        """The best that have not yet been taken further. A later call breeds more."""
        effort, first = self._effort, not self._pool
        self._pool = self._pool or self._first_heats()
        for brood in range(effort.broods * self._persists):
            parents = self._pool[:PARENTS]
            if (first or brood) and parents[-1].promise <= WELL_BRED:
                break
            young = self._tried(self._varied(pick(self._rng, parents)) for _ in range(BROOD))
            young = self._ranked(young)[: BROOD // 3]
            self._sampler.play(young, RIVALS, effort.heats[-1][1])
            self._pool = sorted(self._pool + self._ranked(young), key=lambda each: each.promise)
        chosen = [each for each in self._pool if not each.shortlisted][: effort.adjusted]
        for each in chosen:
            each.shortlisted = True
        return chosen

    def _first_heats(self) -> list[Candidate]:
        left = [candidate for _ in range(self._effort.waves) for candidate in self._wave()]
        if not left:  # none could be drawn, so the fleets that proved the request serve
            left = [Candidate(self._drafter.lay_out(self._drafter.proof), self._drafter.proof)]
            self._sampler.play(left, ["admiral"], FIRST_GAMES)
        for places, games in self._effort.heats:
            left = self._ranked(left)[:places]
            self._sampler.play(left, RIVALS, games)
        return self._ranked(left)

    def _ranked(self, candidates: list[Candidate]) -> list[Candidate]:
        for each in candidates:
            each.promise = self._promise(each)
        return sorted(candidates, key=lambda each: each.promise)

    def _varied(self, parent: Candidate) -> tuple[tuple[Fleet, ...], int]:
        """The same but for the ground or for one side's fleet, or else a fresh draw."""
        if self._drafter.has_terrain and self._rng.random() < 1 / 3:
            return parent.fleets, self._layout()
        fleets = self._drafter.redraw(self._rng, parent.fleets)
        return fleets or self._drafter.draw_fleets(
            self._rng, self._strength.tolist()
        ), parent.layout

    def _tried(self, drafts: Iterable[tuple[tuple[Fleet, ...], int]]) -> list[Candidate]:
        """Those fleets and layouts that are new and can be set out, after a few games."""
        found = []
        for fleets, layout in drafts:
            key = layout, *(fleet.make_up for fleet in fleets)
            if (
                key not in self._seen
                and sum(len(one.ships) for one in fleets) <= limits.PLAYTEST_SHIPS
            ):
                with suppress(InputError):  # these fleets have no room, or are too slow
                    battle = self._drafter.lay_out_near(
                        fleets, self._settings, everyone=False, layout=layout
                    )
                    found.append(Candidate(battle, fleets, layout))
                    self._seen.add(key)
        self._sampler.play(found, ["admiral"], FIRST_GAMES)
        return found

    def _layout(self) -> int:
        return between(self._rng, 0, LAYOUTS) if self._drafter.has_terrain else 0

    def _wave(self) -> list[Candidate]:
        draw, strength = self._drafter.draw_fleets, self._strength.tolist()
        wave = self._tried((draw(self._rng, strength), self._layout()) for _ in range(WAVE))
        if wave:
            # The next fleets are drawn a little stronger for a side that has been losing.
            behind = self._aim.targets - np.mean([each.scores("admiral") for each in wave], axis=0)
            self._strength = np.clip(self._strength + behind / 4, 1 - TOLERANCE, 1 + TOLERANCE)
        return wave

    def _promise(self, candidate: Sample) -> float:
        """Lower is better: what would be wrong once it was evened up, and how much that takes."""
        if not self._adjustable:
            return self._fault(candidate)
        offsets = self.judge.evening(candidate)
        unevenness = offsets.max() / self._drafter.points / (2 * HEAVY_HANDICAP)
        return float(self.judge.fault(candidate, offsets) + unevenness**2)

    def _adjusted(self, candidate: Candidate) -> tuple[Sample, Settings]:
        """Only now are stragglers given time to get home."""
        stakes = self._stakes(candidate)

        def lay_out(settings: Settings) -> Battle:
            near = self._drafter.lay_out_near
            battle = near(candidate.fleets, settings, everyone=True, layout=candidate.layout)
            return with_stakes(battle, stakes)

        battle, dials = lay_out(self._settings), self._drafter.dials if self._adjustable else ()
        start = candidate if battle == candidate.battle else Sample(battle)
        return Adjuster(lay_out, dials, self._aim, self._sampler).adjust(start, self._settings)

    def _stakes(self, sample: Sample) -> float:
        """How many times more its errands must be worth, to give their share of the points."""
        if not self._aim.shaped:
            return 1
        offsets, wanted = self.handicaps(sample), fairness.LEAST_FROM_ERRANDS + ERRANDS_IN_HAND
        share = shape_of(sample.battle, sample.outcomes["admiral"], offsets).from_errands
        return min(MOST_STAKES, max(1, wanted * (1 - share) / ((1 - wanted) * share + 1e-9)))

    def _fault(self, sample: Sample) -> float:
        handicaps = self.handicaps(sample)
        weight = handicaps.max() / self._drafter.points / HEAVY_HANDICAP
        return float(self.judge.fault(sample, handicaps) + weight**2)
