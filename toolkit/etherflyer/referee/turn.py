"""One turn: arrivals, both phases in order of speed, and then the damage."""

from collections.abc import Iterable
from dataclasses import replace

from etherflyer.battle.model import Battle
from etherflyer.battle.score import score_turn_end
from etherflyer.battle.state import GameState, ShipState, Status
from etherflyer.referee import combat
from etherflyer.referee.flyer import Flyer, Place, base_of, make_flyer
from etherflyer.referee.geometry import Base, ahead, track, turned
from etherflyer.referee.notation import Action, Change, Run, spent
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.order_faults import order_faults
from etherflyer.referee.orders import Orders
from etherflyer.referee.records import Boarding, Finding, Move, Point, Shot
from etherflyer.rules.damage import damage_done
from etherflyer.rules.manoeuvres import STRAIGHT_BETWEEN, owed_after
from etherflyer.rules.measure import EDGES, NO_EDGE, edge_crossed
from etherflyer.rules.scoring import NOBODY
from etherflyer.rules.speed import phase_distance
from etherflyer.words.figures import cm

ON_TABLE = ("active", "hulk")
ABSENCES = {"left": "has left the table", "captured": "is a prize", "waiting": "has not arrived"}


class PlayedTurn:
    """A turn played from a state, which it leaves as it was.

    `cast` plays only those ships, and breaks their ties of speed in the order given.
    """

    def __init__(
        self, battle: Battle, before: GameState, orders: Orders, cast: Iterable[int] | None = None
    ) -> None:
        self.battle, self.before, self.orders = battle, before, orders
        self.number = before.turn + 1
        self.violations: list[Finding] = []
        self.notices: list[Finding] = []
        self.moves: list[Move] = []
        self.shots: list[Shot] = []
        self.boardings: list[Boarding] = []
        self._board = Occupancy()
        self._hits: list[tuple[Flyer, Flyer, int]] = []
        if cast is None:
            cast = [*orders, *(ship for ship in range(len(battle.ships)) if ship not in orders)]
        flyers = [make_flyer(battle, before, one, orders.get(one)) for one in self._muster(cast)]
        # Both are by the number of the ship: its place in a tie, and it in the order of movement.
        self.places = {flyer.number: place for place, flyer in enumerate(flyers)}
        self.flyers = {one.number: one for one in sorted(flyers, key=lambda flyer: flyer.speed)}
        for flyer in flyers:
            if flyer.order:
                self.violations += order_faults(flyer)
        for phase in (1, 2):
            for flyer in self.flyers.values():
                if flyer.edge == NO_EDGE:
                    self._move(flyer, phase)

    def _muster(self, cast: Iterable[int]) -> list[int]:
        """Set out the bases, and return the ships that take part."""
        cast, ships = list(cast), self.before.ships
        for number in cast:
            if ships[number].status in ON_TABLE:
                self._board.put(number, base_of(self.battle, self.before, number))
        for number in sorted(cast):
            due = self.number >= (self.battle.ships[number].arrives or 0)
            if ships[number].status == "waiting" and due:
                self._arrive(number)
            if number in self.orders and number not in self._board.bases:
                text = f"it {ABSENCES[ships[number].status]}, so its order is not played"
                self._notice(number, "order-ignored", text)
        return [number for number in cast if number in self._board.bases]

    def _arrive(self, number: int) -> None:
        base = base_of(self.battle, self.before, number)
        if (met := self._board.in_the_way(base)) is not None:
            other = self.battle.ships[met].id
            self._notice(number, "arrival-delayed", f"{other} is on its place, so it waits a turn")
        else:
            self._board.put(number, base)

    def _notice(self, number: int, code: str, text: str) -> None:
        flyer = make_flyer(self.battle, self.before, number, None)
        rule = 23 if flyer.before.status == "captured" else 13
        self.notices.append(flyer.finding(code, rule, text))

    def _move(self, flyer: Flyer, phase: int) -> None:
        self._board.lift(flyer.number)
        outset = replace(flyer)
        steps = flyer.plot.phase(phase)
        path = [flyer.base.at]
        stopped_by: str | None = None
        unflown: tuple[Point, ...] = ()
        for number, step in enumerate(steps, 1):
            if isinstance(step, Action):
                self._act(flyer, step, (phase, number))
            elif stopped_by is not None:
                continue
            elif isinstance(step, Change):
                at, heading, across = flyer.base
                flyer.base = Base(at, turned(heading, step.side), across)
                flyer.changes_left, flyer.owed = flyer.changes_left - 1, STRAIGHT_BETWEEN
            elif step.cm > 0:
                met = self._board.first_met(flyer.base, step.cm)
                run = met[0] if met else step.cm
                at, heading, across = flyer.base
                flyer.base = Base(ahead(at, heading, run), heading, across)
                flyer.owed = owed_after(flyer.owed, run)
                path += [flyer.base.at] if run else []
                if met:
                    stopped_by = self.battle.ships[met[1]].id
                    unflown = track(flyer.base.pose, (Run(step.cm - run), *steps[number:]))
                    self._rule_on_contact(flyer, outset, (phase, number), run, stopped_by)
        ends = (outset.base.pose, flyer.base.pose)
        move = Move(self.number, flyer.ship.id, phase, *ends, tuple(path), stopped_by, unflown)
        self.moves.append(move)
        self._end_move(flyer, phase)

    def _rule_on_contact(
        self, flyer: Flyer, outset: Flyer, place: Place, run: float, other: str
    ) -> None:
        """A vessel has met a base after `run` cm of a step; `outset` is how it began the phase."""
        phase, step = place
        lost = spent(flyer.plot.phase(phase)[step - 1 :]) - run
        touch = f"touches {other} after {cm(run)}"
        distance = phase_distance(flyer.speed, phase)
        if flyer.has_collided:
            return  # it is here only because we stopped it at its first collision
        if flyer.order is None:
            text = f"with no order it holds its course, {touch} and stops there"
            self.notices.append(
                flyer.finding("stopped", 11, text, (phase, 0), margin=lost, other=other)
            )
        elif not self._board.has_clear_way(outset.base, distance, outset.changes_left, outset.owed):
            text = f"no way is clear, so it is baulked: it {touch} and loses {cm(lost)}"
            self.notices.append(flyer.finding("baulked", 12, text, place, margin=lost, other=other))
        else:
            flyer.has_collided = True
            text = f"it {touch} with {cm(lost)} still to go, and another way is clear"
            self.violations.append(
                flyer.finding("collision", 11, text, place, margin=lost, other=other)
            )

    def _end_move(self, flyer: Flyer, phase: int) -> None:
        if table := self.battle.table:
            flyer.edge = edge_crossed(*flyer.base.at, table.width, table.depth)
        if flyer.edge == NO_EDGE:
            self._board.put(flyer.number, flyer.base)
        else:
            text = f"it leaves the battle by the {EDGES[flyer.edge]} edge"
            self.notices.append(flyer.finding("left-table", 13, text, (phase, 0)))

    def _act(self, flyer: Flyer, action: Action, place: Place) -> None:
        # A second action, or a hulk's, has been faulted on paper.
        if flyer.has_acted or flyer.is_hulk or flyer.order is None:
            return
        flyer.has_acted = True
        if flyer.captor != NOBODY:
            text = "it is a prize by now, so this step is not played"
            self.notices.append(flyer.finding("not-played", 23, text, place))
        elif flyer.order.target is None:
            text = f"{action.target} has not been placed, so this step is not measured"
            self.notices.append(flyer.finding("not-measured", None, text, place))
        else:
            target = self.flyers.get(flyer.order.target)
            if fault := combat.target_fault(flyer, action, target):
                other = self.battle.ships[flyer.order.target].id
                self.violations.append(flyer.finding("bad-target", *fault, place, other=other))
            elif target:
                self._attack(flyer, action, target, place)

    def _attack(self, flyer: Flyer, action: Action, target: Flyer, place: Place) -> None:
        outcome = (combat.fire if action.kind == "fire" else combat.board)(flyer, target, place)
        if isinstance(outcome, Shot):
            self.shots.append(outcome)
            self.notices += combat.shot_notices(flyer, target, outcome, place)
            self._hits.append((flyer, target, outcome.hits or 0))
        elif isinstance(outcome, Boarding):
            self.boardings.append(outcome)
            if outcome.captured:
                target.captor = self.battle.side_numbers[flyer.ship.side]
        else:
            self.violations += outcome

    def after(self) -> GameState:
        """The state once the turn's damage has taken effect and it has been scored."""
        ships = list(self.before.ships)
        for firer, target, hits in self._hits:
            now = ships[target.number]
            done = damage_done(target.values.hull, now.damage, hits)
            shot_by = list(now.shot_by)
            shot_by[self.battle.side_numbers[firer.ship.side]] += done
            ships[target.number] = replace(now, damage=now.damage + done, shot_by=tuple(shot_by))
        for number, flyer in self.flyers.items():
            damage = ships[number].damage
            ships[number] = ShipState(
                at=flyer.base.at,
                heading=flyer.base.heading,
                speed=flyer.speed,
                damage=damage,
                status=_status(flyer, damage),
                shot_by=ships[number].shot_by,
                owed=flyer.owed,
                captor=flyer.captor,
                edge=flyer.edge,
            )
        state = replace(self.before, turn=self.number, ships=tuple(ships))
        return score_turn_end(self.battle, state)


def _status(flyer: Flyer, damage: int) -> Status:
    if flyer.captor != NOBODY:
        return "captured"
    if flyer.edge != NO_EDGE:
        return "left"
    return "hulk" if damage >= flyer.values.hull else "active"
