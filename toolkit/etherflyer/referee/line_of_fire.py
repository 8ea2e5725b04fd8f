"""What a vessel's guns can bring to bear on a base, for the arc and the terrain between them."""

from typing import NamedTuple

from etherflyer.battle.model import Arc, Battle
from etherflyer.referee.geometry import Base, arc_of
from etherflyer.rules.firing import arc_degrees, gun_dice
from etherflyer.rules.terrain import line_meets, through_cloud


class LineOfFire(NamedTuple):
    """Pieces of terrain are given by name: the first of each kind that the line meets."""

    arc: Arc
    dice: int  # were no rock in the way
    cloud: str | None
    rock: str | None


class Guns(NamedTuple):
    battle: Battle
    dice: int
    fort: bool

    def dice_for(self, arc: Arc, cloud: bool) -> int:
        dice = gun_dice(self.dice, arc != "broadside" and not self.fort, self.battle.rules)
        return through_cloud(dice) if cloud else dice

    def line(self, base: Base, target: Base) -> LineOfFire:
        (x, y), met = base.at, dict[str, str]()
        east, north = target.at[0] - x, target.at[1] - y
        for name, piece in self.battle.pieces.items():
            if line_meets(east, north, piece.at[0] - x, piece.at[1] - y, piece.radius):
                met.setdefault(piece.kind, name)
        arc = arc_of(base, target, arc_degrees(self.fort, self.battle.rules))
        return LineOfFire(
            arc, self.dice_for(arc, "cloud" in met), met.get("cloud"), met.get("rock")
        )
