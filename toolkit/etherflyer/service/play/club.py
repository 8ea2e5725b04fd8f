"""A folder's games: starting them, finding the one that a seat belongs to, and handing seats on."""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, within
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.shelf import shelf
from etherflyer.referee.live.table_game import TableGame
from etherflyer.service.folder import Folder
from etherflyer.service.listing import title_of
from etherflyer.service.play.captaining import Elsewhere
from etherflyer.service.play.match import Match, Unseated, discreet
from etherflyer.service.play.seating import (
    CAPTAINS,
    HERE,
    PHONE,
    Seat,
    Seating,
    commands_of,
    every_seating,
    fleets_of,
    new_key,
    read_seating,
    save_seating,
)
from etherflyer.service.playing import Game

ONLOOKERS = -1  # in place of a command's number


@dataclass(frozen=True)
class Start:
    file: str
    holders: tuple[str, ...]  # of each command
    teach: bool = False
    brisk: bool = False
    on_table: bool = False
    afresh: bool = False  # a game that has begun is played again from its opening, in a new file


class Club:
    def __init__(self, folder: Folder, elsewhere: Elsewhere) -> None:
        self.folder, self.elsewhere = folder, elsewhere
        self._matches: dict[str, Match] = {}
        self._lock = threading.Lock()
        self._index()

    def has_seat(self, key: str) -> bool:
        return _hashed(key) in self._files

    def is_seated(self, name: str) -> bool:
        if name in shelf() or not read_seating(self.folder, name):
            return False
        with suppress(Unseated):
            return bool(self.match(name))
        return False

    def match(self, name: str) -> Match:
        self.folder.file(name)
        with self._lock:
            match = self._matches.setdefault(name, Match(self.folder, name, self.elsewhere))
        match.catch_up()
        return match

    def at_hand(self, key: str | None, name: str) -> Match | None:
        """A seat's game, or the host's, if it is open already."""
        return self._matches.get(self._files.get(_hashed(key), "") if key else name)

    def match_of(self, key: str) -> Match:
        with discreet(key):
            match = self.match(self._files.get(_hashed(key), ""))
        match.held_by(key)
        return match

    def start(self, start: Start) -> str:
        """The game's file: a new one, unless the game has begun already."""
        battle, name = self.folder.battle(start.file), start.file
        in_place = battle.has_begun and not start.afresh
        if not in_place:
            # With a seed, whoever had the scenario could foresee its dice.
            title = title_of(battle, name)
            battle = replace(battle, title=title, turns=(), unfinished=None, dice_seed=None)
            battle = replace(battle, on_table=start.on_table, log=())
        _check_holders(battle, start.holders)
        with within(name):
            (TableGame if battle.on_table else Game).start(battle)
        if not in_place:
            near = "" if name in shelf() else name
            name = self.folder.add(f"{title} - game", ".toml", battle_text(battle).encode(), near)
        seats = tuple(Seat(holder=holder) for holder in start.holders)
        how: dict[str, Any] = {"teach": start.teach, "brisk": start.brisk}
        self._save(Seating(file=name, fleets=fleets_of(battle), seats=seats, **how))
        return name

    def rematch(self, name: str) -> str:
        """The same battle, with each command passed on to the next side's players."""
        match = self.match(name)
        seats, first = match.seating.seats, match.commands[0].side
        turn = sum(command.side == first for command in match.commands)
        holders = tuple(seat.holder for seat in (*seats[turn:], *seats[:turn]))
        brisk, on_table = match.seating.brisk, match.game.battle.on_table
        return self.start(Start(name, holders, False, brisk, on_table, afresh=True))

    def hand_over(self, name: str, command: int, holder: str) -> None:
        """Whoever had the seat loses it, even if it stays on a phone."""
        with (match := self.match(name)).lock:
            seats = list(match.seating.seats)
            if command == ONLOOKERS:
                change: dict[str, object] = {"onlookers": new_key()}
            elif 0 <= command < len(seats):
                seats[command] = Seat(holder=holder)
                _check_holders(match.game.battle, [seat.holder for seat in seats])
                change = {"seats": tuple(seats)}
            else:
                raise InputError("This game has no such command.")
            self._save(seating := match.seating.model_copy(update=change))
            match.reseat(seating)

    def forget(self, name: str) -> None:
        """After its file is renamed or deleted."""
        if match := self._matches.pop(name, None):
            match.reseat(None)
        self._index()

    def _save(self, seating: Seating) -> None:
        save_seating(self.folder, seating)
        if match := self._matches.get(seating.file):
            match.reseat(None)
        self._index()

    def _index(self) -> None:
        with self._lock:
            every = every_seating(self.folder)
            self._files = {_hashed(key): one.file for one in every for key in one.keys}


def _hashed(key: str) -> bytes:
    """So that the time of a look-up tells nothing of any key."""
    return hashlib.sha256(key.encode(errors="replace")).digest()


def _check_holders(battle: Battle, holders: Sequence[str]) -> None:
    if len(holders) != len(commands_of(battle)) or set(holders) - {HERE, PHONE, *CAPTAINS}:
        raise InputError("Say who takes each command: this screen, a phone or a captain.")
    if set(holders) & set(CAPTAINS):
        if battle.on_table:
            raise InputError("A computer captain cannot see a real table. Give it to a player.")
        from etherflyer.playtest.opening import refuse_unplayable

        refuse_unplayable(battle)
