"""Which plans work in the battle in a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from etherflyer.battle.wording import side_name
from etherflyer.errors import within
from etherflyer.playtest.plan_trials import PlanReport, SidePlans, compare_plans
from etherflyer.service.opening import open_battle
from etherflyer.service.refereeing import remark_on_dice
from etherflyer.service.results import Told, as_data
from etherflyer.words.figures import Listing, count, percent


@dataclass(frozen=True)
class PlansCompared:
    title: str
    report: PlanReport

    def data(self) -> Any:
        return as_data(self.report)

    def told(self) -> Told:
        report = self.report
        told: list[str | Listing] = [
            f"{self.title}: {count(report.games, 'game')} for each pairing, seed {report.seed}"
        ]
        for side in report.sides:
            rows = [
                (
                    number,
                    one.plan,
                    percent(one.score, 0),
                    f"{100 * one.score_low:.0f} to {100 * one.score_high:.0f}",
                )
                for number, one in enumerate(side.plans, 1)
            ]
            headers = ("", f"Plan for {side_name(side.name)}", "Score", "95% interval")
            told += ["", Listing(headers, rows, "rlrr")]
        if report.table:
            first, second = (side_name(side.name) for side in report.sides)
            numbers = [str(number + 1) for number in range(len(report.table[0]))]
            cells = [
                (number, *(f"{100 * score:.0f}" for score in row))
                for number, row in enumerate(report.table, 1)
            ]
            told.append(f"\nThe score of {first}, by its plans down and those of {second} across:")
            told.append(Listing(("", *numbers), cells, "r" * (len(numbers) + 1)))
        told += ["", *map(_verdict, report.sides)]
        if free := [
            f"{100 * one.free_score:.0f}" for one in report.sides if one.free_score is not None
        ]:
            told.append(
                f"With both free to choose their plans, the score is about {':'.join(free)}."
            )
        return [*told, "These are admirals under orders. People will play differently."]


def compare_file(path: Path, rules_file: Path | None, **how: Any) -> PlansCompared:
    """`how` is as for `compare_plans`."""
    battle = open_battle(path, rules_file)
    remark_on_dice(path, battle)
    with within(path):
        return PlansCompared(battle.title or "Plans", compare_plans(battle, **how))


def _verdict(side: SidePlans) -> str:
    usual, best = side.plans[0], max(side.plans, key=lambda plan: plan.score)
    if best.score_low <= usual.score_high:
        return f"For {side_name(side.name)}, none of these plans clearly helps."
    return (
        f'For {side_name(side.name)}, what works is "{best.plan}": it scores '
        f"{percent(best.score, 0)}, against {percent(usual.score, 0)} with no plan."
    )
