"""Evening up fixed fleets, roughly, by the dials of their set-up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.generate.recipes.dials import Dial
from etherflyer.generate.search.fairness import Fairness
from etherflyer.generate.search.samples import Sample, Sampler, Vector

PROBE_GAMES, ROUGH_GAMES = 200, 400
# The admirals' miss that is left to a handicap. It is about two standard errors of a rough sample.
CLOSE_ENOUGH = 0.035
TURNS_OF_A_DIAL = 3

Settings = dict[str, float]


@dataclass(frozen=True)
class Adjuster:
    lay_out: Callable[[Settings], Battle]
    dials: Sequence[Dial]
    aim: Fairness
    sampler: Sampler

    def adjust(self, sample: Sample, settings: Settings) -> tuple[Sample, Settings]:
        """From a sample of the battle at these settings, the most even that can be found."""
        self.sampler.play([sample], ["admiral"], ROUGH_GAMES)
        # The dials that each side has one of are turned together.
        for _, family in groupby(self.dials, key=lambda dial: dial.name.partition(".")[0]):
            if self._miss(sample) > CLOSE_ENOUGH:
                sample, settings = self._turn(list(family), sample, settings)
        return sample, settings

    def _miss(self, sample: Sample) -> float:
        return sample.miss("admiral", self.aim.targets)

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
            sample = self.sampler.sampled(self.lay_out(settings), ROUGH_GAMES)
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
