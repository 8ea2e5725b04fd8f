"""What is on the table when a move is checked: a battle as it stands, or vessels placed by tape."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.state import GameState, opening_state
from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.referee.advice.hindsight import Hindsight
from etherflyer.referee.flyer import Flyer, base_of, make_flyer
from etherflyer.referee.game import refuse_unplaced
from etherflyer.referee.notation import Plot
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.orders import Written, written_order
from etherflyer.referee.single.check import OWN
from etherflyer.referee.single.relative_position import OWN_SIDE, parse_other
from etherflyer.referee.turn import ON_TABLE, TurnInPlay
from etherflyer.referee.ways import End, Ways
from etherflyer.rules import limits
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.manoeuvres import STRAIGHT_BETWEEN
from etherflyer.rules.speed import phase_distances
from etherflyer.service.folder import Folder, beside, discreetly
from etherflyer.service.scene import scene_of
from etherflyer.service.variant import Variant
from etherflyer.service.viewing import as_it_stands


@dataclass(frozen=True)
class Other:
    """Another vessel, measured from one's own."""

    id: str
    distance: str
    bearing: str
    heading: str = ""
    class_name: str = "III"
    speed: str = ""
    damage: str = ""
    friend: bool = False


@dataclass(frozen=True)
class Setting(Variant):
    """As it was typed. What is left empty is as the battle has it, or as is usual."""

    file: str = ""
    ship: str = ""
    moved: tuple[tuple[str, str, str, str], ...] = ()  # an id, and its east, north and heading now
    base: str = ""
    others: tuple[Other, ...] = ()
    was: str = ""
    damage: str = ""
    owed: bool | None = None
    speed: int | None = None


@dataclass(frozen=True)
class Position:
    """A vessel with its speed written, and the table round it."""

    battle: Battle
    state: GameState
    number: int
    speeds: range
    speed: int
    real: GameState  # with the speeds that the others last had

    @cached_property
    def flyer(self) -> Flyer:
        return make_flyer(self.battle, self.state, self.number, Written(self.speed))

    @cached_property
    def ways(self) -> Ways:
        boards = Hindsight(self.played(None)).boards(self.number, self.speed)
        return Ways(self.flyer, phase_distances(self.speed), boards)

    @cached_property
    def ends(self) -> list[End]:
        return list(self.ways.ends())

    def played(self, plot: Plot | None) -> TurnInPlay:
        battle = self.battle
        # With nobody placed, a shot is judged on paper alone.
        alone = len(battle.ships) == 1
        order = (
            Written(self.speed, plot) if alone else written_order(self.speed, plot, battle.roster)
        )
        return TurnInPlay(battle, self.state, {self.number: order}).play()

    def data(self) -> Any:
        flyer, places = self.flyer, dict.fromkeys(end.pose.at for end in self.ends)
        own = {"was": flyer.before.speed, "damage": flyer.before.damage, "owed": flyer.owed > 0}
        return {
            "scene": scene_of(self.battle, self.state),
            "ship": flyer.ship.id,
            "own": own | flyer.values._asdict(),
            "speeds": [self.speeds[0], self.speeds[-1]],
            "speed": self.speed,
            "reach": [[round(east, 2), round(north, 2)] for east, north in places],
        }


def position_of(folder: Folder, setting: Setting) -> Position:
    return _position(folder.text(setting.file) if setting.file else None, setting)


@lru_cache(maxsize=8)
def _standing(text: str, name: str) -> tuple[Battle, GameState]:
    if (battle := discreetly(text, name)).played:
        refuse_unplaced(battle)
    return as_it_stands(battle)


@lru_cache(maxsize=64)
def _position(text: str | None, setting: Setting) -> Position:
    battle, real = _by_tape(setting) if text is None else _standing(text, setting.file)
    present = [n for n, ship in enumerate(real.ships) if ship.status in ON_TABLE]
    if not present:
        raise InputError("No vessel is on the table.")
    number = next((n for n in present if battle.ships[n].id == setting.ship), present[0])
    ships, moved = list(real.ships), {name: pose for name, *pose in setting.moved}
    for n, ship in enumerate(battle.ships):
        if ship.id in moved:
            with beside("moved"):
                *at, heading = moved[ship.id]
                heading_now = values.number(heading, -limits.DEGREES, limits.DEGREES) % 360
                ships[n] = replace(ships[n], at=values.place(at), heading=heading_now)
        # How a battle's other vessels will move is not known, so they stand where they are.
        if text is not None and n != number:
            ships[n] = replace(ships[n], speed=0)
        if n not in present:
            ships[n] = replace(ships[n], status="left")
    own, hull = ships[number], battle.vessels[number].hull
    with beside("damage"):
        damage = values.whole(setting.damage.strip() or own.damage, 0, hull)
    with beside("was"):
        was = values.whole(setting.was.strip() or own.speed, 0, limits.SPEED)
    owed = own.owed if setting.owed is None else STRAIGHT_BETWEEN * setting.owed
    own = replace(own, damage=damage, status="hulk" if damage == hull else "active")
    ships[number] = replace(own, speed=was, owed=owed)
    flyer = make_flyer(battle, replace(real, ships=tuple(ships)), number, None)
    any_speed = text is None and not setting.was.strip()
    speeds = range(flyer.values.max_speed + 1) if any_speed else flyer.legal_speeds
    usual = speeds[-1] * 3 // 4 if any_speed else was
    speed = min(speeds[-1], max(speeds[0], usual if setting.speed is None else setting.speed))
    ships[number] = replace(ships[number], speed=speed if any_speed else was)
    state = replace(real, ships=tuple(ships))
    _refuse_overlaps(battle, state, present)
    return Position(battle, state, number, speeds, speed, real)


def _by_tape(setting: Setting) -> tuple[Battle, GameState]:
    with beside("base"):
        base_mm = values.base_mm(setting.base.strip() or STANDARD_RULES.base_mm)
    ships = [replace(setting.as_ship(OWN, OWN_SIDE), at=(0, 0))]
    if len(setting.others) >= limits.PLAYTEST_SHIPS:
        raise InputError(f"There are more vessels than the limit of {limits.PLAYTEST_SHIPS}.")
    for number, other in enumerate(setting.others):
        with beside(f"others.{number}"):
            ships.append(_placed(other, base_mm))
            if ships[-1].id.casefold() in (ship.id.casefold() for ship in ships[:-1]):
                raise InputError("Each vessel needs an id of its own.")
    battle = Battle(tuple(ships), rules=replace(STANDARD_RULES, base_mm=base_mm))
    return battle, opening_state(battle)


def _placed(other: Other, base_mm: float) -> Ship:
    keys = ("distance", "bearing", "heading", "speed", "damage")
    given = {key: "".join(getattr(other, key).split()) for key in keys}
    words = [other.id, *(f"{key}={text}" for key, text in given.items() if text)]
    text = " ".join([*words, f"class={other.class_name}", *["friend"] * other.friend])
    try:
        return parse_other(text, base_mm / 10, STANDARD_RULES)
    except InputError as error:
        raise InputError(*(one.partition("`: ")[2] or one for one in error.problems)) from None


def _refuse_overlaps(battle: Battle, state: GameState, present: list[int]) -> None:
    board = Occupancy(rocks=battle.rocks)
    for number in present:
        if (met := board.in_the_way(base := base_of(battle, state, number))) is not None:
            if isinstance(met, str):
                raise InputError(f"{battle.ships[number].id} is inside {met}. Move it.")
            ids = f"{battle.ships[met].id} and {battle.ships[number].id}"
            raise InputError(f"The bases of {ids} overlap. Move one.")
        board.put(number, base)
