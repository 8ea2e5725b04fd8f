"""What a program passes to the API, read as a player's values are. One name has one reader."""

import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import partial, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from etherflyer.battle.model import Battle, Ship, Terrain
from etherflyer.errors import InputError, option, refuse, within
from etherflyer.files import values
from etherflyer.files.battle.reader import assembled, read_house_rules
from etherflyer.files.battle.rule_values import conflicts
from etherflyer.files.battle.schema import LARGEST_INTEGER, RulesEntry
from etherflyer.files.battle.tables import as_tables, plain_value
from etherflyer.generate.request import Request
from etherflyer.playtest.captains.styles import style
from etherflyer.printing.options import AIDS, PrintOptions
from etherflyer.referee.records import Ruling
from etherflyer.referee.single.check import Situation
from etherflyer.referee.validation import validated
from etherflyer.rules import limits
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules, Values
from etherflyer.rules.manoeuvres import STRAIGHT_BETWEEN
from etherflyer.rules.vessels import CLASS_NUMBERS, Vessel
from etherflyer.service.advising import Advice
from etherflyer.service.opening import load_battle
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import choose

Given = ParamSpec("Given")
Result = TypeVar("Result")
Reader = Callable[[Any], Any]

# Kept on a battle as its cached properties are, and so dropped by `dataclasses.replace`.
_SOUND = "_sound"


def checked(function: Callable[Given, Result], **readers: Reader) -> Callable[Given, Result]:
    """The function, refusing a bad argument by name. `readers` stand in for the usual ones."""
    signature = inspect.signature(function)
    usual = {name: one.default for name, one in signature.parameters.items()}
    read = {name: readers.get(name) or READERS[name] for name in usual if name != "self"}

    @wraps(function)
    def call(*arguments: Given.args, **keywords: Given.kwargs) -> Result:
        given = (bound := signature.bind(*arguments, **keywords)).arguments
        for name, value in given.items():
            if name in read and value is not usual[name]:
                with within(option(name)):
                    given[name] = read[name](plain_value(value))
                    if name in IN_CONTEXT:
                        IN_CONTEXT[name](given[name], given)
        result = function(*bound.args, **bound.kwargs)
        if isinstance(result, Battle):
            vars(result)[_SOUND] = True
        return result

    return call


def _whole(least: int, most: int) -> Reader:
    return partial(values.whole, least=least, most=most)


def _number(least: float, most: float) -> Reader:
    return partial(values.number, least=least, most=most)


def _one_of(*choices: str) -> Reader:
    return lambda value: choose(values.name(value), choices, "choice")


def _a(kind: Any, what: str) -> Reader:
    def read(value: object) -> object:
        if not isinstance(value, kind):
            raise InputError(f"{quoted(value)} is not {what}.")
        return value

    return read


def _several(each: Reader) -> Reader:
    """Reads a list, or one value as a list of one."""
    return lambda value: tuple(
        each(plain_value(one)) for one in (value if isinstance(value, list | tuple) else [value])
    )


def _record(kind: Any, **readers: Reader) -> Reader:
    """Reads a named tuple or a dataclass, field by field."""
    usual = getattr(kind, "_field_defaults", None)
    if usual is None:
        usual = {field.name: field.default for field in fields(kind)}

    def read(value: object) -> object:
        _a(kind, f"a {kind.__name__}")(value)
        found = {name: getattr(value, name) for name in kind.__match_args__}
        for name, part in found.items():
            if part is not usual.get(name, ...):
                with within(f"its `{name}`"):
                    found[name] = (readers.get(name) or READERS[name])(plain_value(part))
        return kind(**found)

    return read


def _path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise InputError(f"{quoted(value)} is not a path.")
    return Path(value)


def _battle(value: object) -> Battle:
    if isinstance(value, str | os.PathLike):
        return load_battle(_path(value))
    if not isinstance(value, Battle):
        raise InputError(f"{quoted(value)} is not a Battle, a file or a ready scenario.")
    if _SOUND in vars(value):
        return value
    with within("its `rules`"):
        rules = _rules(value.rules)
    sound = validated(as_tables(value), "as a file", rules)
    vars(sound)[_SOUND] = True
    return sound


def _rules(value: object) -> Any:
    if isinstance(value, str | os.PathLike):
        return read_house_rules(_path(value))
    if value is STANDARD_RULES:
        return value
    keys = RulesEntry.model_fields
    readers = {key: found.read for key in keys for found in keys[key].metadata}
    rules = _record(HouseRules, **readers)(value)
    refuse(f"its `{key}`: {text}" for key, text in conflicts(rules))
    return rules


def _class_table(value: object) -> Any:
    if len(table := _several(_record(Values))(value)) != len(CLASS_NUMBERS):
        raise InputError(f"give the values of all {len(CLASS_NUMBERS)} classes.")
    return table


def _vessel(value: object) -> Any:
    if not isinstance(value, Vessel):
        raise InputError(f"{quoted(value)} is not a vessel. `build_vessel` makes one.")
    return _record(Vessel)(value)


def _situation(value: object) -> Any:
    found = _record(Situation)(value)
    with within("its `terrain`"):
        tables = {"ship": [{"class": 1}], "terrain": as_tables(found.terrain)}
        found = found._replace(terrain=found.terrain and assembled(tables, "as a file").terrain)
    if not found.others:
        return found
    with within("its `others`"):
        others = assembled({"ship": as_tables(found.others)}, "as a file", rules=found.rules).ships
        if others[0].at is None:
            raise InputError("each needs an `at`, in cm to starboard and ahead.")
    return found._replace(others=others)


def _request(value: object) -> Request:
    if isinstance(value, str):
        return Request(value)
    request: Request = _a(Request, "a Request")(value)
    with within("its `rules`"):
        return replace(request, rules=_rules(request.rules))


def _tilt(value: object) -> Any:
    return _several(_number(0, 1e9))(value.split(":") if isinstance(value, str) else value)


def _speeds(value: object) -> Any:
    speeds = _a(Mapping, "a mapping of ids to speeds")(value)
    return {values.name(ship): READERS["speed"](plain_value(one)) for ship, one in speeds.items()}


def _length(value: object) -> object:
    return value if isinstance(value, str) else values.number(value, 0, limits.LENGTH_CM)


def _captain(value: object) -> str:
    return style(values.name(value)).name


READERS: dict[str, Reader] = {
    **dict.fromkeys(("class_number", "attacker", "defender"), values.parse_class),
    **dict.fromkeys(
        ("civilian", "reply", "spread", "keep_ships", "thorough", "ink_saving"), values.flag
    ),
    **dict.fromkeys(("secrets", "by_post", "all_counters", "reroll"), values.flag),
    **dict.fromkeys(("side", "paper", "card_size", "cut_colour", "engrave_colour"), values.name),
    **dict.fromkeys(("source", "encoding", "map_file"), _a(str, "text")),
    **dict.fromkeys(("parts", "sides", "ships", "players"), _several(values.name)),
    **dict.fromkeys(("thickness_mm", "peg_mm"), _length),
    **dict.fromkeys(("speed", "was", "max_speed"), _whole(0, limits.SPEED)),
    **dict.fromkeys(("dice", "hits", "damage"), _whole(0, limits.HITS)),
    **dict.fromkeys(("name_or_path", "templates"), _path),
    **dict.fromkeys(("plot", "after"), _a(str, "a plot, which is text")),
    "advice": _a(Advice, "what `advise` returns"),
    "aid": _one_of(*AIDS),
    "base_mm": values.base_mm,
    "battle": _battle,
    "captain": _captain,
    "captains": _several(_captain),
    "classes": _class_table,
    "fonts": _several(_path),
    "format": _one_of("svg", "png", "pdf"),
    "games": _whole(1, limits.PLAYTEST_GAMES),
    "guns": _whole(0, limits.GUNS),
    "hull": _whole(1, limits.HULL),
    "options": _record(PrintOptions, format=values.name, turn=_whole(0, limits.TURNS)),
    "others": _several(_a(Ship, "a Ship")),
    "owed": _number(0, STRAIGHT_BETWEEN),
    "progress": _a(Callable, "a function of two numbers"),
    "request": _request,
    "rules": _rules,
    "ruling": _a(Ruling, "what `play_battle` returns"),
    "seed": _whole(0, LARGEST_INTEGER),
    "situation": _situation,
    "speeds": _speeds,
    "terrain": _several(_a(Terrain, "a Terrain")),
    "text": _a(str | Mapping, "TOML text, or its tables"),
    "threads": _whole(1, 256),
    "tilt": _tilt,
    "turn": _whole(0, limits.TURN),
    "upto": _whole(0, limits.TURNS),
    "vessel": _vessel,
}
TURN_NUMBER = READERS["upto"]
# What only the arguments before one can show to be wrong with it.
IN_CONTEXT: dict[str, Callable[[Any, dict[str, Any]], object]] = {
    "side": lambda side, given: (given.get("battle") or given["self"].battle).find_side(side),
    "upto": lambda upto, given: values.whole(upto, 0, given["battle"].played),
}
