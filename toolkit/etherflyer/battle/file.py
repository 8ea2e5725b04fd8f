"""The battle file: reading it from a path or the shelf, writing it, and adding to it."""

from importlib.resources import files
from pathlib import Path

from etherflyer.battle.edit import with_dice, with_orders
from etherflyer.battle.model import Battle
from etherflyer.battle.reader import battle_from_data, parse_battle, parse_house_rules
from etherflyer.battle.writer import battle_text, orders_text
from etherflyer.errors import InputError
from etherflyer.rules.vessels import HouseRules
from etherflyer.storage import read_text
from etherflyer.text import suggest

__all__ = [
    "battle_from_data",
    "battle_text",
    "load_battle",
    "orders_text",
    "parse_battle",
    "read_battle",
    "read_house_rules",
    "shelf",
    "with_dice",
    "with_orders",
]

SHELF = "etherflyer.scenarios"


def read_battle(path: str | Path) -> Battle:
    return parse_battle(read_text(Path(path)), str(path))


def read_house_rules(path: str | Path) -> HouseRules:
    """The [rules] table of any TOML file."""
    return parse_house_rules(read_text(Path(path)), str(path))


def shelf() -> list[str]:
    """The names of the ready scenarios."""
    names = (entry.name for entry in files(SHELF).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def load_battle(name_or_path: str | Path) -> Battle:
    """The battle in a file or, if there is no such file, the ready scenario of that name."""
    path, name = Path(name_or_path), str(name_or_path).lower()
    if not path.is_file():
        if name in shelf():
            return parse_battle(files(SHELF).joinpath(f"{name}.toml").read_text("utf-8"), name)
        if not path.exists() and (close := suggest(name, shelf())):
            raise InputError(f"{path}: there is no such file. Did you mean the scenario `{close}`?")
    return read_battle(path)
