"""The battle that a player names: a file, or a ready scenario."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, remark, within
from etherflyer.files.reading import read_text, reading_as
from etherflyer.files.shelf import shelf, shipped
from etherflyer.files.storage import add_to_file, finish_writing
from etherflyer.referee.validation import parse_battle
from etherflyer.service.options import house_rules_in
from etherflyer.words.suggest import suggest


def load_battle(name_or_path: str | Path, encoding: str | None = None) -> Battle:
    """The battle in a file or, if there is no such file, the ready scenario of that name."""
    with reading_as(encoding) if encoding else nullcontext():
        return parse_battle(*_text_and_source(Path(name_or_path)))


def open_battle(
    path: Path, rules_file: Path | None = None, parse: Callable[..., Battle] = parse_battle
) -> Battle:
    """A file or a ready scenario, under the house rules of another file if one is named."""
    text, source = _text_and_source(path)
    if rules_file:
        battle = parse(text, f"{source} under {rules_file}", house_rules_in(rules_file))
    else:
        battle = parse(text, source)
    if battle.unfinished:
        remark(f"{path}: turn {battle.unfinished.turn} is still in play, and is left out.")
    return battle


def add_to_battle(
    path: Path,
    addition: Callable[[Battle], Battle],
    force: bool,
    parse: Callable[[str, str], Battle] = parse_battle,
) -> tuple[Battle, Battle]:
    """Write into a file what a function adds to its battle. Returns it before and after."""
    from etherflyer.files.battle.edit import with_additions

    if not path.is_file():
        _text_and_source(path)
        raise InputError(f"`{path}` is a ready scenario. To add to it, copy it out first.")
    battles = []

    def edit(text: str) -> str:
        battles.append(before := parse(text, str(path)))
        with within(path):
            battles.append(after := addition(before))
            return text if after == before else with_additions(text, before, after)

    add_to_file(path, edit, force=force)
    return battles[0], battles[1]


def _text_and_source(path: Path) -> tuple[str, str]:
    finish_writing(path.parent)
    name = str(path).lower()
    if not path.is_file():
        if name in shelf():
            return shipped(name), name
        if not path.exists() and (close := suggest(name, shelf())):
            raise InputError(f"{path}: there is no such file. Did you mean the scenario `{close}`?")
    return read_text(path), str(path)
