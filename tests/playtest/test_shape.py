"""What the simulator notes of errands, checked against the referee's replay of the same games."""

from dataclasses import replace
from statistics import fmean

import pytest

from etherflyer import api
from etherflyer.battle.score import standing
from etherflyer.generate.request import Request
from etherflyer.playtest.shape import shape_of
from tests.generate.drafts import first_draft

GAMES = 12


def test_the_shape_of_a_convoy():
    battle = first_draft(Request("convoy", 3))
    report = api.playtest(battle, GAMES, seed=1, spread=False)
    rulings = [api.play_battle(report.game(number)) for number in range(GAMES)]
    shape = shape_of(battle, report.trial.play(0, GAMES).outcomes)
    (passage,) = (each for each in battle.objectives if each.kind == "leave")
    errands = replace(battle, objectives=battle.objectives[3:])
    through, kept_lead, points, errand_points = [], [], 0, 0
    for ruling in rulings:
        assert ruling.legal
        fates = zip(battle.ships, ruling.state.ships, strict=True)
        home = sum(
            ship.id in passage.ships and now.status == "left" and now.damage < ship.vessel().hull
            for ship, now in fates
        )
        through.append(2 * home > len(passage.ships))
        early, winners = standing(battle, ruling.states[4]).score, ruling.standing.leaders
        if len(set(early.values())) == 2:
            kept_lead.append((max(early, key=early.get) in winners) / len(winners))
        for winner in winners if len(winners) == 1 else ():
            points += ruling.standing.score[winner]
            errand_points += standing(errands, ruling.state).score[winner]
    assert shape.errands == {0: pytest.approx(fmean(through))}
    assert shape.early_leader == pytest.approx(fmean(kept_lead))
    assert shape.from_errands == pytest.approx(errand_points / points)
