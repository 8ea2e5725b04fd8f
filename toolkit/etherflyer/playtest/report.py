"""A playtest: many games of one battle, and what they showed."""

import math
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, option, within
from etherflyer.files import values
from etherflyer.files.battle.tables import plain_value
from etherflyer.playtest.captains.styles import RIVALS, style
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.playtest.replay import with_game
from etherflyer.playtest.trial import Batch, Trial, shares
from etherflyer.referee.game import state_after
from etherflyer.rules import limits

GAMES, SEARCHED_GAMES = 2_000, 200
# The other styles of captain play at most this many games each.
SPREAD_GAMES = 1_000
# The typical game is picked from this many, so that memory does not grow with the games played.
SAMPLE = 500
Z_95 = 1.959964

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class SideResult:
    """Fractions, but for `victory_points`. A score counts a shared win as a share."""

    name: str
    captain: str
    win: float
    win_low: float
    win_high: float
    score: float
    score_low: float
    score_high: float
    victory_points: float


@dataclass(frozen=True)
class VesselResult:
    id: str
    name: str
    side: str
    survival: float  # the share of games that it ended neither a hulk nor a prize
    damage_dealt: float


@dataclass(frozen=True)
class Report:
    games: int
    seed: int
    sides: tuple[SideResult, ...]
    draw: float
    draw_low: float
    draw_high: float
    turns_played: int  # by the players, before the captains took over
    mean_turns: float
    outright: float  # the share of games ended by an objective that wins at once
    first_shot: float | None  # its mean turn, in the games that had one
    no_shot: float
    mean_range: float | None  # cm from centre to centre
    boardings: float  # rolls a game
    vessels: tuple[VesselResult, ...]
    typical_game: int  # the one nearest to the mean victory points, counted from 0
    spread: dict[str, tuple[float, ...]]  # each side's score, with one style commanding all
    spread_games: int
    trial: Trial = field(repr=False, compare=False)

    def game(self, number: int) -> Battle:
        """One of the games, counted from 0, as a battle with its turns and dice."""
        with within(option("number")):
            number = values.whole(plain_value(number), 0, self.games - 1)
        return with_game(self.trial.battle, self.trial.logged(number)[1])


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. For a score it errs on the wide side, as draws vary less than wins."""
    pull = Z_95**2 / games
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    middle = share + pull / 2
    low, high = (middle - half) / (1 + pull), (middle + half) / (1 + pull)
    return max(0, min(share, low)), min(1, max(share, high))


class Tally:
    """Running totals over batches of games."""

    def __init__(self, battle: Battle, batches: Iterable[Batch]) -> None:
        sides = len(battle.sides)
        self.totals: dict[str, Any] = {}
        self.sample = np.empty((0, sides))
        for outcomes, careers in batches:
            share, scores = shares(outcomes, sides), outcomes["scores"][:, :sides]
            columns = {"games": np.ones(len(share), int), "score": share, "win": share == 1}
            columns |= {"points": scores, "fired": outcomes["first_shot"] > 0}
            for name in ("turns", "outright", "first_shot", "volleys", "ranges", "boardings"):
                columns[name] = outcomes[name]
            columns |= {name: careers[name][None] for name in ("survived", "dealt")}
            for name, column in columns.items():
                self.totals[name] = self.totals.get(name, 0) + column.sum(axis=0)
            self.sample = np.vstack([self.sample, scores[: SAMPLE - len(self.sample)]])

    def mean(self, name: str, over: str = "games") -> Any:
        return (self.totals[name] / self.totals[over]).tolist() if self.totals[over] else None

    def typical(self) -> int:
        return int(((self.sample - self.mean("points")) ** 2).sum(axis=1).argmin())


def usual_games(captains: Sequence[str]) -> int:
    return SEARCHED_GAMES if any(style(name).search for name in captains) else GAMES


def playtest(
    battle: Battle,
    games: int | None = None,
    *,
    seed: int | None = None,
    captains: Sequence[str] = ("admiral",),
    threads: int | None = None,
    spread: bool = True,
    progress: Progress = lambda done, total: None,
) -> Report:
    """Have computer captains fight a battle to its end many times, from wherever it stands.

    `captains` names one for all sides or one for each. The result depends on the seed alone.
    """
    names = _captains_for(battle, captains)
    games = usual_games(names) if games is None else games
    with within(option("games")):
        values.whole(games, 1, limits.PLAYTEST_GAMES)
    battle, state = state_after(battle)
    chosen_seed = secrets.randbelow(1_000_000) if seed is None else seed
    rivals = [rival for rival in RIVALS if spread and set(names) != {rival}]
    spread_games = min(games, SPREAD_GAMES) if spread else 0
    done, total = 0, games + spread_games * len(rivals)

    def played(trial: Trial, count: int) -> Iterator[Batch]:
        nonlocal done
        for batch in trial.batches(count, threads):
            done += len(batch.outcomes)
            progress(done, total)
            yield batch

    trial = Trial(battle, [style(name) for name in names], chosen_seed, state)
    tally = Tally(battle, played(trial, games))
    scores = dict.fromkeys(RIVALS if spread else (), tuple(tally.mean("score")))
    for rival in rivals:
        other = Trial(battle, [style(rival)] * len(names), chosen_seed, state)
        scores[rival] = tuple(Tally(battle, played(other, spread_games)).mean("score"))
    by_side = zip(battle.sides, names, *map(tally.mean, ("win", "score", "points")), strict=True)
    by_ship = zip(battle.ships, tally.mean("survived"), tally.mean("dealt"), strict=True)
    draw = (games - int(tally.totals["win"].sum())) / games
    draw_low, draw_high = interval(draw, games)
    return Report(
        games=games,
        seed=chosen_seed,
        sides=tuple(
            SideResult(
                side.name, name, win, *interval(win, games), score, *interval(score, games), points
            )
            for side, name, win, score, points in by_side
        ),
        draw=draw,
        draw_low=draw_low,
        draw_high=draw_high,
        turns_played=trial.state.turn,
        mean_turns=tally.mean("turns"),
        outright=tally.mean("outright"),
        first_shot=tally.mean("first_shot", "fired"),
        no_shot=1 - tally.mean("fired"),
        mean_range=tally.mean("ranges", "volleys"),
        boardings=tally.mean("boardings"),
        vessels=tuple(
            VesselResult(ship.id, ship.name, ship.side, *fared) for ship, *fared in by_ship
        ),
        typical_game=tally.typical(),
        spread=scores,
        spread_games=spread_games,
        trial=trial,
    )


def _captains_for(battle: Battle, captains: Sequence[str]) -> list[str]:
    """One captain's name for each side, if computer captains can play the battle."""
    refuse_unplayable(battle)
    names, sides = [style(name).name for name in captains], len(battle.sides)
    if len(names) not in (1, sides):
        raise InputError(f"Name one captain, or one for each of the {sides} sides.")
    return names * (sides // len(names))
