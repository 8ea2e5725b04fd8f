"""The period's powers and the named variants that they build, from scenarios/lists/."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from pydantic import Field

from etherflyer.battle.model import Ship
from etherflyer.files.battle.schema import ValuesEntry
from etherflyer.files.reading import read_text
from etherflyer.files.shelf import shipped
from etherflyer.files.toml.keys import CLASS, LONGEST_LIST, Entry, Flag, Label, Labels, number
from etherflyer.files.toml.problems import Problem
from etherflyer.files.toml.reader import parse_file
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import did_you_mean, folded

MOST_ALLIES_NAMED, LONGEST_ADJECTIVE = 3, 100


class Power(Entry):
    """A navy. The defaults are for a side of the player's own, of which only the name is known."""

    side: str
    name: str  # in a sentence, such as "the Netherlands"
    adjective: str
    also: tuple[str, ...] = ()  # other words for it
    admiralty: str = "the Government"
    classes: tuple[float, ...] = (1, 1, 1, 1, 0.5)
    favours: tuple[str, ...] = ()
    large: tuple[str, ...] = ()
    medium: tuple[str, ...] = ()
    small: tuple[str, ...] = ()
    merchant: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()  # the sides that have joined to make this one

    @property
    def nations(self) -> tuple[str, ...]:
        return self.allies or (self.side,)

    def names_for(self, ship: Ship) -> tuple[str, ...]:
        if ship.fort:
            return tuple(f"{name} {'Depot' if ship.civilian else 'Battery'}" for name in self.large)
        if ship.civilian:
            return self.merchant
        return (self.large, self.large, self.medium, self.small, self.small)[ship.class_number - 1]


class Design(ValuesEntry):
    name: Label
    class_number: Annotated[int, CLASS] = Field(alias="class")
    civilian: Flag = False
    weight: Annotated[float, number(0, 100)] = 1
    powers: Labels = ()  # none: any power builds it

    def ship(self) -> Ship:
        values = (self.hull, self.guns, self.max_speed, self.turn)
        return Ship(self.class_number, "", "", "", self.civilian, *values, design=self.name)


class _Powers(Entry):
    power: tuple[Power, ...]
    worlds: dict[str, str]
    nations: dict[str, str]
    prefixes: dict[str, str]


class _Designs(Entry):
    design: tuple[Design, ...]


@cache
def _lists() -> _Powers:
    return parse_file(shipped("lists/powers"), "powers.toml", _Powers)


def powers() -> tuple[Power, ...]:
    return _lists().power


def worlds() -> list[str]:
    """Names for sides that fly the models of several nations."""
    return list(_lists().worlds)


@cache
def power_for(side: str) -> Power:
    """The navy of a side. One that is given as an adjective takes its nation's name."""
    if known := power_named(side):
        return known
    for name, adjective in (_lists().worlds | _lists().nations).items():
        if folded(side) in (folded(name), folded(adjective)):
            return Power(side=name, name=name, adjective=adjective)
    return Power(side=side, name=side, adjective=side)


def allies_in(word: str) -> list[str]:
    """The powers in a word such as "Britain+France"."""
    return [part.strip() for part in word.split("+")]


def alliance(sides: Sequence[str]) -> Power:
    """One side under several flags, such as the Anglo-French Alliance."""
    members = [power_for(side) for side in sides]
    if len(members) == 1:
        return members[0]
    prefixes = _lists().prefixes
    adjectives = [each.adjective for each in members]
    *first, last = sorted(adjectives, key=[*prefixes, *adjectives].index)
    words = [*(prefixes.get(word, word) for word in first), last]
    if len(words) > MOST_ALLIES_NAMED:
        words = [members[0].adjective, "led"]
    adjective = "-".join(word[:LONGEST_ADJECTIVE] for word in words)
    lists: dict[str, Any] = {
        key: tuple(name for each in members for name in getattr(each, key))
        for key in ("favours", "large", "medium", "small", "merchant")
    }
    return Power(
        side=f"{adjective} Alliance",
        name=f"the {adjective} Alliance",
        adjective=adjective,
        admiralty="the Allied Council",
        classes=tuple(map(fmean, zip(*(each.classes for each in members), strict=True))),
        allies=tuple(each.side for each in members),
        **lists,
    )


def no_such_power(word: str) -> str:
    return (
        f"There is no power {quoted(word)}. {did_you_mean(word, [each.side for each in powers()])}"
    )


def power_named(word: str) -> Power | None:
    for power in powers():
        if folded(word) in map(folded, (power.side, power.name, power.adjective, *power.also)):
            return power
    return None


@cache
def built_in_designs() -> tuple[Design, ...]:
    return parse_designs(shipped("lists/designs"), "designs.toml")


def read_designs(path: Path) -> tuple[Design, ...]:
    return parse_designs(read_text(path), str(path))


def parse_designs(text: str, source: str) -> tuple[Design, ...]:
    return parse_file(text, source, _Designs, _check_designs).design


def _check_designs(file: _Designs) -> Iterator[Problem]:
    if not 0 < len(file.design) <= LONGEST_LIST:
        yield Problem(("design",), f"give from 1 to {LONGEST_LIST} designs.")
    for place, design in enumerate(file.design):
        for word in design.powers:
            if power_named(word) is None:
                yield Problem(("design", place, "powers"), no_such_power(word))
