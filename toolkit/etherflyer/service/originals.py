"""The files that come with the toolkit, for a player to copy and change."""

from importlib.resources import files
from pathlib import Path

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.files.battle.reader import parse_battle
from etherflyer.files.shelf import SHELF, shelf
from etherflyer.generate.fleets.navies import list_text
from etherflyer.generate.recipes.reader import kinds, recipe_text
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import did_you_mean
from etherflyer.words.templates import built_in_templates


def _shelf_text(name: str) -> str:
    return (files(SHELF) / f"{name}.toml").read_text("utf-8")


def ready_scenario(name: str) -> Battle:
    """The one on the shelf, whatever files of that name are in the working folder."""
    return parse_battle(_shelf_text(name), name)


def copies(name: str, recipe: bool, out: Path | None) -> dict[Path, bytes]:
    """What to write for a kind's recipe, a ready scenario, the designs or the templates."""
    name = name.lower()
    known = kinds() if recipe else [*shelf(), "designs", "templates"]
    if name not in known:
        hint = "Add --recipe for its recipe." if name in kinds() else did_you_mean(name, known)
        raise InputError(f"There is no {'kind' if recipe else 'scenario'} {quoted(name)}. {hint}")
    if recipe:
        return {out or Path(f"{name}-recipe.toml"): recipe_text(name).encode()}
    if name == "templates":
        folder = out or Path(name)
        return {folder / each: text.encode() for each, text in built_in_templates().items()}
    text = list_text("designs.toml") if name == "designs" else _shelf_text(name)
    return {out or Path(f"{name}.toml"): text.encode()}
