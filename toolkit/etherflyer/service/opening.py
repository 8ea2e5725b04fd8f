"""The battle that a player names: a file, or a ready scenario."""

from dataclasses import replace
from pathlib import Path

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, remark
from etherflyer.files.shelf import shelf, shipped
from etherflyer.referee.validation import parse_battle, read_battle
from etherflyer.service.options import house_rules_in
from etherflyer.words.suggest import suggest


def load_battle(name_or_path: str | Path) -> Battle:
    """The battle in a file or, if there is no such file, the ready scenario of that name."""
    path, name = Path(name_or_path), str(name_or_path).lower()
    if not path.is_file():
        if name in shelf():
            return parse_battle(shipped(name), name)
        if not path.exists() and (close := suggest(name, shelf())):
            raise InputError(f"{path}: there is no such file. Did you mean the scenario `{close}`?")
    return read_battle(path)


def open_battle(path: Path, rules_file: Path | None = None) -> Battle:
    """A file or a ready scenario, under the house rules of another file if one is named."""
    battle = load_battle(path)
    if battle.unfinished:
        remark(f"{path}: turn {battle.unfinished.turn} is still in play, and is left out.")
    return replace(battle, rules=house_rules_in(rules_file)) if rules_file else battle
