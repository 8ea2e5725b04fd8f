"""Where the other vessels stand while one vessel makes its move."""

from etherflyer.referee.geometry import Base
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.records import Move
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.measure import NO_EDGE


class Hindsight:
    """Looks back over a turn that has been played."""

    def __init__(self, turn: TurnInPlay) -> None:
        self.turn = turn
        self._moves = {(move.ship, move.phase): move for move in turn.moves}

    def move(self, number: int, phase: int) -> Move | None:
        """What a vessel flew in a phase, unless it had left."""
        return self._moves.get((self.turn.battle.ships[number].id, phase))

    def base(self, other: int, phase: int, mover: int, speed: int) -> Base | None:
        """Another's base, if it is on the table as `mover` would take its move at a speed."""
        move = self.move(other, phase)
        if move is None:
            return None
        flyer, places = self.turn.flyers[other], self.turn.places
        if (flyer.speed, places[other]) > (speed, places[mover]):
            return Base(*move.start, flyer.base.across)
        if flyer.edge != NO_EDGE and self.move(other, phase + 1) is None:
            return None
        return Base(*move.end, flyer.base.across)

    def boards(self, mover: int, speed: int) -> list[Occupancy]:
        """What `mover` would have to avoid in each phase."""
        others = [other for other in self.turn.flyers if other != mover]
        return [
            Occupancy(
                ((one, base) for one in others if (base := self.base(one, phase, mover, speed))),
                self.turn.board.rocks,
            )
            for phase in (1, 2)
        ]
