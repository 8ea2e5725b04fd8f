"""Making a player's own scenario fair again, with as little change as will do it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.wording import ship_name, side_name
from etherflyer.errors import InputError
from etherflyer.generate.chance import stream
from etherflyer.generate.recipes.dials import Dial
from etherflyer.generate.request import target_shares
from etherflyer.generate.search.adjustment import ROUGH_GAMES, Adjuster, Settings
from etherflyer.generate.search.fairness import Fairness, measured, simple_miss
from etherflyer.generate.search.samples import Sample, Sampler
from etherflyer.generate.setup.positions import Berths
from etherflyer.generate.story import spare_name
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.playtest.report import Progress
from etherflyer.referee.game import state_after
from etherflyer.rules import limits
from etherflyer.rules.vessels import CLASS_NUMBERS, numeral
from etherflyer.words.figures import figure

# A gap of victory points under this share of a fleet is closed without touching a vessel.
SMALL_GAP = 0.08
MOST_REFITS = 4
# How many refits are played at each stage, and the games for each.
HEATS = ((40, 60), (8, 240), (2, ROUGH_GAMES))
USUAL_GAMES = 18_000


@dataclass(frozen=True)
class Rebalanced:
    battle: Battle
    changes: tuple[str, ...]


@dataclass
class Refit(Sample):
    change: str = ""
    size: float = 0  # in points


def rebalance(
    battle: Battle,
    *,
    seed: int = 0,
    tilt: Sequence[float] = (),
    keep_ships: bool = False,
    progress: Progress = lambda done, total: None,
) -> Rebalanced:
    """Change a vessel only for a wide gap; close a narrow one by objectives, then a handicap."""
    refuse_unplayable(battle)
    if battle.turns:
        raise InputError("This game has begun. Rebalance a copy without its [[turn]] tables.")
    state_after(battle)  # refuses bases that overlap
    battle = replace(battle, balance=None)
    aim = Fairness(target_shares(tilt, len(battle.sides)), simple_miss(battle))
    sampler = Sampler(battle, stream(seed, "rebalance"), progress, USUAL_GAMES)
    sample = sampler.sampled(battle, ROUGH_GAMES)
    changes: list[str] = []
    while not keep_ships and len(changes) < MOST_REFITS and _gap(sample, aim) > SMALL_GAP:
        refit = _best_refit(sample, aim, sampler)
        if refit is None or _gap(refit, aim) >= _gap(sample, aim):
            break
        sample = refit
        changes.append(refit.change)
    refitted = sample.battle
    adjuster = Adjuster(partial(_with_worths, refitted), _worth_dials(refitted), aim, sampler)
    result = adjuster.adjust(sample, {}).battle
    changes += _scoring_changes(refitted, result)
    if changes:
        result = replace(result, command=None)  # it would no longer make this scenario
    dice = int(stream(seed, "rebalance measure").random() * 1e9)
    return Rebalanced(measured(result, aim, dice, sampler), tuple(changes))


def _gap(sample: Sample, aim: Fairness) -> float:
    offsets, battle = sample.offsets(aim.targets), sample.battle
    fleet = sum(ship.cost(battle.rules) for ship in battle.ships) / len(battle.sides)
    return float(offsets.max() - offsets.min()) / fleet


def _best_refit(sample: Sample, aim: Fairness, sampler: Sampler) -> Refit | None:
    battle, offsets = sample.battle, sample.offsets(aim.targets)
    weakest, strongest = (battle.sides[n].name for n in (offsets.argmax(), offsets.argmin()))
    fleet = battle.fleet_points(strongest)
    refits = [*_exchanges(battle, weakest, 1), *_exchanges(battle, strongest, -1)]
    refits += [*_additions(battle, weakest), *_removals(battle, strongest)]
    refits.sort(key=lambda refit: abs(refit.size / fleet - _gap(sample, aim)))
    for places, games in HEATS:
        refits = refits[:places]
        sampler.play(refits, ["admiral"], games)
        # Any that leaves only a small gap will do, so the least of those is best.
        refits.sort(key=lambda refit: max(SMALL_GAP / 2, _gap(refit, aim)) + refit.size / fleet / 5)
    return refits[0] if refits else None


def _distinct(battle: Battle, side: str) -> list[Ship]:
    """One of each sort of standard warship. Those that an objective names are left alone."""
    named = {ship for objective in battle.objectives for ship in objective.ships or ()}
    free = (ship for ship in battle.fleet(side) if ship.id not in named)
    return list({(ship.vessel(battle.rules), ship.damage): ship for ship in free}.values())


def _exchanges(battle: Battle, side: str, way: int) -> Iterator[Refit]:
    """A vessel swapped for a standard one that is dearer, or cheaper if `way` is -1."""
    for ship in _distinct(battle, side):
        for number in CLASS_NUMBERS[: -1 if len(battle.fleet(side)) == 1 else None]:
            new = replace(ship, hull=None, guns=None, max_speed=None, turn=None, design=None)
            new = replace(new, class_number=number, damage=0)
            new = replace(new, speed=min(ship.speed, new.vessel(battle.rules).max_speed))
            size = way * (new.cost(battle.rules) - ship.cost(battle.rules))
            if size > 0:
                ships = tuple(new if each is ship else each for each in battle.ships)
                change = f"{ship_name(ship)} becomes a standard class {numeral(number)}."
                yield Refit(replace(battle, ships=ships), change=change, size=size)


def _removals(battle: Battle, side: str) -> Iterator[Refit]:
    for ship in _distinct(battle, side):
        rest = replace(battle, ships=tuple(each for each in battle.ships if each is not ship))
        commands = any(each.class_number != CLASS_NUMBERS[-1] for each in rest.fleet(side))
        if commands and rest.sides == battle.sides:
            yield Refit(
                rest, change=f"{ship_name(ship)} stays at home.", size=ship.cost(rest.rules)
            )


def _additions(battle: Battle, side: str) -> Iterator[Refit]:
    beside = max(battle.fleet(side), key=lambda ship: (not ship.civilian, ship.speed > 0))
    at = beside.at and _berth_beside(battle, beside.at)
    if len(battle.ships) == limits.PLAYTEST_SHIPS or (beside.at and not at):
        return
    ids, stem = {ship.id.casefold() for ship in battle.ships}, beside.id.rstrip("0123456789")[:8]
    new_id = next(f"{stem}{n}" for n in count(1) if f"{stem}{n}".casefold() not in ids)
    after = battle.ships.index(battle.fleet(side)[-1]) + 1
    for number in CLASS_NUMBERS:
        new = Ship(number, new_id, "", side, at=at, heading=beside.heading, player=beside.player)
        speed = min(beside.speed, new.vessel(battle.rules).max_speed)
        new = replace(new, name=spare_name(battle, new), speed=speed, arrives=beside.arrives)
        ships = (*battle.ships[:after], new, *battle.ships[after:])
        change = f"{side_name(side)} gains {ship_name(new)}, a class {numeral(number)}."
        yield Refit(replace(battle, ships=ships), change=change, size=new.cost(battle.rules))


def _berth_beside(battle: Battle, at: tuple[float, float]) -> tuple[float, float] | None:
    taken = ((ship.at, ship.base_cm(battle.rules)) for ship in battle.ships if ship.at)
    with suppress(InputError):
        wanted = round(at[0]), round(at[1])
        return Berths(battle.table, taken).claim(wanted, battle.rules.base_mm / 10)
    return None


def _worth_dials(battle: Battle) -> list[Dial]:
    """A dial for each side's own objective, from half its worth to twice."""
    return [
        Dial(f"worth.{number}", 0.5, 2, 0.02, 1)
        for number, objective in enumerate(battle.objectives)
        if objective.side is not None
    ]


def _with_worths(battle: Battle, settings: Settings) -> Battle:
    objectives = (
        objective
        if (times := settings.get(f"worth.{number}", 1)) == 1
        else replace(
            objective,
            share=round(objective.share * times, 2),
            points=min(limits.VICTORY_POINTS, round(objective.points * times, 1)),
        )
        for number, objective in enumerate(battle.objectives)
    )
    return replace(battle, objectives=tuple(objectives))


def _scoring_changes(before: Battle, after: Battle) -> Iterator[str]:
    for old, new in zip(before.objectives, after.objectives, strict=True):
        for key in ("share", "points"):
            if (was := getattr(old, key)) != (now := getattr(new, key)):
                whose = f"The `{new.kind}` objective of {side_name(new.side or '')}"
                yield f"{whose} has {key} = {now:g}, not {was:g}."
    for old_side, side in zip(before.sides, after.sides, strict=True):
        if side.handicap != old_side.handicap:
            yield f"{side_name(side.name)} starts with {figure(side.handicap)} victory points."
