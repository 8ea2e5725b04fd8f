"""Who holds each command. It is kept beside the game and not in it, as a seat's key is a secret."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError

from etherflyer.battle.model import Battle
from etherflyer.battle.wording import side_name
from etherflyer.errors import InputError
from etherflyer.files.storage import write_file
from etherflyer.service.folder import Folder
from etherflyer.words.figures import capital, line

SEATS = ".etherflyer-seats"
HERE, PHONE = "here", "phone"
# From gentle to hard, each with its share of the wins against the admiral at six a side, in
# per cent, as docs/measurements.md has them.
CAPTAINS = {
    "random": ("The novice", 2),
    "skirmisher": ("The skirmisher", 30),
    "brawler": ("The brawler", 32),
    "admiral": ("The admiral", 50),
    "quick-sea-lord": ("The quick sea-lord", 82),
    "sea-lord": ("The sea-lord", 92),
}


class Command(NamedTuple):
    """A side or, where it has several players, one player's part of it."""

    name: str
    side: int
    ships: tuple[str, ...]


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Seat(BaseModel, frozen=True):
    holder: str  # HERE, PHONE or a captain
    key: str = Field(default_factory=new_key)  # which opens it while it is on a phone


class Seating(BaseModel, frozen=True):
    file: str
    fleets: str  # tells this game from another that is later given its file's name
    seats: tuple[Seat, ...]  # one for each command
    onlookers: str = Field(default_factory=new_key)
    teach: bool = False
    brisk: bool = False  # captains do not wait for their moves to be seen
    whim: int = Field(default_factory=lambda: secrets.randbits(32))

    @property
    def keys(self) -> list[str]:
        return [self.onlookers, *(seat.key for seat in self.seats if seat.holder == PHONE)]


def commands_of(battle: Battle) -> list[Command]:
    found: dict[tuple[int, str], list[str]] = {}
    for ship in battle.ships:
        found.setdefault((battle.side_numbers[ship.side], ship.player or ""), []).append(ship.id)
    commands = []
    for (side, player), ships in sorted(found.items(), key=lambda item: item[0][0]):
        name = capital(side_name(battle.sides[side].name))
        named = player and player.casefold() != name.casefold()
        commands.append(Command(f"{name} ({line(player)})" if named else name, side, tuple(ships)))
    return commands


def fleets_of(battle: Battle) -> str:
    return _digest(repr([command[1:] for command in commands_of(battle)]))


def read_seating(folder: Folder, name: str) -> Seating | None:
    return _read(_path(folder, name))


def every_seating(folder: Folder) -> Iterator[Seating]:
    with suppress(InputError):
        yield from filter(None, map(_read, _path(folder, "").parent.glob("*.json")))


def save_seating(folder: Folder, seating: Seating) -> None:
    _path(folder, "").parent.mkdir(mode=0o700, exist_ok=True)
    write_file(_path(folder, seating.file), seating.model_dump_json().encode(), force=True)


def move_seating(folder: Folder, name: str, to: str | None) -> None:
    """Seats follow a file that is renamed, and end with one that is deleted."""
    if name != to and (seating := read_seating(folder, name)):
        if to:
            save_seating(folder, seating.model_copy(update={"file": to}))
        _path(folder, name).unlink()


def _read(path: Path) -> Seating | None:
    with suppress(OSError, ValidationError):
        return None if path.is_symlink() else Seating.model_validate_json(path.read_bytes())
    return None


def _path(folder: Folder, name: str) -> Path:
    if (home := folder.root / SEATS).is_symlink():
        raise InputError(f"{SEATS} is a link. Remove it, so that seats can be kept there.")
    return home / f"{_digest(name)}.json"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
