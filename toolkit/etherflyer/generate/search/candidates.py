"""The search for a fair scenario: fleets first, then the set-up, and a handicap last."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.generate.chance import stream
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.fleets.drawing import TOLERANCE, Fleet
from etherflyer.generate.request import Request
from etherflyer.generate.search import fairness
from etherflyer.generate.search.adjustment import Adjusted, Adjuster, Settings
from etherflyer.generate.search.fairness import Fairness
from etherflyer.generate.search.samples import Sample, Sampler
from etherflyer.playtest.captains.styles import RIVALS
from etherflyer.playtest.report import Progress
from etherflyer.rules import limits

# Fleets drawn in each of a round's two waves, and the admirals' games that each plays at first.
WAVE, FIRST_GAMES = 24, 40
# Then how many go on to each heat, and the games that every style of captain plays in it.
HEATS = ((26, 48), (10, 160), (4, 400))
FINALISTS = 2
# A result is taken once its faults are this far inside what is allowed, for safety on fresh dice.
GOOD_ENOUGH = 0.65
# The search starts nothing new after so many games. Most end at about the second figure.
MOST_GAMES, USUAL_GAMES = 42_000, 22_000
ROUNDS = 4


@dataclass
class Candidate(Sample):
    fleets: tuple[Fleet, ...] = ()


def search(request: Request, progress: Progress = lambda done, total: None) -> Battle:
    """A scenario, or fleets alone, searched for fairness and then measured on fresh dice."""
    drafter = Drafter(request)
    bare = drafter.first_draft()
    battle = drafter.finish(bare)  # a fault in a recipe's prose is found before any search
    if drafter.will_playtest:
        found = _Search(drafter, bare, progress)
        bare = found.best().battle
        seed = int(stream(request.seed, f"{drafter.recipe.kind} measure").random() * 1e9)
        battle = fairness.measured(drafter.finish(bare), found.aim, seed, found.sampler)
    drafter.announce(bare, battle)
    return battle


class _Search:
    def __init__(self, drafter: Drafter, draft: Battle, progress: Progress) -> None:
        request, kind = drafter.request, drafter.recipe.kind
        self.aim = Fairness(drafter.targets, fairness.simple_miss(draft))
        dice = stream(request.seed, f"{kind} search")
        self.sampler = Sampler(draft, dice, progress, USUAL_GAMES)
        self._drafter, self._rng = drafter, stream(request.seed, f"{kind} candidates")
        self._adjustable = not request.fleets_only
        self._strength = np.ones(len(drafter.sides))
        self._settings: Settings = {}

    def best(self) -> Adjusted:
        """The fairest found. Only for that one are stragglers given time to get home."""
        candidate, adjusted = self._winner()
        battle = self._drafter.lay_out_near(candidate.fleets, adjusted.settings, everyone=True)
        if battle == adjusted.sample.battle:
            return adjusted
        return self._adjust(Candidate(battle, fleets=candidate.fleets), adjusted.settings, True)

    def _winner(self) -> tuple[Candidate, Adjusted]:
        results: list[tuple[Candidate, Adjusted]] = []
        for _ in range(ROUNDS if self._adjustable else 1):
            for candidate in self._finalists():
                results.append((candidate, self._adjust(candidate, self._settings, False)))
                best = min(results, key=lambda result: self._fault(result[1]))
                if self._fault(best[1]) <= GOOD_ENOUGH or self.sampler.spent > MOST_GAMES:
                    return best
            # Where the kind's own settings are far out, the next fleets start from better ones.
            self._settings = best[1].settings
        return best

    def _finalists(self) -> list[Candidate]:
        field, drafter = dict[object, Candidate](), self._drafter
        for _ in range(2 if self._adjustable else 5):
            wave = []
            for _ in range(WAVE):
                fleets = self._drafter.draw_fleets(self._rng, self._strength.tolist())
                key = tuple(fleet.make_up for fleet in fleets)
                if key not in field and sum(map(len, key)) <= limits.PLAYTEST_SHIPS:
                    with suppress(InputError):  # these fleets have no room, or are too slow
                        battle = drafter.lay_out(fleets, everyone=False)
                        if self._settings:
                            battle = drafter.lay_out_near(fleets, self._settings, everyone=False)
                        field[key] = Candidate(battle, fleets=fleets)
                        wave.append(field[key])
            self.sampler.play(wave, ["admiral"], FIRST_GAMES)
            self._lean(wave)
        proof = drafter.proof
        left = list(field.values()) or [Candidate(drafter.lay_out(proof), fleets=proof)]
        for places, games in HEATS:
            left = sorted(left, key=self._promise)[:places]
            self.sampler.play(left, RIVALS, games)
        return sorted(left, key=self._promise)[:FINALISTS]

    def _lean(self, wave: list[Candidate]) -> None:
        """Draw the next fleets a little stronger for a side that has been losing."""
        if wave:
            behind = self.aim.targets - np.mean([each.scores("admiral") for each in wave], axis=0)
            self._strength = np.clip(self._strength + behind / 4, 1 - TOLERANCE, 1 + TOLERANCE)

    def _promise(self, candidate: Sample) -> float:
        """Lower is better: what would be wrong once it was evened up, and how much that takes."""
        miss = candidate.miss("admiral", self.aim.targets)
        if not self._adjustable:
            return self.aim.fault(candidate) + miss / fairness.ADMIRAL_MISS
        simple = fairness.SIMPLE_CAPTAINS[0] in candidate.outcomes
        offsets = candidate.offsets(self.aim.targets) if simple else 0.0
        return self.aim.fault(candidate, offsets) + miss / (8 * fairness.ADMIRAL_MISS)

    def _adjust(self, candidate: Candidate, settings: Settings, everyone: bool) -> Adjusted:
        dials = self._drafter.dials if self._adjustable else ()
        lay_out = partial(self._drafter.lay_out_near, candidate.fleets, everyone=everyone)
        adjuster = Adjuster(lay_out, dials, self.aim, self.sampler, handicaps=self._adjustable)
        return adjuster.adjust(candidate, settings)

    def _fault(self, adjusted: Adjusted) -> float:
        sample, handicaps = adjusted.sample, adjusted.handicaps
        miss = sample.miss("admiral", self.aim.targets, handicaps) / fairness.ADMIRAL_MISS
        handicap = handicaps.max() / self._drafter.points
        return float(max(miss, self.aim.fault(sample, handicaps)) + 2 * handicap)
