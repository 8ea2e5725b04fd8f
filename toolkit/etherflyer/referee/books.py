"""The books of a game on a real table: all the rules that need no tape.

The models have moved by the time that a slip is put right. So an entry that a correction has made
impossible is no fault: it is marked as doubtful, and an attack that is so marked does not count.
"""

import math
from collections.abc import Iterable
from itertools import groupby

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, LogEntry
from etherflyer.battle.score import score_turn_end
from etherflyer.battle.state import GameState, opening_state
from etherflyer.errors import InputError
from etherflyer.referee import combat
from etherflyer.referee.flyer import Flyer, make_flyer
from etherflyer.referee.notation import Action
from etherflyer.referee.records import Boarding, Finding, Pose, Ruling, Shot
from etherflyer.referee.turn import ON_TABLE, outcome_of
from etherflyer.rules.boarding import both_stopped
from etherflyer.rules.measure import EDGES, NO_EDGE
from etherflyer.rules.scoring import NOBODY
from etherflyer.words.figures import speed_span

UNMEASURED = math.nan
_NOWHERE = Pose((UNMEASURED, UNMEASURED), UNMEASURED)


class TurnOnTable:
    def __init__(self, battle: Battle, before: GameState) -> None:
        self.battle, self.before, self.number = battle, before, before.turn + 1
        self.flyers = {
            number: make_flyer(battle, before, number, None)
            for number, (ship, now) in enumerate(zip(battle.ships, before.ships, strict=True))
            if now.status in ON_TABLE
            or (now.status == "waiting" and self.number >= (ship.arrives or 0))
        }
        self.ties: dict[int, int] = {}  # of each vessel whose speed is written
        self.revealed = self.ended = False
        self.attacks: dict[int, Shot | Boarding] = {}  # by their places in the log
        self.doubts: dict[int, str] = {}
        self._hits: list[tuple[str, int, int]] = []
        self._inside: dict[int, set[int]] = {}

    def enter(self, place: int, entry: LogEntry) -> None:
        if entry.kind == "reveal":
            order = sorted(self.flyers, key=lambda n: (self.flyers[n].speed, self.ties.get(n, 0)))
            self.flyers, self.revealed = {number: self.flyers[number] for number in order}, True
        elif entry.kind == "end":
            self.ended = True
        elif entry.kind == "hold":
            self._inside[entry.mark or 1] = set(map(self.battle.roster.find, entry.ships or ()))
        elif (flyer := self.flyer(entry.ship)) is None:
            self.doubts[place] = f"{entry.ship} is not on the table (rule 13)."
        elif doubt := self._vessel_entry(place, entry, flyer):
            self.doubts[place] = doubt

    def flyer(self, ship: str | None) -> Flyer | None:
        return self.flyers.get(self.battle.roster.find(ship or ""))

    def attack_fault(self, flyer: Flyer, action: Action) -> str:
        name, target = flyer.ship.id, self.flyer(action.target)
        if flyer.is_hulk:
            return f"{name} is a hulk, and can neither fire nor board (rule 19)."
        if flyer.captor != NOBODY:
            return f"{name} is a prize (rule 23)."
        if flyer.edge != NO_EDGE:
            return f"{name} has left the table (rule 13)."
        if flyer.has_acted:
            return f"{name} has already fired or boarded in this turn (rule 14)."
        if fault := combat.target_fault(flyer, action, target):
            return f"{fault[1]} (rule {fault[0]})."
        assert target
        if action.kind == "board" and not (
            target.is_hulk or both_stopped(flyer.speed, target.speed)
        ):
            return f"{action.target} still has hull, so both must be at speed 0 (rule 21)."
        return ""

    def so_far(self) -> GameState:
        return outcome_of(self.battle, self.before, self.flyers, self._hits)

    def after(self) -> GameState:
        inside = {mark: self._inside.get(n, set()) for n, mark in enumerate(self.battle.marks, 1)}
        return score_turn_end(self.battle, self.so_far(), inside)

    def _vessel_entry(self, place: int, entry: LogEntry, flyer: Flyer) -> str:
        name = flyer.ship.id
        if entry.kind == "speed":
            self.ties[flyer.number] = entry.tie or 0
            flyer.speed = flyer.speed if flyer.is_hulk else entry.speed or 0
            if flyer.speed not in flyer.legal_speeds:
                legal = speed_span(flyer.legal_speeds)
                return f"{name} may write {legal}, not {flyer.speed} (rule 5)."
        elif entry.kind == "wait":
            if flyer.before.status != "waiting":
                return f"{name} is on the table already."
            del self.flyers[flyer.number]
        elif entry.kind == "leave":
            if flyer.edge != NO_EDGE:
                return f"{name} has left the table already."
            flyer.edge = EDGES.index(entry.edge or "")
        else:
            return self._attack(place, entry, flyer)
        return ""

    def _attack(self, place: int, entry: LogEntry, flyer: Flyer) -> str:
        action = Action("fire" if entry.kind == "fire" else "board", entry.target or "")
        if (fault := self.attack_fault(flyer, action)) or not (target := self.flyer(entry.target)):
            return fault
        who, where = (
            (self.number, flyer.ship.id, target.ship.id, UNMEASURED),
            (0, _NOWHERE, _NOWHERE),
        )
        if action.kind == "fire":
            arc, hits = entry.arc or "broadside", entry.hits or 0
            dice = flyer.guns.dice_for(arc, bool(entry.cloud))
            if hits and not dice:
                return f"{flyer.ship.id} has no dice for that shot (rule 15)."
            if fault := combat.too_many_hits(dice, hits, self.battle.rules):
                return f"{fault}."
            cloud = "a cloud" if entry.cloud else None
            self.attacks[place] = Shot(*who, arc, dice, hits, *where, cloud)
            self._hits.append((flyer.ship.side, target.number, hits))
        elif entry.captured is None and not target.is_hulk:
            return f"{target.ship.id} still has hull, so the boarding needs a roll (rule 21)."
        else:
            taken = target.is_hulk or entry.captured
            self.attacks[place] = Boarding(*who, target.is_hulk, taken, *where)
            target.captor = self.battle.side_numbers[flyer.ship.side] if taken else NOBODY
        flyer.has_acted = True
        return ""


def keep_books(battle: Battle) -> tuple[list[GameState], list[TurnOnTable]]:
    """A deployed battle's states from its opening on, and its turns, with any that is open."""
    states, turns = [opening_state(battle)], list[TurnOnTable]()
    standing = ((place, entry) for place, entry in enumerate(battle.log) if not entry.struck)
    for _, entries in groupby(standing, key=lambda pair: pair[1].turn):
        turns.append(turn := TurnOnTable(battle, states[-1]))
        for place, entry in entries:
            turn.enter(place, entry)
        if turn.ended:
            states.append(turn.after())
    return states, turns


def books_ruling(battle: Battle, upto: int | None = None) -> Ruling:
    """Of the finished turns. No place or range is known, and each vessel's is as it opened."""
    if upto is not None and not 0 <= upto <= battle.played:
        raise InputError(f"There is no turn {upto}: the battle has {battle.played}.")
    states, turns = keep_books(battle := deployed(battle))
    turns = turns[: battle.played if upto is None else upto]
    attacks = [attack for turn in turns for attack in turn.attacks.values()]
    return Ruling(
        battle,
        tuple(states[: len(turns) + 1]),
        notices=tuple(_doubts(battle, turns)),
        shots=tuple(one for one in attacks if isinstance(one, Shot)),
        boardings=tuple(one for one in attacks if isinstance(one, Boarding)),
    )


def _doubts(battle: Battle, turns: list[TurnOnTable]) -> Iterable[Finding]:
    for turn in turns:
        for place, text in turn.doubts.items():
            message = f"Entry {place + 1} of the log is in doubt: {text}"
            yield Finding(turn.number, battle.log[place].ship, "doubtful-entry", None, message)
