"""What the mover may do from where it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from etherflyer.errors import InputError
from etherflyer.referee import combat
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.notation import Action, Plot, Run, Steps, format_plot, joined
from etherflyer.referee.records import Boarding, Pose, Shot
from etherflyer.referee.turn import TurnInPlay
from etherflyer.referee.ways import End, Ways, ways_on


@dataclass(frozen=True)
class Choices:
    ship: str
    pose: Pose
    distance_left: float  # in this phase
    changes_left: int
    baulked: bool  # no way is clear, so any plot is flown as far as it goes
    turns: tuple[str, ...]  # each way to begin that ends in a change, such as "2 L"
    ends: tuple[Pose, ...]  # of the phase, in whole centimetres
    shots: tuple[Shot, ...]  # at each enemy that bears from here, unrolled
    boardings: tuple[Boarding, ...]
    _routes: dict[Pose, tuple[Ways, End]] = field(repr=False, compare=False)

    def plot_to(self, end: Pose) -> str:
        """The steps, with the fewest changes, that lead to one of `ends`."""
        if end not in self.ends:
            raise InputError(
                f"{self.ship} cannot end this phase at that `end`. Take one of `ends`."
            )
        ways, found = self._routes[end]
        return format_plot(Plot(ways.plot_to(found).steps))


def choices_of(turn: TurnInPlay) -> Choices:
    flyer, left = turn.flyers[turn.outset.number], turn.distance_left
    every = [] if turn.stopped_by else list(ways_on(flyer, left, turn.board))
    routes = {end.pose: (ways, end) for ways in reversed(every) for end in ways.ends()}
    turns: list[Steps] = []
    for ways in every:
        if len(ways.lead) > 1:
            turns += [ways.lead[:1]] * ways.any_clear()
        else:
            turns += [joined((*ways.lead, Run(run), side)) for run, side in ways.turning_points()]
    attacks = list(_attacks(turn, flyer))
    return Choices(
        ship=flyer.ship.id,
        pose=flyer.base.pose,
        distance_left=left,
        changes_left=flyer.changes_left,
        baulked=not routes,
        turns=tuple(format_plot(Plot(steps)) for steps in turns),
        ends=tuple(routes),
        shots=tuple(one for one in attacks if isinstance(one, Shot)),
        boardings=tuple(one for one in attacks if isinstance(one, Boarding)),
        _routes=routes,
    )


def _attacks(turn: TurnInPlay, flyer: Flyer) -> Iterator[object]:
    for target in () if flyer.has_acted else turn.flyers.values():
        for kind, attack in combat.ATTACKS.items():
            friendly_fire = kind == "fire" and target.ship.side == flyer.ship.side
            if not (friendly_fire or combat.target_fault(flyer, Action(kind, ""), target)):
                yield attack(flyer, target, (turn.phase, 0), None)
