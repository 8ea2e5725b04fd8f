"""What a folder holds: each file's sort, and a line about each battle."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Literal

from etherflyer.battle.model import Battle
from etherflyer.battle.wording import side_name
from etherflyer.errors import InputError, option
from etherflyer.files.shelf import shelf
from etherflyer.files.toml.positions import as_meant, statements
from etherflyer.referee.game import play_battle
from etherflyer.service.folder import FONTS, SHEETS, Folder, discreetly, version_of
from etherflyer.words.figures import capital, count, figure, line, listed

Sort = Literal["battle", "sheet", "designs", "recipe", "rules", "font"]
STARTER = "starter"
ON_A_PAGE = 24
FAULTS_SHOWN = 3


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    version: str = ""
    kind: str = ""
    sides: str = ""
    summary: str = ""
    progress: str = ""  # of a game that has begun
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contents:
    battles: list[Entry]  # a page of them
    more: bool
    ready: list[Entry]
    others: dict[str, Sort]


def contents(folder: Folder, page: int = 1) -> Contents:
    every = sorts(folder)
    battles = [name for name, sort in every.items() if sort == "battle"]
    return Contents(
        [entry(folder, name) for name in battles[(page - 1) * ON_A_PAGE : page * ON_A_PAGE]],
        len(battles) > page * ON_A_PAGE,
        [entry(folder, name) for name in ready_names()],
        {name: sort for name, sort in every.items() if sort != "battle"},
    )


def battles_offered(folder: Folder) -> dict[str, dict[str, str]]:
    """What to call each battle that there is, by its name, under headings."""
    own = {name: stem_of(name) for name in names_of(folder, "battle")}
    ready = {name: capital(name.replace("-", " ")) for name in ready_names()}
    return {"Yours": own, "Ready to play": ready}


def ready_names() -> list[str]:
    return sorted(shelf(), key=STARTER.__ne__)


def sorts(folder: Folder) -> dict[str, Sort]:
    files = folder.files().items()
    return {name: _sort(folder, name, file.st_mtime_ns, file.st_size) for name, file in files}


def names_of(folder: Folder, *wanted: Sort) -> list[str]:
    return [name for name, sort in sorts(folder).items() if sort in wanted]


def entry(folder: Folder, name: str) -> Entry:
    """A battle's entry. One that cannot be read has its faults."""
    try:
        return _entry(name, folder.text(name))
    except InputError as error:
        faults = error.worded(option)
        more = [f"There are {len(faults) - FAULTS_SHOWN} more."] * (len(faults) > FAULTS_SHOWN + 1)
        return Entry(
            name, stem_of(name), faults=(*faults[:FAULTS_SHOWN], *more) if more else faults
        )


def stem_of(name: str) -> str:
    """Every scenario that the command makes has the same name, so its folder's is used."""
    path = PurePosixPath(name)
    return path.parent.name if path.name == "scenario.toml" and path.parent.name else path.stem


def title_of(battle: Battle, name: str) -> str:
    return line(battle.title or stem_of(name))


@lru_cache(maxsize=4096)
def _sort(folder: Folder, name: str, *when: int) -> Sort:
    if name.lower().endswith((*SHEETS, *FONTS)):
        return "sheet" if name.lower().endswith(SHEETS) else "font"
    try:
        keys = {each.where[0] for each in statements(as_meant(folder.text(name)))}
    except InputError:
        return "battle"
    signs: dict[str, Sort] = {"ship": "battle", "design": "designs", "role": "recipe"}
    usual: Sort = "rules" if keys - {"format"} == {"rules"} else "battle"
    return next((sort for key, sort in signs.items() if key in keys), usual)


@lru_cache(maxsize=128)
def _entry(name: str, text: str) -> Entry:
    battle = discreetly(text, name)
    table, limit = battle.table, battle.turn_limit
    facts = [count(len(battle.ships), "vessel")]
    facts += [f"{figure(table.width)} × {figure(table.depth)} cm"] if table else []
    facts += [count(limit, "turn")] if limit else []
    sides = [side_name(side.name) for side in battle.sides]
    kind = capital(line(battle.kind or "scenario").replace("-", " "))
    return Entry(
        name,
        title_of(battle, name),
        version_of(text),
        "A first game" if name == STARTER else kind,
        capital(" against ".join(sides) if len(sides) < 3 else listed(sides)),
        " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts),
        progress_of(battle),
    )


def progress_of(battle: Battle) -> str:
    if battle.unfinished:
        return f"Turn {battle.unfinished.turn} is in play"
    if not battle.played:
        return "At the table" * battle.on_table
    if not (ruling := play_battle(battle)).legal:
        return f"Turn {ruling.turn_at_issue} is not legal"
    if ruling.turns_to_roll:
        return f"Turn {ruling.turns_to_roll[0]} has dice to roll"
    if not (standing := ruling.standing).ending:
        return f"{count(battle.played, 'turn')} played"
    return "Drawn" if len(standing.leaders) > 1 else f"Won by {side_name(standing.leaders[0])}"
