"""One turn: arrivals, both phases in order of speed, and then the damage.

A game that is played a move at a time takes the same steps as a turn that is written down.
"""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Self

from etherflyer.battle.model import Battle
from etherflyer.battle.score import score_turn_end
from etherflyer.battle.state import GameState, ShipState, Status
from etherflyer.referee import combat
from etherflyer.referee.dice import Dice
from etherflyer.referee.flyer import Flyer, Place, base_of, make_flyer
from etherflyer.referee.geometry import Base, ahead, track, turned
from etherflyer.referee.notation import Action, Change, Run, Steps, spent
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.order_faults import order_faults
from etherflyer.referee.orders import Orders
from etherflyer.referee.records import Boarding, Finding, Move, Point, Shot
from etherflyer.referee.ways import Ways
from etherflyer.rules.damage import damage_done
from etherflyer.rules.manoeuvres import STRAIGHT_BETWEEN, owed_after
from etherflyer.rules.measure import EDGES, NO_EDGE, edge_crossed
from etherflyer.rules.scoring import NOBODY
from etherflyer.rules.speed import phase_distance
from etherflyer.words.figures import cm

ON_TABLE = ("active", "hulk")
ABSENCES = {"left": "has left the table", "captured": "is a prize", "waiting": "has not arrived"}


class TurnInPlay:
    """A turn that starts from a state, which it leaves as it was.

    `cast` plays only those ships, with their ties in the order given and no faults found on paper.
    With `dice`, any result that the orders lack is rolled when it is needed.
    """

    phase: int
    outset: Flyer  # the mover, as it began this phase
    path: tuple[Point, ...]  # what it has flown since
    stopped_by: str | None
    unflown: tuple[Point, ...]
    steps_taken: int

    def __init__(
        self,
        battle: Battle,
        before: GameState,
        orders: Orders,
        cast: Iterable[int] | None = None,
        dice: Dice | None = None,
    ) -> None:
        self.battle, self.before, self.orders, self.dice = battle, before, orders, dice
        self.number = before.turn + 1
        self.notices: list[Finding] = []
        self.moves: list[Move] = []
        self.shots: list[Shot] = []
        self.boardings: list[Boarding] = []
        self.board = Occupancy(rocks=battle.rocks)  # without the mover
        self.hits: list[tuple[str, int, int]] = []  # by which side, on which ship, and how many
        whole, cast = cast is None, cast or dict.fromkeys([*orders, *range(len(battle.ships))])
        flyers = [make_flyer(battle, before, one, orders.get(one)) for one in self._set_out(cast)]
        # Both are by the number of the ship: its place in a tie, and it in the order of movement.
        self.places = {flyer.number: place for place, flyer in enumerate(flyers)}
        self.flyers = {one.number: one for one in sorted(flyers, key=lambda flyer: flyer.speed)}
        self.violations = [f for one in flyers if whole and one.order for f in order_faults(one)]
        self._to_move = [(phase, number) for phase in (2, 1) for number in reversed(self.flyers)]
        self._call_next()

    @property
    def mover(self) -> Flyer | None:
        return self.flyers[self._to_move[-1][1]] if self._to_move else None

    @property
    def steps_flown(self) -> Steps:
        """The mover's steps so far in this phase."""
        return self.flyers[self.outset.number].plot.phase(self.phase)[: self.steps_taken]

    @property
    def distance_left(self) -> float:
        return phase_distance(self.outset.speed, self.phase) - spent(self.steps_flown)

    @property
    def is_baulked(self) -> bool:
        """Whether the mover had no clear way to spend this phase (rule 12)."""
        distance = phase_distance(self.outset.speed, self.phase)
        return not Ways(self.outset, (distance, 0), [self.board]).any_clear()

    def copy(self) -> Self:
        """The turn as it stands, to be played on without changing this one."""
        twin = copy.copy(self)
        vars(twin).update({k: list(v) for k, v in vars(self).items() if isinstance(v, list)})
        twin.flyers = {number: flyer.copy() for number, flyer in self.flyers.items()}
        twin.board = Occupancy(self.board.bases.items(), self.board.rocks)
        return twin

    def play(self, moves: int | None = None) -> Self:
        """Have each vessel fly its plot, to the end of the turn or until so many moves are made."""
        while self.mover and len(self.moves) != moves:
            self.take_steps()
            self.end_move()
        return self

    def take_steps(self, count: int | None = None) -> None:
        """Have the mover take the next steps of its plot, or all that are left in this phase."""
        flyer = self.flyers[self.outset.number]
        for step in flyer.plot.phase(self.phase)[self.steps_taken :][:count]:
            self.steps_taken += 1
            if isinstance(step, Action):
                self._act(flyer, step, (self.phase, self.steps_taken))
            elif self.stopped_by is None:
                self._advance(flyer, step)

    def end_move(self) -> None:
        flyer = self.flyers[self._to_move.pop()[1]]
        flown = (self.outset.base.pose, flyer.base.pose, self.path, self.stopped_by, self.unflown)
        self.moves.append(Move(self.number, flyer.ship.id, self.phase, *flown))
        if table := self.battle.table:
            flyer.edge = edge_crossed(*flyer.base.at, table.width, table.depth)
        if flyer.edge == NO_EDGE:
            self.board.put(flyer.number, flyer.base)
        else:
            text = f"it leaves the battle by the {EDGES[flyer.edge]} edge"
            self.notices.append(flyer.finding("left-table", 13, text, (self.phase, 0)))
        self._call_next()

    def _call_next(self) -> None:
        while (flyer := self.mover) and flyer.edge != NO_EDGE:
            self._to_move.pop()
        if flyer:
            self.board.lift(flyer.number)
            self.phase, self.outset, self.steps_taken = self._to_move[-1][0], flyer.copy(), 0
            self.path, self.stopped_by, self.unflown = (flyer.base.at,), None, ()

    def _set_out(self, cast: Iterable[int]) -> list[int]:
        """Set out the bases, and return the ships that take part."""
        cast, ships = list(cast), self.before.ships
        for number in cast:
            if ships[number].status in ON_TABLE:
                self.board.put(number, base_of(self.battle, self.before, number))
        for number in sorted(cast):
            due = self.number >= (self.battle.ships[number].arrives or 0)
            if ships[number].status == "waiting" and due:
                self._arrive(number)
            if number in self.orders and number not in self.board.bases:
                text = f"it {ABSENCES[ships[number].status]}, so its order is not played"
                self._notice(number, "order-ignored", text)
        return [number for number in cast if number in self.board.bases]

    def _arrive(self, number: int) -> None:
        base = base_of(self.battle, self.before, number)
        if (met := self.board.in_the_way(base)) is not None:
            text = f"{self._name(met)} is on its place, so it waits a turn"
            self._notice(number, "arrival-delayed", text)
        else:
            self.board.put(number, base)

    def _name(self, obstacle: int | str) -> str:
        return obstacle if isinstance(obstacle, str) else self.battle.ships[obstacle].id

    def _notice(self, number: int, code: str, text: str) -> None:
        flyer = make_flyer(self.battle, self.before, number, None)
        rule = 23 if flyer.before.status == "captured" else 13
        self.notices.append(flyer.finding(code, rule, text))

    def _advance(self, flyer: Flyer, step: Run | Change) -> None:
        at, heading, across = flyer.base
        if isinstance(step, Change):
            flyer.base = Base(at, turned(heading, step.side), across)
            flyer.changes_left, flyer.owed = flyer.changes_left - 1, STRAIGHT_BETWEEN
        elif step.cm > 0:
            met = self.board.first_met(flyer.base, step.cm)
            run = met[0] if met else step.cm
            flyer.base = Base(ahead(at, heading, run), heading, across)
            flyer.owed = owed_after(flyer.owed, run)
            self.path += (flyer.base.at,) * bool(run)
            if met:
                rest = (Run(step.cm - run), *flyer.plot.phase(self.phase)[self.steps_taken :])
                self._stop(flyer, run, rest, self._name(met[1]))

    def _stop(self, flyer: Flyer, run: float, rest: Steps, other: str) -> None:
        """Rule on a vessel that has met a base or a rock after `run` cm of a step."""
        self.stopped_by, self.unflown = other, track(flyer.base.pose, rest)
        lost, place = spent(rest), (self.phase, self.steps_taken)
        finding = partial(flyer.finding, margin=lost, other=other)
        touch = f"touches {other} after {cm(run)}"
        if flyer.has_collided:
            return  # it is here only because we stopped it at its first collision
        if flyer.order is None:
            text = f"with no order it holds its course, {touch} and stops there"
            self.notices.append(finding("stopped", 11, text, (self.phase, 0)))
        elif self.is_baulked:
            text = f"no way is clear, so it is baulked: it {touch} and loses {cm(lost)}"
            self.notices.append(finding("baulked", 12, text, place))
        else:
            flyer.has_collided = True
            text = f"it {touch} with {cm(lost)} still to go, and another way is clear"
            self.violations.append(finding("collision", 11, text, place))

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
        outcome = combat.ATTACKS[action.kind](flyer, target, place, self.dice)
        if isinstance(outcome, Shot):
            self.shots.append(outcome)
            self.notices += combat.shot_notices(flyer, target, outcome, place)
            self.hits.append((flyer.ship.side, target.number, outcome.hits or 0))
        elif isinstance(outcome, Boarding):
            self.boardings.append(outcome)
            if outcome.captured:
                target.captor = self.battle.side_numbers[flyer.ship.side]
        else:
            self.violations += outcome

    def after(self) -> GameState:
        """The state once the turn's damage has taken effect and it has been scored."""
        state = outcome_of(self.battle, self.before, self.flyers, self.hits)
        return score_turn_end(self.battle, state)


def outcome_of(
    battle: Battle,
    before: GameState,
    flyers: Mapping[int, Flyer],
    volleys: Iterable[tuple[str, int, int]],
) -> GameState:
    """The next state, with its damage but no mark or outright win scored."""
    ships = list(before.ships)
    for side, target, hits in volleys:
        now = ships[target]
        done = damage_done(battle.vessels[target].hull, now.damage, hits)
        shot_by = list(now.shot_by)
        shot_by[battle.side_numbers[side]] += done
        ships[target] = replace(now, damage=now.damage + done, shot_by=tuple(shot_by))
    for number, flyer in flyers.items():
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
    return replace(before, turn=before.turn + 1, ships=tuple(ships))


def _status(flyer: Flyer, damage: int) -> Status:
    if flyer.captor != NOBODY:
        return "captured"
    if flyer.edge != NO_EDGE:
        return "left"
    return "hulk" if damage >= flyer.values.hull else "active"
