"""The battle file: reading it from a path or the shelf, writing it, and adding to it."""

from importlib.resources import files
from pathlib import Path

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.files.battle.reader import parse_battle, read_battle
from etherflyer.words.suggest import suggest

SHELF = "etherflyer.scenarios"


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
