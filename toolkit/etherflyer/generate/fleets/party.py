"""Who is coming: how many sides they make, how many play for each, and by what names."""

from collections import Counter
from collections.abc import Sequence

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, option
from etherflyer.generate.fleets.players import can_command, owners_of
from etherflyer.generate.request import MOST_PLAYERS, Request
from etherflyer.words.figures import count
from etherflyer.words.suggest import folded


def sides_for(people: int, least: int, most: int) -> int:
    """Two teams where a kind allows it. In a free-for-all, as many equal teams as there can be."""
    if least == 2 or people <= least:
        return least
    equal = [sides for sides in range(least, most + 1) if people % sides == 0]
    team = -(-people // most)
    return max(equal, default=max(least, -(-people // team)))


def seats_for(request: Request, sides: int, brought: Sequence[Ship]) -> list[int]:
    """How many play for each side. Of a party's teams, the larger come first."""
    people = request.head_count
    if request.players or not people:
        seats = list(request.players or (1,))
        seats *= sides if len(seats) == 1 else 1
        if len(seats) != sides:
            raise InputError(f"{option('players')} has {len(seats)} figures for {sides} sides.")
        if people not in (0, sum(seats)):
            raise InputError(f"{option('players')} has {sum(seats)} places for {people} people.")
        return seats
    if people < sides:
        party = count(people, "person", "people")
        raise InputError(f"This game has {sides} sides, which is too many for {party}.")
    seats = []
    if brought:
        commands = sum(can_command(ship, request.rules) for ship in brought)
        wanted = max(people // sides, len(among(request, owners_of(brought))))
        seats.append(max(1, min(wanted, commands, people - sides + 1)))
    each, more = divmod(people - sum(seats), rest := sides - len(seats))
    seats += [each + 1] * more + [each] * (rest - more)
    if max(seats) > MOST_PLAYERS:
        raise InputError(
            f"{people} people would put {max(seats)} on one side, and the limit is {MOST_PLAYERS}."
        )
    return seats


def among(request: Request, owners: Sequence[str]) -> list[str]:
    """Those of these owners who may be coming: all, unless the party is named."""
    named = set(map(folded, request.names))
    return [owner for owner in owners if not named or folded(owner) in named]


def coming(request: Request, models: Sequence[Ship]) -> list[str]:
    """The people who are known by name, as the sheet spells them, the largest collection first."""
    held: Counter[str | None] = Counter()
    for ship in models:
        held[ship.player] += round(10 * ship.cost(request.rules))
    owners = among(request, sorted(owners_of(models), key=lambda owner: -held[owner]))
    known = set(map(folded, owners))
    return owners + [name for name in request.names if folded(name) not in known]
