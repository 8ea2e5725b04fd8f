import math
from dataclasses import replace
from fractions import Fraction
from statistics import mean

import pytest
from scipy.stats import binomtest

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Ship
from etherflyer.errors import InputError
from etherflyer.playtest.report import interval, playtest
from etherflyer.referee.game import play_battle
from etherflyer.rules.firing import chance_of_at_least, hit_chance, hits_rolled
from etherflyer.rules.house_rules import STANDARD_RULES
from tests.playtest.battles import fleets

SIX = [1, 2, 3, 3, 4, 5]


def test_results_depend_on_the_seed_and_not_on_the_threads():
    battle = fleets(SIX, [2, 2, 2, 3, 4])
    one, three = (playtest(battle, 400, seed=5, threads=threads) for threads in (1, 3))
    assert one == three
    assert one.sides != playtest(battle, 400, seed=6).sides


@pytest.mark.parametrize("listed_first", ["A", "B"])
@pytest.mark.parametrize("image", ["turned", "reflected"])
def test_a_mirrored_battle_is_even(listed_first, image):
    battle = deployed(fleets([2, 3, 4], [2, 3, 4]))
    ships = list(battle.ships)
    if image == "reflected":
        pairs = zip(ships[:3], ships[3:], strict=True)
        ships[3:] = [replace(ship, at=(twin.at[0], ship.at[1])) for twin, ship in pairs]
    ships.sort(key=lambda ship: ship.side != listed_first)
    report = playtest(replace(battle, ships=tuple(ships)), 4000, seed=1, spread=False)
    # Three standard errors, as the 95% interval itself must miss one time in twenty.
    assert report.sides[0].score == pytest.approx(0.5, abs=0.024)


def test_a_volley_at_a_fixed_mark_wins_as_often_as_the_exact_odds_say():
    ships = (
        Ship(3, "A", "A", "A", max_speed=0, at=(0, 0)),
        Ship(5, "B", "B", "B", guns=0, max_speed=0, at=(20, 0)),
    )
    report = playtest(Battle(ships, turn_limit=1), 20_000, seed=3, spread=False)
    assert (
        report.sides[0].win_low
        < chance_of_at_least(8, 1, STANDARD_RULES)
        < report.sides[0].win_high
    )
    assert report.vessels[1].survival == pytest.approx(
        1 - chance_of_at_least(8, 2, STANDARD_RULES), abs=0.01
    )
    assert (report.first_shot, report.mean_turns, report.mean_range) == (1, 1, 20)
    assert report.draw + report.sides[0].win == pytest.approx(1)


def test_damage_dealt_counts_no_more_than_the_hull_that_was_there():
    ships = (
        Ship(3, "A", "A", "A", guns=100, max_speed=0, at=(0, 0)),
        Ship(5, "B", "B", "B", guns=0, max_speed=0, at=(20, 0)),
    )
    report = playtest(Battle(ships, turn_limit=1), 50, seed=3, spread=False)
    assert [vessel.damage_dealt for vessel in report.vessels] == [2, 0]


def test_the_first_shot_and_the_typical_game_are_those_of_the_games_replayed():
    ships = (Ship(4, "A", "A", "A", at=(0, 0)), Ship(4, "B", "B", "B", at=(0, 42), heading=180))
    report = playtest(Battle(ships, turn_limit=4), 40, seed=1, captains=["random"], spread=False)
    games = [play_battle(report.game(number)) for number in range(report.games)]
    firsts = [game.shots[0].turn for game in games if game.shots]
    assert 0 < report.no_shot == pytest.approx(1 - len(firsts) / len(games))
    assert report.first_shot == pytest.approx(mean(firsts))
    usual = [side.victory_points for side in report.sides]
    misses = [math.dist(game.standing.score.values(), usual) for game in games]
    assert misses[report.typical_game] == pytest.approx(min(misses)) != max(misses)


@pytest.mark.parametrize("dice", [0, 1, 8, 100])
def test_one_random_number_gives_the_exact_hit_distribution(dice):
    below = Fraction(0)
    for hits in range(25):
        if (chance := hit_chance(dice, hits)) > 1e-9:
            for inside in (0.01, 0.99):
                assert (
                    hits_rolled(dice, float(below + chance * Fraction(inside)), STANDARD_RULES)
                    == hits
                )
        below += chance


@pytest.mark.parametrize("wins, games", [(0, 10), (3, 10), (1000, 2000), (50, 50)])
def test_intervals_are_wilsons(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert interval(wins / games, games) == pytest.approx(tuple(expected), abs=1e-6)


def test_scores_of_many_sides_add_up_and_the_stronger_leads():
    report = playtest(fleets([2, 2, 3, 3, 4], [4], [4], [4]), 300, seed=1)
    assert sum(side.score for side in report.sides) == pytest.approx(1)
    assert sum(side.win for side in report.sides) + report.draw == pytest.approx(1)
    assert report.sides[0].score > 0.7
    assert list(report.spread) == ["admiral", "brawler", "skirmisher"]


def test_a_finished_game_keeps_its_result():
    game = playtest(fleets([1, 2], [4]), 1, seed=1, spread=False).game(0)
    report = playtest(game, 20, seed=9)
    assert report.mean_turns == report.turns_played == len(game.turns)
    assert report.sides[0].win == 1


@pytest.mark.parametrize(
    "battle, options, words",
    [
        (fleets([3]), {}, "2 to 6 sides"),
        (fleets([5] * 101, [5] * 100), {}, "limit for computer captains is 200"),
        (fleets([3], [3]), {"captains": ["admirl"]}, "Did you mean `admiral`"),
        (fleets([3], [3]), {"captains": ["random"] * 3}, "one for each of the 2 sides"),
        (fleets([3], [3]), {"games": 0}, "below the limit of 1"),
    ],
)
def test_what_cannot_be_played_is_refused(battle, options, words):
    with pytest.raises(InputError, match=words):
        playtest(battle, **options)
