"""What the files that a request names hold: designs, a box of models, and a fleet brought."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.names import UNNAMED_SIDE, usual_name
from etherflyer.battle.ownership import CLUB, is_person
from etherflyer.errors import InputError, option, refuse, remark, within
from etherflyer.files.battle.oddities import slips
from etherflyer.files.collection.sheet import read_sheet
from etherflyer.generate.fleets.navies import Design, alliance, allies_in, power_for, read_designs
from etherflyer.generate.request import Request
from etherflyer.referee.game import play_battle, refuse_illegal
from etherflyer.referee.validation import read_battle
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.vessels import numeral
from etherflyer.words.figures import count, line, listed
from etherflyer.words.quoting import plain, quoted
from etherflyer.words.suggest import folded

MOST_NAMED = 6


@dataclass(frozen=True)
class Sources:
    """What the request's files hold."""

    designs: tuple[Design, ...] = ()
    models: tuple[Ship, ...] | None = None
    brought: tuple[Ship, ...] = ()
    picked: bool = False  # the fleet brought is one of several in its file

    @cached_property
    def box(self) -> tuple[Ship, ...] | None:
        """The models that are not in the fleet brought."""
        box = list(self.models or ())
        for ship in self.brought:
            if same := [model for model in box if _identity(model) == _identity(ship)]:
                box.remove(min(same, key=lambda model: _unlikeness(model, ship)))
        return None if self.models is None else tuple(box)

    def for_request(self, request: Request) -> "Sources":
        """What is left for a request that names only some of the same files."""
        return replace(
            self,
            designs=self.designs if request.designs else (),
            models=self.models if request.collection else None,
            brought=self.brought if request.against else (),
        )


def read_sources(request: Request) -> Sources:
    designs = read_designs(request.designs) if request.designs else ()
    files = dict.fromkeys(filter(None, (request.against, request.collection)))
    read = {path: _fit_for_service(path, request.rules) for path in files}
    for path, ships in read.items():
        if path.suffix.lower() != ".toml":
            _ask_about_slips(path, ships, request.powers)
    models = _owned(read[request.collection]) if request.collection else None
    if not request.against:
        return Sources(designs, models)
    brought = _brought(request, read[request.against])
    if request.against.suffix.lower() != ".toml":  # a battle file's fleet may be on paper only
        brought = _owned(brought)
    return Sources(designs, models, brought, len(sides_of(read[request.against])) > 1)


def _owned(ships: Sequence[Ship]) -> tuple[Ship, ...]:
    """Each as a model: its player's, unless its file says that it was lent."""
    owners = ((ship, ship.owner or ship.player) for ship in ships)
    return tuple(replace(ship, owner=who if is_person(who) else CLUB) for ship, who in owners)


def _ask_about_slips(path: Path, ships: Sequence[Ship], powers: Sequence[str]) -> None:
    """A misspelt side or owner would put a model in the wrong hands."""
    meant = {folded(power_for(power).side) for word in powers for power in allies_in(word)}
    refuse(
        f"{path}: the side {quoted(odd)}: did you mean {quoted(usual)}? If it is a side of its "
        f"own, name both in {option('powers')}."
        for usual, odd in slips(ship.side for ship in ships)
        if not {folded(usual), folded(odd)} <= meant
    )
    for usual, odd in slips(ship.player or "" for ship in ships):
        remark(f"{plain(str(path))}: {quoted(odd)} and {quoted(usual)} are taken to be two people.")


def _brought(request: Request, ships: Sequence[Ship]) -> tuple[Ship, ...]:
    """The file's one fleet or, if it has several, that of the first power asked for."""
    if len(sides := sides_of(ships)) > 1:
        words = [*request.powers[:1], *(allies_in(request.powers[0]) if request.powers else ())]
        wanted = {folded(side): side for side in sides}
        own = [wanted[key] for word in words if (key := folded(power_for(word).side)) in wanted]
        own = list(dict.fromkeys(own))
        ships = [replace(ship, side=alliance(own).side) for ship in ships if ship.side in own]
        if not ships:
            raise InputError(
                f"{request.against}: it has the sides {in_brief([*map(quoted, sides)])}. "
                f"Name yours first in {option('powers')}."
            )
    # Every model of a row has the row's id, which only one can keep.
    first = {folded(ship.id): number for number, ship in reversed(list(enumerate(ships)))}
    kept = set(first.values())
    return tuple(ship if n in kept else replace(ship, id="") for n, ship in enumerate(ships))


def _fit_for_service(path: Path, rules: HouseRules) -> list[Ship]:
    """The file's vessels that have hull left, each nation and player under one spelling."""
    ships, hulks, players = [], [], dict[str, str]()
    for ship in read_collection(path, rules):
        if ship.damage >= ship.vessel(rules).hull:
            hulks.append(
                quoted(ship.name) if ship.name else f"a class {numeral(ship.class_number)}"
            )
            continue
        player = players.setdefault(folded(ship.player), line(ship.player)) if ship.player else None
        ships.append(replace(ship, side=ship.side and power_for(ship.side).side, player=player))
    if not ships:
        raise InputError(f"{path}: none of its vessels has any hull left.")
    if hulks:
        number = count(len(hulks), "vessel")
        remark(f"{plain(str(path))}: left out {number} with no hull left: {in_brief(hulks)}.")
    return ships


def in_brief(words: Sequence[str]) -> str:
    """A list in words, cut short if it is long."""
    more = len(words) - MOST_NAMED
    return listed([*words[:MOST_NAMED], f"{more:,} more"] if more > 1 else words)


def _identity(ship: Ship) -> object:
    return folded(ship.name), ship.class_number, ship.civilian


def _unlikeness(model: Ship, ship: Ship) -> int:
    return sum(value != vars(ship)[key] for key, value in vars(model).items())


def sides_of(ships: Sequence[Ship]) -> list[str]:
    return list(dict.fromkeys(ship.side for ship in ships if ship.side))


def read_collection(path: str | Path, rules: HouseRules = STANDARD_RULES) -> tuple[Ship, ...]:
    """One ship for each model in a sheet or a battle file, to be played under these rules."""
    path = Path(path)
    if path.suffix.lower() != ".toml":
        return read_sheet(path, rules)
    battle = read_battle(path)
    with within(path):
        ships = list(_as_left(battle))
    return tuple(
        replace(
            _with_own_values(ship, battle.rules, rules),
            name="" if ship.name == usual_name(place) else ship.name,
            side="" if ship.side == UNNAMED_SIDE else ship.side,
            at=None,
            heading=0,
            speed=0,
            arrives=None,
        )
        for place, ship in enumerate(ships, 1)
    )


def _as_left(battle: Battle) -> Iterator[Ship]:
    """The vessels after the turns played: each with its damage, and a prize with its captor."""
    if not battle.played:
        yield from battle.ships
        return
    refuse_illegal(ruling := play_battle(battle))
    for ship, now in zip(battle.ships, ruling.state.ships, strict=True):
        side = battle.sides[now.captor].name if now.status == "captured" else ship.side
        if side != ship.side and now.damage < ship.vessel(battle.rules).hull:
            remark(f"{quoted(ship.name)} was taken in that game, and now serves {quoted(side)}.")
            ship = replace(ship, side=side, player=None)
        yield replace(ship, damage=now.damage)


def _with_own_values(ship: Ship, own: HouseRules, rules: HouseRules) -> Ship:
    """What a file's own house rules gave a vessel stays with it."""
    if own.base_mm not in (STANDARD_RULES.base_mm, rules.base_mm):
        ship = replace(ship, base_mm=ship.base_mm or own.base_mm)
    if own.classes == STANDARD_RULES.classes:
        return ship
    had, would_have = ship.vessel(own)._asdict(), ship.vessel(rules)._asdict()
    return replace(ship, **{key: value for key, value in had.items() if value != would_have[key]})
