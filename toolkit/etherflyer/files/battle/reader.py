"""From TOML text to a Battle, or to one error that lists every mistake in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from etherflyer.battle.model import FORMAT, Battle
from etherflyer.errors import InputError
from etherflyer.files.battle import schema
from etherflyer.files.battle.assemble import assemble, house_rules
from etherflyer.files.battle.crosscheck import cross_check
from etherflyer.files.storage import read_text
from etherflyer.files.toml.positions import Where, fold_key, key_lines, path_of
from etherflyer.files.toml.problems import MOST_SHOWN, Problem, explain, misspelt_keys, refusal
from etherflyer.files.toml.syntax import parse_toml
from etherflyer.rules import limits
from etherflyer.rules.vessels import HouseRules
from etherflyer.words.quoting import quoted

MOST_OF = {
    ("ship",): (limits.SHIPS, "ships"),
    ("turn",): (limits.TURNS, "turns"),
    ("turn", "order"): (limits.SHIPS, "orders in a turn"),
    ("objective",): (limits.OBJECTIVES, "objectives"),
    ("objective", "ships"): (limits.SHIPS, "ships"),
    ("side",): (limits.SIDES, "sides"),
    ("balance", "side"): (limits.SIDES, "sides"),
}
# Put in for a required key that is wrong, so that the rest of the file can still be cross-checked.
STAND_INS: dict[str, dict[str, Any]] = {
    "ship": {"class": 1},
    "side": {"name": ""},
    "objective": {"kind": "damage"},
    "order": {"ship": ""},
}
# The cross-check of a key is not to be trusted if one of these could not be read: keys beside it,
RESTS_ON_OWN = {"damage": ("class", "hull", "civilian")}
# and keys or tables anywhere in the file.
RESTS_ON_ANY: dict[str, list[Where]] = {
    "damage": [("rules",)],
    "edge": [("table",)],
    "name": [("ship", "side")],
    "side": [("ship", "side")],
    "ship": [("ship", "id"), ("ship", "name")],
    "ships": [("ship", "id"), ("ship", "name"), ("ship", "side")],
}

File = TypeVar("File", bound=schema.Entry)


def parse_battle(text: str, source: str = "battle") -> Battle:
    """The battle in TOML text. `source` is what messages call the file."""
    return _Reading.of_text(text, source).battle()


def battle_from_data(data: Mapping[str, Any], source: str = "battle") -> Battle:
    """The battle in a mapping with the keys of a battle file."""
    reading = _Reading(source)
    reading.take(dict(data))
    return reading.battle()


def parse_house_rules(text: str, source: str = "rules") -> HouseRules:
    """The [rules] of TOML text. A battle file with none has the standard rules."""
    reading = _Reading.of_text(text, source)
    if "rules" not in reading.data:
        if "ship" in reading.data:
            return reading.battle().rules
        reading.problems.append(Problem((), "there is no [rules] heading for house rules."))
    wanted = {key: value for key, value in reading.data.items() if key in ("format", "rules")}
    file = reading.validated(schema.RulesFile, wanted)
    if file is None or reading.problems:
        raise reading.refusal()
    return house_rules(file.rules)


@dataclass
class _Reading:
    """One file on its way to being a battle, and the mistakes found so far."""

    source: str
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    faulty: list[Where] = field(default_factory=list)
    misspelt: set[Where] = field(default_factory=set)

    @classmethod
    def of_text(cls, text: str, source: str) -> "_Reading":
        data, problems = parse_toml(text.removeprefix("\ufeff"))
        reading = cls(source, text, problems=problems)
        if data is None:
            raise reading.refusal()
        reading.take(data)
        return reading

    def take(self, data: dict[str, Any]) -> None:
        version = next((value for key, value in data.items() if key.lower() == "format"), None)
        if isinstance(version, int | float) and FORMAT < version < 1e9:
            raise InputError(
                f"{self.source}: this file is format {version:g}, and this etherflyer reads up to "
                f"format {FORMAT}. Install a newer etherflyer."
            )
        self.data = self._folded(data, (), ())
        if self.data.get("ship") == []:
            del self.data["ship"]

    def _folded(self, value: Any, where: Where, path: tuple[str, ...]) -> Any:
        """A copy with its keys in their usual spelling. A list past its limit is refused here."""
        if isinstance(value, list) and isinstance(where[-1], str):
            most, things = MOST_OF.get(path, (limits.SHIPS, "values"))
            if len(value) > most:
                text = f"{len(value):,} {things} is above the limit of {most:,}."
                raise refusal([Problem(where, text)], self.source, {}, {})
            return [self._folded(item, (*where, number), path) for number, item in enumerate(value)]
        if not isinstance(value, dict) or path not in schema.ENTRIES:
            return value
        table = {}
        for spelling, item in value.items():
            key = fold_key(spelling, path)
            if key in table:
                text = f"this is given twice, once as {quoted(spelling)}. Spell it one way."
                self.problems.append(Problem((*where, key), text))
            nested = isinstance(item, dict | list)
            table[key] = self._folded(item, (*where, key), (*path, key)) if nested else item
        return table

    def validated(self, model: type[File], data: dict[str, Any]) -> File | None:
        try:
            return model.model_validate(data)
        except ValidationError as error:
            errors = error.errors(include_url=False, include_input=False)
        errors = errors[: 2 * MOST_SHOWN]
        self.faulty = [each["loc"] for each in errors]
        self.misspelt = misspelt_keys(errors)
        # A key that is misspelt, or on a bad line, is not reported as missing too.
        told = self.misspelt | self._unread()
        self.problems.extend(
            Problem(each["loc"], explain(each))
            for each in errors
            if each["type"] != "missing" or each["loc"] not in told
        )
        return None

    def _unread(self) -> set[Where]:
        """The keys on lines that were not TOML."""
        numbers = {problem.line for problem in self.problems if problem.line}
        lines = key_lines(self.text) if numbers else {}
        return {where for where, number in lines.items() if number in numbers}

    def battle(self) -> Battle:
        file = self.validated(schema.BattleFile, self.data) or self._salvaged()
        if file is not None:
            battle = assemble(file)
            self.problems.extend(islice(self._cross_check(battle), MOST_SHOWN + 1))
            if not self.problems:
                return battle
        raise self.refusal()

    def _salvaged(self) -> schema.BattleFile | None:
        """The file without its faulty keys, if what is left still makes a battle."""
        if len(self.faulty) > MOST_SHOWN:
            return None
        data = _without(self.data, (), {_to_drop(where) for where in self.faulty})
        try:
            return schema.BattleFile.model_validate(data)
        except ValidationError:
            return None

    def _cross_check(self, battle: Battle) -> Iterator[Problem]:
        """Cross-checks, but for those that a key which could not be read might have upset."""
        faults = {*self.faulty, *self.misspelt, *self._unread()}
        paths = {path_of(where)[:depth] for where in faults for depth in (1, 2)}
        for problem in cross_check(battle):
            entry, key = problem.where[:-1], "".join(path_of(problem.where)[-1:])
            own = [(*entry, each) for each in (key, "kind", *RESTS_ON_OWN.get(key, ()))]
            if faults.isdisjoint([entry, *own]) and paths.isdisjoint(RESTS_ON_ANY.get(key, ())):
                yield problem

    def refusal(self) -> InputError:
        located = any(problem.where for problem in self.problems)
        return refusal(
            self.problems, self.source, self.data, key_lines(self.text) if located else {}
        )


def _to_drop(where: Where) -> Where:
    """What a fault spoils: its key, or all of a table that has only required keys."""
    if where[0] in ("table", "balance"):
        return where[:1]
    return where[:-1] if where[-2:-1] == ("ships",) else where


def _without(value: Any, where: Where, dropped: set[Where]) -> Any:
    if not any(each[: len(where)] == where for each in dropped):
        return value
    if isinstance(value, list):
        return [_without(item, (*where, number), dropped) for number, item in enumerate(value)]
    stand_ins = STAND_INS.get(str(where[-2]), {}) if len(where) > 1 else {}
    items = value.items() if isinstance(value, dict) else ()
    return stand_ins | {
        key: _without(item, (*where, key), dropped)
        for key, item in items
        if (*where, key) not in dropped
    }


def read_battle(path: str | Path) -> Battle:
    return parse_battle(read_text(Path(path)), str(path))


def read_house_rules(path: str | Path) -> HouseRules:
    """The [rules] table of any TOML file."""
    return parse_house_rules(read_text(Path(path)), str(path))
