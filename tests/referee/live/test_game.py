"""A game played one move at a time."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from etherflyer import api
from etherflyer.api import Battle, IllegalStep, InputError, Objective, Order, Ship, Table, Turn
from etherflyer.referee.geometry import after
from etherflyer.referee.notation import Plot, count_changes, format_plot, parse_plot
from etherflyer.rules.manoeuvres import manoeuvres
from tests.referee.live.players import (
    any_step,
    crowded_battle,
    disagreements,
    played_out,
    saved_and_opened,
)
from tests.referee.plots import manoeuvre_steps

A1 = Ship(3, "A1", "Resolute", "Blue", at=(50, 40), speed=10)
B1 = Ship(2, "B1", "Fulminant", "Red", at=(70, 60), heading=180, speed=8)


def game_of(*ships, seed=1, **battle):
    return api.start_game(Battle(ships or (A1, B1), **battle), seed)


def refused(step, *arguments):
    with pytest.raises(IllegalStep) as refusal:
        step(*arguments)
    return refusal.value


def test_a_turn_follows_the_articles_sequence():
    start = game_of()
    assert start.legal_speeds == {"A1": range(7, 14), "B1": range(6, 11)}
    game = start.write({"resolute": 12})
    assert (game.unwritten, game.mover, game.phase, game.speeds) == (("B1",), None, None, {})
    game, order = game.write({"B1": 8}), []
    assert list(game.speeds.items()) == [("B1", 8), ("A1", 12)]
    for plot in ("4", "R 1", "fire B1", "R 1", "| 4", "R 4"):
        order.append((game.mover, game.phase))
        game = game.fly(plot)
    assert order == [("B1", 1), *[("A1", 1)] * 3, ("B1", 2), ("A1", 2)]
    (shot,) = game.ruling.shots
    assert game.battle.turns == (
        Turn((Order("B1", 8, "4 | 4"), Order("A1", 12, "R 1 fire B1 R 1 | R 4", shot.hits))),
    )
    assert (game.turn, game.unwritten, start.turn, start.unwritten) == (
        2,
        ("A1", "B1"),
        1,
        ("A1", "B1"),
    )


def test_a_volley_is_rolled_in_mid_move_and_bites_when_the_turn_ends():
    game = game_of(replace(A1, guns=60), B1).write({"A1": 7, "B1": 8}).fly("1 fire B1")
    assert (game.mover, game.ruling.shots[0].hits > 6) == ("A1", True)
    game = game.fly("3")
    assert game.choices().shots[0].dice == 12
    assert game.fly("4").fly("3").fly("4").legal_speeds["B1"][-1] < 10


def test_equal_speeds_are_settled_by_one_roll_for_both_phases():
    first = Counter()
    for seed in range(200):
        game = game_of(seed=seed).write({"A1": 8, "B1": 8})
        first[game.mover] += 1
        assert game.fly("4").fly("4").mover == game.mover
    assert 75 < first["A1"] < 125


def test_the_roll_for_a_tie_tells_nothing_of_the_volley():
    hits = {"A1": [], "B1": []}
    for seed in range(100):
        game = game_of(replace(A1, guns=100), B1, seed=seed).write({"A1": 8, "B1": 8})
        fired = (game if game.mover == "A1" else game.fly("4")).fly("fire B1")
        hits[game.mover].append(fired.ruling.shots[0].hits)
    # A volley of 100 dice has a standard deviation of 4.9, so this is three standard errors.
    assert mean(hits["A1"]) == pytest.approx(mean(hits["B1"]), abs=3)


def test_a_seed_settles_the_dice_and_no_seed_is_stored_without_one():
    def hits(seed):
        game = game_of(replace(A1, guns=100), B1, seed=seed).write({"A1": 7, "B1": 8})
        assert game.battle.dice_seed == seed
        return {game.fly("fire B1").ruling.shots[0].hits for _ in range(20)}

    assert len(hits(5)) == 1 < len(hits(None))


@pytest.mark.parametrize("captain", ["admiral", "brawler", "skirmisher", "random"])
def test_a_captain_sees_neither_written_speeds_nor_the_dice(captain):
    games = (game_of(seed=speed).write({"A1": speed}) for speed in range(7, 14))
    assert len({game.advised(captain, "red").speeds["B1"] for game in games}) == 1


def test_captains_fight_a_whole_game():
    game = api.start_game(api.load_battle("starter"), 1)
    while not game.over:
        game = game.advised()
    assert (game.turn, game.mover, game.unwritten) == (8, None, ())
    assert len(game.ruling.shots) > 20 and not disagreements(game)
    with pytest.raises(InputError, match="ended with turn 8"):
        game.fly("1")


def test_a_captain_moves_only_his_own_side_and_can_finish_a_move():
    game = game_of().write({"A1": 12, "B1": 8})
    with pytest.raises(InputError, match="move of B1"):
        game.advised("admiral", "Blue")
    assert game.fly("0.7").advised("admiral", "Red").mover == "A1"


def test_an_illegal_speed_is_explained():
    refusal = refused(game_of().write, {"A1": 14, "B1": 8})
    assert [(one.ship, one.rule) for one in refusal.violations] == [("A1", 5)]
    assert refusal.repairs[0].speed == 13 and "may write 7 to 13" in str(refusal)
    assert refused(game_of().write, {"A1": 2}).repairs[0].speed == 7


@pytest.mark.parametrize(
    ("before", "plot", "code"),
    [
        ("", "7", "distance"),
        ("", "R R 2", "straight-run"),
        ("R", "L", "straight-run"),
        ("5", "L", "distance"),
        ("", "L 4", "collision"),
        ("", "fire C1", "out-of-range"),
        ("fire B1", "1 fire B1", "second-action"),
        ("", "board B1", "boarding-speed"),
        ("", "fire A1", "bad-target"),
    ],
)
def test_an_illegal_step_gets_repairs_that_can_be_flown(before, plot, code):
    near, far = replace(B1, at=(45, 43), speed=0), replace(B1, id="C1", at=(50, 76), speed=0)
    game = game_of(A1, near, far).write({"A1": 12, "B1": 0, "C1": 0}).fly("").fly("").fly(before)
    saved, refusal = game.battle, refused(game.fly, plot)
    assert code in {fault.code for fault in refusal.violations}
    assert game.battle == saved and refusal.repairs
    assert all(game.fly(repair.plot).phase == 2 for repair in refusal.repairs)


def test_a_part_of_a_move_may_not_lead_where_the_rest_cannot_be_flown():
    game = game_of(A1, replace(B1, at=(50, 48), speed=0)).write({"A1": 12, "B1": 0}).fly("")
    assert game.choices().turns[-2:] == ("4 L", "4 R")
    assert "no way is clear from there" in str(refused(game.fly, "5"))


def test_a_baulked_vessel_stops_and_keeps_the_change_that_it_never_made():
    ships = [
        replace(A1, turn=1),
        *(
            replace(B1, id=f"B{n}", at=at, speed=0)
            for n, at in enumerate([(50, 44), (46.5, 42), (53.5, 42)])
        ),
    ]
    game = game_of(*ships).write({"A1": 12, "B0": 0, "B1": 0, "B2": 0}).fly("").fly("").fly("")
    assert game.choices().baulked
    game = game.fly("3 R 1 fire B0")
    assert game.poses["A1"].at == pytest.approx((50, 41))
    game = game.fly("").fly("").fly("")
    assert game.choices().changes_left == 1
    assert not disagreements(game.fly("R 4"))


def test_hulks_prizes_and_late_arrivals_ask_nothing_out_of_turn():
    hulk, late = replace(B1, at=(53.5, 45), damage=24, speed=0), replace(B1, id="B2", arrives=2)
    game = game_of(A1, hulk, late, table=Table(100, 100))
    assert game.unwritten == ("A1",)
    game = game.write({"A1": 10})
    assert not game.choices().boardings
    assert [one.target for one in game.choices("4").boardings] == ["B1"]
    game = game.fly("4 board B1 1").fly("5")
    assert game.unwritten == ("A1", "B2") and game.ruling.state.ships[1].status == "captured"


def test_a_vessel_that_is_taken_in_mid_turn_is_asked_for_no_more_moves():
    prize, consort = Ship(5, "B2", "Gnat", "Red", at=(53.5, 40)), replace(B1, speed=1)
    game = game_of(replace(A1, class_number=1, speed=0), consort, prize)
    game = game.write({"A1": 0, "B1": 1, "B2": 0})
    game = (game if game.mover == "A1" else game.fly("")).fly("board B2")
    assert game.ruling.boardings[0].captured
    assert (game.mover, game.fly("1").mover, game.fly("1").phase) == ("B1", "B1", 2)


def test_a_friendly_hulk_is_offered_for_boarding_but_not_as_a_target():
    hulk = replace(A1, id="A2", at=(53.5, 40), damage=16, speed=0)
    choices = game_of(A1, hulk, B1).write({"A1": 7, "B1": 8}).choices()
    assert [one.target for one in choices.boardings] == ["A2"]
    assert [one.target for one in choices.shots] == ["B1"]


def test_a_vessel_that_flies_off_the_table_is_gone_at_once():
    game = game_of(A1, replace(B1, at=(70, 2)), table=Table(100, 100))
    game = game.write({"A1": 12, "B1": 8})
    assert (set(game.poses), set(game.fly("4").poses)) == ({"A1", "B1"}, {"A1"})


@pytest.mark.parametrize(
    ("plot", "objectives", "ending"),
    [
        ("4", (), "fought-out"),
        ("R 2", (Objective("hold", "Blue", at=(50, 50), radius=9, wins_at=1),), "outright"),
    ],
)
def test_a_game_that_is_decided_does_not_wait_for_its_turn_limit(plot, objectives, ending):
    ships = A1, replace(B1, at=(70, 3))
    game = game_of(*ships, table=Table(100, 100), objectives=objectives, turn_limit=8)
    game = game.write({"A1": 12, "B1": 8}).fly(plot).fly("6")
    game = (game if game.mover == "A1" else game.fly("R 2")).fly("6")
    assert (game.over, game.turn, game.ruling.standing.ending) == (True, 1, ending)


def test_the_plot_to_an_end_has_the_fewest_changes():
    game = game_of(replace(A1, speed=28, max_speed=28, turn=4), B1).write({"A1": 28, "B1": 8})
    choices, fewest = game.fly("4").choices(), {}
    for steps in map(manoeuvre_steps, manoeuvres(14, 4, False)):
        end, changes = rounded(after(choices.pose, steps)), count_changes(Plot(steps))
        fewest[end] = min(changes, fewest.get(end, changes))
    plots = {rounded(end): parse_plot(choices.plot_to(end)) for end in choices.ends}
    assert {end: count_changes(plot) for end, plot in plots.items()} == fewest


def test_targets_bear_with_the_dice_of_their_arc():
    ships = A1, replace(B1, at=(50, 65), speed=0), replace(A1, id="A2", at=(60, 40))
    game = game_of(*ships).write({"A1": 7, "A2": 8, "B1": 0}).fly("")
    assert [shot[2:3] + shot[4:6] for shot in game.choices().shots] == [("B1", "front", 4)]
    assert [shot[4:6] for shot in game.choices("R").shots] == [("broadside", 8)]
    assert not game.fly("fire B1").choices().shots


@pytest.mark.parametrize("seed", range(8))
def test_the_ends_offered_are_those_of_every_legal_manoeuvre(seed):
    game, dice = api.start_game(crowded_battle(seed), seed), Random(seed)
    game = game.write(
        {ship: min(legal[-1], max(legal[0], 12)) for ship, legal in game.legal_speeds.items()}
    )
    while game.phase == 1:
        choices, legal = game.choices(), set()
        for way in manoeuvres(int(choices.distance_left), choices.changes_left, False):
            steps = manoeuvre_steps(way)
            with suppress(IllegalStep):
                if game.choices(format_plot(Plot(steps))).pose == after(choices.pose, steps):
                    legal.add(rounded(after(choices.pose, steps)))
        assert set(map(rounded, choices.ends)) == legal
        game = game.fly(
            choices.plot_to(dice.choice(choices.ends))
            if choices.ends
            else str(choices.distance_left)
        )


def rounded(pose):
    return tuple(round(part, 5) for part in (*pose.at, pose.heading))


@pytest.mark.parametrize("seed", range(4))
def test_a_game_can_be_saved_and_taken_up_at_any_step(seed):
    game, dice = api.start_game(crowded_battle(seed, turns=2), seed), Random(seed)
    while not game.over:
        opened = saved_and_opened(game)
        assert (opened.battle, opened.poses, opened.unwritten) == (
            game.battle,
            game.poses,
            game.unwritten,
        )
        assert opened.mover is None or opened.choices() == game.choices()
        game = any_step(game, dice)
    assert "format = 1" in api.battle_text(game.battle)


def test_a_saved_turn_is_checked():
    game = game_of().write({"A1": 12, "B1": 8}).fly("4")
    text = api.battle_text(game.battle)
    assert text.startswith("format = 2")
    with pytest.raises(InputError, match="unfinished turn is not legal"):
        api.start_game(api.parse_battle(text.replace('"4 | 4"', '"5 | 4"')))
    with pytest.raises(InputError, match="the next turn is 2"):
        api.parse_battle(text + "[[turn]]\n")
    with pytest.raises(InputError, match="a move at a time"):
        api.advise(game.battle)


def test_a_game_by_post_is_taken_up_once_its_dice_are_rolled():
    battle = Battle((A1, B1), turns=(Turn((Order("A1", 10, "fire B1 10"),)),))
    with pytest.raises(InputError, match="dice that turn 1 lacks"):
        api.start_game(battle)
    assert api.start_game(api.roll_dice(battle)).turn == 2


def test_steps_out_of_turn_are_refused():
    game = game_of().write({"A1": 12})
    with pytest.raises(InputError, match="until speeds are written for B1"):
        game.fly("6")
    with pytest.raises(InputError, match="No speed is awaited for `A1`"):
        game.write({"A1": 11})
    with pytest.raises(InputError, match="only the steps of phase 1"):
        game.write({"B1": 8}).fly("4 | 4")


@pytest.mark.parametrize("seed", range(12))
def test_a_game_replays_as_written_turns_and_the_plain_referee_agrees(seed):
    assert disagreements(played_out(seed)) == []


def test_a_finished_game_shows_its_last_turn_and_has_lifted_its_prizes():
    ships = (
        Ship(3, "A1", "Ajax", "A", at=(0, 0)),
        Ship(5, "B1", "Bee", "B", at=(0, 3.5), damage=2),
    )
    game = api.start_game(Battle(ships, turn_limit=1)).write({"A1": 0}).fly("board B1")
    assert game.over
    assert game.ruling.battle.turns == game.battle.turns != ()
    assert list(game.poses) == ["A1"]


def test_a_game_with_one_side_ends_when_it_has_left():
    alone = Battle((Ship(5, "A1", "Bee", "A", at=(50, 88), speed=10),), table=api.Table(90, 90))
    game = api.start_game(alone).write({"A1": 10}).fly("5")
    assert (game.over, game.turn) == (True, 1)


def test_a_saved_shot_must_have_its_result():
    ships = (Ship(3, "A1", "Ajax", "A", at=(0, 0)), Ship(3, "B1", "Bee", "B", at=(20, 0)))
    game = api.start_game(Battle(ships)).write({"A1": 0, "B1": 1}).fly("fire B1")
    with pytest.raises(InputError, match="no result"):
        api.parse_battle(api.battle_text(game.battle).replace("hits =", "# hits ="))
