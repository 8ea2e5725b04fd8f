"""Having computer captains fight the battle in a file, and what comes of it."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from etherflyer.battle.wording import side_name
from etherflyer.errors import InputError, option, remark, within
from etherflyer.files.battle.writer import battle_text
from etherflyer.files.storage import check_writable, write_files
from etherflyer.playtest.report import Progress, Report, playtest, usual_games
from etherflyer.referee.game import play_battle
from etherflyer.service.opening import open_battle
from etherflyer.service.picture_file import PictureFile
from etherflyer.service.refereeing import remark_on_dice
from etherflyer.service.results import Told, as_data
from etherflyer.words.figures import Listing, count, percent
from etherflyer.words.templates import Templates

KEPT = 10


@dataclass(frozen=True)
class Playtested:
    report: Report

    def data(self) -> Any:
        return as_data(self.report)

    def told(self) -> Told:
        report, sides, vessels = self.report, [], []
        for side in report.sides:
            score = _interval(side.score, side.score_low, side.score_high)
            wins, points = _interval(side.win, side.win_low, side.win_high), side.victory_points
            sides.append((side_name(side.name), side.captain, score, wins, f"{points:.1f}"))
        for ship in report.vessels:
            fared = percent(ship.survival, 0), f"{ship.damage_dealt:.1f}"
            vessels.append((ship.id, ship.name, side_name(ship.side), *fared))
        styles = [
            (side_name(side.name), *map(percent, scores))
            for side, *scores in zip(report.sides, *report.spread.values(), strict=True)
        ]
        by_style = (f"Score if all are ({report.spread_games:,}+ games)", *report.spread)
        title = report.trial.battle.title or "Playtest"
        return [
            f"{title}: {count(report.games, 'game')}, seed {report.seed}\n",
            Listing(("Side", "Captain", "Score", "Wins", "Victory points"), sides, "llrrr"),
            *(("", Listing(by_style, styles, "lrrr")) if report.spread else ()),
            "",
            Listing(("Id", "Name", "Side", "Survives", "Damage dealt"), vessels, "lllrr"),
            "\n" + _summary(report),
        ]


class Keeping(NamedTuple):
    """What of a playtest is to be saved."""

    chart: PictureFile | None = None
    picture: PictureFile | None = None  # of a typical game
    save_games: Path | None = None
    keep: int | None = None
    force: bool = False


def playtest_file(
    path: Path,
    rules_file: Path | None,
    keeping: Keeping,
    progress: Progress,
    games: int | None = None,
    **how: Any,
) -> Playtested:
    """`how` is as for `playtest`. Names that are taken are refused before any game is played."""
    chart, picture, save_games, keep, force = keeping
    if chart and picture and chart.path == picture.path:
        raise InputError(f"{option('chart')} and {option('picture')} need a file each.")
    battle = open_battle(path, rules_file)
    with within(path):
        kept = min(games or usual_games(how["captains"]), keep or KEPT)
    names = (f"game-{number + 1:0{max(4, len(str(kept)))}}.toml" for number in range(kept))
    saved = [save_games / name for name in names] if save_games else []
    check_writable([*(one.path for one in (chart, picture) if one), *saved], force=force)
    remark_on_dice(path, battle)
    with within(path):
        report = playtest(battle, games, progress=progress, **how)

    def game(number: int) -> bytes:
        progress(number + 1, kept)
        return battle_text(report.game(number)).encode()

    drawn = {chart.path: chart.drawn("playtest_chart", report)} if chart else {}
    if picture:
        typical = play_battle(report.game(report.typical_game))
        drawn[picture.path] = picture.drawn("game_picture", typical)
    write_files({**drawn, **{path: partial(game, n) for n, path in enumerate(saved)}}, force=force)
    for each in drawn:
        remark(f"Drew {each}")
    if saved:
        remark(f"Wrote {kept:,} of the games to {save_games}")
    return Playtested(report)


def _interval(share: float, low: float, high: float) -> str:
    return f"{percent(share)} ({100 * low:.1f} to {100 * high:.1f})"


def _summary(report: Report) -> str:
    figures = {
        "over": report.mean_turns == report.turns_played,
        "played": report.turns_played,
        "draw": _interval(report.draw, report.draw_low, report.draw_high),
        "turns": f"{report.mean_turns:.1f}",
        "outright": report.outright > 0.005 and percent(report.outright, 0),
        "first_shot": report.first_shot and f"{report.first_shot:.1f}",
        "range": f"{report.mean_range or 0:.0f}",
        "no_shot": report.no_shot > 0.005 and percent(report.no_shot, 0),
    }
    return Templates().fill("playtest.txt", figures).strip()
