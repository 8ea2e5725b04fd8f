from dataclasses import replace

import numpy as np
import pytest

from etherflyer import api
from etherflyer.battle.state import opening_state
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.engine.records import unpacked
from etherflyer.playtest.jit.compiler import engine
from etherflyer.playtest.opening import charts, opening
from etherflyer.playtest.replay import steps_of
from tests.playtest.battles import awkward_battle, disagreements, fleets

STARTER = api.load_battle("starter")


def test_he_beats_the_admiral_from_either_side():
    battle = fleets([2, 3, 4], [2, 3, 4])
    for side, captains in enumerate((["quick-sea-lord", "admiral"], ["admiral", "quick-sea-lord"])):
        report = api.playtest(battle, 80, seed=1, captains=captains, spread=False)
        assert report.sides[side].score_low > 0.5


@pytest.mark.parametrize("name", ["convoy", "salvage"])
def test_he_gains_on_the_admiral_where_there_are_errands(name):
    pairs = (["quick-sea-lord", "admiral"], ["admiral", "quick-sea-lord"])
    first, second = (api.playtest(name, 60, seed=1, captains=each, spread=False) for each in pairs)
    assert first.sides[0].score + second.sides[1].score > 1.1


def test_he_plays_fewer_games_unless_more_are_asked_for():
    brief = replace(STARTER, turn_limit=1)
    games = [
        api.playtest(brief, captains=name, spread=False).games
        for name in ("admiral", "quick-sea-lord")
    ]
    assert games == [2_000, 200]


def test_the_referee_replays_his_games():
    for seed in range(12):
        report = api.playtest(
            awkward_battle(seed), 1, seed=seed, captains="quick-sea-lord", spread=False
        )
        assert disagreements(report, 0) == [], seed


def test_his_games_depend_on_the_seed_alone():
    one, two = (
        api.playtest(STARTER, 6, seed=3, captains="quick-sea-lord", spread=False, threads=threads)
        for threads in (1, 2)
    )
    assert one == two


def course(enemy="admiral", dice=1, fancies=1):
    """His move in a close action, given who commands the enemy and both streams of dice."""
    places = [(40, 40), (50, 34), (45, 62), (60, 58)]
    ships = (
        api.Ship(3, f"S{n}", "", "AABB"[n], at=at, heading=90 * n, speed=12)
        for n, at in enumerate(places)
    )
    battle = api.Battle(tuple(ships), turn_limit=6)
    state, lord = opening_state(battle), style("quick-sea-lord").altered("", whim=0)
    boards = opening(battle, state, [lord, style(enemy)])
    boards["order"][0, :4], boards["turn"], boards["ships"]["changes_left"] = range(4), 1, 3
    boards["stream"], boards["fancies"] = np.uint64(dice), np.uint64(fancies)
    engine("searched move")(boards, charts(battle, state), 0, 6)
    return steps_of(battle, unpacked(boards[0]["ships"][0]), 1)


def test_he_sees_neither_the_games_dice_nor_who_commands_the_enemy():
    assert len({course(enemy, dice) for enemy in ("admiral", "random") for dice in range(10)}) == 1
    assert len({course(fancies=fancies) for fancies in range(20)}) > 1


def test_he_does_not_see_a_written_speed():
    game = api.start_game(STARTER, 1)
    mine, theirs = (STARTER.fleet(side.name) for side in STARTER.sides)
    speeds = set()
    for pick in (0, -1):
        written = game.write({ship.id: game.legal_speeds[ship.id][pick] for ship in theirs})
        revealed = written.advised("sea-lord", mine[0].side).speeds
        speeds.add(tuple(revealed[ship.id] for ship in mine))
    assert len(speeds) == 1


@pytest.mark.parametrize("name", ["salvage", "convoy"])
def test_he_plays_at_the_table_and_advises(name):
    battle = replace(api.load_battle(name), turn_limit=4)
    game = api.start_game(battle, 1)
    while not game.over:
        game = game.advised("quick-sea-lord")
    assert api.play_battle(game.battle).state == game.ruling.state
    assert game.ruling.shots
    begun = replace(game.battle, turns=game.battle.turns[:2])
    advised = api.with_advice(begun, api.advise(begun, captain="sea-lord"))
    assert api.play_battle(advised).legal
