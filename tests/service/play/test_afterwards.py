import pytest

from etherflyer import api
from etherflyer.errors import InputError
from etherflyer.service.play.replay import Replay
from etherflyer.service.play.second_thoughts import review

NEAR_THE_EDGE = """
turn_limit = 3
table = { width = 120, depth = 90 }
ship = [
    { id = "A1", side = "Red", class = 3, at = [5, 45], heading = 270, speed = 12 },
    { id = "B1", side = "Blue", class = 3, at = [25, 60], heading = 180, speed = 4 },
]
"""


@pytest.fixture(scope="module")
def blunder():
    """Red flies off the table with her first move, which a change of heading would have saved."""
    game = api.start_game(api.parse_battle(NEAR_THE_EDGE), seed=1).write({"A1": 12, "B1": 4})
    game = game.fly("2").fly("6")
    while not game.over:
        game = game.advised()
    return game


def test_a_blunder_is_pointed_out_and_the_chances_fall_with_it(blunder):
    found = review(blunder.battle, ("A1",), "admiral", lambda *_: None)
    (costly,) = found["costly"]
    assert costly["moment"] == 2 and "A1 flew `6`" in costly["words"]
    assert len(found["chances"]) == len(Replay(blunder).moments)
    assert found["chances"][1][0] > 0.1 > found["chances"][2][0]
    assert found["chances"][-1] == [0, 1]


def test_a_replay_tells_each_event_once_and_ends_on_the_game_s_score():
    game = api.start_game(api.load_battle("duel"), seed=2)
    with pytest.raises(InputError, match="finished"):
        Replay(game)
    while not game.over:
        game = game.advised()
    frames = list(map((replay := Replay(game)).frame, range(len(replay.moments))))
    told = [event["text"] for frame in frames for event in frame["events"]]
    assert sum(" fires at " in text for text in told) == len(game.ruling.shots) > 0
    scores = [float(side["score"]) for side in frames[-1]["scores"]]
    assert scores == pytest.approx(list(game.ruling.standing.score.values()), abs=0.01)
