"""The balance that a scenario stores is what a player gets by playtesting it."""

import pytest

from etherflyer import api
from etherflyer.generate.search.measurement import GAMES


def test_each_style_of_captain_has_its_own_score():
    battle = api.generate(api.Request("duel", seed=3))
    balance, side = battle.balance, battle.balance.sides[0]
    assert side.brawler != side.skirmisher
    for captain, games, stored in (
        ("admiral", balance.games, side.score),
        ("brawler", GAMES["brawler"], side.brawler),
        ("skirmisher", GAMES["skirmisher"], side.skirmisher),
    ):
        report = api.playtest(battle, games, seed=balance.seed, captains=[captain], spread=False)
        assert report.sides[0].score == pytest.approx(stored, abs=1e-4)
