"""Settling between admirals and sea-lords, on games made up to have a known gap."""

from random import Random

import numpy as np
import pytest

from etherflyer.battle.model import Balance, SideBalance
from etherflyer.generate.search.fairness import Fairness
from etherflyer.generate.search.judge import FULL, QUICK, Judge
from etherflyer.generate.search.measurement import bears_out_overruling
from etherflyer.generate.search.samples import Sample, Sampler
from etherflyer.playtest.engine.records import Outcome, blank
from tests.playtest.battles import fleets

BATTLE = fleets([1, 1, 1], [1, 1, 1])
JUDGE = Judge(Fairness((0.5, 0.5), 0.07), Sampler(BATTLE, Random(1), lambda *_: None, 1))
SPREAD = 40  # so a victory point is worth a point of score


def games(lead, count=20_000):
    outcomes, noise = blank(Outcome, count), np.random.default_rng(1).normal(0, SPREAD, count // 2)
    outcomes["scores"][:, 0] = lead + np.concatenate([noise, -noise])
    return outcomes


def handicaps(**outcomes):
    outcomes = {
        {"quick": QUICK, "full": FULL}.get(key, key): each for key, each in outcomes.items()
    }
    return JUDGE.handicaps(Sample(BATTLE, outcomes=outcomes)).tolist()


def test_an_even_battle_has_no_handicap_and_an_uneven_one_a_whole_one():
    assert handicaps(admiral=games(0.4)) == [0, 0]
    assert handicaps(admiral=games(8.3)) == [0, 8]
    assert handicaps(admiral=games(-60)) == [19, 0]  # a fifth of a fleet


def test_a_small_gap_is_shared_and_the_sea_lord_decides_a_wide_one():
    assert handicaps(admiral=games(6), quick=games(9)) == [0, 7]
    assert handicaps(admiral=games(0), quick=games(14))[1] == pytest.approx(14 - 2.5, abs=1)


def test_a_few_games_are_trusted_less_than_many():
    few, many = (handicaps(admiral=games(0), quick=games(16, n))[1] for n in (24, 2_000))
    assert few + 3 < many


def test_the_full_sea_lord_overrules_the_quick():
    assert handicaps(admiral=games(0), quick=games(14), full=games(0)) == [0, 0]


@pytest.mark.parametrize(("searched", "borne_out"), [(0.5, True), (0.56, False), (None, False)])
def test_admirals_are_overruled_only_if_the_sea_lords_lean_back(searched, borne_out):
    sides = (
        SideBalance(name, 0.5, score, 0, 1, 0.5, 0.5, lords)
        for name, score, lords in (("A", 0.54, searched), ("B", 0.46, searched and 1 - searched))
    )
    assert bears_out_overruling(Balance(4000, 1, 0, 8, 1, tuple(sides))) == borne_out
