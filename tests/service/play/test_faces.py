from collections import Counter
from random import Random

import pytest

from etherflyer.rules.boarding import boarding_won
from etherflyer.rules.firing import hits_rolled
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.service.play.faces import boarding_faces, volley_faces

EVERY = [HouseRules(hit_on=n, reroll=again) for n in range(1, 7) for again in (False, True)]
EVERY.remove(HouseRules(hit_on=1))


@pytest.mark.parametrize("rules", EVERY)
def test_a_volley_s_faces_give_its_hits_and_only_hits_are_thrown_again(rules):
    for dice in range(1, 17):
        for luck in range(10):
            hits = hits_rolled(dice, luck / 10, rules)
            throws = volley_faces(dice, hits, (dice, hits), rules)
            struck = [len(throw.hits) for throw in throws]
            assert [len(one.hits + one.misses) for one in throws] == [dice, *struck[:-1]]
            assert sum(struck) == hits
            assert struck[-1] == 0 if rules.reroll else len(throws) == 1
            assert all(face >= rules.hit_on for throw in throws for face in throw.hits)
            assert all(face < rules.hit_on for throw in throws for face in throw.misses)
            assert throws == volley_faces(dice, hits, (dice, hits), rules)


@pytest.mark.parametrize("rules", [STANDARD_RULES, HouseRules(hit_on=4, reroll=False)])
def test_the_faces_are_those_of_fair_dice(rules):
    stream = Random(1)
    volleys = [
        volley_faces(3, hits_rolled(3, stream.random(), rules), n, rules) for n in range(6_000)
    ]
    for throw in range(1 + rules.reroll):
        faces = [face for one in volleys if one[throw:] for part in one[throw] for face in part]
        shares = [count / len(faces) for count in Counter(faces).values()]
        assert shares == pytest.approx([1 / 6] * 6, abs=0.018)


@pytest.mark.parametrize("won", [True, False])
@pytest.mark.parametrize("rules", [STANDARD_RULES, HouseRules(boarding_bonus=2)])
def test_a_boarding_s_faces_give_its_result(won, rules):
    for attacker in range(1, 6):
        ours, theirs = boarding_faces(attacker, 1, won, attacker, rules)
        assert boarding_won(ours, attacker, theirs, 1, rules) == won


def test_a_typed_result_that_no_dice_could_give_has_no_faces():
    assert boarding_faces(3, 3, False, 0, HouseRules(boarding_bonus=10)) is None
    assert volley_faces(4, 2, 0, HouseRules(hit_on=1, reroll=False)) == []
