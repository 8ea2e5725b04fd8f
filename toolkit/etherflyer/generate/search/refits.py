"""Narrowing a gap between the sides by swapping, adding or removing vessels."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice

from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Battle, Ship
from etherflyer.battle.wording import ship_name, side_name
from etherflyer.errors import InputError
from etherflyer.generate.fleets.players import can_command
from etherflyer.generate.search.adjustment import ROUGH_GAMES
from etherflyer.generate.search.fairness import Fairness
from etherflyer.generate.search.judge import Judge
from etherflyer.generate.search.samples import Sample
from etherflyer.generate.setup.positions import Berths
from etherflyer.generate.setup.reach import turns_needed
from etherflyer.generate.story import spare_name
from etherflyer.playtest.captains.styles import RIVALS
from etherflyer.rules import limits
from etherflyer.rules.measure import corner_radius
from etherflyer.rules.vessels import CLASS_NUMBERS, numeral

# A gap of victory points under this share of a fleet is closed without touching a vessel.
SMALL_GAP = 0.08
MOST_REFITS = 4
# How many refits are played at each stage, the games for each, and by which captains.
HEATS = ((40, 60, ("admiral",)), (12, 200, RIVALS), (3, ROUGH_GAMES, RIVALS))


@dataclass
class Refit(Sample):
    change: str = ""
    size: float = 0  # in points


def refits_of(sample: Sample, judge: Judge) -> Iterator[tuple[Sample, list[str]]]:
    """Each of the best changes to a vessel, with as many more as it takes to narrow the gap."""
    aim = judge.aim
    for refit in _best_refits(sample, judge):
        changes = [refit.change]
        while len(changes) < MOST_REFITS and gap_in(refit, aim) > SMALL_GAP:
            further = _best_refits(refit, judge)
            if not further or gap_in(further[0], aim) >= gap_in(refit, aim):
                break
            refit = further[0]
            changes.append(refit.change)
        yield refit, changes


def gap_in(sample: Sample, aim: Fairness) -> float:
    offsets, battle = sample.offsets(aim.targets), sample.battle
    fleet = sum(ship.cost(battle.rules) for ship in battle.ships) / len(battle.sides)
    return float(offsets.max() - offsets.min()) / fleet


def _best_refits(sample: Sample, judge: Judge) -> list[Refit]:
    aim = judge.aim
    battle, offsets = sample.battle, sample.offsets(aim.targets)
    weakest, strongest = (battle.sides[n].name for n in (offsets.argmax(), offsets.argmin()))
    fleet = battle.fleet_points(strongest)
    refits = [*_exchanges(battle, weakest, 1), *_exchanges(battle, strongest, -1)]
    refits += [*_additions(battle, weakest), *_removals(battle, strongest)]
    refits.sort(key=lambda refit: abs(refit.size / fleet - gap_in(sample, aim)))
    refits = list(
        islice((each for each in refits if _is_playable(each.battle, battle)), HEATS[0][0])
    )

    def promise(refit: Refit) -> float:
        # Any that leaves only a small gap will do, so the least of those is best.
        faults = judge.fault(refit, refit.offsets(aim.targets)) ** 0.5
        gap = max(SMALL_GAP / 2, gap_in(refit, aim))
        return gap + refit.size / fleet / 5 + SMALL_GAP * max(0, faults - 0.5) / 2

    for places, games, captains in HEATS:
        refits = refits[:places]
        judge.sampler.play(refits, captains, games)
        refits.sort(key=promise)
    return refits


def _is_playable(refitted: Battle, battle: Battle) -> bool:
    """No player loses a command, and no objective goes out of reach."""

    def players(battle: Battle) -> set[str | None]:
        return {ship.player for ship in battle.ships if can_command(ship, battle.rules)}

    if not players(battle) - {None} <= players(refitted):
        return False
    if battle.ships[0].at is None:
        return True
    turns = max(battle.turn_limit or PLAYTEST_TURN_LIMIT, turns_needed(battle))
    return turns_needed(refitted) <= turns


def _distinct(battle: Battle, side: str) -> list[Ship]:
    """One of each sort of standard warship. Those that an objective names are left alone."""
    named = {ship for objective in battle.objectives for ship in objective.ships or ()}
    free = (ship for ship in battle.fleet(side) if ship.id not in named and not ship.fort)
    return list({(ship.vessel(battle.rules), ship.damage): ship for ship in free}.values())


def _exchanges(battle: Battle, side: str, way: int) -> Iterator[Refit]:
    """A vessel swapped for a standard one that is dearer, or cheaper if `way` is -1."""
    for ship in _distinct(battle, side):
        for number in CLASS_NUMBERS[: -1 if len(battle.fleet(side)) == 1 else None]:
            new = replace(ship, hull=None, guns=None, max_speed=None, turn=None, design=None)
            new = replace(new, owner=None, model=None)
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
    rocks = ((rock.at, rock.radius / corner_radius(1)) for rock in battle.rocks.values())
    with suppress(InputError):
        wanted = round(at[0]), round(at[1])
        return Berths(battle.table, [*taken, *rocks]).claim(wanted, battle.rules.base_mm / 10)
    return None
