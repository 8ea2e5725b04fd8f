"""What a battle may hold, but its writer is unlikely to have meant."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, takewhile

from etherflyer.battle.fingerprint import current_balance
from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.score import counted
from etherflyer.files.toml.problems import Notice, Problem
from etherflyer.rules import limits
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded


def idle_keys(battle: Battle) -> Iterator[Notice]:
    """Keys that have no effect."""
    last = battle.turn_limit
    for number, ship in enumerate(battle.ships):
        if ship.heading and ship.at is None:
            text = "this has no effect without `at`, as the standard deployment sets the headings."
            yield Notice(("ship", number, "heading"), text)
        if last and (ship.arrives or 0) > last:
            text = f"it never arrives, as the game ends with turn {last}."
            yield Notice(("ship", number, "arrives"), text)
    if (rules := battle.rules).end_on_fraction == 1 and rules.arc not in (0, STANDARD_RULES.arc):
        yield Notice(("rules", "arc"), "this has no effect, as a vessel fires all its dice end-on.")
    for number, objective in enumerate(battle.objectives):
        where = ("objective", number)
        sides = [objective.side] if objective.side else battle.side_numbers
        # Even for no points, an edge to leave by spares a vessel the charge of flight.
        if not (objective.scores or objective.wins_at or objective.edge):
            yield Notice(where, "this has no effect, as it is worth nothing.")
        elif objective.kind != "hold":
            most = max(
                sum(counted(objective, side, ship) for ship in battle.ships) for side in sides
            )
            if not most:
                yield Notice(where, "this has no effect, as there is no vessel for it to count.")
            elif (objective.wins_at or 0) > most:
                yield Notice((*where, "wins_at"), f"this is never reached, with {most} to count.")
        elif last and (objective.wins_at or 0) > last:
            yield Notice((*where, "wins_at"), f"this is never reached in {last} turns.")


def misspelt_sides(battle: Battle) -> Iterator[Problem]:
    """Sides whose names are one slip apart, unless the file shows that both are meant."""
    meant = {side.name for side in battle.side_notes} | {one.side for one in battle.objectives}
    if battle.balance:
        return
    for usual, odd in slips(ship.side for ship in battle.ships):
        if {usual, odd} <= meant:
            continue
        usual, odd = (odd, usual) if odd in meant else (usual, odd)
        number = next(number for number, ship in enumerate(battle.ships) if ship.side == odd)
        text = (
            f"did you mean {quoted(usual)}? If {quoted(odd)} is a side of its own, give each of "
            "the two a [[side]] table with its name."
        )
        played = battle.command or must_open(battle, battle.fleet(odd))
        yield (Notice if played else Problem)(("ship", number, "side"), text)


def slips(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each two names that are one slip apart, the commoner first."""
    commonest = (name for name, _ in Counter(names).most_common(limits.SIDES))
    return (pair for pair in combinations(commonest, 2) if _one_slip_apart(*map(folded, pair)))


def must_open(battle: Battle, ships: Iterable[Ship]) -> bool:
    """Whether a battle has been played or measured with these ships as they are."""
    ordered = {order.ship for turn in battle.turns for order in turn.orders}
    rolled = battle.turns and battle.dice_seed is not None
    return bool(rolled or current_balance(battle) or ordered & {ship.id for ship in ships})


def _one_slip_apart(one: str, other: str) -> bool:
    """A letter changed, added or swapped inside a word. Russia is no slip for Prussia."""
    head = _shared_start(one, other)
    tail = _shared_start(one[len(head) :][::-1], other[len(head) :][::-1])
    first, second = (name[len(head) : len(name) - len(tail)] for name in (one, other))
    slip = max(len(first), len(second)) == 1 or (len(first) == 2 and first == second[::-1])
    begun, ended = re.split(r"[\W\d_]", head)[-1], re.split(r"[\W\d_]", tail)[-1]
    return slip and (first + second).isalpha() and bool(begun) and len(begun + ended) >= 3


def _shared_start(one: str, other: str) -> str:
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return "".join(letter for letter, _ in alike)
