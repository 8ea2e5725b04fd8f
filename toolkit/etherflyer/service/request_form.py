"""A request as a form asks for it, from the one table of options."""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, option, within
from etherflyer.files import values
from etherflyer.generate.request import DEFAULT_KIND, Request
from etherflyer.service.folder import Folder
from etherflyer.service.listing import Sort, names_of, sorts
from etherflyer.service.options import OPTIONS, command_words, request_from
from etherflyer.service.rules_form import examples
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import choose

# The sorts of file that each option which names one can use.
FILES: dict[str, tuple[Sort, ...]] = {"designs": ("designs",), "rules_file": ("rules", "battle")}
MODELS: tuple[Sort, ...] = ("sheet", "battle")


class Field(NamedTuple):
    name: str
    heading: str
    help: str
    switch: bool
    usual: bool | None  # of a switch
    files: dict[str, str] | None  # to choose from, if it names one, with what to call each


def request_fields(folder: Folder) -> list[Field]:
    files = sorts(folder)
    return [
        Field(
            name,
            each.heading,
            each.help,
            each.kind is bool,
            getattr(Request, name) if each.kind is bool else None,
            {f: f for sort in FILES.get(name, MODELS) for f in files if files[f] == sort}
            | (examples() if name == "rules_file" else {})
            if each.kind is Path
            else None,
        )
        for name, each in OPTIONS.items()
    ]


def kinds_offered(folder: Folder) -> dict[str, str]:
    """Each kind, the usual one first, with a line about it. The folder's recipes come last."""
    from etherflyer.generate.recipes.reader import kinds, load_recipe

    offered = {kind: load_recipe(kind).summary for kind in sorted(kinds(), key=DEFAULT_KIND.__ne__)}
    return offered | dict.fromkeys(names_of(folder, "recipe"), "A recipe of your own.")


def request_in(folder: Folder, typed: Mapping[str, str]) -> Request:
    """The request for a form's fields, of which an empty one leaves the choice to the kind."""
    given: dict[str, Any] = {}
    for name, text in ((name, text.strip()) for name, text in typed.items() if text.strip()):
        if name != "kind" and name not in OPTIONS:
            raise InputError(f"There is no option {quoted(name)}.")
        with within(option(name)):
            if name == "kind":
                given[name] = (
                    _file(folder, text, "recipe")
                    if "." in text
                    else choose(text, kinds_offered(folder), "kind")
                )
            elif name == "rules_file" and text in examples():
                given[name] = Path(text)
            elif (kind := OPTIONS[name].kind) is Path:
                given[name] = _file(folder, text, *FILES.get(name, MODELS))
            else:
                given[name] = values.flag(text) if kind is bool else text
    return request_from(given)


def _file(folder: Folder, name: str, *wanted: Sort) -> Path:
    path, sort = folder.file(name), sorts(folder).get(name)
    if sort not in wanted:
        raise InputError(f"{quoted(name)} is not the right sort of file for this.")
    if sort == "battle":
        folder.battle(name)  # so that any fault is told without its secrets
    return path


def as_typed(name: str, value: object) -> str:
    """An option's value as its field would hold it."""
    if value == getattr(Request, name) and type(value) is type(getattr(Request, name)):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return shlex.split(command_words(name, value)[1])[0]


def typed_for(folder: Folder, battle: Battle) -> dict[str, str] | None:
    """The fields that would ask for another like it: those of its command, but for the seed."""
    words: list[str] = []
    with suppress(ValueError):
        words = shlex.split(battle.command or "")
    if words[1:2] != ["generate"] or len(words) < 3:
        return None
    # A command gives only the last part of a file's name.
    files = {PurePosixPath(name).name: name for name in reversed(folder.files())}
    typed = {"kind": files.get(words[2], words[2])}
    for name, each in OPTIONS.items():
        flag, denial = command_words(name)[0], command_words(name, False)[0]
        if each.kind is bool and {flag, denial} & set(words):
            typed[name] = "yes" if flag in words else "no"
        elif flag in words[:-1] and name != "seed":
            value = words[words.index(flag) + 1]
            typed[name] = files.get(value, value) if each.kind is Path else value
    return typed
