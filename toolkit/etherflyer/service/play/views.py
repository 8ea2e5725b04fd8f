"""What each seat sees of one moment. A secret is put in only where its own command is held."""

import hashlib
from functools import cached_property
from typing import Any

from etherflyer.referee.live.choices import Choices
from etherflyer.referee.live.table_game import TableGame
from etherflyer.service.play import ledger, screen, tabletop
from etherflyer.service.play.lessons import lessons
from etherflyer.service.play.seating import CAPTAINS, Command, Seating
from etherflyer.service.play.steps import AnyGame, fort_speeds
from etherflyer.service.playing import Game
from etherflyer.words.figures import listed


def position_of(game: AnyGame) -> str:
    """Names the moment that a step is meant for. Others may write speeds without changing it."""
    if isinstance(game, TableGame):  # whose players may all make entries at once
        return f"{game.turn} {bool(game.unwritten)} {game.over}"
    turn = game.turns[-1]
    steps = (len(turn.moves), turn.steps_taken) if game.mover else None
    moment = game.turn, game.over, steps, list(game.poses.items())
    return hashlib.sha256(repr(moment).encode(errors="replace")).hexdigest()[:12]


class Views:
    def __init__(self, game: AnyGame, commands: list[Command], seating: Seating) -> None:
        self.game, self.commands, self.seating = game, commands, seating
        self._common: dict[str, Any] = {}
        self._choices: Choices | None = None
        self.awaited = set(game.unwritten) - set(fort_speeds(game))
        flyers = game.turns[-1].flyers.values() if self.awaited else ()
        writers = (one.ship.id for one in flyers if not (one.is_hulk or one.ship.fort))
        self.written = set(writers) - self.awaited

    def choices(self) -> Choices:
        assert isinstance(self.game, Game)
        self._choices = self._choices or self.game.choices()
        return self._choices

    @cached_property
    def forced(self) -> str | None:
        """The mover's plot, if she has no choice. It is flown for her, and so is not offered."""
        game = self.game
        return (
            screen.forced_plot(game, self.choices())
            if isinstance(game, Game) and game.mover
            else None
        )

    def of(self, held: list[Command], host: bool) -> dict[str, Any]:
        game, turn = self.game, self.game.turns[-1]
        mine = {ship for command in held for ship in command.ships}
        writing = [one for one in held if self.awaited.intersection(one.ships)]
        slates = [ledger.slate(turn.battle, turn.before, one, turn.flyers) for one in writing]
        for slate in slates:
            slate["rows"] = [row for row in slate["rows"] if row["id"] in self.awaited]
        move, taught = None, []
        if isinstance(game, TableGame):
            for slate, command in zip(slates, writing, strict=True):
                slate["arriving"] = tabletop.arriving(game.turns[-1], command.ships)
        else:
            if game.mover in mine and self.forced is None:
                move = screen.move_view(game, self.choices())
            taught = lessons(game, mine, move) if self.seating.teach and held else []
        self._common = self._common or self._for_all()
        return self._common | {
            "you": listed([one.name for one in held]) if held else "",
            "shared": len({one.side for one in held}) > 1,
            "slates": slates,
            "move": move,
            "lessons": taught,
            "mine": sorted(mine),
            "host": host,
        }

    def _for_all(self) -> dict[str, Any]:
        game, battle = self.game, self.game.turns[-1].battle
        waiting = [
            one.name + (f", under {CAPTAINS[holder][0].lower()}" if holder in CAPTAINS else "")
            for one, holder in zip(self.commands, self._holders, strict=True)
            if (self.awaited | {game.mover}).intersection(one.ships)
        ]
        searching = any(
            holder.endswith("sea-lord") and game.mover in one.ships
            for one, holder in zip(self.commands, self._holders, strict=True)
        )
        shown = screen.common_view(game) if isinstance(game, Game) else tabletop.common_view(game)
        return shown | {
            "at": position_of(game),
            "turn": game.turn,
            "limit": battle.turn_limit,
            "result": ledger.result(battle, game.states[-1]) if game.over else "",
            "waiting": "; ".join(waiting),
            "slow": searching and game.turn == 1,
        }

    @property
    def _holders(self) -> list[str]:
        return [seat.holder for seat in self.seating.seats]
