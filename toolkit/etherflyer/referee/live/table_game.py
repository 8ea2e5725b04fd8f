"""A game on a real table, entry by entry. Each method returns a new game."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, LogEntry
from etherflyer.battle.score import standing
from etherflyer.errors import InputError, refuse
from etherflyer.files.battle.log import log_problems
from etherflyer.referee.books import TurnOnTable, keep_books
from etherflyer.referee.dice import Dice
from etherflyer.referee.flyer import Flyer
from etherflyer.rules import limits

DEEDS = ("fire", "board", "leave")


class TableGame:
    mover = None  # the players call their own moves

    def __init__(self, battle: Battle) -> None:
        self.battle, placed = battle, deployed(battle)
        self.states, self.turns = keep_books(placed)
        state = self.states[-1]
        manned = any(ship.status in ("active", "waiting") for ship in state.ships)
        ended = state.turn and (standing(placed, state).ending or not manned)
        self.over = bool(ended) or state.turn >= limits.TURNS
        if self.over:
            del self.turns[state.turn :]
        elif len(self.turns) == state.turn:
            self.turns.append(TurnOnTable(placed, state))
        self.turn = len(self.turns)

    @classmethod
    def start(cls, battle: Battle) -> Self:
        return cls(battle)._settled()

    @property
    def unwritten(self) -> tuple[str, ...]:
        turn = self.turns[-1]
        flyers = () if turn.revealed or self.over else turn.flyers.values()
        return tuple(one.ship.id for one in flyers if not (one.is_hulk or one.number in turn.ties))

    def write(self, speeds: Mapping[str, int]) -> Self:
        """Write speeds in secret. Each vessel's roll for a tie is made now, and kept as secret."""
        refuse(f"No speed is awaited for {ship}." for ship in speeds if ship not in self.unwritten)
        flyers = [one for one in self.turns[-1].flyers.values() if one.ship.id in speeds]
        return self._adding([self._speed(one, speeds[one.ship.id]) for one in flyers])._settled()

    def erase(self, ships: Collection[str]) -> Self:
        if not self.unwritten:
            raise InputError("The speeds have been revealed. Correct one in the log.")
        gone = [(self.turn, "speed", ship) for ship in ships]
        return self._with(
            one for one in self.battle.log if (one.turn, one.kind, one.ship) not in gone
        )

    def enter(self, entry: LogEntry) -> Self:
        """A volley or a boarding whose result is left out is rolled here."""
        entry = replace(entry, turn=self.turn, rolled=False, struck=False)
        if entry.kind == "wait" and self.unwritten:
            return self.erase([entry.ship or ""])._adding([entry])._settled()
        if entry.kind not in DEEDS or self.unwritten or self.over:
            raise InputError("That cannot be entered at this point of the turn.")
        if entry.kind == "leave" or (entry.hits, entry.captured) != (None, None):
            return self._adding([entry])
        blank = {"hits": 0} if entry.kind == "fire" else {"captured": False}
        self._adding([replace(entry, **blank)])  # refused before any dice are thrown
        turn, dice = self.turns[-1], Dice(self.battle.dice_seed)
        flyer, target = turn.flyer(entry.ship), turn.flyer(entry.target)
        assert flyer and target
        if entry.kind == "fire":
            hits = dice.hits(
                flyer, flyer.guns.dice_for(entry.arc or "broadside", bool(entry.cloud))
            )
            entry = replace(entry, hits=hits, rolled=True)
        elif not target.is_hulk:
            entry = replace(entry, captured=dice.boarding(flyer, target), rolled=True)
        return self._adding([entry])

    def end_turn(self, inside: Sequence[Sequence[str]], by: str | None = None) -> Self:
        """`inside` has the vessels within each mark."""
        if self.unwritten or self.over or len(inside) != len(self.turns[-1].battle.marks):
            raise InputError("A turn ends after its speeds, with a list of vessels for each mark.")
        holds = [
            LogEntry(self.turn, "hold", mark=mark, ships=tuple(ships), by=by)
            for mark, ships in enumerate(inside, 1)
        ]
        return self._adding([*holds, LogEntry(self.turn, "end", by=by)])._settled()

    def can_correct(self, place: int) -> bool:
        """Whether an entry is in the open, and still stands."""
        entry = self.battle.log[place]
        if entry.kind == "end":
            return not entry.struck and (entry.turn == self.turn - bool(self.unwritten))
        return not entry.struck and entry.kind != "reveal" and self.is_public(entry)

    def is_public(self, entry: LogEntry) -> bool:
        in_play = entry.turn <= self.turn
        return in_play and (entry.kind != "speed" or self.turns[entry.turn - 1].revealed)

    def correct(self, place: int, entry: LogEntry | None, by: str | None = None) -> Self:
        """Strike an entry out, and put any other in its place. Striking an end reopens its turn."""
        log = list(self.battle.log)
        if not (0 <= place < len(log) and self.can_correct(place)):
            raise InputError("That entry cannot be corrected.")
        old = log[place]
        log[place] = replace(old, struck=True, struck_by=by)
        if old.kind == "end":
            held = [n for n, one in enumerate(log) if (one.turn, one.kind) == (old.turn, "hold")]
            log = [replace(one, struck=True) if n in held else one for n, one in enumerate(log)]
            return self._with(log[: place + 1])
        if entry is None and old.kind in ("speed", "hold"):
            raise InputError("Give what it should have been.")
        if entry is None:
            return self._with(log)._settled()
        same = {key: getattr(old, key) for key in ("turn", "kind", "ship", "tie", "mark")}
        log.insert(place + 1, replace(entry, **same, rolled=False, struck=False, by=by))
        return self._with(log, [place + 1])._settled()

    def _speed(self, flyer: Flyer, speed: int) -> LogEntry:
        tie = int(Dice(self.battle.dice_seed).tie(flyer) * limits.TIE)
        return LogEntry(self.turn, "speed", flyer.ship.id, speed=speed, tie=tie)

    def _adding(self, entries: Sequence[LogEntry]) -> Self:
        log = (*self.battle.log, *entries)
        return self._with(log, range(len(self.battle.log), len(log)))

    def _with(self, log: Iterable[LogEntry], new: Collection[int] = ()) -> Self:
        battle = replace(self.battle, log=tuple(log))
        refuse(problem.text for problem in log_problems(battle, new))
        game = type(self)(battle)
        refuse(turn.doubts[place] for turn in game.turns for place in new if place in turn.doubts)
        return game

    def _settled(self) -> Self:
        """With the speeds revealed, if the last has been written."""
        turn = self.turns[-1]
        if self.over or turn.revealed or self.unwritten:
            return self
        hulks = [self._speed(one, one.speed) for one in turn.flyers.values() if one.is_hulk]
        return self._adding([*hulks, LogEntry(self.turn, "reveal")])
