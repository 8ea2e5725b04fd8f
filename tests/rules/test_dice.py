from collections import Counter
from fractions import Fraction

import pytest
from icepool import d6

from etherflyer.rules import boarding, firing
from etherflyer.rules.vessels import CLASS_NUMBERS

# icepool rolls a 6 again only so often, which is exact for any fewer hits than this.
DEPTH = 12
GUN_DIE = d6.explode([6], depth=DEPTH).map(lambda total: total // 6)


@pytest.mark.parametrize("dice", [0, 1, 2, 8, 16])
def test_hit_chances_agree_with_icepool(dice):
    volley = dice @ GUN_DIE
    for hits in range(DEPTH):
        assert firing.hit_chance(dice, hits) == volley.probability(hits)
        assert firing.chance_of_at_least(dice, hits) == volley.probability(">=", hits)
    assert firing.mean_hits(dice) == pytest.approx(volley.mean(), abs=1e-7)
    assert firing.HITS_PER_DIE * dice == pytest.approx(volley.mean(), abs=1e-7)


@pytest.mark.parametrize(("dice", "hull", "damage"), [(8, 8, 0), (12, 8, 3), (1, 2, 0), (4, 8, 8)])
def test_band_chances_agree_with_icepool(dice, hull, damage):
    bands = (dice @ GUN_DIE).map(lambda hits: min(4, 4 * (damage + hits) // hull))
    assert firing.band_chances(dice, hull, damage) == tuple(map(bands.probability, range(5)))


@pytest.mark.parametrize("dice", [0, 1, 16, 100])
def test_a_volley_from_one_random_number_has_the_exact_odds(dice):
    rolls = 5_000
    counts = Counter(firing.hits_rolled(dice, (each + 0.5) / rolls) for each in range(rolls))
    for hits in range(50):
        assert abs(counts[hits] - rolls * firing.hit_chance(dice, hits)) <= 1


def test_each_face_of_a_die_is_as_likely():
    faces = Counter(firing.die_face(each / 64) for each in range(64))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert set(faces.values()) == {10, 11}


def test_end_on_halves_the_dice_rounding_down():
    assert [firing.gun_dice(guns, True) for guns in (16, 9, 1)] == [8, 4, 0]
    assert firing.gun_dice(9, False) == 9


def test_boarding_odds_for_every_pair_of_classes():
    in_36 = dict(zip(range(-4, 5), (1, 3, 6, 10, 15, 21, 26, 30, 33), strict=True))
    for attacker in CLASS_NUMBERS:
        for defender in CLASS_NUMBERS:
            chance = boarding.boarding_chance(attacker, defender)
            assert chance == Fraction(in_36[defender - attacker], 36)
            assert chance == (d6 - attacker > d6 - defender).probability(True)


def test_boarding_needs_both_stopped():
    assert boarding.both_stopped(0, 0)
    assert not boarding.both_stopped(0, 1)
    assert not boarding.both_stopped(1, 0)
