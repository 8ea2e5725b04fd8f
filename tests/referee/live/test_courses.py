from random import Random

import pytest

from etherflyer import api
from etherflyer.referee.live.courses import course_of, nearest_ends
from etherflyer.referee.notation import Plot, format_plot, parse_plot


@pytest.mark.parametrize("name", ["duel", "cutting-out"])
def test_whatever_is_offered_is_legal_and_ends_where_it_was_shown(name):
    game, stream, attacks = api.start_game(api.load_battle(name), seed=3), Random(3), 0
    while not game.over and game.turn < 5:
        if game.mover:
            choices, mover = game.choices(), game.mover
            to = tuple(part + stream.uniform(-9, 9) for part in choices.pose.at)
            ends = nearest_ends(choices, to)
            plot = choices.plot_to(stream.choice(ends)) if ends else ""
            course = course_of(game.turns[-1], parse_plot(plot).steps)
            for steps, outcome, _ in course.attacks:
                ruling, attacks = game.fly(format_plot(Plot(steps))).ruling, attacks + 1
                (made,) = (
                    one
                    for one in (*ruling.shots, *ruling.boardings)
                    if (one.turn, one.ship) == (game.turn, mover)
                )
                assert (made.target, made[4]) == (outcome.target, outcome[4])
                flown = [one for one in ruling.moves if one.ship == mover]
                assert any(one.end.at == pytest.approx(course.end.at) for one in flown[-2:])
        game = game.advised()
    assert attacks
