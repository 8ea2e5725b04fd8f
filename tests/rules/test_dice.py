from collections import Counter
from fractions import Fraction

import pytest
from icepool import d6

from etherflyer.rules import boarding, firing
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.vessels import CLASS_NUMBERS

# icepool rolls a hit again only so often, which is exact for any fewer hits than this.
DEPTH = 12
EVERY_DIE = [
    HouseRules(hit_on=face, reroll=again) for face in range(1, 7) for again in (False, True)
]
EVERY_DIE.remove(HouseRules(hit_on=1))


def gun_die(rules):
    hit = d6.map(lambda face: int(face >= rules.hit_on))
    return hit.explode([1], depth=DEPTH * rules.reroll)


@pytest.mark.parametrize("rules", EVERY_DIE)
@pytest.mark.parametrize("dice", [0, 1, 2, 8, 16])
def test_hit_chances_agree_with_icepool(dice, rules):
    volley = dice @ gun_die(rules)
    for hits in range(DEPTH):
        assert firing.hit_chance(dice, hits, rules) == volley.probability(hits)
        assert firing.chance_of_at_least(dice, hits, rules) == volley.probability(">=", hits)
    # What icepool's last roll leaves out is the same share of each die's hits.
    left_out = Fraction(7 - rules.hit_on, 6) ** (DEPTH + 1) * rules.reroll
    assert firing.mean_hits(dice, rules) * (1 - left_out) == volley.mean()
    assert rules.hits_per_die * dice == pytest.approx(firing.mean_hits(dice, rules))


@pytest.mark.parametrize(("dice", "hull", "damage"), [(8, 8, 0), (12, 8, 3), (1, 2, 0), (4, 8, 8)])
def test_band_chances_agree_with_icepool(dice, hull, damage):
    bands = (dice @ gun_die(STANDARD_RULES)).map(lambda hits: min(4, 4 * (damage + hits) // hull))
    found = firing.band_chances(dice, hull, damage, STANDARD_RULES)
    assert found == tuple(map(bands.probability, range(5)))


@pytest.mark.parametrize("rules", EVERY_DIE)
@pytest.mark.parametrize("dice", [0, 1, 16, 100])
def test_a_volley_from_one_random_number_has_the_exact_odds(dice, rules):
    rolls = 5_000 if rules == STANDARD_RULES else 300
    counts = Counter(firing.hits_rolled(dice, (n + 0.5) / rolls, rules) for n in range(rolls))
    for hits in {*range(50), *counts}:
        assert abs(counts[hits] - rolls * firing.hit_chance(dice, hits, rules)) <= 1


def test_each_face_of_a_die_is_as_likely():
    faces = Counter(firing.die_face(each / 64) for each in range(64))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert set(faces.values()) == {10, 11}


def test_end_on_halves_the_dice_rounding_down():
    assert [firing.gun_dice(guns, True, STANDARD_RULES) for guns in (16, 9, 1)] == [8, 4, 0]
    assert firing.gun_dice(9, False, STANDARD_RULES) == 9


@pytest.mark.parametrize(("fraction", "dice"), [(0, 0), (0.3, 3), (0.33, 4), (0.67, 8), (1, 12)])
def test_a_house_fraction_is_rounded_down_and_thirds_are_exact(fraction, dice):
    assert firing.gun_dice(12, True, HouseRules(end_on_fraction=fraction)) == dice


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
