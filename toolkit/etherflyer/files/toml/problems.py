"""Mistakes in a TOML file, put so that a player can find and mend them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import ErrorDetails

from etherflyer.files.toml.keys import Entry, tables_of
from etherflyer.files.toml.positions import Where, path_of
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import suggest

MOST_SHOWN = 200

# Words that mean a key without looking like it.
SYNONYMS = {
    "base": "base_mm",
    "course": "heading",
    "dice": "guns",
    "facing": "heading",
    "faction": "side",
    "gun_dice": "guns",
    "height": "depth",
    "id": "ship",
    "length": "depth",
    "move": "plot",
    "nation": "side",
    "pos": "at",
    "position": "at",
    "speed": "max_speed",
    "team": "side",
    "turns": "turn_limit",
    "version": "format",
    "vessel": "ship",
    "x": "at",
    "y": "at",
}


class Problem(NamedTuple):
    where: Where
    text: str
    line: int | None = None


class Notice(Problem):
    """Something in a file that does not stop it being used."""


def table_at(model: type[Entry], path: tuple[str, ...]) -> type[Entry] | None:
    tables = tables_of(model)
    return tables.get(path) or tables.get((*path[:-1], "*"))


def _keys_beside(model: type[Entry], where: Where) -> dict[str, str]:
    return (table_at(model, path_of(where[:-1])) or model).described()


def explain(model: type[Entry], error: ErrorDetails) -> str:
    """One of pydantic's findings, in our words."""
    where, path = error["loc"], path_of(error["loc"])
    header = ".".join(path)
    match error["type"]:
        case "value_error":
            return str(error["ctx"]["error"])
        case "extra_forbidden":
            return _unknown_key(model, where)
        case "missing" if path == ("ship",):
            return 'there are no ships. Add a [[ship]] line, and class = "III" under it.'
        case "missing":
            return f"this is missing. {_keys_beside(model, where)[path[-1]]}".strip()
        case "list_type" if not table_at(model, path):
            return 'write a list in square brackets, such as ["A1", "A2"].'
        case "model_type" | "dict_type" if isinstance(where[-1], str):
            return f"write one [{header}] line, in single brackets, with its keys under it."
        case "list_type" | "tuple_type" | "model_type":
            return f"start each one with a [[{header}]] line, in double brackets."
    return f"{error['msg']}."


def key_meant(model: type[Entry], where: Where) -> str | None:
    """The key that an unknown one seems to stand for."""
    key, keys = str(where[-1]), _keys_beside(model, where)
    if SYNONYMS.get(key) in keys:
        return SYNONYMS[key]
    return None if key in model.described() else suggest(key, keys)


def _unknown_key(model: type[Entry], where: Where) -> str:
    if meant := key_meant(model, where):
        return f"did you mean `{meant}`?"
    key = str(where[-1])
    for path, table in tables_of(model).items():
        if key not in table.described():
            continue
        if table_at(model, (*path, key)):
            return f"this does not belong here. Its heading is `{'.'.join((*path, key))}`."
        home = f"under a `{'.'.join(path)}` heading" if path else "at the top, above any [heading]"
        return f"this does not belong here. It goes {home}."
    return f"unknown key. The keys here are: {', '.join(_keys_beside(model, where))}."


def line_of(where: Where, lines: Mapping[Where, int]) -> int | None:
    while where and where not in lines:
        where = where[:-1]
    return lines.get(where)


def sentence(problem: Problem, model: type[Entry], source: str, data: Mapping[str, Any]) -> str:
    parts = [source, *([f"line {problem.line}"] if problem.line else [])]
    where = problem.where
    # A position in a list of plain values, such as ships = [...], adds nothing to its key.
    if where and isinstance(where[-1], int) and not table_at(model, path_of(where)):
        where = where[:-1]
    key = where[-1] if where and isinstance(where[-1], str) else None
    parts.extend(_entries(where if key is None else where[:-1], data))
    return f"{', '.join(parts)}: {'' if key is None else quoted(key) + ': '}{problem.text}"


def _entries(where: Where, data: Any) -> Iterator[str]:
    """The tables on the way to a place, such as "turn 2", "order 1 (A1)"."""
    if where and all(isinstance(part, str) for part in where):
        yield f"[{'.'.join(path_of(where))}]"
    for before, part in zip((None, *where), where, strict=False):
        try:
            data = data[part]
        except (LookupError, TypeError):
            data = None
        if isinstance(part, int):
            yield f"{before} {part + 1}{_called(data)}"


def _called(entry: object) -> str:
    keys = ("id", "name", "ship", "kind")
    given = [entry.get(key) for key in keys] if isinstance(entry, dict) else []
    names = [quoted(name)[1:-1] for name in given if isinstance(name, str) and name.strip()]
    return f" ({' '.join(names)})" if names else ""
