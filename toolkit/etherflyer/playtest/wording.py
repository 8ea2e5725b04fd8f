"""A playtest's report in words and tables."""

from typing import NamedTuple

from etherflyer.battle.wording import side_name
from etherflyer.playtest.report import Report
from etherflyer.words.templates import Templates


class Table(NamedTuple):
    headers: tuple[str, ...]
    rows: list[tuple[str, ...]]
    align: str


def title(report: Report) -> str:
    name = report.trial.battle.title or "Playtest"
    return f"{name}: {report.games:,} game{'s' * (report.games > 1)}, seed {report.seed}"


def with_interval(share: float, low: float, high: float) -> str:
    return f"{share:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def tables(report: Report) -> list[Table]:
    sides: list[tuple[str, ...]] = [
        (
            side_name(side.name),
            side.captain,
            with_interval(side.score, side.score_low, side.score_high),
            with_interval(side.win, side.win_low, side.win_high),
            f"{side.victory_points:.1f}",
        )
        for side in report.sides
    ]
    vessels: list[tuple[str, ...]] = [
        (
            ship.id,
            ship.name,
            side_name(ship.side),
            f"{ship.survival:.0%}",
            f"{ship.damage_dealt:.1f}",
        )
        for ship in report.vessels
    ]
    found = [
        Table(("Side", "Captain", "Score", "Wins", "Victory points"), sides, "llrrr"),
        Table(("Id", "Name", "Side", "Survives", "Damage dealt"), vessels, "lllrr"),
    ]
    if report.spread:
        headers = (f"Score if all are ({report.spread_games:,}+ games)", *report.spread)
        rows = [
            (side_name(side.name), *(f"{score:.1%}" for score in scores))
            for side, *scores in zip(report.sides, *report.spread.values(), strict=True)
        ]
        found.insert(1, Table(headers, rows, "l" + "r" * len(report.spread)))
    return found


def summary(report: Report) -> str:
    values = {
        "over": report.mean_turns == report.turns_played,
        "played": report.turns_played,
        "draw": with_interval(report.draw, report.draw_low, report.draw_high),
        "turns": f"{report.mean_turns:.1f}",
        "outright": report.outright >= 0.005 and f"{report.outright:.0%}",
        "first_shot": report.first_shot and f"{report.first_shot:.1f}",
        "range": f"{report.mean_range or 0:.0f}",
        "no_shot": report.no_shot >= 0.005 and f"{report.no_shot:.0%}",
    }
    return Templates().fill("playtest.txt", values).strip()
