"""What a seat may ask for, and the game that comes of it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from etherflyer.battle.model import LogEntry
from etherflyer.errors import InputError
from etherflyer.referee.live.table_game import TableGame
from etherflyer.service.folder import Changed
from etherflyer.service.play.tabletop import find_entry, rolled_for
from etherflyer.service.playing import Game
from etherflyer.words.figures import listed

AnyGame = Game | TableGame


@dataclass(frozen=True)
class Step:
    at: str  # the position that it was chosen in
    do: Literal["write", "back", "fly", "enter", "end", "correct"]
    speeds: dict[str, int] = field(default_factory=dict)
    plot: str = ""
    entry: LogEntry | None = None
    inside: tuple[tuple[str, ...], ...] = ()  # each mark
    of: str = ""  # the entry to be corrected


def stepped(game: AnyGame, step: Step, mine: set[str], who: str | None) -> AnyGame:
    """`who` is a seat's name for the log. The host has none, and keeps the books for everybody."""
    if step.do == "write":
        if not step.speeds:
            raise InputError("There are no speeds to write.")
        must_command(mine, *step.speeds)
        if not set(step.speeds) <= set(game.unwritten):
            raise Changed("Those speeds have been written already.")
        return game.write(fort_speeds(game) | step.speeds)
    if step.do == "fly" or isinstance(game, Game):
        return moving(game, mine if step.do == "fly" else set()).fly(step.plot)
    if who is not None and not mine:
        raise InputError("An onlooker cannot write in the log.")
    if step.do == "end":
        return game.end_turn(step.inside, who)
    place = find_entry(game, step.of) if step.do == "correct" else None
    if (entry := step.entry if place is None else game.battle.log[place]) is None:
        raise InputError("There is nothing to enter.")
    if entry.ship and (who is not None or (place is None and entry.kind == "wait")):
        must_command(mine, entry.ship)
    if place is None:
        _refuse_second_roll(game, entry)
        return game.enter(replace(entry, by=who, struck_by=None))
    return game.correct(
        place, step.entry and replace(step.entry, struck_by=None), who or "the host"
    )


def _refuse_second_roll(game: TableGame, entry: LogEntry) -> None:
    """Striking a roll out does not give another."""
    rolls = entry.kind in ("fire", "board") and (entry.hits, entry.captured) == (None, None)
    if rolls and entry.ship in rolled_for(game):
        flyers = game.turns[-1].flyers.values()
        if entry.kind == "fire" or not any(f.is_hulk and f.ship.id == entry.target for f in flyers):
            raise InputError(
                f"Dice have been rolled here for {entry.ship} in this turn, and are not rolled "
                "again. Enter the result."
            )


def fort_speeds(game: AnyGame) -> dict[str, int]:
    """Those that are awaited. They are no secret, so nobody is asked for them."""
    awaited, flyers = game.unwritten, game.turns[-1].flyers.values()
    return {one.ship.id: one.speed for one in flyers if one.ship.fort and one.ship.id in awaited}


def moving(game: AnyGame, mine: set[str]) -> Game:
    """The game, if one of these vessels is to move on the screen."""
    if not isinstance(game, Game) or game.mover is None:
        raise Changed("Nobody is moving now.")
    must_command(mine, game.mover)
    return game


def must_command(mine: set[str], *ships: str) -> None:
    if others := [ship[:20] for ship in ships if ship not in mine]:
        raise InputError(f"You do not command {listed(others[:5])}.")
