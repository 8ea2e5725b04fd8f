"""`etherflyer playtest`: a battle fought many times by computer captains."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from etherflyer.cli import common
from etherflyer.cli.easel import Easel, easel
from etherflyer.cli.printing import Fonts
from etherflyer.errors import InputError
from etherflyer.files.storage import check_writable, write_files
from etherflyer.rules import limits

if TYPE_CHECKING:
    from etherflyer.playtest.report import Report

app = typer.Typer()

KEPT, MOST_KEPT, SAVED_AT_ONCE = 10, 100_000, 50


@app.command()
def playtest(
    file: common.BattleFile,
    games: Annotated[
        int, typer.Option(min=1, max=limits.PLAYTEST_GAMES, metavar="N", help="Games to play.")
    ] = 2_000,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The same seed gives the same games.")
    ] = None,
    captain: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="admiral, brawler, skirmisher or random: once for all sides, or once for each.",
        ),
    ] = None,
    threads: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="By default, one for each core.")
    ] = None,
    spread: Annotated[bool, typer.Option(help="Also try the other styles of captain.")] = True,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Chart the results: SVG, PNG or PDF.")
    ] = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw a typical game, turn by turn.")
    ] = None,
    save_games: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write games there as battle files.")
    ] = None,
    keep: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_KEPT, metavar="N", help=f"How many; {KEPT} by default."),
    ] = None,
    font: Fonts = None,
    rules_file: common.RulesFile = None,
    force: common.Force = False,
    as_json: common.Json = False,
) -> None:
    """Have computer captains fight a battle many times, and report who wins.

    Examples:

    \b
      etherflyer playtest starter
      etherflyer playtest game.toml --games 10000 --seed 7 --chart chart.png --picture typical.png
      etherflyer playtest game.toml --captain brawler --captain skirmisher
      etherflyer playtest game.toml --save-games games --keep 5
    """
    if keep and not save_games:
        raise InputError("--keep says how many games to save, so it needs --save-games DIR.")
    if chart and chart == picture:
        raise InputError("--chart and --picture each need a file of their own.")
    for_chart, for_game = easel(chart, font, force), easel(picture, font, force)
    battle = common.battle_from(file, rules_file)
    saved = _game_paths(save_games, min(games, keep or KEPT)) if save_games else []
    check_writable(filter(None, [chart, picture, *saved]), force=force)
    common.remark_on_dice(file, battle)
    from etherflyer.playtest import report as reports

    with common.naming(file), common.progress("Playing") as progress:
        report = reports.playtest(
            battle,
            games,
            seed=seed,
            captains=captain or ["admiral"],
            threads=threads,
            spread=spread,
            progress=progress,
        )
    if as_json:
        common.emit_json(_data(report))
    else:
        _tell(report)
    if for_chart:
        _draw_chart(report, for_chart)
    if for_game:
        _draw_game(report, for_game)
    if saved:
        _save(report, saved, force)


def _tell(report: "Report") -> None:
    from etherflyer.playtest import wording

    common.say(wording.title(report))
    for table in wording.tables(report):
        common.say()
        common.show_table(*table)
    common.say("\n" + wording.summary(report))


def _data(report: "Report") -> dict[str, object]:
    data = {each.name: getattr(report, each.name) for each in fields(report) if each.repr}
    return data | {key: [asdict(row) for row in data[key]] for key in ("sides", "vessels")}


def _draw_chart(report: "Report", drawing: Easel) -> None:
    from etherflyer.printing.pictures.playtest_chart import PlaytestChart, SideScore, VesselRecord
    from etherflyer.printing.pictures.render import playtest_chart

    chart = PlaytestChart(
        title=report.trial.battle.title or "The Playtest",
        games=report.games,
        sides=[
            SideScore(side.name, side.score, side.score_low, side.score_high)
            for side in report.sides
        ],
        draw=report.draw,
        styles=report.spread,
        vessels=[VesselRecord(**asdict(vessel)) for vessel in report.vessels],
        captains=" against ".join(dict.fromkeys(side.captain for side in report.sides)),
    )
    drawing.draw(playtest_chart, chart)


def _draw_game(report: "Report", drawing: Easel) -> None:
    from etherflyer.printing.pictures.render import game_picture
    from etherflyer.referee.game import play_battle

    drawing.draw(game_picture, play_battle(report.game(report.typical_game)))


def _game_paths(folder: Path, count: int) -> list[Path]:
    digits = max(4, len(str(count)))
    return [folder / f"game-{n + 1:0{digits}}.toml" for n in range(count)]


def _save(report: "Report", paths: list[Path], force: bool) -> None:
    from etherflyer.files.battle.writer import battle_text

    count = len(paths)
    with common.progress("Saving") as progress:
        for first in range(0, count, SAVED_AT_ONCE):
            files = {
                paths[n]: battle_text(report.game(n)).encode()
                for n in range(first, min(count, first + SAVED_AT_ONCE))
            }
            write_files(files, force=force)
            progress(first + len(files), count)
    common.warn(f"Wrote {count:,} of the games to {paths[0].parent}")
