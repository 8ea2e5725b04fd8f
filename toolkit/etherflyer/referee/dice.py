"""A game's dice."""

from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Self

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.referee.flyer import Flyer
from etherflyer.rules.boarding import boarding_won
from etherflyer.rules.firing import die_face, hits_rolled


@dataclass(frozen=True)
class Dice:
    """With no seed they are fresh, and nobody can foresee them."""

    seed: int | None

    @classmethod
    def of(cls, battle: Battle, seed: int | None) -> Self:
        if battle.dice_seed is not None and seed not in (None, battle.dice_seed):
            raise InputError(f"Its dice come from `dice_seed = {battle.dice_seed}`, not {seed}.")
        return cls(battle.dice_seed if seed is None else seed)

    def hits(self, flyer: Flyer, dice: int) -> int:
        return hits_rolled(dice, self._stream(flyer).random(), flyer.battle.rules)

    def boarding(self, flyer: Flyer, target: Flyer) -> bool:
        stream = self._stream(flyer)
        attack, defence = die_face(stream.random()), die_face(stream.random())
        ours, theirs = flyer.ship.class_number, target.ship.class_number
        return boarding_won(attack, ours, defence, theirs, flyer.battle.rules)

    def tie(self, flyer: Flyer) -> float:
        """Of vessels at one speed, the one with the lowest of these moves first (rule 7)."""
        return self._stream(flyer, " tie").random()

    def _stream(self, flyer: Flyer, purpose: str = "") -> Random:
        """Each vessel has its own dice in each turn, so it does not matter when they are rolled."""
        if self.seed is None:
            return SystemRandom()
        return Random(f"{self.seed} {flyer.turn} {flyer.number}{purpose}")
