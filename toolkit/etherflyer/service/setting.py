"""What is on the table when a move is checked: a battle as it stands, or vessels placed by tape."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from etherflyer.battle.model import Battle, Ship, Terrain
from etherflyer.battle.rule_wording import rule_changes, rule_notes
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
from etherflyer.referee.single.relative_position import OWN_SIDE, parse_other, parse_piece
from etherflyer.referee.turn import ON_TABLE, TurnInPlay
from etherflyer.referee.ways import End, Ways
from etherflyer.rules import limits
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.manoeuvres import STRAIGHT_BETWEEN
from etherflyer.rules.speed import phase_distances
from etherflyer.service.folder import Folder, beside, discreetly
from etherflyer.service.gunnery import arcs_rule
from etherflyer.service.rules_form import rules_in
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
    fort: bool = False


@dataclass(frozen=True)
class Piece:
    """A rock or a cloud, measured in the same way."""

    kind: str
    distance: str
    bearing: str
    radius: str


@dataclass(frozen=True)
class Setting(Variant):
    """As it was typed. What is left empty is as the battle has it, or as is usual."""

    file: str = ""
    ship: str = ""
    moved: tuple[tuple[str, str, str, str], ...] = ()  # an id, and its east, north and heading now
    base: str = ""
    rules: str = ""  # a file of them, where there is no battle
    fort: bool = False
    others: tuple[Other, ...] = ()
    pieces: tuple[Piece, ...] = ()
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
            "legend": "" if flyer.ship.fort else arcs_rule(self.battle.rules),
            "changes": rule_changes(self.battle.rules) + rule_notes(self.battle.rules),
            "reach": [[round(east, 2), round(north, 2)] for east, north in places],
        }


def position_of(folder: Folder, setting: Setting) -> Position:
    with beside("rules"):
        rules = rules_in(folder, setting.rules)
    return _position(folder.text(setting.file) if setting.file else None, setting, rules)


@lru_cache(maxsize=8)
def _standing(text: str, name: str) -> tuple[Battle, GameState]:
    if (battle := discreetly(text, name)).played:
        refuse_unplaced(battle)
    return as_it_stands(battle)


@lru_cache(maxsize=64)
def _position(text: str | None, setting: Setting, rules: HouseRules) -> Position:
    battle, real = _by_tape(setting, rules) if text is None else _standing(text, setting.file)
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
        was = values.whole(
            setting.was.strip() or own.speed, 0, 0 if battle.ships[number].fort else limits.SPEED
        )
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


def _by_tape(setting: Setting, rules: HouseRules) -> tuple[Battle, GameState]:
    with beside("base"):
        rules = replace(rules, base_mm=values.base_mm(setting.base.strip() or rules.base_mm))
    ships = [replace(setting.as_ship(OWN, OWN_SIDE), at=(0, 0), fort=setting.fort)]
    if len(setting.others) >= limits.PLAYTEST_SHIPS:
        raise InputError(f"There are more vessels than the limit of {limits.PLAYTEST_SHIPS}.")
    if len(setting.pieces) > limits.TERRAIN:
        raise InputError(f"There is more terrain than the limit of {limits.TERRAIN} pieces.")
    for number, other in enumerate(setting.others):
        with _measured(f"others.{number}"):
            ships.append(_placed(other, rules))
            if ships[-1].id.casefold() in (ship.id.casefold() for ship in ships[:-1]):
                raise InputError("Each vessel needs an id of its own.")
    terrain: list[Terrain] = []
    for number, piece in enumerate(setting.pieces):
        with _measured(f"pieces.{number}"):
            terrain.append(
                parse_piece(f"{piece.kind} {_keys(piece, 'distance', 'bearing', 'radius')}")
            )
    battle = Battle(tuple(ships), rules=rules, terrain=tuple(terrain))
    return battle, opening_state(battle)


@contextmanager
def _measured(field: str) -> Iterator[None]:
    """Problems go beside their field, without the line that was made up from it."""
    with beside(field):
        try:
            yield
        except InputError as error:
            raise InputError(*(one.partition("`: ")[2] or one for one in error.problems)) from None


def _keys(typed: Other | Piece, *keys: str) -> str:
    given = {key: "".join(getattr(typed, key).split()) for key in keys}
    return " ".join(f"{key}={text}" for key, text in given.items() if text)


def _placed(other: Other, rules: HouseRules) -> Ship:
    keys = _keys(other, "distance", "bearing", "heading", "speed", "damage")
    flags = " friend" * other.friend + " fort" * other.fort
    return parse_other(
        f"{other.id} {keys} class={other.class_name}{flags}", rules.base_mm / 10, rules
    )


def _refuse_overlaps(battle: Battle, state: GameState, present: list[int]) -> None:
    board = Occupancy(rocks=battle.rocks)
    for number in present:
        if (met := board.in_the_way(base := base_of(battle, state, number))) is not None:
            if isinstance(met, str):
                raise InputError(f"{battle.ships[number].id} is inside {met}. Move it.")
            ids = f"{battle.ships[met].id} and {battle.ships[number].id}"
            raise InputError(f"The bases of {ids} overlap. Move one.")
        board.put(number, base)
