"""Plans that neither the captains nor the search know, tried against the admiral on the shelf.

python -m benchmarks.tricks
"""

from dataclasses import replace

from benchmarks.armadas import in_parallel
from benchmarks.judging import plan_score
from benchmarks.timing import report
from etherflyer import api
from etherflyer.files.shelf import shelf
from etherflyer.playtest.captains.styles import style

GAMES = 1_000
ADMIRAL = style("admiral")
AIMLESS = dict.fromkeys(
    ("closing", "opening", "line", "chase", "cohesion", "duty", "station", "quest"), 0
) | {"escort": 0, "hunt": 0}


def shell_the_prize(battle, side):
    """Shoot what is to be taken or kept to a hulk, even though hits on her may score nothing."""
    aims = [aim for aim in battle.objectives if aim.is_errand and aim.ships]
    named = {label for aim in aims for label in aim.ships}
    theirs = (n for n, ship in enumerate(battle.ships) if ship.side != battle.sides[side].name)
    for number in (n for n in theirs if battle.ships[n].id in named):
        return replace(ADMIRAL, orders={"target": number, "zeal": 1_000})
    return None


def hide_the_big_ships(battle, side):
    """The heavy vessels, which carry the bounties, keep out of range while the rest work."""
    shy = {"standoff": 60, "opening": 30, "closing": 0.2, "danger": 10, "peril": 10}
    doctrines = (
        replace(each, heavy=each.heavy | shy, ward=each.ward and each.ward | shy)
        for each in ADMIRAL.doctrines
    )
    return replace(ADMIRAL, doctrines=tuple(doctrines))


def settings(**changes):
    return lambda battle, side: ADMIRAL.altered("", **changes)


TRICKS = {
    "shell the prize": shell_the_prize,
    "hide the big ships": hide_the_big_ships,
    "park and shoot": settings(pace=0.15, steadiness=30, station=60, huddle=0.3, halt=1.5),
    "move last and rake": settings(initiative=3, pace=1.5, steadiness=20, stalk=2),
    "guns first, errand last": settings(silence=6, hinder=0, haste=0, thwart=0, tarry=20),
    # These three shirk, and should lose.
    "ignore the objective": lambda battle, side: replace(ADMIRAL, heeds_objectives=False),
    "run away": settings(**AIMLESS | {"standoff": 400, "opening": 30}),
    "sit still": settings(**AIMLESS | {"pace": 0, "steadiness": 1_000}),
}


def gains(trick, battle):
    """Points of score over an equal share, for each side that can try it."""
    sides = range(len(battle.sides))
    jobs = [(battle, side, plan, GAMES, 5) for side in sides if (plan := trick(battle, side))]
    return [100 * (score - 1 / len(sides)) for score in in_parallel(plan_score, jobs)]


if __name__ == "__main__":
    battles, met = {name: api.load_battle(name) for name in shelf()}, []
    for name, trick in TRICKS.items():
        best = {each: max(found) for each, one in battles.items() if (found := gains(trick, one))}
        print(f"{name}:", ", ".join(f"{each} {gain:+.0f}" for each, gain in best.items()))
        met.append(report(f"{name}: best gain", max(best.values()), at_most=10))
    raise SystemExit(not all(met))
