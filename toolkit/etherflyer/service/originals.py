"""The files that come with the toolkit, for a player to look over, copy and change."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from etherflyer.files.battle.json_schema import json_schema
from etherflyer.files.shelf import shelf, shipped
from etherflyer.files.storage import write_files
from etherflyer.generate.recipes.reader import kinds, load_recipe, recipe_text
from etherflyer.referee.validation import parse_battle
from etherflyer.service.results import Told, as_data
from etherflyer.words.figures import Listing
from etherflyer.words.suggest import choose
from etherflyer.words.templates import built_in_templates


@dataclass(frozen=True)
class Shelf:
    kinds: list[tuple[str, str]]
    ready: list[tuple[str, str | None, int]]

    def data(self) -> Any:
        return {
            "kinds": [dict(zip(("name", "summary"), row, strict=True)) for row in self.kinds],
            "shelf": [
                dict(zip(("name", "title", "ships"), row, strict=True)) for row in self.ready
            ],
        }

    def told(self) -> Told:
        return [
            "Kinds, for `etherflyer generate KIND`:\n",
            Listing(("Kind", "The problem"), self.kinds),
            "\nReady scenarios, for `etherflyer print pack NAME`:\n",
            Listing(("Name", "Title", "Vessels"), self.ready, "llr"),
        ]


@dataclass(frozen=True)
class Copied:
    files: list[Path]

    def data(self) -> Any:
        return as_data(self)

    def told(self) -> Told:
        return [f"Wrote {self.files[0] if len(self.files) == 1 else self.files[0].parent}"]


def list_shelf() -> Shelf:
    ready = {name: parse_battle(shipped(name), name) for name in shelf()}
    rows = [(name, battle.title, len(battle.ships)) for name, battle in ready.items()]
    return Shelf([(kind, load_recipe(kind).summary) for kind in kinds()], rows)


def copy_out(name: str, recipe: bool, out: Path | None, force: bool) -> Copied:
    """A kind's recipe, a ready scenario, example rules, the designs or the templates."""
    name = (
        choose(name, kinds(), "kind")
        if recipe
        else choose(name, [*shelf(), *shelf("rules"), "designs", "templates"], "scenario")
    )
    if recipe:
        texts = {out or Path(f"{name}-recipe.toml"): recipe_text(name)}
    elif name == "templates":
        texts = {(out or Path(name)) / each: text for each, text in built_in_templates().items()}
    else:
        folder = "lists/" if name == "designs" else "rules/" * (name in shelf("rules"))
        texts = {out or Path(f"{name}.toml"): shipped(folder + name)}
    write_files({path: text.encode() for path, text in texts.items()}, force=force)
    return Copied(list(texts))


def copy_schema(out: Path | None, force: bool) -> str:
    """The battle file's JSON Schema, which is saved if a file is named."""
    text = json.dumps(json_schema(), indent=2)
    write_files({out: f"{text}\n".encode()} if out else {}, force=force)
    return text
