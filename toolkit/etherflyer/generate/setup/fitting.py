"""Setting fleets out so that every objective can be reached in the turns allowed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from etherflyer.battle.model import Battle, Objective
from etherflyer.battle.wording import minutes_to_play
from etherflyer.errors import InputError
from etherflyer.generate.chance import stream
from etherflyer.generate.fleets.drawing import Fleet, Plan
from etherflyer.generate.recipes.dials import DialValues, dials_of
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.generate.setup.arrangement import Arrangement, enlist, stage
from etherflyer.generate.setup.reach import NEVER, turns_needed, turns_to_leave
from etherflyer.rules import limits
from etherflyer.words.figures import count

# A game is made up to this much longer than its kind's own, before its distances are shortened.
LONGEST_GAME = 1.35
SCALES = (1, 0.9, 0.8, 0.7, 0.6, 0.5)


class OutOfReach(InputError):
    def __init__(self, allowed: int, needed: int) -> None:
        self.turns = needed if needed < NEVER else None  # that would be enough
        cause = f"need {needed}" if self.turns else "cannot fly or fire well enough"
        turns = count(allowed, "turn")
        super().__init__(f"An objective cannot be reached in {turns}: these vessels {cause}.")


def set_out(
    recipe: Recipe,
    plan: Plan,
    fleets: Sequence[Fleet],
    dials: Mapping[str, float],
    *,
    everyone: bool = True,
    layout: int = 0,
) -> Battle:
    """The battle, or an InputError if these fleets have no room or cannot do what it asks.

    For slow vessels the game is lengthened, if that is allowed, and then its distances shortened.
    Last, a side's errand to an edge is left to those of its vessels that can get there.
    `layout` picks one way of laying any terrain.
    """
    request = plan.request
    if request.fleets_only:
        return _unplaced(plan, fleets)
    staging = stage(recipe, stream(request.seed, f"{recipe.kind} staging"))
    settings = DialValues(dials_of(recipe, len(fleets)), dials)
    most, tried = _most_turns(recipe, plan, fleets), []
    for scale in SCALES:
        battle = (arranged := Arrangement(recipe, plan, staging, settings, scale)).battle(fleets)
        if (needed := turns_needed(battle, everyone=everyone)) <= most:
            return arranged.with_ground(_lasting(battle, needed), layout)
        tried.append((arranged, battle))
    for arranged, battle in tried:
        if (needed := turns_needed(battle, everyone=False)) <= most:
            battle = arranged.with_ground(_lasting(battle, needed), layout)
            errands = (_for_those_who_can(each, battle) for each in battle.objectives)
            return replace(battle, objectives=tuple(each for some in errands for each in some))
    raise OutOfReach(most, needed)


def _most_turns(recipe: Recipe, plan: Plan, fleets: Sequence[Fleet]) -> int:
    request, ships = plan.request, sum(len(fleet.ships) for fleet in fleets)
    if request.turns:
        return request.turns
    most = min(limits.TURNS, int(LONGEST_GAME * recipe.turn_limit))
    while request.minutes and most > recipe.turn_limit:
        if minutes_to_play(ships, most) <= request.minutes:
            break
        most -= 1
    return most


def _lasting(battle: Battle, turns: int) -> Battle:
    return replace(battle, turn_limit=max(turns, battle.turn_limit or 0))


def _for_those_who_can(objective: Objective, battle: Battle) -> list[Objective]:
    if objective.kind != "leave" or objective.ships:
        return [objective]
    errands = []
    for side in [objective.side] if objective.side else battle.side_numbers:
        gone = turns_to_leave(battle, objective, side)
        able = tuple(ship for ship, turn in gone.items() if turn <= (battle.turn_limit or 0))
        errands.append(replace(objective, side=side, ships=able if able != tuple(gone) else None))
    return errands


def _unplaced(plan: Plan, fleets: Sequence[Fleet]) -> Battle:
    """The fleets alone, with no table or objectives."""
    ships = (
        replace(ship, at=None, heading=0, speed=0, arrives=None)
        for groups in enlist(plan, fleets)
        for group in groups.values()
        for ship in group
    )
    return Battle(tuple(ships), rules=plan.request.rules)
