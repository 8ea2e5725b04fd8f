"""The mover's next steps: trying them, and explaining and mending those that break a rule."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from etherflyer.errors import InputError
from etherflyer.referee.advice.repairs import MOST_TRIALS, Candidate, Mender, Repair
from etherflyer.referee.dice import Dice
from etherflyer.referee.geometry import Base
from etherflyer.referee.notation import Change, Plot, Run, Steps, format_plot, run_on
from etherflyer.referee.order_faults import order_faults
from etherflyer.referee.orders import written_order
from etherflyer.referee.records import Finding, Pose
from etherflyer.referee.turn import TurnInPlay
from etherflyer.referee.ways import Ways, ways_on
from etherflyer.rules.manoeuvres import CHANGE_COST
from etherflyer.rules.speed import phase_distance
from etherflyer.words.figures import cm


class IllegalStep(InputError):
    """A speed or a move that breaks a rule, with the legal ones that come nearest to it."""

    def __init__(self, violations: Sequence[Finding], repairs: Sequence[Repair]) -> None:
        tries = (f"Try `{r.plot}`." if r.plot else f"Try {r.speed} for {r.ship}." for r in repairs)
        super().__init__(*(fault.message for fault in violations), *tries)
        self.violations, self.repairs = tuple(violations), tuple(repairs)


def taken(turn: TurnInPlay, steps: Steps, dice: Dice | None) -> TurnInPlay:
    """The turn once the mover has taken some steps, if they are legal."""
    trial = _tried(turn, steps, dice)
    if trial.violations:
        raise IllegalStep(trial.violations, _StepMender(turn, steps).repairs())
    return trial


def _tried(turn: TurnInPlay, steps: Steps, dice: Dice | None = None) -> TurnInPlay:
    """Until a vessel has flown it, the rest of its plot stands as straight ahead."""
    turn = turn.copy()
    flyer, phase, turn.dice = turn.flyers[turn.outset.number], turn.phase, dice
    whole = run_on(turn.steps_flown + steps, phase_distance(flyer.speed, phase))
    flyer.plot = flyer.plot.with_phase(phase, whole)
    if Plot(steps).actions:
        flyer.order = written_order(flyer.speed, Plot(steps), turn.battle.roster)
    turn.violations += order_faults(flyer)
    turn.take_steps(len(steps))
    left = turn.distance_left
    if turn.stopped_by:
        # A change that was never reached is not held against the rest of its turn.
        changes = [number for number, step in enumerate(whole) if isinstance(step, Change)]
        unmade = changes[turn.outset.changes_left - flyer.changes_left :]
        kept = (Run(CHANGE_COST) if number in unmade else step for number, step in enumerate(whole))
        flyer.plot = flyer.plot.with_phase(phase, tuple(kept))
    elif not turn.violations and not any(map(Ways.any_clear, ways_on(flyer, left, turn.board))):
        text = f"no way is clear from there for the {cm(left)} left, though another is"
        if not turn.is_baulked:
            turn.violations.append(flyer.finding("collision", 11, text, (phase, 0), margin=left))
    return turn


class _StepMender(Mender):
    """Mends the rest of the mover's phase, which it takes as a plot with no second."""

    def __init__(self, turn: TurnInPlay, steps: Steps) -> None:
        plot, flyer = Plot(run_on(steps, turn.distance_left), ()), turn.flyers[turn.outset.number]
        order = written_order(flyer.speed, plot, turn.battle.roster)
        super().__init__(replace(flyer, plot=plot, order=order), [flyer.speed], MOST_TRIALS)
        self.turn = turn

    def distances(self, speed: int) -> tuple[float, float]:
        return self.turn.distance_left, 0

    def ways(self, speed: int, phases: int) -> Iterable[Ways]:
        return ways_on(self.flyer, self.turn.distance_left, self.turn.board)

    def base_of(self, other: int, phase: int, speed: int) -> Base | None:
        return self.turn.board.bases.get(other)

    def flown(self, candidate: Candidate) -> tuple[str, Pose] | None:
        trial, steps = _tried(self.turn, candidate.plot.steps), candidate.plot.steps
        end = trial.flyers[self.flyer.number].base.pose
        return None if trial.violations else (format_plot(Plot(steps)) or "|", end)
