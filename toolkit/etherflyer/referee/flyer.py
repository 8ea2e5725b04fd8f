"""One vessel in the course of a turn, and the wording of findings about it."""

from dataclasses import dataclass, field
from operator import attrgetter

from etherflyer.battle.model import Battle, Order, Ship
from etherflyer.battle.state import GameState, ShipState
from etherflyer.referee.geometry import Base
from etherflyer.referee.line_of_fire import Guns
from etherflyer.referee.notation import Plot, cut, format_plot, format_step, straight_ahead
from etherflyer.referee.orders import Written
from etherflyer.referee.records import Finding, Point
from etherflyer.rules.damage import present_values
from etherflyer.rules.house_rules import Values
from etherflyer.rules.measure import NO_EDGE
from etherflyer.rules.scoring import NOBODY
from etherflyer.rules.speed import acceleration_of, legal_speeds, nearest_speed

# A phase, and the number of a step in it counted from 1.
Place = tuple[int, int]


@dataclass(slots=True)
class Flyer:
    battle: Battle = field(repr=False)
    turn: int
    number: int  # its place among the battle's ships
    ship: Ship
    before: ShipState
    values: Values  # as the turn began, which hold until it ends (rule 18)
    order: Written | None
    speed: int
    plot: Plot  # with its `|`
    # The rest change as the turn is played, and go by what was really moved.
    base: Base
    owed: float
    changes_left: int
    has_acted: bool = False
    has_collided: bool = False
    captor: int = NOBODY
    edge: int = NO_EDGE

    @property
    def is_hulk(self) -> bool:
        return self.before.damage >= self.values.hull

    @property
    def in_play(self) -> bool:
        """Whether it is on the table as the turn begins, or still to come."""
        return self.before.status not in ("left", "captured")

    @property
    def guns(self) -> Guns:
        return Guns(self.battle, self.values.guns, self.ship.fort)

    @property
    def acceleration(self) -> int:
        return acceleration_of(self.ship.class_number, self.battle.rules)

    @property
    def legal_speeds(self) -> range:
        return legal_speeds(self.before.speed, self.acceleration, self.values.max_speed)

    def copy(self) -> "Flyer":
        return Flyer(*_FIELDS(self))  # several times as quick as `replace`

    def as_order(self) -> Order:
        dice = self.order or Written()
        return Order(self.ship.id, self.speed, format_plot(self.plot), dice.hits, dice.captured)

    def finding(
        self,
        code: str,
        rule: int | None,
        text: str,
        place: Place | None = None,
        *,
        margin: float | None = None,
        other: str | None = None,
        at: Point | None = None,
    ) -> Finding:
        """A finding about this vessel. A step of 0 is the phase as a whole."""
        phase, step = place or (0, 0)
        where = self.ship.id + (f", phase {phase}" if phase else "")
        if step:
            where += f", step {step} (`{format_step(self.plot.phase(phase)[step - 1])}`)"
        message = f"{where}: {text}" + (f" (rule {rule})." if rule else ".")
        facts = (phase or None, step or None, margin, other, at or self.base.at)
        return Finding(self.turn, self.ship.id, code, rule, message, *facts)


_FIELDS = attrgetter(*Flyer.__match_args__)


def base_of(battle: Battle, state: GameState, number: int) -> Base:
    now = state.ships[number]
    return Base(now.at, now.heading, battle.ships[number].base_cm(battle.rules))


def make_flyer(battle: Battle, state: GameState, number: int, order: Written | None) -> Flyer:
    """A vessel as the next turn starts, with whatever its order leaves out filled in."""
    ship, before = battle.ships[number], state.ships[number]
    values = present_values(battle.vessels[number], before.damage, battle.rules)
    if order and order.speed is not None:
        speed = order.speed
    else:
        acceleration = acceleration_of(ship.class_number, battle.rules)
        speed = nearest_speed(before.speed, before.speed, acceleration, values.max_speed)
    return Flyer(
        battle=battle,
        turn=state.turn + 1,
        number=number,
        ship=ship,
        before=before,
        values=values,
        order=order,
        speed=speed,
        plot=cut(order.plot, speed) if order and order.plot else straight_ahead(speed),
        base=base_of(battle, state, number),
        owed=before.owed,
        changes_left=values.turn,
    )
