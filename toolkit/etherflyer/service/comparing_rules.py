"""What a set of house rules does to the game."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.battle.wording import side_name
from etherflyer.errors import InputError, remark, within
from etherflyer.files.battle.tables import as_tables
from etherflyer.files.shelf import shelf, shipped
from etherflyer.files.storage import check_writable
from etherflyer.playtest import rule_trials
from etherflyer.playtest.report import Progress
from etherflyer.playtest.rule_trials import RulesReport, Shift
from etherflyer.referee.validation import parse_battle, validated
from etherflyer.rules.house_rules import HouseRules
from etherflyer.service.opening import open_battle
from etherflyer.service.options import house_rules_in
from etherflyer.service.picture_file import PictureFile
from etherflyer.service.results import Told, as_data
from etherflyer.words.figures import Listing, count, listed

# Shifts under these are not worth a sentence, however sure we are of them.
NOTABLE_SCORE, NOTABLE_TURNS, NOTABLE_DRAWS, NOTABLE_WORTH = 0.05, 0.2, 0.01, 0.05


@dataclass(frozen=True)
class RulesCompared:
    report: RulesReport
    has_notes: bool = False

    @property
    def sentences(self) -> list[str]:
        report = self.report
        found = [_balance(report), _length(report), _draws(report), _worth(report)]
        return found + ["The rules in `notes` are not playtested."] * self.has_notes

    def data(self) -> Any:
        return as_data(self.report) | {"sentences": self.sentences}

    def told(self) -> Told:
        report = self.report
        scores = [
            (one.name, side_name(one.side), *_cells(one.score, 100, 0)) for one in report.scenarios
        ]
        others = [
            ("Turns in a scenario", *_cells(report.turns, 1, 1)),
            ("Turns until a side has lost half", *_cells(report.decision, 1, 1)),
            ("Draws, %", *_cells(report.draws, 100, 1)),
            *(
                (f"Class {name}, in points", *_cells(one, 1, 1))
                for name, one in report.worth.items()
            ),
        ]
        headers = ("Without", "With", "Shift", "95% interval")
        return [
            f"{count(report.games, 'game')} of each scenario and {report.fights:,} between mixed "
            f"fleets, with the rules and without. Captain {report.captain}, seed {report.seed}\n",
            Listing(("Scenario", "Score of", *headers), scores, "llrrrr"),
            "",
            Listing(("", *headers), others, "lrrrr"),
            "",
            *self.sentences,
            "These games were fought by computer captains. People will play differently.",
        ]


def compare_rules(
    rules: HouseRules,
    battle: Battle | None = None,
    games: int | None = None,
    *,
    seed: int | None = None,
    captain: str = "admiral",
    threads: int | None = None,
    progress: Progress = lambda done, total: None,
) -> RulesCompared:
    """The effect of house rules on a battle or, if none is given, on every ready scenario."""
    pairs = [(battle.title or "Yours", battle, _under(battle, rules))] if battle else _shelf(rules)
    report = rule_trials.compare_rules(
        pairs, games, seed=seed, captain=captain, threads=threads, progress=progress
    )
    return RulesCompared(report, bool(rules.notes))


def compare_rules_file(
    rules_file: Path, path: Path | None, chart: PictureFile | None, **how: Any
) -> RulesCompared:
    """`how` is as for `compare_rules`."""
    rules, battle = house_rules_in(rules_file), open_battle(path) if path else None
    check_writable([chart.path] if chart else [], force=bool(chart and chart.force))
    with within(rules_file):
        compared = compare_rules(rules, battle, **how)
    if chart:
        chart.draw("rules_chart", compared)
    return compared


def _under(battle: Battle, rules: HouseRules) -> Battle:
    return validated(as_tables(battle), "under these rules", rules)


def _shelf(rules: HouseRules) -> list[tuple[str, Battle, Battle]]:
    pairs = []
    for name in shelf():
        battle = parse_battle(shipped(name), name)
        try:
            pairs.append((name, battle, _under(battle, rules)))
        except InputError as error:
            remark(f"`{name}` is left out, as it cannot be set up {error.problems[0]}")
    if not pairs:
        raise InputError("No ready scenario can be set up under these rules. Name one of your own.")
    return pairs


def _cells(shift: Shift, unit: float, places: int) -> Iterator[str]:
    before, after, *changes = (
        round(unit * figure, places) + 0
        for figure in (shift.before, shift.after, shift.change, shift.low, shift.high)
    )
    change, low, high = (f"{figure:+.{places}f}" for figure in changes)
    yield from (f"{before:.{places}f}", f"{after:.{places}f}", change, f"{low} to {high}")


def _is_notable(shift: Shift, least: float) -> bool:
    return shift.is_clear and abs(shift.change) >= least


def _balance(report: RulesReport) -> str:
    moved = [one for one in report.scenarios if _is_notable(one.score, NOTABLE_SCORE)]
    if not moved:
        return f"No score clearly moves by {100 * NOTABLE_SCORE:.0f} points or more."
    most = max(moved, key=lambda one: abs(one.score.change))
    shift = f"the score of {side_name(most.side)} goes "
    shift += f"from {most.score.before:.0%} to {most.score.after:.0%}"
    if len(report.scenarios) == 1:
        return f"The balance moves: {shift}. Rebalance it before you play."
    return (
        f"The balance moves in {len(moved)} of {len(report.scenarios)} scenarios, and most in "
        f"`{most.name}`, where {shift}. Generate or rebalance your scenarios under these rules."
    )


def _length(report: RulesReport) -> str:
    shift = report.decision
    if not _is_notable(shift, NOTABLE_TURNS):
        return "A fight takes about as long to decide."
    way = "later" if shift.change > 0 else "sooner"
    return f"A fight is decided {way}: in {shift.after:.1f} turns, against {shift.before:.1f}."


def _draws(report: RulesReport) -> str:
    shift = report.draws
    if not _is_notable(shift, NOTABLE_DRAWS):
        return "Draws are about as common."
    way = "commoner" if shift.change > 0 else "rarer"
    return f"Draws are {way}: {shift.after:.0%} of games, against {shift.before:.0%}."


def _worth(report: RulesReport) -> str:
    moved = [
        f"class {name} {'gains' if shift.change > 0 else 'loses'} {abs(shift.change):.1f} points"
        for name, shift in report.worth.items()
        if _is_notable(shift, NOTABLE_WORTH * abs(shift.before))
    ]
    if not moved:
        return "No class is clearly worth more or less than before."
    return f"Beside the rest, {listed(moved)}."
