"""Evening up fixed fleets: by the dials of their set-up first, and by a handicap last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.generate.dials import Dial
from etherflyer.generate.fairness import SIMPLE_CAPTAINS, Aim
from etherflyer.generate.soundings import Sounder, Sounding, Vector

PROBE_GAMES, ROUGH_GAMES, FINE_GAMES, SIMPLE_GAMES = 300, 600, 2_400, 1_100
# The admirals' miss that is left alone. It is about two standard errors of a fine sounding.
CLOSE_ENOUGH = 0.013
TURNS_OF_A_DIAL = 4
# As a share of a fleet's points. A scenario that needs more is better told to fall short.
LARGEST_HANDICAP = 0.2

Settings = dict[str, float]


@dataclass(frozen=True)
class Trimmed:
    settings: Settings
    sounding: Sounding  # of the battle with those settings and no new handicap
    handicaps: Vector

    @property
    def battle(self) -> Battle:
        battle = self.sounding.battle
        if not self.handicaps.any():
            return battle
        pairs = zip(battle.sides, self.handicaps.tolist(), strict=True)
        totals = {side: side.handicap + extra for side, extra in pairs}
        least = min(totals.values())
        notes = tuple(replace(side, handicap=total - least) for side, total in totals.items())
        return replace(battle, side_notes=notes)


@dataclass(frozen=True)
class Trimmer:
    lay_out: Callable[[Settings], Battle]
    dials: Sequence[Dial]
    aim: Aim
    sounder: Sounder
    handicaps: bool = True

    def trim(self, sounding: Sounding, settings: Settings) -> Trimmed:
        """From a sounding of the battle at these settings, the fairest that can be found."""
        self._sound_enough(sounding)
        # The dials that each side has one of are turned together.
        for _, family in groupby(self.dials, key=lambda dial: dial.name.partition(".")[0]):
            if self._miss(sounding) <= CLOSE_ENOUGH:
                break
            sounding, settings = self._turn(list(family), sounding, settings)
            # What is left now is less than a coarser dial could mend.
            if self._miss(sounding) <= 3 * CLOSE_ENOUGH:
                break
        self.sounder.sound([sounding], ["admiral"], FINE_GAMES)
        self.sounder.sound([sounding], SIMPLE_CAPTAINS, SIMPLE_GAMES)
        return Trimmed(settings, sounding, self._handicaps(sounding))

    def _miss(self, sounding: Sounding) -> float:
        return sounding.miss("admiral", self.aim.targets)

    def _sound_enough(self, sounding: Sounding) -> None:
        """Play many games only where a few cannot tell that the battle is unfair."""
        self.sounder.sound([sounding], ["admiral"], ROUGH_GAMES)
        if self._miss(sounding) <= 2.5 * CLOSE_ENOUGH:
            self.sounder.sound([sounding], ["admiral"], FINE_GAMES)

    def _turn(
        self, dials: list[Dial], sounding: Sounding, settings: Settings
    ) -> tuple[Sounding, Settings]:
        """Newton's method on the victory points that are wanting, with slopes found by trial."""
        wanting = sounding.offsets(self.aim.targets)
        slopes = np.array([self._slope(dial, settings, wanting) for dial in dials]).T
        best, tried = (sounding, settings), [settings]
        for _ in range(TURNS_OF_A_DIAL):
            settings = self._stepped(dials, settings, slopes, wanting)
            if settings in tried:
                break
            tried.append(settings)
            sounding = Sounding(self.lay_out(settings))
            self._sound_enough(sounding)
            wanting = sounding.offsets(self.aim.targets)
            best = min(best, (sounding, settings), key=lambda each: self._miss(each[0]))
            if self._miss(sounding) <= CLOSE_ENOUGH:
                break
        return best

    def _slope(self, dial: Dial, settings: Settings, wanting: Vector) -> Vector:
        """The victory points that each side gains as the dial goes from low to high."""
        now, span = settings.get(dial.name, dial.default), dial.high - dial.low
        stride = max(dial.step, 0.4 * span)
        probe = dial.nearest(now + (stride if now - dial.low < span / 2 else -stride))
        if probe == now:
            return 0 * wanting
        sounding = self.sounder.sounded(self.lay_out(settings | {dial.name: probe}), PROBE_GAMES)
        gained = wanting - sounding.offsets(self.aim.targets)
        # A dial whose effect is lost in the dice is left alone.
        felt = abs(gained).max() > sounding.spread("admiral") / PROBE_GAMES**0.5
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

    def _handicaps(self, sounding: Sounding) -> Vector:
        battle = sounding.battle
        if not self.handicaps or self._miss(sounding) <= 1.4 * CLOSE_ENOUGH:
            return np.zeros(len(battle.sides))
        offsets = sounding.offsets(self.aim.targets)
        most = LARGEST_HANDICAP * max(battle.fleet_points(side.name) for side in battle.sides)
        return np.round(2 * np.minimum(offsets - offsets.min(), most)) / 2
