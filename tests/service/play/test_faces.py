from collections import Counter
from random import Random

import pytest

from etherflyer.rules.boarding import boarding_won
from etherflyer.rules.firing import hits_rolled
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.service.play.faces import boarding_faces, volley_faces


def test_a_volley_s_faces_give_its_hits_and_every_six_is_thrown_again():
    for dice in range(1, 17):
        for hits in range(9):
            throws = volley_faces(dice, hits, (dice, hits))
            sixes = [throw.count(6) for throw in throws]
            assert list(map(len, throws)) == [dice, *sixes[:-1]]
            assert (sum(sixes), sixes[-1]) == (hits, 0)
            assert throws == volley_faces(dice, hits, (dice, hits))


def test_the_faces_are_those_of_fair_dice():
    stream = Random(1)
    volleys = [
        volley_faces(3, hits_rolled(3, stream.random(), STANDARD_RULES), n) for n in range(12_000)
    ]
    for faces in ([one[0][2] for one in volleys], [one[1][0] for one in volleys if one[1:]]):
        shares = [count / len(faces) for count in Counter(faces).values()]
        assert shares == pytest.approx([1 / 6] * 6, abs=0.018)


@pytest.mark.parametrize("won", [True, False])
def test_a_boarding_s_faces_give_its_result(won):
    for attacker in range(1, 6):
        ours, theirs = boarding_faces(attacker, 1, won, attacker)
        assert boarding_won(ours, attacker, theirs, 1, STANDARD_RULES) == won
