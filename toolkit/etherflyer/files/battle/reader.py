"""From TOML text to a Battle, or to one error that lists every mistake in it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from etherflyer.battle.model import Battle
from etherflyer.errors import remark
from etherflyer.files.battle import schema
from etherflyer.files.battle.assemble import assemble, house_rules
from etherflyer.files.battle.crosscheck import cross_check, rule_conflicts
from etherflyer.files.reading import read_text
from etherflyer.files.shelf import shelf, shipped
from etherflyer.files.toml.positions import Where, path_of
from etherflyer.files.toml.problems import MOST_SHOWN, Notice, Problem
from etherflyer.files.toml.reader import Reading
from etherflyer.rules.house_rules import HouseRules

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
    "hit_on": [("rules", "reroll")],
    "name": [("ship", "side")],
    "side": [("ship", "side")],
    "ship": [("ship", "id"), ("ship", "name")],
    "ships": [("ship", "id"), ("ship", "name"), ("ship", "side")],
}


def assembled(
    text: str | Mapping[str, Any],
    source: str = "battle",
    check: Callable[[Battle], Iterable[Problem]] = lambda battle: (),
    rules: HouseRules | None = None,
) -> Battle:
    """The battle in TOML text, or in its tables, which `check` looks over once its keys are sound.

    `source` is what messages call the file, and `rules` stand in place of its own.
    """
    reading = Reading(schema.BattleFile, source, text)
    if reading.data.get("ship") == []:
        del reading.data["ship"]
    if file := reading.validated(schema.BattleFile, reading.data) or _salvaged(reading):
        battle = replace(assemble(file), rules=rules) if rules else assemble(file)
        reading.problems.extend(islice(_cross_check(reading, battle), MOST_SHOWN + 1))
        notices: list[Problem] = []
        for found in () if reading.problems else check(battle):
            (notices if isinstance(found, Notice) else reading.problems).append(found)
        if not reading.problems:
            for notice in reading.sentences(notices):
                remark(notice)
            return battle
    raise reading.refusal()


def read_house_rules(path: Path) -> HouseRules:
    """The [rules] table of any TOML file. A battle file with none has the standard rules.

    If there is no such file, it may be the name of one of our examples.
    """
    example = not path.is_file() and str(path).lower() in shelf("rules")
    text = shipped(f"rules/{str(path).lower()}") if example else read_text(path)
    reading = Reading(schema.BattleFile, str(path), text)
    if "rules" not in reading.data:
        if "ship" in reading.data:
            return assembled(reading.text, str(path)).rules
        reading.problems.append(Problem((), "there is no [rules] heading for house rules."))
    wanted = {key: value for key, value in reading.data.items() if key in ("format", "rules")}
    file = reading.validated(schema.RulesFile, wanted)
    if file:
        reading.problems.extend(rule_conflicts(house_rules(file.rules)))
    if file is None or reading.problems:
        raise reading.refusal()
    # Nobody expects the rest of a battle to come with its rules.
    known = schema.BattleFile.described() if "ship" in reading.data else wanted
    strays = [
        Notice((key,), "this is not used: only [rules] is.")
        for key in reading.data
        if key not in known
    ]
    for notice in reading.sentences(strays):
        remark(notice)
    return house_rules(file.rules)


def _salvaged(reading: Reading) -> schema.BattleFile | None:
    """The file without its faulty keys, if what is left still makes a battle."""
    if len(reading.faulty) > MOST_SHOWN:
        return None
    data = _without(reading.data, (), {_to_drop(where) for where in reading.faulty})
    try:
        return schema.BattleFile.model_validate(data)
    except ValidationError:
        return None


def _cross_check(reading: Reading, battle: Battle) -> Iterator[Problem]:
    """Cross-checks, but for those that a key which could not be read might have upset."""
    faults = {*reading.faulty, *reading.misspelt, *reading.unread()}
    paths = {path_of(where)[:depth] for where in faults for depth in (1, 2)}
    for problem in cross_check(battle):
        entry, key = problem.where[:-1], "".join(path_of(problem.where)[-1:])
        own = [(*entry, each) for each in (key, "kind", *RESTS_ON_OWN.get(key, ()))]
        if faults.isdisjoint([entry, *own]) and paths.isdisjoint(RESTS_ON_ANY.get(key, ())):
            yield problem


def _to_drop(where: Where) -> Where:
    """What a fault spoils: its key, or all of a table that has only required keys."""
    if where[0] in ("table", "balance", "unfinished", "log", "terrain"):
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
