"""How fair a draft is, what would make it fairer, and what a rule does, in thousands of games."""

from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.generate.option_values import parse_tilt
from etherflyer.generate.rebalance import rebalance
from etherflyer.playtest.report import Progress, playtest
from etherflyer.rules.house_rules import HouseRules
from etherflyer.service.editing import draft_of
from etherflyer.service.rewriting import tables_of
from etherflyer.service.viewing import meter_of, opening_of, stored_meter
from etherflyer.words.figures import Listing

GAMES = 2_000
# Every draft meets the same dice, so that a small change shows as a small change.
SEED = 1889


def weigh(battle: Battle, progress: Progress) -> dict[str, Any]:
    """Each side's share of the wins between admirals, from the opening."""
    report = playtest(opening_of(battle), GAMES, seed=SEED, spread=False, progress=progress)
    scores = {side.name: (side.score, side.score_low, side.score_high) for side in report.sides}
    return meter_of(battle, report.sides[0].captain, report.games, scores)


def make_fair(battle: Battle, tilt: str, keep_ships: bool, progress: Progress) -> dict[str, Any]:
    """The changes that would be made, and the draft with them. Nothing is written."""
    shares = parse_tilt(tilt) if tilt.strip() else ()
    fair = rebalance(battle, tilt=shares, keep_ships=keep_ships, progress=progress)
    return {
        "changes": fair.changes,
        "draft": draft_of(fair.battle) | {"balance": tables_of(fair.battle).get("balance")},
        "meter": stored_meter(fair.battle),
    }


def weigh_rules(rules: HouseRules, battle: Battle | None, progress: Progress) -> dict[str, Any]:
    """Their effect on a battle or, with none, on every ready scenario."""
    from etherflyer.service.comparing_rules import compare_rules
    from etherflyer.service.pictures import rules_chart

    compared = compare_rules(rules, battle and opening_of(battle), seed=SEED, progress=progress)
    told = compared.told()
    return {
        "sentences": compared.sentences,
        "caption": f"{told[0]}".strip() + f". {told[-1]}",
        "tables": [part._asdict() for part in told if isinstance(part, Listing)],
        "chart": rules_chart(compared).decode(),
    }
