"""Random fleets and battles for tuning and measuring the captains and the points."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Ship
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.trial import Trial, all_cores, shares
from etherflyer.rules import limits
from etherflyer.rules.damage import present_values
from etherflyer.rules.vessels import CLASS_NUMBERS, Vessel, build_vessel

MIRRORED = {3: (2, 3, 4), 6: (1, 2, 3, 3, 4, 5), 12: (1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5)}
CLASS_WEIGHTS = (2, 3, 4, 3, 2)


def battle_of(*fleets):
    """The standard deployment of fleets of vessels, or of (vessel, damage) pairs."""
    ships = []
    for side, fleet in zip("ABCDEF", fleets, strict=False):
        for number, entry in enumerate(fleet, 1):
            vessel, damage = (entry, 0) if isinstance(entry, Vessel) else entry
            name = f"{side}{number}"
            ships.append(Ship(id=name, name=name, side=side, damage=damage, **vessel._asdict()))
    return deployed(Battle(tuple(ships)))


def under_way(battle, rng):
    """Two deployed fleets moved further apart, and started at a share of their top speeds."""
    back, pace = rng.uniform(0, 12), rng.uniform(0.3, 0.8)
    ships = (
        replace(
            ship,
            at=(ship.at[0], ship.at[1] + (back if ship.heading else -back)),
            speed=round(pace * present_values(vessel, ship.damage).max_speed),
        )
        for ship, vessel in zip(battle.ships, battle.vessels, strict=True)
    )
    return replace(battle, ships=tuple(ships))


def any_start(rng, *fleets):
    """From rest in the standard deployment, or already under way as in most scenarios."""
    battle = battle_of(*fleets)
    return battle if rng.random() < 0.4 else under_way(battle, rng)


def mirrored(size):
    fleet = [build_vessel(number) for number in MIRRORED[size]]
    return battle_of(fleet, fleet)


def standard_vessel(rng):
    return build_vessel(rng.choices(CLASS_NUMBERS, CLASS_WEIGHTS)[0])


def scaled(vessel, hull=1, guns=1, max_speed=1, turn=1):
    """A variant with its values multiplied, rounded to stay within half and twice."""

    def times(value, factor):
        return max(-(-value // 2), round(value * factor))

    return vessel._replace(
        hull=times(vessel.hull, hull),
        guns=times(vessel.guns, guns),
        max_speed=times(vessel.max_speed, max_speed),
        turn=min(limits.TURN, times(vessel.turn, turn)),
    )


def variant_vessel(rng, spread=1.0):
    """Each value has an even chance of lying anywhere within 2 ** spread times its class's."""
    factors = [2 ** rng.uniform(-spread, spread) if rng.random() < 0.5 else 1 for _ in range(4)]
    return scaled(standard_vessel(rng), *factors)


def first_side_score(battle, captains, games, seed):
    styles = [style(name) if isinstance(name, str) else name for name in captains]
    outcomes = Trial(battle, styles, seed).play(0, games).outcomes
    return float(shares(outcomes, len(styles))[:, 0].mean())


def head_to_head(battle, captain, opponent, games, seed):
    """A captain's score over games split evenly between the two sides."""
    first = first_side_score(battle, [captain, opponent], games // 2, 2 * seed)
    return (first + 1 - first_side_score(battle, [opponent, captain], games // 2, 2 * seed + 1)) / 2


def in_parallel(function, jobs):
    with ThreadPoolExecutor(all_cores()) as pool:
        return list(pool.map(lambda job: function(*job), jobs))
