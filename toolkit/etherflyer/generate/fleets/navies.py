"""The period's powers and the named variants that they build, from scenarios/lists/."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from pydantic import Field

from etherflyer.battle.model import Ship
from etherflyer.files.storage import read_text
from etherflyer.files.toml.problems import Problem
from etherflyer.files.toml.reader import (
    LONGEST_LIST,
    Entry,
    Flag,
    Label,
    Labels,
    number,
    parse_file,
    read_by,
    whole,
)
from etherflyer.files.values import parse_class
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import did_you_mean


class Power(Entry):
    """A navy. The defaults are for a side of the player's own, of which only the name is known."""

    side: str
    name: str  # in a sentence, such as "the Netherlands"
    adjective: str
    admiralty: str = "the Government"
    classes: tuple[float, ...] = (1, 1, 1, 1, 0.5)
    favours: tuple[str, ...] = ()
    large: tuple[str, ...] = ()
    medium: tuple[str, ...] = ()
    small: tuple[str, ...] = ()
    merchant: tuple[str, ...] = ()

    def names_for(self, ship: Ship) -> tuple[str, ...]:
        if ship.civilian:
            return self.merchant
        return (self.large, self.large, self.medium, self.small, self.small)[ship.class_number - 1]


class Variant(Entry):
    """Values that replace a class's own."""

    hull: Annotated[int | None, read_by(whole(1, limits.HULL))] = None
    guns: Annotated[int | None, read_by(whole(0, limits.GUNS))] = None
    max_speed: Annotated[int | None, read_by(whole(0, limits.SPEED))] = None
    turn: Annotated[int | None, read_by(whole(0, limits.TURN))] = None

    def changes(self) -> dict[str, int]:
        return self.model_dump(include=set(Variant.model_fields), exclude_none=True)


class Design(Variant):
    name: Label
    class_number: Annotated[int, read_by(parse_class)] = Field(alias="class")
    civilian: Flag = False
    weight: Annotated[float, read_by(number(0, 100))] = 1
    powers: Labels = ()  # none: any power builds it

    def ship(self) -> Ship:
        values = (self.hull, self.guns, self.max_speed, self.turn)
        return Ship(self.class_number, "", "", "", self.civilian, *values, design=self.name)


class _Powers(Entry):
    power: tuple[Power, ...]


class _Designs(Entry):
    design: tuple[Design, ...]


def list_text(name: str) -> str:
    return (files("etherflyer.scenarios") / "lists" / name).read_text("utf-8")


@cache
def powers() -> tuple[Power, ...]:
    return parse_file(list_text("powers.toml"), "powers.toml", {"power": Power}, _Powers).power


def power_named(word: str) -> Power | None:
    for power in powers():
        if word.casefold() in map(str.casefold, (power.side, power.name, power.adjective)):
            return power
    return None


def no_such_power(word: str) -> str:
    return f"{quoted(word)} is not a power. {did_you_mean(word, [each.side for each in powers()])}"


@cache
def built_in_designs() -> tuple[Design, ...]:
    return _parse_designs(list_text("designs.toml"), "designs.toml")


def read_designs(path: Path) -> tuple[Design, ...]:
    return _parse_designs(read_text(path), str(path))


def _parse_designs(text: str, source: str) -> tuple[Design, ...]:
    return parse_file(text, source, {"design": Design}, _Designs, _check_designs).design


def _check_designs(file: _Designs) -> Iterator[Problem]:
    if not 0 < len(file.design) <= LONGEST_LIST:
        yield Problem(("design",), f"give from 1 to {LONGEST_LIST} designs.")
    for place, design in enumerate(file.design):
        for word in design.powers:
            if power_named(word) is None:
                yield Problem(("design", place, "powers"), no_such_power(word))
