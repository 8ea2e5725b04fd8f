"""Evening up fixed fleets: by the dials of their set-up first, and by a handicap last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.generate.recipes.dials import Dial
from etherflyer.generate.search.fairness import SIMPLE_CAPTAINS, Fairness
from etherflyer.generate.search.samples import Sample, Sampler, Vector

PROBE_GAMES, ROUGH_GAMES, FINE_GAMES, SIMPLE_GAMES = 300, 600, 2_400, 1_100
# The admirals' miss that is left alone. It is about two standard errors of a fine sample.
CLOSE_ENOUGH = 0.013
TURNS_OF_A_DIAL = 4
# As a share of a fleet's points. A scenario that needs more is better told to fall short.
LARGEST_HANDICAP = 0.2

Settings = dict[str, float]


@dataclass(frozen=True)
class Adjusted:
    settings: Settings
    sample: Sample  # of the battle with those settings and no new handicap
    handicaps: Vector

    @property
    def battle(self) -> Battle:
        battle = self.sample.battle
        if not self.handicaps.any():
            return battle
        pairs = zip(battle.sides, self.handicaps.tolist(), strict=True)
        totals = {side: side.handicap + extra for side, extra in pairs}
        least = min(totals.values())
        notes = tuple(replace(side, handicap=total - least) for side, total in totals.items())
        return replace(battle, side_notes=notes)


@dataclass(frozen=True)
class Adjuster:
    lay_out: Callable[[Settings], Battle]
    dials: Sequence[Dial]
    aim: Fairness
    sampler: Sampler
    handicaps: bool = True

    def adjust(self, sample: Sample, settings: Settings) -> Adjusted:
        """From a sample of the battle at these settings, the fairest that can be found."""
        self._play_enough(sample)
        # The dials that each side has one of are turned together.
        for _, family in groupby(self.dials, key=lambda dial: dial.name.partition(".")[0]):
            if self._miss(sample) <= CLOSE_ENOUGH:
                break
            sample, settings = self._turn(list(family), sample, settings)
            # What is left now is less than a coarser dial could mend.
            if self._miss(sample) <= 3 * CLOSE_ENOUGH:
                break
        self.sampler.play([sample], ["admiral"], FINE_GAMES)
        self.sampler.play([sample], SIMPLE_CAPTAINS, SIMPLE_GAMES)
        return Adjusted(settings, sample, self._handicaps(sample))

    def _miss(self, sample: Sample) -> float:
        return sample.miss("admiral", self.aim.targets)

    def _play_enough(self, sample: Sample) -> None:
        """Play many games only where a few cannot tell that the battle is unfair."""
        self.sampler.play([sample], ["admiral"], ROUGH_GAMES)
        if self._miss(sample) <= 2.5 * CLOSE_ENOUGH:
            self.sampler.play([sample], ["admiral"], FINE_GAMES)

    def _turn(
        self, dials: list[Dial], sample: Sample, settings: Settings
    ) -> tuple[Sample, Settings]:
        """Newton's method on the victory points that are wanting, with slopes found by trial."""
        wanting = sample.offsets(self.aim.targets)
        slopes = np.array([self._slope(dial, settings, wanting) for dial in dials]).T
        best, tried = (sample, settings), [settings]
        for _ in range(TURNS_OF_A_DIAL):
            settings = self._stepped(dials, settings, slopes, wanting)
            if settings in tried:
                break
            tried.append(settings)
            sample = Sample(self.lay_out(settings))
            self._play_enough(sample)
            wanting = sample.offsets(self.aim.targets)
            best = min(best, (sample, settings), key=lambda each: self._miss(each[0]))
            if self._miss(sample) <= CLOSE_ENOUGH:
                break
        return best

    def _slope(self, dial: Dial, settings: Settings, wanting: Vector) -> Vector:
        """The victory points that each side gains as the dial goes from low to high."""
        now, span = settings.get(dial.name, dial.default), dial.high - dial.low
        stride = max(dial.step, 0.4 * span)
        probe = dial.nearest(now + (stride if now - dial.low < span / 2 else -stride))
        if probe == now:
            return 0 * wanting
        sample = self.sampler.sampled(self.lay_out(settings | {dial.name: probe}), PROBE_GAMES)
        gained = wanting - sample.offsets(self.aim.targets)
        # A dial whose effect is lost in the dice is left alone.
        felt = abs(gained).max() > sample.spread("admiral") / PROBE_GAMES**0.5
        return felt * gained * span / (probe - now)

    @staticmethod
    def _stepped(
        dials: list[Dial], settings: Settings, slopes: Vector, wanting: Vector
    ) -> Settings:
        """The least turning that supplies what is wanting. A dial at its stop leaves the rest."""
        settings, free = dict(settings), np.ones(len(dials), bool)
        for _ in range(2):
            turns = np.linalg.lstsq(slopes * free, wanting, rcond=0.1)[0]
            for number, dial in enumerate(dials):
                now, span = settings.get(dial.name, dial.default), dial.high - dial.low
                settings[dial.name] = new = dial.nearest(now + float(turns[number]) * span)
                wanting = wanting - slopes[:, number] * (new - now) / (span or 1)
                free[number] = dial.low < new < dial.high
        return settings

    def _handicaps(self, sample: Sample) -> Vector:
        battle = sample.battle
        if not self.handicaps or self._miss(sample) <= 1.4 * CLOSE_ENOUGH:
            return np.zeros(len(battle.sides))
        offsets = sample.offsets(self.aim.targets)
        most = LARGEST_HANDICAP * max(battle.fleet_points(side.name) for side in battle.sides)
        return np.round(2 * np.minimum(offsets - offsets.min(), most)) / 2
