"""One game in play: the steps that its seats take, and the captains who answer them."""

import hashlib
import json
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from etherflyer.errors import InputError
from etherflyer.service.folder import Changed, Folder, Missing
from etherflyer.service.play.captaining import Elsewhere, captain_step
from etherflyer.service.play.game_file import GameFile
from etherflyer.service.play.seating import (
    CAPTAINS,
    HERE,
    PHONE,
    Command,
    Seating,
    commands_of,
    fleets_of,
    read_seating,
)
from etherflyer.service.play.steps import AnyGame, Step, fort_speeds, moving, stepped
from etherflyer.service.play.views import Views, position_of
from etherflyer.service.playing import Game

PACE = 0.45  # seconds that a captain leaves for the move before his to be seen
TRUSTED = 1  # seconds for which the file is taken to be unchanged, when a seat only waits
STALE = "The game has moved on since that was chosen, so it was not played."


class Unseated(InputError):
    """Nobody has yet said who commands in this file."""


@contextmanager
def discreet(key: str | None) -> Iterator[None]:
    """A fault in the file is not told to a seat, as it might quote a secret."""
    try:
        yield
    except (InputError, OSError):
        if key is None:
            raise
        raise Missing("This game's file cannot be used just now. Ask the host.") from None


class _Earlier(NamedTuple):
    game: AnyGame
    mover: str


class Match:
    """A key of None is the host's. Whatever changes the game holds the lock."""

    seating: Seating
    commands: list[Command]

    def __init__(self, folder: Folder, name: str, elsewhere: Elsewhere) -> None:
        self.file, self._elsewhere = GameFile(folder, name), elsewhere
        self.review: tuple[AnyGame, str, str] | None = None  # of which game, by whom, as what job
        self.lock = threading.RLock()
        self.listeners: dict[Callable[[], object], str | None] = {}  # each with its seat's key
        self._checked = 0.0
        self._earlier: list[_Earlier] = []  # before each move that can still be taken back
        self._sent: dict[str | None, tuple[str, bytes]] = {}
        self._driving, self._trouble, self._seated = False, "", False

    @property
    def game(self) -> AnyGame:
        return self.file.game

    def catch_up(self) -> None:
        with self.lock:
            self._checked = 0.0
            if self.file.reread() or not self._seated:
                self._earlier, self._seated, battle = [], False, self.game.battle
                seating = read_seating(self.file.folder, self.file.name)
                if seating is None or seating.fleets != fleets_of(battle):
                    raise Unseated("This game has no seats now. Open it again from Home.")
                self.commands, self._seated = commands_of(battle), True
                self.reseat(seating)
            self._checked = time.monotonic()

    def reseat(self, seating: Seating | None) -> None:
        """With None, the seats are read again when they are next wanted."""
        with self.lock:
            if seating is None:
                self._seated, self._sent = False, {}
            else:
                self.seating = seating
                self._changed()

    def held_by(self, key: str | None) -> list[Command]:
        with self.lock:
            with discreet(key):
                self.catch_up()
            if key is not None and key not in self.seating.keys:
                raise Missing("This seat has been given up. Ask the host for a new code.")
            return self._held_by(key)

    def _held_by(self, key: str | None) -> list[Command]:
        return [
            command
            for command, seat in zip(self.commands, self.seating.seats, strict=True)
            if (seat.holder == HERE if key is None else (seat.holder, seat.key) == (PHONE, key))
        ]

    def view(self, key: str | None) -> tuple[str, bytes]:
        """All that a seat may see, as JSON, with a tag that depends on nothing else."""
        with self.lock:
            self.held_by(key)
            return self._view(key)

    def ready(self, key: str | None) -> tuple[str, bytes] | None:
        """The same without waiting, if it is made and the file has lately been looked at."""
        return self._sent.get(key) if time.monotonic() < self._checked + TRUSTED else None

    def _view(self, key: str | None) -> tuple[str, bytes]:
        if key not in self._sent:
            view = self._views.of(held := self._held_by(key), key is None)
            view |= {"back": self._way_back(held), "trouble": self._trouble}
            tag = hashlib.sha256((text := json.dumps(view)).encode()).hexdigest()[:16]
            self._sent[key] = tag, f'{{"tag": "{tag}", {text[1:]}'.encode()
        return self._sent[key]

    def at(self, key: str | None, position: str) -> tuple[AnyGame, set[str]]:
        """The game and a seat's vessels, if the game is where that seat last saw it."""
        with self.lock:
            mine = {ship for command in self.held_by(key) for ship in command.ships}
            if position != position_of(self.game):
                raise Changed(STALE)
            return self.game, mine

    def take(self, key: str | None, step: Step) -> None:
        with self.lock:
            game, mine = self.at(key, step.at)
            if step.do == "back":
                self._take_back(key)
                return
            who = None if key is None else "".join(one.name for one in self.held_by(key))
            after = stepped(game, step, mine, who)
            earlier = [*self._earlier, _Earlier(game, game.mover)] if game.mover else []
            with discreet(key):
                self._commit(after, earlier)

    def _way_back(self, held: list[Command]) -> str:
        mine = {ship for command in held for ship in command.ships}
        if self._views.written & mine:
            return "Change speeds"
        last = self._earlier[-1].mover if self._earlier else None
        return f"Take back {last}" if last in mine else ""

    def _take_back(self, key: str | None) -> None:
        if not self._way_back(held := self._held_by(key)):
            raise InputError(
                "That cannot be taken back, as dice have been rolled, a secret has been shown "
                "or another player has gone on."
            )
        with discreet(key):
            if written := self._views.written & {ship for one in held for ship in one.ships}:
                self._commit(self.game.erase(written), [])
            else:
                self.file.save(self._earlier[-1].game)
                self._earlier.pop()
                self._changed()

    def _commit(self, game: AnyGame, earlier: list[_Earlier]) -> None:
        final = _shown(game) != _shown(self.game)
        self.file.save(game)
        self._earlier = [] if final else earlier
        self._changed()

    def _changed(self) -> None:
        self._views, self._sent = Views(self.game, self.commands, self.seating), {}
        self._trouble = ""
        for listener, key in self.listeners.copy().items():
            if key is None or key in self.seating.keys:
                self._view(key)
            listener()
        if not self._driving and self._unasked():
            self._driving = True
            threading.Thread(target=self._drive, daemon=True).start()

    def _unasked(self) -> Callable[[], dict[str, int] | str] | None:
        """The next step that needs no person: a captain's, or a move with no choice in it."""
        game, whim, awaited = self.game, self.seating.whim, self._views.awaited
        if game.unwritten and not awaited:
            return lambda: fort_speeds(game)
        if not isinstance(game, Game):
            return None
        for command, seat in zip(self.commands, self.seating.seats, strict=True):
            if seat.holder in CAPTAINS and (awaited | {game.mover}) & set(command.ships):
                how = (game, seat.holder, command.ships, whim, self._elsewhere)
                return lambda: captain_step(*how)
        forced = self._views.forced
        return None if forced is None else lambda: forced

    def _drive(self) -> None:
        """Think without the lock, and drop the thought if anything has changed meanwhile."""
        try:
            while True:
                with self.lock:
                    self.catch_up()
                    if (think := self._unasked()) is None:
                        self._driving = False
                        return
                    game, seating, began = self.game, self.seating, time.monotonic()
                step = think()
                if game.mover and step and not seating.brisk:
                    time.sleep(max(0, began + PACE - time.monotonic()))
                with self.lock:
                    if self.game is game and self.seating is seating:
                        if isinstance(step, str):
                            after: AnyGame = moving(game, {game.mover or ""}).fly(step)
                        else:
                            after = game.write(step)
                        self._commit(after, self._earlier)
        except Exception as error:
            if not isinstance(error, InputError | OSError):
                traceback.print_exc()
            with self.lock:
                self._driving, self._sent = False, {}
                self._trouble = "The computer could not take its step. The host can try again."

    def judged(self) -> tuple[str, ...]:
        """The vessels whose moves are reviewed afterwards: the people's, if any played."""
        seated = zip(self.commands, self.seating.seats, strict=True)
        people = [command for command, seat in seated if seat.holder not in CAPTAINS]
        return tuple(ship for command in people or self.commands for ship in command.ships)

    def try_again(self) -> None:
        with self.lock:
            self.catch_up()
            self._changed()


def _shown(game: AnyGame) -> Any:
    """Changes whenever dice are rolled or a secret is shown, which nobody can unsee."""
    if not isinstance(game, Game):
        return None
    turns = game.turns
    rolls = sum(len(turn.shots) + sum(not one.hulk for one in turn.boardings) for turn in turns)
    arrived = sum(one.before.status == "waiting" for turn in turns for one in turn.flyers.values())
    return rolls, arrived, game.turn - bool(game.unwritten), game.over
